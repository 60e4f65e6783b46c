//! Declarations of the functions in this folder's C++ files.

use std::ffi::{c_char, c_void};

use llvm_sys::{LLVMAtomicRMWBinOp, LLVMTypeKind, prelude::*};

use super::ValueKind;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
pub enum MetadataKind {
    Tuple,
    String,
    Other,
}

unsafe extern "C" {
    pub fn dxil_diagnose(module: LLVMModuleRef, text: *const u8, length: usize, is_error: bool);
    pub fn dxil_wants_remarks(module: LLVMModuleRef, pass: *const c_char) -> bool;
    pub fn dxil_remark(pass: *const c_char, at: LLVMValueRef, text: *const u8, length: usize);
    pub fn dxil_add_flag(name: *const c_char, help: *const c_char);
    pub fn dxil_add_text_flag(name: *const c_char, help: *const c_char);
    pub fn dxil_flag_is_set(name: *const c_char) -> bool;
    pub fn dxil_text_option(name: *const u8, size: usize, length: *mut usize) -> *const c_char;

    pub fn dxil_opcode_name(instruction: LLVMValueRef) -> *const c_char;
    pub fn dxil_opcode(value: LLVMValueRef) -> u32;
    pub fn dxil_value_kind(value: LLVMValueRef) -> ValueKind;
    pub fn dxil_type_kind(ty: LLVMTypeRef) -> LLVMTypeKind;
    pub fn dxil_byte_width(ty: LLVMTypeRef) -> u32;
    pub fn dxil_atomic_operation(atomic: LLVMValueRef) -> LLVMAtomicRMWBinOp;
    pub fn dxil_operand_count(value: LLVMValueRef) -> u32;
    pub fn dxil_operand(value: LLVMValueRef, index: u32) -> LLVMValueRef;
    pub fn dxil_next_instruction(instruction: LLVMValueRef) -> LLVMValueRef;
    pub fn dxil_callee(value: LLVMValueRef) -> LLVMValueRef;

    pub fn dxil_verify(module: LLVMModuleRef) -> *mut c_char;

    pub fn dxil_keep_global(global: LLVMValueRef);

    pub fn dxil_erase_named_metadata(node: LLVMNamedMDNodeRef);
    pub fn dxil_metadata_kind(metadata: LLVMMetadataRef) -> MetadataKind;
    pub fn dxil_node_length(node: LLVMMetadataRef) -> u32;
    pub fn dxil_node_operand(node: LLVMMetadataRef, index: u32) -> LLVMMetadataRef;
    pub fn dxil_node_set_operand(node: LLVMMetadataRef, index: u32, operand: LLVMMetadataRef);
    pub fn dxil_node_is_distinct(node: LLVMMetadataRef) -> bool;
    pub fn dxil_distinct_node(
        context: LLVMContextRef,
        operands: *mut LLVMMetadataRef,
        count: usize,
    ) -> LLVMMetadataRef;
    pub fn dxil_metadata_string(string: LLVMMetadataRef, length: *mut usize) -> *const u8;
    pub fn dxil_metadata_value(metadata: LLVMMetadataRef) -> LLVMValueRef;

    pub fn dxil_remove_dead_constant_users(constant: LLVMValueRef);
    pub fn dxil_constant_as_instruction(constant: LLVMValueRef) -> LLVMValueRef;

    pub fn dxil_sibling_global(global: LLVMValueRef, ty: LLVMTypeRef) -> LLVMValueRef;
    pub fn dxil_inline(call: LLVMValueRef) -> bool;
    pub fn dxil_split_block(instruction: LLVMValueRef) -> LLVMBasicBlockRef;
    pub fn dxil_idle_cast(value: LLVMValueRef) -> LLVMValueRef;
    pub fn dxil_split_off_head(instruction: LLVMValueRef) -> LLVMBasicBlockRef;
    pub fn dxil_move_before(instruction: LLVMValueRef, next: LLVMValueRef);
    pub fn dxil_unlink(instruction: LLVMValueRef);
    pub fn dxil_is_trivially_dead(instruction: LLVMValueRef) -> bool;
    pub fn dxil_take_name(to: LLVMValueRef, from: LLVMValueRef);
    pub fn dxil_copy_callee_attributes(call: LLVMValueRef, callee: LLVMValueRef);
    pub fn dxil_copy_flags(to: LLVMValueRef, from: LLVMValueRef);
    pub fn dxil_next_function(function: LLVMValueRef) -> LLVMValueRef;
    pub fn dxil_clear_fast_math(instruction: LLVMValueRef);
    pub fn dxil_delete_body(function: LLVMValueRef);
    pub fn dxil_remove_unreachable_blocks(function: LLVMValueRef) -> bool;
    pub fn dxil_builder_is_at(builder: LLVMBuilderRef, place: LLVMValueRef) -> bool;
    pub fn dxil_builder_copy_fast_math(builder: LLVMBuilderRef, from: LLVMValueRef);
    pub fn dxil_known_trailing_zeros(value: LLVMValueRef, module: LLVMModuleRef) -> u32;

    pub fn dxil_intrinsic_of_type(module: LLVMModuleRef, id: u32, ty: LLVMTypeRef) -> LLVMValueRef;

    pub fn dxil_set_type(value: LLVMValueRef, ty: LLVMTypeRef);
    pub fn dxil_set_spelled_type(instruction: LLVMValueRef, ty: LLVMTypeRef);
    pub fn dxil_move_function(function: LLVMValueRef, ty: LLVMTypeRef) -> LLVMValueRef;

    pub fn dxil_replace_uses(old: LLVMValueRef, new: LLVMValueRef);
    pub fn dxil_delete(value: LLVMValueRef);
    pub fn dxil_start_watching(values: *const LLVMValueRef, count: usize) -> *mut c_void;
    pub fn dxil_stop_watching(watch: *mut c_void, values: *mut LLVMValueRef);

    pub fn dxil_dominators(function: LLVMValueRef) -> *mut c_void;
    pub fn dxil_dominates(tree: *mut c_void, def: LLVMValueRef, user: LLVMValueRef) -> bool;
    pub fn dxil_free_dominators(tree: *mut c_void);
    pub fn dxil_post_dominators(function: LLVMValueRef, out: *mut LLVMBasicBlockRef);
}
