//! Metadata, named and attached. A node's operand may be null, which is `None` here.

use std::ptr::null_mut;

use llvm_sys::{core::*, prelude::*};

use super::{Context, Module, Value, c_string, chain, shim::*, text};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Metadata(pub(super) LLVMMetadataRef);

fn raw_operands(operands: &[Option<Metadata>]) -> Vec<LLVMMetadataRef> {
    operands.iter().map(|operand| operand.map_or(null_mut(), |metadata| metadata.0)).collect()
}

impl Context {
    pub fn node(self, operands: &[Option<Metadata>]) -> Metadata {
        let mut raw = raw_operands(operands);
        Metadata(ffi!(LLVMMDNodeInContext2(self.0, raw.as_mut_ptr(), raw.len())))
    }

    pub fn distinct_node(self, operands: &[Option<Metadata>]) -> Metadata {
        let mut raw = raw_operands(operands);
        Metadata(ffi!(dxil_distinct_node(self.0, raw.as_mut_ptr(), raw.len())))
    }

    pub fn metadata_string(self, text: &str) -> Metadata {
        Metadata(ffi!(LLVMMDStringInContext2(self.0, text.as_ptr().cast(), text.len())))
    }

    /// The number of an attachment's name, such as `llvm.loop`.
    pub fn metadata_kind(self, name: &str) -> u32 {
        ffi!(LLVMGetMDKindIDInContext(self.0, name.as_ptr().cast(), name.len() as u32))
    }
}

impl Metadata {
    fn from_raw(raw: LLVMMetadataRef) -> Option<Metadata> {
        (!raw.is_null()).then_some(Metadata(raw))
    }

    fn tuple(self) -> LLVMMetadataRef {
        assert_eq!(ffi!(dxil_metadata_kind(self.0)), 0, "expected a metadata tuple");
        self.0
    }

    /// The operands of a plain node, `!{...}`.
    pub fn as_node(self) -> Option<Vec<Option<Metadata>>> {
        let operand = |i| Metadata::from_raw(ffi!(dxil_node_operand(self.0, i)));
        (ffi!(dxil_metadata_kind(self.0)) == 0)
            .then(|| (0..ffi!(dxil_node_length(self.0))).map(operand).collect())
    }

    pub fn as_string(self) -> Option<String> {
        (ffi!(dxil_metadata_kind(self.0)) == 1).then(|| {
            let mut length = 0;
            text(ffi!(dxil_metadata_string(self.0, &mut length)).cast(), length)
        })
    }

    pub fn as_constant(self) -> Option<Value> {
        (ffi!(dxil_metadata_kind(self.0)) == 2).then(|| Value(ffi!(dxil_metadata_constant(self.0))))
    }

    pub fn as_uint(self) -> Option<u64> {
        self.as_constant()?.as_uint()
    }

    pub fn is_distinct(self) -> bool {
        ffi!(dxil_node_is_distinct(self.tuple()))
    }

    pub fn set_operand(self, index: u32, operand: Metadata) {
        assert!(index < ffi!(dxil_node_length(self.tuple())));
        ffi!(dxil_node_set_operand(self.0, index, operand.0));
    }
}

impl Value {
    pub fn as_metadata(self) -> Metadata {
        Metadata(ffi!(LLVMValueAsMetadata(self.0)))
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
        let entries = ffi!(LLVMInstructionGetAllMetadataOtherThanDebugLoc(self.0, &mut count));
        let entry = |i| {
            let metadata = Metadata(ffi!(LLVMValueMetadataEntriesGetMetadata(entries, i)));
            (ffi!(LLVMValueMetadataEntriesGetKind(entries, i)), metadata)
        };
        let all = (0..count as u32).map(entry).collect();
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
        nodes.into_iter().map(|node| Value(node).as_metadata()).collect()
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
