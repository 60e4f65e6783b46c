//! Functions, their blocks, attributes and dominators.

use std::{ffi::c_void, ops::Deref};

use llvm_sys::{core::*, prelude::*};
use rustc_hash::FxHashMap;

use super::{Context, Opcode, Type, Value, ValueKind, host, shim::*, text, values};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Function(pub(super) Value);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block(Value);

impl Deref for Function {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl Function {
    pub fn function_type(self) -> Type {
        Type(ffi!(LLVMGlobalGetValueType(self.raw())))
    }

    pub fn parameters(self) -> impl Iterator<Item = Value> {
        values(ffi!(LLVMGetFirstParam(self.raw())), LLVMGetNextParam)
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let first = Block::from_raw(ffi!(LLVMGetFirstBasicBlock(self.raw())));
        std::iter::successors(first, |at| Block::from_raw(ffi!(LLVMGetNextBasicBlock(at.raw()))))
    }

    /// The instructions in order. The current one may be erased, but not the next.
    pub fn instructions(self) -> impl Iterator<Item = Value> {
        self.blocks().flat_map(Block::instructions)
    }

    /// The direct calls to this function.
    pub fn calls(self) -> Vec<Value> {
        let mut calls: Vec<Value> =
            self.each_user().filter(|it| it.callee() == Some(self)).collect();
        calls.dedup();
        calls.reverse();
        calls
    }

    pub fn append_block(self, name: &str) -> Block {
        let (context, name) = (self.ty().context().0, super::c_string(name));
        Block::new(ffi!(LLVMAppendBasicBlockInContext(context, self.raw(), name.as_ptr())))
    }

    /// For each block, the nearest one that every path from it passes, if there is one.
    pub fn post_dominators(self) -> FxHashMap<Block, Block> {
        let mut nearest = vec![std::ptr::null_mut(); self.blocks().count()];
        ffi!(dxil_post_dominators(self.raw(), nearest.as_mut_ptr()));
        let pairs = self.blocks().zip(nearest);
        pairs.filter_map(|(block, raw)| Some((block, Block::from_raw(raw)?))).collect()
    }

    /// Takes the function out of the module. Any uses left become poison.
    pub fn erase(self) {
        host::bury_symbol(*self);
    }

    /// Whether LLVM's verifier accepts the function.
    pub(super) fn is_valid(self) -> bool {
        use llvm_sys::analysis::{LLVMVerifierFailureAction::*, LLVMVerifyFunction};
        ffi!(LLVMVerifyFunction(self.raw(), LLVMReturnStatusAction)) == 0
    }

    pub fn dominators(self) -> Dominators {
        assert!(!self.is_declaration());
        Dominators(ffi!(dxil_dominators(self.raw())))
    }
}

impl Block {
    pub(super) fn new(raw: LLVMBasicBlockRef) -> Block {
        Block(Value::new(ffi!(LLVMBasicBlockAsValue(raw))))
    }

    pub(super) fn from_raw(raw: LLVMBasicBlockRef) -> Option<Block> {
        (!raw.is_null()).then(|| Block::new(raw))
    }

    pub(super) fn raw(self) -> LLVMBasicBlockRef {
        ffi!(LLVMValueAsBasicBlock(self.0.raw()))
    }

    pub fn function(self) -> Function {
        Function(Value::new(ffi!(LLVMGetBasicBlockParent(self.raw()))))
    }

    pub fn as_value(self) -> Value {
        self.0
    }

    pub fn instructions(self) -> impl Iterator<Item = Value> {
        values(ffi!(LLVMGetFirstInstruction(self.raw())), dxil_next_instruction)
    }

    /// The first instruction after the phis.
    pub fn start(self) -> Value {
        self.instructions().find(|i| !i.is(Opcode::Phi)).expect("a block has a terminator")
    }

    pub fn terminator(self) -> Value {
        Value::from_raw(ffi!(LLVMGetBasicBlockTerminator(self.raw())))
            .expect("a block has a terminator")
    }

    pub fn successors(self) -> Vec<Block> {
        let end = self.terminator().raw();
        (0..ffi!(LLVMGetNumSuccessors(end)))
            .map(|i| Block::new(ffi!(LLVMGetSuccessor(end, i))))
            .collect()
    }

    /// Frees a block that has no instructions and no uses.
    pub fn erase_empty(self) {
        assert!(self.instructions().next().is_none() && !self.as_value().is_used());
        ffi!(dxil_delete(self.0.raw()));
    }

    pub fn move_after(self, other: Block) {
        ffi!(LLVMMoveBasicBlockAfter(self.raw(), other.raw()));
    }
}

/// A dominator tree. It does not follow later changes to control flow.
pub struct Dominators(*mut c_void);

impl Dominators {
    pub fn dominates(&self, definition: Value, user: Value) -> bool {
        ffi!(dxil_dominates(self.0, definition.raw(), user.placed()))
    }
}

impl Drop for Dominators {
    fn drop(&mut self) {
        ffi!(dxil_free_dominators(self.0));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute(pub(super) LLVMAttributeRef);

/// The part of a function or call that an attribute is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AttributeSite {
    Function,
    Return,
    Parameter(u32),
}

impl AttributeSite {
    pub fn index(self) -> u32 {
        match self {
            Self::Function => u32::MAX,
            Self::Return => 0,
            Self::Parameter(position) => position + 1,
        }
    }
}

fn attribute_kind(name: &str) -> u32 {
    ffi!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()))
}

impl Context {
    /// One of LLVM's own attributes, such as `nounwind`. A plain flag has the value 0.
    pub fn attribute(self, name: &str, value: u64) -> Attribute {
        let kind = attribute_kind(name);
        assert_ne!(kind, 0, "no attribute {name}");
        Attribute(ffi!(LLVMCreateEnumAttribute(self.0, kind, value)))
    }

    pub fn string_attribute(self, key: &str, value: &str) -> Attribute {
        let (k, v) = (key.as_ptr().cast(), value.as_ptr().cast());
        Attribute(ffi!(LLVMCreateStringAttribute(
            self.0,
            k,
            key.len() as u32,
            v,
            value.len() as u32
        )))
    }
}

impl Attribute {
    /// Whether this is LLVM's own attribute of that name.
    pub fn is(self, name: &str) -> bool {
        self.as_string().is_none() && ffi!(LLVMGetEnumAttributeKind(self.0)) == attribute_kind(name)
    }

    /// The number in an attribute such as `align` or `memory`. Otherwise 0.
    pub fn number(self) -> u64 {
        let has_number = ffi!(LLVMIsEnumAttribute(self.0)) != 0;
        if has_number { ffi!(LLVMGetEnumAttributeValue(self.0)) } else { 0 }
    }

    /// The key and value of a string attribute.
    pub fn as_string(self) -> Option<(String, String)> {
        (ffi!(LLVMIsStringAttribute(self.0)) != 0).then(|| {
            let (mut k, mut v) = (0, 0);
            let key = ffi!(LLVMGetStringAttributeKind(self.0, &mut k));
            let value = ffi!(LLVMGetStringAttributeValue(self.0, &mut v));
            (text(key, k as usize), text(value, v as usize))
        })
    }
}

/// Attributes of functions and calls.
impl Value {
    fn is_call_site(self) -> bool {
        assert!(self.is(Opcode::Call) || self.kind() == ValueKind::Function);
        self.is(Opcode::Call)
    }

    pub fn attributes(self, site: AttributeSite) -> Vec<Attribute> {
        let (count, get): (unsafe extern "C" fn(_, _) -> _, unsafe extern "C" fn(_, _, _)) =
            match self.is_call_site() {
                true => (LLVMGetCallSiteAttributeCount, LLVMGetCallSiteAttributes),
                false => (LLVMGetAttributeCountAtIndex, LLVMGetAttributesAtIndex),
            };
        let mut list = vec![std::ptr::null_mut(); ffi!(count(self.raw(), site.index())) as usize];
        ffi!(get(self.raw(), site.index(), list.as_mut_ptr()));
        list.into_iter().map(Attribute).collect()
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.attributes(AttributeSite::Function).iter().any(|attribute| attribute.is(name))
    }

    pub fn string_attribute(self, key: &str) -> Option<String> {
        let (site, start, length) =
            (AttributeSite::Function.index(), key.as_ptr().cast(), key.len() as u32);
        let found = match self.is_call_site() {
            true => ffi!(LLVMGetCallSiteStringAttribute(self.raw(), site, start, length)),
            false => ffi!(LLVMGetStringAttributeAtIndex(self.raw(), site, start, length)),
        };
        (!found.is_null()).then(|| Attribute(found).as_string())?.map(|(_, value)| value)
    }

    pub fn add_attribute(self, site: AttributeSite, attribute: Attribute) {
        let add =
            if self.is_call_site() { LLVMAddCallSiteAttribute } else { LLVMAddAttributeAtIndex };
        ffi!(add(self.raw(), site.index(), attribute.0));
    }

    pub fn copy_callee_attributes(self) {
        ffi!(dxil_copy_callee_attributes(self.raw(), self.callee().expect("a direct call").raw()));
    }

    pub fn remove_attribute(self, site: AttributeSite, attribute: Attribute) {
        let (call, at) = (self.is_call_site(), site.index());
        if let Some((key, _)) = attribute.as_string() {
            let remove = if call {
                LLVMRemoveCallSiteStringAttribute
            } else {
                LLVMRemoveStringAttributeAtIndex
            };
            ffi!(remove(self.raw(), at, key.as_ptr().cast(), key.len() as u32));
        } else {
            let remove =
                if call { LLVMRemoveCallSiteEnumAttribute } else { LLVMRemoveEnumAttributeAtIndex };
            ffi!(remove(self.raw(), at, LLVMGetEnumAttributeKind(attribute.0)));
        }
    }
}
