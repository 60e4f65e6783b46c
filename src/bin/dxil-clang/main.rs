//! `dxil-clang`: compiles HLSL with stock clang, and takes `dxc`'s flags.

mod arguments;
mod clang;
// The plugin links LLVM, which a program may not, so the two share this as source.
#[allow(dead_code, unused_imports)]
#[path = "../../container/file/mod.rs"]
mod file;
mod flags;
#[allow(dead_code)]
#[path = "../dxil-raise/opt.rs"]
mod opt;
mod outputs;
mod target;
mod write;

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail};
use arguments::Arguments;
use clang::Wanted;
use flags::For;
use target::Target;
use write::Output;

fn wants_container(arguments: &Arguments) -> bool {
    outputs::FROM_CONTAINER.iter().any(|flag| arguments.has(flag))
}

/// The text that goes to `-Fc`, or is printed.
fn listing(arguments: &Arguments, bytes: Vec<u8>) -> Output {
    Output { path: arguments.path("Fc").map(PathBuf::from), bytes }
}

fn compile(arguments: &Arguments, shader: &Path, messages: &mut String) -> Result<()> {
    let target = Target::read(arguments)?;
    fs::File::open(shader).with_context(|| format!("cannot read {}", shader.display()))?;
    let has = |flag| arguments.has(flag);
    let wanted = match (wants_container(arguments), has("Fc")) {
        _ if has("P") => Wanted::Preprocessed,
        (true, _) if has("fcgl") => bail!("-fcgl gives no container; use it with -Fc or alone"),
        (false, _) if has("fcgl") => Wanted::FrontEndIr,
        (false, false) if has("M") || has("MD") || has("MF") => Wanted::Preprocessed,
        (false, _) => Wanted::Listing,
        (true, false) => Wanted::Container,
        (true, true) => Wanted::ContainerAndListing,
    };
    let compiled = clang::compile(arguments, &target, shader, wanted, messages)?;

    let mut outputs = Vec::from_iter(outputs::make_rule(arguments, shader, &compiled.sources));
    if matches!(wanted, Wanted::Container | Wanted::ContainerAndListing) {
        outputs.extend(outputs::from_container(arguments, &compiled.container, target.entry)?);
    }
    if has("P") {
        let path = arguments.path("Fi").map_or_else(|| shader.with_extension("i"), PathBuf::from);
        outputs.push(Output { path: Some(path), bytes: compiled.text });
    } else if !matches!(wanted, Wanted::Container | Wanted::Preprocessed) {
        outputs.push(listing(arguments, compiled.text));
    }
    write::all(&outputs, &compiled.sources)
}

/// `-dumpbin`: the same outputs, from a container that exists.
fn take_apart(arguments: &Arguments, path: &Path) -> Result<()> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let name = || path.display().to_string();
    let entry = arguments.identifier("E")?.unwrap_or("main");
    let mut outputs = outputs::from_container(arguments, &bytes, entry).with_context(name)?;
    if arguments.has("Fc") || !wants_container(arguments) {
        let bitcode = file::Container::read(&bytes)?.bitcode().context("it holds no DXIL");
        outputs.push(listing(arguments, bitcode.and_then(opt::disassemble).with_context(name)?));
    }
    write::all(&outputs, &[])
}

fn run(arguments: &Arguments, messages: &mut String) -> Result<()> {
    let has_any = |names: &[&str]| names.iter().any(|name| arguments.has(name));
    if has_any(&["help", "-help", "h", "?"]) {
        return Ok(writeln!(io::stdout(), "{}", flags::usage())?);
    }
    if has_any(&["version", "-version"]) {
        return Ok(writeln!(io::stdout(), "dxil-clang {}", env!("CARGO_PKG_VERSION"))?);
    }
    for (flag, _) in &arguments.flags {
        if matches!(flag.is_for, For::Tuning) && !arguments.has("no-warnings") {
            let warning = "tunes DXC's own optimiser, and does nothing here";
            *messages += &format!("dxil-clang: warning: -{} {warning}\n", flag.name);
        }
    }
    match &arguments.files[..] {
        [container] if arguments.has("dumpbin") => take_apart(arguments, container),
        [shader] => compile(arguments, shader, messages),
        [] => bail!("no shader file"),
        [_, _] if arguments.has("P") => bail!("-P takes no file name; give that to -Fi"),
        [first, second, ..] => bail!("more than one shader file: {first:?} and {second:?}"),
    }
}

fn error_line(why: &anyhow::Error) -> String {
    format!("dxil-clang: error: {why:#}\n")
}

/// Whether the run succeeded, once its messages are shown.
fn run_and_report() -> Result<bool> {
    let arguments = Arguments::parse(env::args_os().skip(1))?;
    let mut messages = String::new();
    let result = run(&arguments, &mut messages);
    messages.extend(result.as_ref().err().map(error_line));
    eprint!("{messages}");
    if let Some(path) = arguments.path("Fe") {
        write::all(
            &[Output { path: Some(path.into()), bytes: messages.into() }],
            &arguments.files,
        )?;
    }
    Ok(result.is_ok())
}

fn main() -> ExitCode {
    let outcome = run_and_report().inspect_err(|why| eprint!("{}", error_line(why)));
    if outcome.unwrap_or(false) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
