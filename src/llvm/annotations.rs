//! What a symbol says of itself: attributes that hold a type, and attached metadata.

use llvm_sys::core::*;

use super::{Attribute, Context, Function, Metadata, Type};

impl Context {
    /// One of LLVM's attributes that hold a type, such as `byref`.
    pub fn type_attribute(self, name: &str, ty: Type) -> Attribute {
        let kind = ffi!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
        assert_ne!(kind, 0, "no attribute {name}");
        Attribute(ffi!(LLVMCreateTypeAttribute(self.0, kind, ty.0)))
    }
}

impl Function {
    /// The node that is attached to the function under a name.
    pub fn annotation(self, name: &str) -> Option<Metadata> {
        let (kind, mut count) = (self.ty().context().metadata_kind(name), 0);
        let entries = ffi!(LLVMGlobalCopyAllMetadata(self.raw(), &mut count));
        let found = (0..count as u32)
            .find(|&at| ffi!(LLVMValueMetadataEntriesGetKind(entries, at)) == kind)
            .map(|at| Metadata::new(ffi!(LLVMValueMetadataEntriesGetMetadata(entries, at))));
        ffi!(LLVMDisposeValueMetadataEntries(entries));
        found
    }

    pub fn annotate(self, name: &str, node: Metadata) {
        assert!(node.as_node().is_some(), "only a node can be attached");
        ffi!(LLVMGlobalSetMetadata(
            self.raw(),
            self.ty().context().metadata_kind(name),
            node.raw()
        ));
    }
}
