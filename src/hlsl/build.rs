//! Compiles the C++ shim against the clang of the LLVM that `scripts/find-llvm` finds.

#[path = "../../scripts/lib/find_llvm.rs"]
mod find_llvm;

use std::{env, fs, path::Path};

use find_llvm::Llvm;

const SOURCE: &str = "clang/shim.cpp";
const CONFIG: &str = "dxil.cfg";

/// Puts clang's config file beside the plugins, as it is when installed.
fn copy_config() -> Result<(), String> {
    // OUT_DIR is PROFILE/build/PACKAGE/out.
    let copy = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("../../..").join(CONFIG);
    // Writing through a link to the source would empty it.
    let _ = fs::remove_file(&copy);
    fs::copy(CONFIG, &copy).map_err(|why| format!("cannot write {}: {why}", copy.display()))?;
    Ok(())
}

fn build_shim(llvm: &Llvm) -> Result<(), String> {
    let headers = Path::new(&llvm.config("--prefix")?).join("include");
    if !headers.join("clang/Frontend").is_dir() {
        return Err(format!(
            "the HLSL front end needs clang's headers (Debian: libclang-{}-dev, conda-forge: \
             clangdev).\n`cargo build --release -p dxil` builds the backend without it.",
            llvm.major
        ));
    }
    let shim = env::var("OUT_DIR").unwrap_or_default();
    llvm.compiler()?
        .flag("-isystem")
        .flag(headers)
        .file(SOURCE)
        .cargo_metadata(false)
        .compile("shim");
    // Only the library is linked with the shim, which registers itself when it is loaded. The host
    // has clang's symbols, and the unit tests need none.
    println!("cargo::rustc-link-arg-cdylib=-Wl,--whole-archive");
    println!("cargo::rustc-link-arg-cdylib={shim}/libshim.a");
    println!("cargo::rustc-link-arg-cdylib=-Wl,--no-whole-archive");
    copy_config()
}

fn main() {
    for file in [SOURCE, CONFIG] {
        println!("cargo::rerun-if-changed={file}");
    }
    find_llvm::build("../../scripts/find-llvm", build_shim);
}
