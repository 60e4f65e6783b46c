//! Debug information: its nodes, the locations of instructions, and the records of variables.

use std::{
    ffi::c_char,
    mem::MaybeUninit,
    ptr::{null, null_mut},
};

use llvm_sys::{debuginfo::*, prelude::*};

use super::{Function, Global, Metadata, Value, text};

/// `debug.cpp` has the same list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
#[allow(dead_code, reason = "C++ makes the values")]
pub enum DebugKind {
    Other,
    Location,
    File,
    Unit,
    Subprogram,
    Block,
    BlockFile,
    Namespace,
    CommonBlock,
    BasicType,
    DerivedType,
    CompositeType,
    SubroutineType,
    SubrangeType,
    Subrange,
    Enumerator,
    TemplateType,
    TemplateValue,
    GlobalVariable,
    GlobalExpression,
    LocalVariable,
}

/// An operand of a [`DebugNode`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Link(LLVMMetadataRef);

impl Link {
    pub fn get(self) -> Option<Metadata> {
        Metadata::from_raw(self.0)
    }
}

/// The fields of any kind of node. Those that its kind lacks are zero. Sizes are in bits.
#[repr(C)]
pub struct DebugNode {
    pub kind: DebugKind,
    pub is_distinct: bool,
    pub is_local: bool,
    pub is_definition: bool,
    pub is_optimized: bool,
    pub tag: u32,
    pub line: u32,
    pub column: u32,
    pub scope_line: u32,
    pub flags: u32,
    pub encoding: u32,
    pub language: u32,
    /// How much a unit is to emit: 0 for nothing, 1 for all, and 2 for line tables.
    pub emission: u32,
    /// A parameter's place, from 1.
    pub argument: u32,
    pub size: u64,
    pub alignment: u64,
    pub offset: u64,
    /// An enumerator's value, or a subrange's count.
    pub number: i64,
    pub lower_bound: i64,
    /// For a unit, its producer.
    pub name: Link,
    pub linkage_name: Link,
    pub directory: Link,
    pub options: Link,
    pub file: Link,
    pub scope: Link,
    /// For a type, the one that it is based on.
    pub ty: Link,
    /// A type's members, a subprogram's variables, or the types that a unit retains.
    pub elements: Link,
    pub templates: Link,
    pub enums: Link,
    pub globals: Link,
    pub unit: Link,
    /// Where a location is inlined, a subprogram's declaration, a template parameter's value, or a
    /// global expression's variable.
    pub inner: Link,
}

/// A `#dbg_value`, `#dbg_assign` or `#dbg_declare`.
#[derive(Clone)]
pub struct VariableRecord {
    /// Poison if the variable has none, or one that is computed from several.
    pub value: Value,
    pub variable: Metadata,
    pub location: Metadata,
    pub expression: Vec<u64>,
    /// Whether the value is the variable's address, for all of its life.
    pub is_address: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct RawRecord {
    value: LLVMValueRef,
    variable: LLVMMetadataRef,
    location: LLVMMetadataRef,
    expression: *const u64,
    length: usize,
    is_address: bool,
}

unsafe extern "C" {
    fn dxil_debug_node(node: LLVMMetadataRef, out: *mut DebugNode);
    fn dxil_language_name(language: u32, length: *mut usize) -> *const c_char;
    fn dxil_compress(data: *const u8, length: usize, out: *mut u8, room: usize) -> usize;
    fn dxil_global_descriptions(of: LLVMValueRef, out: *mut LLVMMetadataRef, room: usize) -> usize;
    fn dxil_variable_records(before: LLVMValueRef, out: *mut RawRecord, room: usize) -> usize;
    fn dxil_has_debug_records(instruction: LLVMValueRef) -> bool;
    fn dxil_drop_debug_records(instruction: LLVMValueRef);
    fn dxil_add_variable_record(instruction: LLVMValueRef, record: *const RawRecord);
}

/// Asks how many items there are, and then for the items.
fn collect<T: Copy>(blank: T, fill: impl Fn(*mut T, usize) -> usize) -> Vec<T> {
    let mut items = vec![blank; fill(null_mut(), 0)];
    fill(items.as_mut_ptr(), items.len());
    items
}

/// The bytes as a zlib stream.
pub fn compress(data: &[u8]) -> Vec<u8> {
    let stream = collect(0, |out, room| ffi!(dxil_compress(data.as_ptr(), data.len(), out, room)));
    assert!(!stream.is_empty(), "this LLVM was built without zlib; use -compress-srci=none");
    stream
}

impl Metadata {
    pub fn as_debug_node(self) -> DebugNode {
        let mut node = MaybeUninit::uninit();
        ffi!(dxil_debug_node(self.raw(), node.as_mut_ptr()));
        // SAFETY: that call sets every field.
        unsafe { node.assume_init() }
    }
}

impl DebugNode {
    /// Such as `DW_LANG_C99`.
    pub fn language_name(&self) -> String {
        let mut length = 0;
        text(ffi!(dxil_language_name(self.language, &mut length)), length)
    }
}

impl Function {
    pub fn subprogram(self) -> Option<Metadata> {
        Metadata::from_raw(ffi!(LLVMGetSubprogram(self.raw())))
    }
}

impl Global {
    /// The global expressions that describe it.
    pub fn descriptions(self) -> Vec<Metadata> {
        let all =
            collect(null_mut(), |out, room| ffi!(dxil_global_descriptions(self.raw(), out, room)));
        all.into_iter().map(Metadata::new).collect()
    }
}

impl Value {
    /// An instruction's place in the source.
    pub fn location(self) -> Option<Metadata> {
        Metadata::from_raw(ffi!(LLVMInstructionGetDebugLoc(self.instruction())))
    }

    /// Whether the records of any variables or labels stand before an instruction.
    pub fn has_debug_records(self) -> bool {
        ffi!(dxil_has_debug_records(self.instruction()))
    }

    /// The records that stand before an instruction.
    pub fn variable_records(self) -> Vec<VariableRecord> {
        let (value, variable, location) = (null_mut(), null_mut(), null_mut());
        let blank = RawRecord {
            value,
            variable,
            location,
            expression: null(),
            length: 0,
            is_address: false,
        };
        let read = |raw: RawRecord| {
            let unknown = || self.ty().context().int(1).poison();
            let operation = |position| ffi!(*raw.expression.add(position));
            Some(VariableRecord {
                value: Value::from_raw(raw.value).unwrap_or_else(unknown),
                variable: Metadata::from_raw(raw.variable)?,
                location: Metadata::from_raw(raw.location)?,
                expression: (0..raw.length).map(operation).collect(),
                is_address: raw.is_address,
            })
        };
        let all =
            collect(blank, |out, room| ffi!(dxil_variable_records(self.instruction(), out, room)));
        all.into_iter().filter_map(read).collect()
    }

    /// Replaces all the records before an instruction, those of labels too.
    pub fn set_variable_records(self, records: &[VariableRecord]) {
        ffi!(dxil_drop_debug_records(self.placed()));
        for record in records {
            assert_eq!(record.variable.as_debug_node().kind, DebugKind::LocalVariable);
            assert_eq!(record.location.as_debug_node().kind, DebugKind::Location);
            let raw = RawRecord {
                value: record.value.raw(),
                variable: record.variable.raw(),
                location: record.location.raw(),
                expression: record.expression.as_ptr(),
                length: record.expression.len(),
                is_address: record.is_address,
            };
            ffi!(dxil_add_variable_record(self.raw(), &raw));
        }
    }
}
