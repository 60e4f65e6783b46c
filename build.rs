//! Finds LLVM 22, compiles the C++ shim against it and links its shared library.

use std::{env, path::PathBuf, process::Command};

const PREFIX: &str = "LLVM_SYS_221_PREFIX";

fn ask(llvm_config: &PathBuf, flag: &str) -> Option<String> {
    let output = Command::new(llvm_config).arg(flag).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn find_llvm_config() -> Result<PathBuf, String> {
    let candidates: Vec<PathBuf> = match env::var_os(PREFIX) {
        Some(prefix) => vec![PathBuf::from(prefix).join("bin/llvm-config")],
        None => vec!["llvm-config-22".into(), "llvm-config".into()],
    };
    let mut seen = Vec::new();
    for candidate in candidates {
        match ask(&candidate, "--version") {
            Some(version) if version.starts_with("22.") => return Ok(candidate),
            Some(version) => seen.push(format!("{} is LLVM {version}", candidate.display())),
            None => seen.push(format!("{} was not found", candidate.display())),
        }
    }
    Err(seen.join(", "))
}

/// Puts the HLSL library and clang's config file beside the plugin, as they are when installed.
fn link_hlsl_files() -> std::io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let source = env::current_dir()?.join("src/hlsl");
    // OUT_DIR is PROFILE/build/PACKAGE/out.
    for (name, target) in [("dxil.cfg", source.join("dxil.cfg")), ("include", source)] {
        let link = out.join("../../..").join(name);
        let _ = std::fs::remove_file(&link);
        std::os::unix::fs::symlink(target, link)?;
    }
    Ok(())
}

fn main() {
    link_hlsl_files().expect("the target folder is writable");
    println!("cargo::rerun-if-env-changed={PREFIX}");
    let llvm_config = match find_llvm_config() {
        Ok(path) => path,
        Err(seen) => {
            println!("cargo::error=this plugin needs LLVM 22, but {seen}.");
            println!(
                "cargo::error=Install it (Debian: llvm-22-dev), or set {PREFIX} to the folder that holds its bin/llvm-config."
            );
            return;
        }
    };
    let [bin, include, lib] = ["--bindir", "--includedir", "--libdir"]
        .map(|flag| ask(&llvm_config, flag).expect("llvm-config names its folders"));

    let sources = ["src/plugin/host.cpp", "src/llvm/shim.cpp"];
    for source in sources {
        println!("cargo::rerun-if-changed={source}");
    }
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-fno-exceptions", "-fno-rtti", "-fvisibility=hidden", "-DNDEBUG"])
        .flags(["-isystem", &include])
        .files(sources)
        .compile("shim");

    // The plugin must share the host's libLLVM, or its types and options exist twice.
    println!("cargo::rustc-link-search=native={lib}");
    println!("cargo::rustc-link-lib=dylib=LLVM-22");
    // Looking up the shim's long C++ names is much of the time to load, and most go unused.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");
    println!("cargo::rustc-env=LLVM_BIN={bin}");
}
