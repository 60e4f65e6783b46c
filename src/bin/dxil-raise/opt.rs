//! Runs stock `opt` on a container's bitcode, with the plugin that is beside this program.
//!
//! LLVM's reader trusts its input and may die on damaged bitcode. It does so in its own process.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use anyhow::{Context, Result, bail};

use crate::file::PATH_VARIABLE;

/// The layout of the `dxil` target. LLVM refuses DXC's own, in which an `i8` takes 32 bits.
fn data_layout() -> String {
    const SCALARS: &str =
        "p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";
    match env!("LLVM_MAJOR") {
        "22" => format!("e-m:e-{SCALARS}-v48:16:16-v96:32:32-v192:64:64"),
        _ => format!("e-m:e-ve-{SCALARS}"),
    }
}

/// The `opt` that the plugin was built for, unless `DXIL_OPT` names another.
fn program() -> PathBuf {
    let built_with = Path::new(env!("LLVM_BIN")).join("opt");
    let on_path = concat!("opt-", env!("LLVM_MAJOR")).into();
    let default = if built_with.is_file() { built_with } else { on_path };
    env::var_os("DXIL_OPT").map_or(default, PathBuf::from)
}

struct Job {
    /// Holds the container and its bitcode.
    folder: tempfile::TempDir,
    plugin: PathBuf,
}

const CONTAINER: &str = "container";
const BITCODE: &str = "bitcode";

impl Job {
    fn run(&self, passes: &str) -> Result<Output> {
        let mut load = OsString::from("-load-pass-plugin=");
        load.push(&self.plugin);
        Command::new(program())
            .arg(load)
            .args([format!("-data-layout={}", data_layout()), format!("-passes={passes}")])
            .arg("-S")
            .stdin(fs::File::open(self.folder.path().join(BITCODE))?)
            .env(PATH_VARIABLE, self.folder.path().join(CONTAINER))
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .output()
            .with_context(|| {
                let (program, major) = (program(), env!("LLVM_MAJOR"));
                format!("cannot run {}; install LLVM {major}, or set DXIL_OPT", program.display())
            })
    }
}

/// What `opt` said, without its prefix and without any stack trace.
fn complaint(output: &Output) -> String {
    let text = String::from_utf8_lossy(&output.stderr);
    let text = text.split("PLEASE submit a bug report").next().unwrap_or_default();
    let text = text.split_once("error: ").map_or(text, |(_, rest)| rest).trim();
    if text.is_empty() { format!("opt ended with {}", output.status) } else { text.into() }
}

fn prepare(container: &[u8], bitcode: &[u8]) -> Result<Job> {
    let plugin = env::current_exe()?.with_file_name("libdxil.so");
    fs::metadata(&plugin).with_context(|| format!("cannot find {}", plugin.display()))?;
    let job =
        Job { folder: tempfile::tempdir().context("cannot make a temporary folder")?, plugin };
    for (name, bytes) in [(CONTAINER, container), (BITCODE, bitcode)] {
        fs::write(job.folder.path().join(name), bytes).context("cannot write a temporary file")?;
    }
    Ok(job)
}

/// The bitcode as text, as LLVM reads it. `dxil-clang -dumpbin` shares this.
pub fn disassemble(bitcode: &[u8]) -> Result<Vec<u8>> {
    let read = prepare(&[], bitcode)?.run("verify")?;
    if !read.status.success() {
        bail!("LLVM cannot read its bitcode, which may be damaged: {}", complaint(&read));
    }
    Ok(read.stdout)
}

/// The raised module as text. `bitcode` is empty for a root signature alone.
pub fn raise(container: &[u8], bitcode: &[u8]) -> Result<Vec<u8>> {
    let job = prepare(container, bitcode)?;
    let raised = job.run("dxil-op-raise")?;
    if raised.status.success() {
        return Ok(raised.stdout);
    }
    disassemble(bitcode)?;
    bail!("{}", complaint(&raised))
}
