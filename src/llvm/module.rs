//! The module that a pass works on: its symbols, its data layout, and LLVM's own passes.

use std::{cell::RefCell, fmt::Display, ops::Deref, ptr::null_mut};

use llvm_sys::{
    core::*, error::*, prelude::*, target::*, target_machine::*, transforms::pass_builder::*,
};
use rustc_hash::FxHashMap;

use super::{
    Context, Function, Linkage, Place, Type, Value, ValueKind, array, c_string, c_text,
    diagnostic::Report, handle, host, shim::*, take_message, values,
};

pub struct Module {
    pub(super) raw: LLVMModuleRef,
    /// The one function that a pass inside `function(...)` works on.
    pub(super) only: Option<Function>,
    pub(super) report: RefCell<Report>,
    pub(super) declarations: RefCell<FxHashMap<String, FxHashMap<Vec<Type>, Function>>>,
}

/// A global variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Global(pub(super) Value);

impl Module {
    pub(super) fn new(raw: LLVMModuleRef, only: Option<Function>) -> Module {
        Module { raw, only, report: RefCell::default(), declarations: RefCell::default() }
    }

    pub fn context(&self) -> Context {
        Context(ffi!(LLVMGetModuleContext(self.raw)))
    }

    pub fn triple(&self) -> String {
        c_text(ffi!(LLVMGetTarget(self.raw)))
    }

    pub fn to_text(&self) -> String {
        take_message(ffi!(LLVMPrintModuleToString(self.raw)))
    }

    fn all_functions(&self) -> impl Iterator<Item = Function> {
        let all = values(ffi!(LLVMGetFirstFunction(self.raw)), dxil_next_function);
        all.filter(|&f| !host::is_buried(f)).map(Function)
    }

    /// All functions, defined or declared.
    pub fn functions(&self) -> Vec<Function> {
        self.all_functions().collect()
    }

    pub fn declarations(&self) -> Vec<Function> {
        self.all_functions().filter(|function| function.is_declaration()).collect()
    }

    /// The function bodies that the running pass is to work on.
    pub fn definitions(&self) -> Vec<Function> {
        match self.only {
            Some(only) => Vec::from_iter(Some(only).filter(|it| !it.is_declaration())),
            None => self.all_functions().filter(|it| !it.is_declaration()).collect(),
        }
    }

    /// Whether the pass may edit more than the bodies of [`Module::definitions`].
    pub fn is_whole(&self) -> bool {
        self.only.is_none()
    }

    pub fn globals(&self) -> Vec<Global> {
        let all = values(ffi!(LLVMGetFirstGlobal(self.raw)), LLVMGetNextGlobal);
        all.filter(|&global| !host::is_buried(global)).map(Global).collect()
    }

    pub fn find_function(&self, name: &str) -> Option<Function> {
        let found =
            ffi!(LLVMGetNamedFunctionWithLength(self.raw, name.as_ptr().cast(), name.len()));
        Value::from_raw(found).map(Function)
    }

    pub fn find_global(&self, name: &str) -> Option<Global> {
        let found = ffi!(LLVMGetNamedGlobalWithLength(self.raw, name.as_ptr().cast(), name.len()));
        Value::from_raw(found).map(Global)
    }

    /// Declares a function. LLVM adds a suffix if the name is taken.
    pub fn add_function(&self, name: &str, ty: Type) -> Function {
        assert_eq!(ty.kind(), super::TypeKind::Function);
        Function(Value::new(ffi!(LLVMAddFunction(self.raw, c_string(name).as_ptr(), ty.0))))
    }

    pub fn add_global(&self, name: &str, ty: Type, address_space: u32) -> Global {
        let name = c_string(name);
        Global(Value::new(ffi!(LLVMAddGlobalInAddressSpace(
            self.raw,
            ty.0,
            name.as_ptr(),
            address_space
        ))))
    }

    /// Adds bytes as a private constant in a section, and lists it in `llvm.compiler.used`.
    pub fn add_section(&self, name: &str, section: &str, data: &[u8]) {
        let data = self.context().const_bytes(data);
        let global = self.add_global(name, data.ty(), 0);
        global.set_initializer(data);
        global.set_read_only(true);
        global.with_alignment(4).set_linkage(Linkage::Private);
        global.set_section(section);
        ffi!(dxil_keep_global(global.raw()));
    }

    /// Declares an intrinsic that LLVM knows, given the types that it is overloaded on.
    pub fn intrinsic(&self, name: &str, overloads: &[Type]) -> Function {
        self.remembered(name, overloads, || {
            let id = ffi!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()));
            assert_ne!(id, 0, "no intrinsic {name}");
            let (types, count) = (array(overloads), overloads.len());
            Function(Value::new(ffi!(LLVMGetIntrinsicDeclaration(self.raw, id, types, count))))
        })
    }

    /// A declaration of this type. It has this name, or a suffix if the name has another type.
    /// An intrinsic that this LLVM knows gets the suffixes that LLVM gives it.
    pub fn declare(&self, name: &str, ty: Type) -> Function {
        self.remembered(name, &[ty], || {
            let existing = || self.find_function(name).filter(|found| found.function_type() == ty);
            let found = self.intrinsic_of_type(name, ty).or_else(existing);
            found.unwrap_or_else(|| self.add_function(name, ty))
        })
    }

    /// Saves mangling a name and looking it up for every call.
    fn remembered(&self, name: &str, types: &[Type], make: impl FnOnce() -> Function) -> Function {
        let known =
            self.declarations.borrow().get(name).and_then(|by_types| by_types.get(types).copied());
        known.filter(|&function| !host::is_buried(*function)).unwrap_or_else(|| {
            let function = make();
            self.declarations
                .borrow_mut()
                .entry(name.into())
                .or_default()
                .insert(types.into(), function);
            function
        })
    }

    /// Frees what was erased.
    pub(super) fn free_erased(&self) {
        self.declarations.take();
        host::free_buried();
    }

    pub(super) fn layout_of(&self, ty: Type) -> LLVMTargetDataRef {
        assert!(ty.is_sized(), "{ty} has no size");
        ffi!(LLVMGetModuleDataLayout(self.raw))
    }

    /// Declares an intrinsic that LLVM knows, if it has an overload of this function type.
    pub fn intrinsic_of_type(&self, name: &str, ty: Type) -> Option<Function> {
        assert_eq!(ty.kind(), super::TypeKind::Function);
        name.starts_with("llvm.").then_some(())?;
        let id = ffi!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()));
        Value::from_raw(ffi!(dxil_intrinsic_of_type(self.raw, id, ty.0))).map(Function)
    }

    /// Whether LLVM takes a function of this name for one of its intrinsics.
    pub fn has_intrinsic(&self, name: &str) -> bool {
        ffi!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len())) != 0
    }

    /// Runs LLVM's verifier, and reports what it finds at the first function that it refuses.
    /// What was erased is freed first.
    pub fn verify<P: Display>(&self, problem: impl FnOnce(String) -> P) -> bool {
        self.free_erased();
        let faults = ffi!(dxil_verify(self.raw));
        if !faults.is_null() {
            let culprit = self.definitions().into_iter().find(|function| !function.is_valid());
            let faults = take_message(faults).trim_end().to_owned();
            self.error(culprit.map_or(Place::Module, Place::from), problem(faults));
        }
        faults.is_null()
    }

    /// The distance in bytes between array elements of this type.
    pub fn size_of(&self, ty: Type) -> u64 {
        ffi!(LLVMABISizeOfType(self.layout_of(ty), ty.0))
    }

    /// The bytes that a store of this type writes.
    pub fn store_size(&self, ty: Type) -> u64 {
        ffi!(LLVMStoreSizeOfType(self.layout_of(ty), ty.0))
    }

    pub fn align_of(&self, ty: Type) -> u32 {
        ffi!(LLVMABIAlignmentOfType(self.layout_of(ty), ty.0))
    }

    pub fn field_offset(&self, ty: Type, field: u32) -> u64 {
        assert!(ty.kind() == super::TypeKind::Struct && ty.member(field).is_some());
        ffi!(LLVMOffsetOfElement(self.layout_of(ty), ty.0, field))
    }

    /// How many low bits of an integer LLVM can prove to be zero.
    pub fn known_trailing_zeros(&self, value: Value) -> u32 {
        assert!(value.ty().is_int());
        ffi!(dxil_known_trailing_zeros(value.raw(), self.raw))
    }

    /// Runs code of LLVM's that may free any value. Of the handles from before, only those to the
    /// functions and globals that remain are still good.
    fn freeing_anything<T>(&self, work: impl FnOnce() -> T) -> T {
        self.free_erased();
        let functions = self.functions().into_iter().map(|function| *function);
        let symbols: Vec<Value> = functions.chain(self.globals().iter().map(|g| **g)).collect();
        handle::end_all_after(&symbols, work)
    }

    /// Frees the blocks that control never reaches. It ends handles, as running passes does.
    pub fn remove_unreachable_blocks(&self, functions: &[Function]) {
        if !functions.is_empty() {
            self.freeing_anything(|| {
                functions.iter().for_each(|it| _ = ffi!(dxil_remove_unreachable_blocks(it.raw())));
            });
        }
    }

    /// Runs a pipeline, as `opt -passes=` spells it. Of the handles from before, only those to the
    /// functions and globals that remain are still good.
    pub fn run_passes(&self, pipeline: &str) {
        let (mut target, triple) = (null_mut(), c_string(&self.triple()));
        if ffi!(LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, null_mut())) != 0 {
            return self.error(Place::Module, format!("no target for {triple:?}"));
        }
        let machine_options = ffi!(LLVMCreateTargetMachineOptions());
        let machine =
            ffi!(LLVMCreateTargetMachineWithOptions(target, triple.as_ptr(), machine_options));
        let options = ffi!(LLVMCreatePassBuilderOptions());
        let failure = self.freeing_anything(|| {
            ffi!(LLVMRunPasses(self.raw, c_string(pipeline).as_ptr(), machine, options))
        });
        ffi!(LLVMDisposePassBuilderOptions(options));
        ffi!(LLVMDisposeTargetMachine(machine));
        ffi!(LLVMDisposeTargetMachineOptions(machine_options));
        assert!(failure.is_null(), "{}", c_text(ffi!(LLVMGetErrorMessage(failure))));
    }
}

/// What functions and global variables share.
impl Value {
    fn symbol(self) -> LLVMValueRef {
        assert!(matches!(self.kind(), ValueKind::Function | ValueKind::Global));
        self.raw()
    }

    pub fn is_declaration(self) -> bool {
        ffi!(LLVMIsDeclaration(self.symbol())) != 0
    }

    pub fn linkage(self) -> Linkage {
        ffi!(LLVMGetLinkage(self.symbol())).into()
    }

    pub fn is_hidden(self) -> bool {
        ffi!(LLVMGetVisibility(self.symbol())) == llvm_sys::LLVMVisibility::LLVMHiddenVisibility
    }

    pub fn section(self) -> String {
        c_text(ffi!(LLVMGetSection(self.symbol())))
    }

    pub fn set_section(self, name: &str) {
        ffi!(LLVMSetSection(self.symbol(), c_string(name).as_ptr()));
    }

    pub fn set_linkage(self, linkage: Linkage) {
        ffi!(LLVMSetLinkage(self.symbol(), linkage.into()));
    }
}

impl Deref for Global {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl Global {
    pub fn value_type(self) -> Type {
        Type(ffi!(LLVMGlobalGetValueType(self.raw())))
    }

    pub fn address_space(self) -> u32 {
        ffi!(LLVMGetPointerAddressSpace(self.ty().0))
    }

    pub fn initializer(self) -> Option<Value> {
        Value::from_raw(ffi!(LLVMGetInitializer(self.raw())))
    }

    pub fn set_initializer(self, value: Value) {
        assert!(value.is_constant() && value.ty() == self.value_type());
        ffi!(LLVMSetInitializer(self.raw(), value.raw()));
    }

    /// Keeps LLVM's passes from answering a load with the initial value.
    pub fn hide_initializer(self) {
        ffi!(LLVMSetExternallyInitialized(self.raw(), true.into()));
    }

    pub fn is_read_only(self) -> bool {
        ffi!(LLVMIsGlobalConstant(self.raw())) != 0
    }

    pub fn set_read_only(self, read_only: bool) {
        ffi!(LLVMSetGlobalConstant(self.raw(), read_only.into()));
    }

    /// Takes the variable out of the module. Any uses left become poison.
    pub fn erase(self) {
        host::bury_symbol(*self);
    }
}
