//! The boundary with the host: the plugin's entry points and the calls that `host.cpp` makes.
#![allow(unsafe_code)]

mod registry;
mod target;

use std::ffi::{c_char, c_void};

use llvm_sys::prelude::*;

use self::registry::{PASSES, Pass};
use crate::{
    flags,
    llvm::{HOST_VERSION, guard, read_only, running_version, text},
    pipeline,
};

unsafe extern "C" {
    fn dxil_register_passes(builder: *mut c_void);
    fn dxil_register_target();
    fn dxil_write(stream: *mut c_void, data: *const u8, length: usize);
}

#[repr(C)]
struct PassDescription {
    name: *const u8,
    length: usize,
    has_flag: bool,
    per_function: bool,
    at_pipeline_start: bool,
    at_pipeline_end: bool,
}

#[unsafe(no_mangle)]
extern "C" fn dxil_describe_pass(index: u32, out: *mut PassDescription) -> bool {
    let Some(pass) = PASSES.get(index as usize) else { return false };
    let Pass { name, has_flag, per_function, at_pipeline_start, at_pipeline_end, .. } = *pass;
    let (length, name) = (name.len(), name.as_ptr());
    // SAFETY: `host.cpp` passes the address of a local of this layout.
    unsafe {
        out.write(PassDescription {
            name,
            length,
            has_flag,
            per_function,
            at_pipeline_start,
            at_pipeline_end,
        })
    };
    true
}

#[unsafe(no_mangle)]
extern "C" fn dxil_run_pass(index: u32, module: LLVMModuleRef, only: LLVMValueRef) {
    let pass = &PASSES[index as usize];
    guard(module, only, pass.name, pass.run);
}

#[unsafe(no_mangle)]
extern "C" fn dxil_emit(
    module: LLVMModuleRef,
    as_text: bool,
    is_verified: bool,
    stream: *mut c_void,
) {
    guard(module, std::ptr::null_mut(), "dxil-emit", |module| {
        let output = pipeline::emit(module, as_text, is_verified);
        if !module.has_errors() {
            // SAFETY: `host.cpp` passes a live `raw_ostream`.
            unsafe { dxil_write(stream, output.as_ptr(), output.len()) };
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn dxil_splits_by_lane(name: *const c_char, length: usize) -> bool {
    target::splits_by_lane(&text(name, length))
}

#[unsafe(no_mangle)]
extern "C" fn dxil_keeps_scalar(name: *const c_char, length: usize, operand: u32) -> bool {
    target::keeps_scalar(&text(name, length), operand)
}

#[unsafe(no_mangle)]
extern "C" fn dxil_overloads_on(name: *const c_char, length: usize, operand: i32) -> bool {
    target::overloads_on(&text(name, length), operand.try_into().ok())
}

#[unsafe(no_mangle)]
extern "C" fn dxil_narrowest_table_entry(module: LLVMModuleRef) -> u32 {
    read_only(module, target::narrowest_table_entry).unwrap_or(u32::BITS)
}

#[unsafe(no_mangle)]
extern "C" fn dxil_most_unrolled_cost(module: LLVMModuleRef, usual: u32) -> u32 {
    read_only(module, target::most_unrolled_cost).flatten().unwrap_or(usual)
}

const PLUGIN_API_VERSION: u32 = 2;

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const u8,
    register_passes: unsafe extern "C" fn(*mut c_void),
    before_codegen: *const c_void,
}

#[unsafe(no_mangle)]
extern "C" fn llvmGetPassPluginInfo() -> PluginInfo {
    PluginInfo {
        // The wrong host stops at a version that it does not know.
        api_version: if running_version() == HOST_VERSION { PLUGIN_API_VERSION } else { 0 },
        name: c"dxil".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr(),
        register_passes: dxil_register_passes,
        before_codegen: std::ptr::null(),
    }
}

/// Gives the host the `dxil` target, or tells the user that it is the wrong host.
extern "C" fn on_load() {
    let running = running_version();
    if running != HOST_VERSION {
        eprintln!(
            "error: this libdxil.so was built for LLVM {HOST_VERSION}, but was loaded into LLVM \
             {running}; build it again with LLVM_PREFIX set to that LLVM's folder"
        );
        return;
    }
    flags::register();
    // SAFETY: the host is the LLVM that `host.cpp` was compiled for.
    unsafe { dxil_register_target() };
}

#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: extern "C" fn() = on_load;
