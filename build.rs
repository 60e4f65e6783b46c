//! Compiles the C++ shim against the LLVM that `scripts/find-llvm` finds, and links its library.

#[path = "scripts/lib/find_llvm.rs"]
mod find_llvm;

use find_llvm::Llvm;

const SOURCES: &[&str] = &[
    "src/plugin/host.cpp",
    "src/llvm/shim.cpp",
    "src/llvm/freeing.cpp",
    "src/llvm/reporting.cpp",
    "src/llvm/debug.cpp",
    "src/llvm/bitstream.cpp",
];
const HEADERS: [&str; 1] = ["src/llvm/version.h"];

fn build_shim(llvm: &Llvm) -> Result<(), String> {
    llvm.compiler()?.files(SOURCES).compile("shim");

    // The plugin must share the host's libLLVM, or its types and options exist twice. The programs
    // in `src/bin` do not link it.
    println!("cargo::rustc-link-search=native={}", llvm.config("--libdir")?);
    println!("cargo::rustc-link-lib=dylib=LLVM-{}", llvm.major);
    println!("cargo::rustc-env=LLVM_BIN={}", llvm.config("--bindir")?);
    println!("cargo::rustc-env=LLVM_MAJOR={}", llvm.major);
    Ok(())
}

fn main() {
    for file in SOURCES.iter().chain(&HEADERS) {
        println!("cargo::rerun-if-changed={file}");
    }
    find_llvm::build("scripts/find-llvm", build_shim);
}
