//! Compiles the C++ shim against the LLVM that `scripts/find-llvm` finds, and links its library.

use std::{env, path::PathBuf, process::Command};

const FIND_LLVM: &str = "scripts/find-llvm";
const PREFIX_VARIABLES: [&str; 3] = ["LLVM_PREFIX", "LLVM_SYS_221_PREFIX", "LLVM_SYS_231_PREFIX"];
const SOURCES: &[&str] = &[
    "src/plugin/host.cpp",
    "src/llvm/shim.cpp",
    "src/llvm/freeing.cpp",
    "src/llvm/reporting.cpp",
    "src/llvm/debug.cpp",
];
const HEADERS: [&str; 1] = ["src/llvm/version.h"];

/// What a program prints, or its complaint.
fn ask(program: &str, flags: &[&str]) -> Result<String, String> {
    let output = Command::new(program).args(flags).output();
    let output = output.map_err(|error| format!("cannot run {program}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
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

fn build_shim() -> Result<(), String> {
    let major = ask(FIND_LLVM, &["--major"])?;
    let llvm_config = ask(FIND_LLVM, &[])? + "/bin/llvm-config";
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-fno-exceptions", "-fno-rtti", "-fvisibility=hidden", "-DNDEBUG"])
        .flags(["-isystem", &ask(&llvm_config, &["--includedir"])?])
        .files(SOURCES)
        .compile("shim");

    // The plugin must share the host's libLLVM, or its types and options exist twice. The programs
    // in `src/bin` do not link it.
    let folder = ask(&llvm_config, &["--libdir"])?;
    println!("cargo::rustc-link-search=native={folder}");
    println!("cargo::rustc-link-lib=dylib=LLVM-{major}");
    // Looking up the shim's long C++ names is much of the time to load, and most go unused.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");
    println!("cargo::rustc-env=LLVM_BIN={}", ask(&llvm_config, &["--bindir"])?);
    println!("cargo::rustc-env=LLVM_MAJOR={major}");
    Ok(())
}

fn main() {
    link_hlsl_files().expect("the target folder is writable");
    for variable in PREFIX_VARIABLES {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    for file in SOURCES.iter().chain(&HEADERS).chain([&FIND_LLVM]) {
        println!("cargo::rerun-if-changed={file}");
    }
    if let Err(complaint) = build_shim() {
        complaint.lines().for_each(|line| println!("cargo::error={line}"));
    }
}
