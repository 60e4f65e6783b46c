//! `dxil-raise`: turns a DirectX container into the LLVM IR that a front end would write.

// The plugin links LLVM, which a program may not, so the two share this as source.
#[allow(dead_code, unused_imports)]
#[path = "../../container/file/mod.rs"]
mod file;
mod opt;

use std::{
    env,
    ffi::OsString,
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use file::Container;

const USAGE: &str = "\
usage: dxil-raise [--describe] CONTAINER [-o FILE]

Turns a DirectX container into LLVM IR, which opt can change and llc can compile again.

  CONTAINER   a compiled shader, library or root signature; - reads standard input
  --describe  give its signatures, bindings and variables as JSON, and no IR
  -o FILE     where the result goes; without it, or with -, it is printed";

/// The part that holds the code of shader model 5 and older, in its two spellings.
const OLD_CODE: [file::Tag; 2] = [*b"SHEX", *b"SHDR"];

enum Request {
    Raise { input: PathBuf, output: Option<PathBuf>, describes: bool },
    Help,
    Version,
}

fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Request> {
    let (mut inputs, mut output, mut describes) = (Vec::new(), None, false);
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return Ok(Request::Help),
            "--version" => return Ok(Request::Version),
            "--describe" => describes = true,
            "-o" => output = Some(arguments.next().context("-o needs a file name")?),
            "--" => inputs.extend(arguments.by_ref()),
            flag if flag.starts_with('-') && flag != "-" => {
                bail!("unknown option {flag}; see --help")
            }
            _ => inputs.push(argument),
        }
    }
    let [input] = &inputs[..] else {
        bail!("expected one container, got {}; see --help", inputs.len())
    };
    let output = output.filter(|path| path != "-").map(PathBuf::from);
    Ok(Request::Raise { input: input.into(), output, describes })
}

fn read(input: &Path) -> io::Result<Vec<u8>> {
    if input != "-" {
        return fs::read(input);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn raise(bytes: &[u8], describes: bool) -> Result<Vec<u8>> {
    let container =
        if describes { Container::read_loosely(bytes) } else { Container::read(bytes) }?;
    let has = |tag| container.part(tag).is_some();
    ensure!(!OLD_CODE.into_iter().any(has), "it holds code for shader model 5 or older, not DXIL");
    ensure!(
        has(file::PROGRAM) || has(file::ROOT_SIGNATURE) || describes && has(file::REFLECTION),
        "it holds no DXIL and no root signature"
    );
    match describes {
        true => opt::describe(bytes),
        false => opt::raise(bytes, container.bitcode().unwrap_or_default()),
    }
}

/// Leaves no part of a file behind.
fn write(path: &Path, text: &[u8]) -> io::Result<()> {
    let written = fs::File::create(path)?.write_all(text);
    if written.is_err() && path.is_file() {
        fs::remove_file(path)?;
    }
    written
}

fn run() -> Result<()> {
    let (input, output, describes) = match parse(env::args_os().skip(1))? {
        Request::Raise { input, output, describes } => (input, output, describes),
        Request::Help => return Ok(writeln!(io::stdout(), "{USAGE}")?),
        Request::Version => {
            return Ok(writeln!(io::stdout(), "dxil-raise {}", env!("CARGO_PKG_VERSION"))?);
        }
    };
    let bytes = read(&input).with_context(|| format!("cannot read {}", input.display()))?;
    let text = raise(&bytes, describes).with_context(|| input.display().to_string())?;
    let Some(output) = output else { return Ok(io::stdout().write_all(&text)?) };
    let is_input =
        fs::canonicalize(&output).is_ok_and(|it| fs::canonicalize(&input).ok() == Some(it));
    ensure!(!is_input, "{} is both the container and the output", output.display());
    write(&output, &text).with_context(|| format!("cannot write {}", output.display()))
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("dxil-raise: error: {why:#}");
            ExitCode::FAILURE
        }
    }
}
