//! Which LLVM the plugin is built for.
//!
//! `llvm-sys` declares LLVM 22's C API. LLVM 23's has the same functions, but has changed its enums
//! of opcodes, value kinds, type kinds and atomic operations. Those are read only through
//! `shim.cpp`, and `version.h` has what differs in C++.

use std::ffi::{c_char, c_uint, c_void};

/// The major version of the LLVM that the build found.
pub const HOST_VERSION: u32 = match u32::from_str_radix(env!("LLVM_MAJOR"), 10) {
    Ok(major) => major,
    Err(_) => panic!("build.rs gives a number"),
};

/// Whether the IR has types such as `b32`.
pub const HAS_BYTE_TYPES: bool = HOST_VERSION >= 23;

/// Global value numbering that copies no code into other blocks.
pub const GVN_WITHOUT_COPIES: &str =
    if HOST_VERSION >= 23 { "gvn<no-scalar-pre;no-load-pre>" } else { "gvn<no-pre;no-load-pre>" };

/// The major version of the LLVM in the program that loaded the plugin.
///
/// The plugin's own calls reach the library that it was linked with. In a program that has another,
/// both are loaded, and a search by name finds the program's first.
pub fn running_version() -> u32 {
    type GetVersion = unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint);
    const WHOLE_PROGRAM: *mut c_void = std::ptr::null_mut();
    unsafe extern "C" {
        fn dlsym(library: *mut c_void, name: *const c_char) -> Option<GetVersion>;
    }

    let (mut major, mut minor, mut patch) = (HOST_VERSION, 0, 0);
    // SAFETY: `LLVMGetVersion` has this type in every LLVM that has it.
    unsafe {
        if let Some(get_version) = dlsym(WHOLE_PROGRAM, c"LLVMGetVersion".as_ptr()) {
            get_version(&mut major, &mut minor, &mut patch);
        }
    }
    major
}
