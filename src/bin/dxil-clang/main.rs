//! `dxil-clang`: compiles an HLSL compute shader with stock clang, and takes `dxc`'s flags.

mod clang;
mod options;
mod shapes;

use std::{
    env, fs,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clang::{Clang, front_end};
use options::{Options, Request};

fn check_encoding(shader: &Path) -> Result<()> {
    let text = fs::read(shader).with_context(|| format!("cannot read {}", shader.display()))?;
    let is_wide = matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, _, ..]);
    ensure!(
        !is_wide,
        "{} is UTF-16, which clang does not read; save it as UTF-8",
        shader.display()
    );
    Ok(())
}

fn c_array(name: &str, bytes: &[u8]) -> Vec<u8> {
    let line = |bytes: &[u8]| bytes.iter().map(|byte| format!(" {byte:#04x},")).collect::<String>();
    let lines: String = bytes.chunks(12).map(|bytes| format!(" {}\n", line(bytes))).collect();
    format!("const unsigned char {name}[] = {{\n{lines}}};\n").into_bytes()
}

/// Each output's path and contents. With no path it is printed.
type Outputs<'a> = Vec<(Option<&'a Path>, Vec<u8>)>;

fn outputs<'a>(options: &'a Options, clang: &mut Clang) -> Result<Outputs<'a>> {
    let [container, header, listing] =
        [&options.container, &options.header, &options.listing].map(Option::as_deref);
    let rule = tempfile::NamedTempFile::new().context("cannot make a temporary file")?;
    let mut flags = Vec::new();
    if options.dependencies.is_some() {
        let target = container.or(header).or(listing).context("-MF needs -Fo, -Fh or -Fc")?;
        let target = target.to_string_lossy().replace('$', "$$");
        let target = target.replace(' ', "\\ ").replace('#', "\\#");
        flags.extend(["-sys-header-deps", "-MT", &target, "-dependency-file"].map(front_end));
        flags.push(front_end(rule.path()));
    }

    let mut outputs = Outputs::new();
    if container.or(header).is_some() {
        let bytes = clang.compile("-Fo", &flags)?;
        outputs.extend(header.map(|path| (Some(path), c_array(&options.array_name, &bytes))));
        outputs.extend(container.map(|path| (Some(path), bytes)));
    }
    if listing.is_some() || outputs.is_empty() {
        outputs.push((listing, clang.compile("-Fc", &flags)?));
    }
    if let Some(path) = &options.dependencies {
        outputs.push((Some(path), fs::read(rule.path())?));
    }
    Ok(outputs)
}

/// Writes all the files or none.
fn write(outputs: &Outputs) -> Result<()> {
    for (done, (path, bytes)) in outputs.iter().enumerate() {
        let Some(path) = path else { return Ok(io::stdout().write_all(bytes)?) };
        if let Err(why) = fs::write(path, bytes) {
            let written = outputs[..done].iter().filter_map(|(path, _)| *path);
            written.filter(|path| path.is_file()).try_for_each(fs::remove_file)?;
            return Err(why).with_context(|| format!("cannot write {}", path.display()));
        }
    }
    Ok(())
}

fn compile(options: &Options) -> Result<()> {
    const HOST: &str = env!("LLVM_MAJOR");
    ensure!(
        HOST == "22",
        "the HLSL library needs a build for LLVM 22, and this one is for LLVM {HOST}; \
         docs/install.md shows how to compile clang {HOST}'s own HLSL"
    );
    check_encoding(&options.shader)?;
    let source = fs::canonicalize(&options.shader)?;
    let paths = [&options.container, &options.header, &options.listing, &options.dependencies];
    for path in paths.into_iter().flatten() {
        let is_source = fs::canonicalize(path).is_ok_and(|path| path == source);
        ensure!(!is_source, "{} is both the shader and an output", path.display());
    }
    let mut clang = Clang::new(options)?;
    let outputs = outputs(options, &mut clang);
    eprint!("{}", clang.messages);
    write(&outputs?)
}

fn run() -> Result<()> {
    match options::parse(env::args_os().skip(1))? {
        Request::Compile(options) => compile(&options)?,
        Request::Help => writeln!(io::stdout(), "{}", options::USAGE)?,
        Request::Version => writeln!(io::stdout(), "dxil-clang {}", env!("CARGO_PKG_VERSION"))?,
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("dxil-clang: error: {why:#}");
            ExitCode::FAILURE
        }
    }
}
