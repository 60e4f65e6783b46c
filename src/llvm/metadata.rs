//! Metadata, named and attached. A node's operand may be null, which is `None` here.

use std::ptr::null_mut;

use llvm_sys::{core::*, prelude::*};

use super::{Context, Module, Value, c_string, chain, shim::*, text};

/// The kind of attachment that an instruction's debug location is.
const LOCATION: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Metadata(Form);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    /// LLVM frees the wrapper of a value when that is replaced, so this holds the value itself.
    Value(Value),
    /// A node or a string, which lives as long as the context.
    Lasting(LLVMMetadataRef),
}

fn raw_operands(operands: &[Option<Metadata>]) -> Vec<LLVMMetadataRef> {
    operands.iter().map(|operand| operand.map_or(null_mut(), |metadata| metadata.raw())).collect()
}

impl Context {
    pub fn node(self, operands: &[Option<Metadata>]) -> Metadata {
        let mut raw = raw_operands(operands);
        Metadata::new(ffi!(LLVMMDNodeInContext2(self.0, raw.as_mut_ptr(), raw.len())))
    }

    pub fn distinct_node(self, operands: &[Option<Metadata>]) -> Metadata {
        let mut raw = raw_operands(operands);
        Metadata::new(ffi!(dxil_distinct_node(self.0, raw.as_mut_ptr(), raw.len())))
    }

    pub fn metadata_string(self, text: &str) -> Metadata {
        Metadata::new(ffi!(LLVMMDStringInContext2(self.0, text.as_ptr().cast(), text.len())))
    }

    /// The number of an attachment's name, such as `llvm.loop`.
    pub fn metadata_kind(self, name: &str) -> u32 {
        ffi!(LLVMGetMDKindIDInContext(self.0, name.as_ptr().cast(), name.len() as u32))
    }
}

impl Metadata {
    pub(super) fn new(raw: LLVMMetadataRef) -> Metadata {
        let value = Value::from_raw(ffi!(dxil_metadata_value(raw)));
        Metadata(value.map_or(Form::Lasting(raw), Form::Value))
    }

    pub(super) fn from_raw(raw: LLVMMetadataRef) -> Option<Metadata> {
        (!raw.is_null()).then(|| Metadata::new(raw))
    }

    pub(super) fn raw(self) -> LLVMMetadataRef {
        match self.0 {
            Form::Value(value) => ffi!(LLVMValueAsMetadata(value.raw())),
            Form::Lasting(raw) => raw,
        }
    }

    fn kind(self) -> MetadataKind {
        match self.0 {
            Form::Value(_) => MetadataKind::Other,
            Form::Lasting(raw) => ffi!(dxil_metadata_kind(raw)),
        }
    }

    fn tuple(self) -> LLVMMetadataRef {
        assert_eq!(self.kind(), MetadataKind::Tuple, "expected a metadata tuple");
        self.raw()
    }

    /// The operands of a plain node, `!{...}`.
    pub fn as_node(self) -> Option<Vec<Option<Metadata>>> {
        let operand = |i| Metadata::from_raw(ffi!(dxil_node_operand(self.raw(), i)));
        (self.kind() == MetadataKind::Tuple)
            .then(|| (0..ffi!(dxil_node_length(self.raw()))).map(operand).collect())
    }

    pub fn as_string(self) -> Option<String> {
        (self.kind() == MetadataKind::String).then(|| {
            let mut length = 0;
            text(ffi!(dxil_metadata_string(self.raw(), &mut length)).cast(), length)
        })
    }

    pub fn as_constant(self) -> Option<Value> {
        match self.0 {
            Form::Value(value) if value.is_constant() => Some(value),
            _ => None,
        }
    }

    pub fn as_uint(self) -> Option<u64> {
        self.as_constant()?.as_uint()
    }

    pub fn is_distinct(self) -> bool {
        ffi!(dxil_node_is_distinct(self.tuple()))
    }

    pub fn set_operand(self, index: u32, operand: Metadata) {
        assert!(index < ffi!(dxil_node_length(self.tuple())));
        ffi!(dxil_node_set_operand(self.raw(), index, operand.raw()));
    }
}

impl Value {
    pub fn as_metadata(self) -> Metadata {
        Metadata::new(ffi!(LLVMValueAsMetadata(self.raw())))
    }

    /// An instruction's attachment of one [kind](Context::metadata_kind).
    pub fn attachment(self, kind: u32) -> Option<Metadata> {
        Value::from_raw(ffi!(LLVMGetMetadata(self.instruction(), kind))).map(Value::as_metadata)
    }

    /// All of an instruction's attachments but its debug location.
    pub fn attachments(self) -> Vec<(u32, Metadata)> {
        if ffi!(LLVMHasMetadata(self.instruction())) == 0 {
            return Vec::new();
        }
        let mut count = 0;
        let entries = ffi!(LLVMInstructionGetAllMetadataOtherThanDebugLoc(self.raw(), &mut count));
        let entry = |i| {
            let metadata = Metadata::new(ffi!(LLVMValueMetadataEntriesGetMetadata(entries, i)));
            (ffi!(LLVMValueMetadataEntriesGetKind(entries, i)), metadata)
        };
        // Despite its name, that function lists the location too.
        let all = (0..count as u32).map(entry).filter(|&(kind, _)| kind != LOCATION).collect();
        ffi!(LLVMDisposeValueMetadataEntries(entries));
        all
    }

    pub fn set_attachment(self, kind: u32, node: Option<Metadata>) {
        let context = self.ty().context().0;
        let node = node.map_or(null_mut(), |node| ffi!(LLVMMetadataAsValue(context, node.tuple())));
        ffi!(LLVMSetMetadata(self.instruction(), kind, node));
    }
}

impl Module {
    pub fn metadata_names(&self) -> Vec<String> {
        let name = |node| {
            let mut length = 0;
            text(ffi!(LLVMGetNamedMetadataName(node, &mut length)), length)
        };
        chain(ffi!(LLVMGetFirstNamedMetadata(self.raw)), LLVMGetNextNamedMetadata)
            .map(name)
            .collect()
    }

    /// The nodes under a name. None if the name is absent.
    pub fn named_metadata(&self, name: &str) -> Vec<Metadata> {
        let name = c_string(name);
        let count = ffi!(LLVMGetNamedMetadataNumOperands(self.raw, name.as_ptr()));
        let mut nodes = vec![null_mut(); count as usize];
        ffi!(LLVMGetNamedMetadataOperands(self.raw, name.as_ptr(), nodes.as_mut_ptr()));
        // LLVM hands over a node of one constant as that constant.
        let as_node =
            |it: Metadata| it.as_constant().map_or(it, |_| self.context().node(&[Some(it)]));
        nodes.into_iter().map(|node| as_node(Value::new(node).as_metadata())).collect()
    }

    pub fn add_named_metadata(&self, name: &str, node: Metadata) {
        let node = ffi!(LLVMMetadataAsValue(self.context().0, node.tuple()));
        ffi!(LLVMAddNamedMetadataOperand(self.raw, c_string(name).as_ptr(), node));
    }

    pub fn erase_named_metadata(&self, name: &str) {
        let node = ffi!(LLVMGetNamedMetadata(self.raw, name.as_ptr().cast(), name.len()));
        if !node.is_null() {
            ffi!(dxil_erase_named_metadata(node));
        }
    }

    pub fn flag(&self, key: &str) -> Option<Metadata> {
        Metadata::from_raw(ffi!(LLVMGetModuleFlag(self.raw, key.as_ptr().cast(), key.len())))
    }
}
