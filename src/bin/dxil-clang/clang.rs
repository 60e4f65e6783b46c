//! Runs stock clang once, with the config file and the plugins that are beside this program.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};

use crate::{
    arguments::Arguments,
    flags::For,
    side_files,
    target::{Profile, Target},
    write::Output,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Preprocessed,
    FrontEndIr,
    Listing,
    Container,
    ContainerAndListing,
}

#[derive(Default)]
pub struct Compiled {
    pub container: Vec<u8>,
    /// The listing, the IR or the preprocessed source.
    pub text: Vec<u8>,
    pub side_files: Vec<Output>,
    /// The shader and what it includes.
    pub sources: Vec<PathBuf>,
}

/// The clang that the plugins were built for, unless `DXIL_CLANG` names another.
fn program() -> PathBuf {
    let built_with = Path::new(env!("LLVM_BIN")).join("clang");
    let on_path = concat!("clang-", env!("LLVM_MAJOR")).into();
    let default = if built_with.is_file() { built_with } else { on_path };
    env::var_os("DXIL_CLANG").map_or(default, PathBuf::from)
}

/// One argument, so that clang never takes the value for a flag or a response file.
fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    [flag.as_ref(), value.as_ref()].into_iter().collect()
}

fn for_front_end(name: &str, value: impl AsRef<OsStr>) -> [OsString; 2] {
    ["-Xclang=-plugin-arg-dxil-hlsl".into(), joined(&format!("-Xclang={name}="), value)]
}

pub fn for_backend(flag: &str, value: impl AsRef<OsStr>) -> [OsString; 2] {
    ["-Xclang=-mllvm".into(), joined(&format!("-Xclang={flag}"), value)]
}

fn command(arguments: &Arguments, target: &Target) -> Result<Command> {
    let config = env::current_exe()?.with_file_name("dxil.cfg");
    for part in
        ["dxil.cfg", "libdxil.so", "libdxil_hlsl.so"].map(|name| config.with_file_name(name))
    {
        fs::metadata(&part).with_context(|| format!("cannot find {}", part.display()))?;
    }
    let mut clang = Command::new(program());
    clang
        .args(["--driver-mode=dxc", "--no-default-config", "-fno-crash-diagnostics"])
        .arg(joined("--config=", config))
        .args([format!("-HV{}", target.language), format!("-E{}", target.entry)])
        .env("LLVM_DISABLE_SYMBOLIZATION", "1");
    match target.profile {
        Profile::Shader { stage, minor } => clang.arg(format!("-T{stage}_6_{minor}")),
        // For its own rootsig profiles, clang would run llvm-objcopy too.
        Profile::RootSignature { minor } => clang
            .args(["-Tlib_6_3", "-Xclang=-triple"])
            .arg(format!("-Xclang=dxil-pc-shadermodel1.{minor}-rootsignature")),
    };
    for (flag, value) in &arguments.flags {
        match flag.is_for {
            For::Clang(spelling) => _ = clang.arg(joined(spelling, value)),
            For::FrontEnd => _ = clang.args(for_front_end(flag.name, value)),
            For::Backend(spelling) => _ = clang.args(for_backend(spelling, value)),
            For::Driver | For::Nobody | For::Tuning => {}
        }
    }
    if arguments.has("Zs") {
        clang.arg("-Zi");
    }
    Ok(clang)
}

/// Adds clang's warnings and errors to `messages`, whether or not it fails.
pub fn compile(
    arguments: &Arguments,
    target: &Target,
    shader: &Path,
    wanted: Wanted,
    messages: &mut String,
) -> Result<Compiled> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let [container, text, sources] =
        ["container", "text", "sources"].map(|name| folder.path().join(name));
    let mut clang = command(arguments, target)?;
    match wanted {
        Wanted::Preprocessed => clang.arg(joined("-Fc", &text)).arg("-Xclang=-E"),
        Wanted::FrontEndIr => clang.arg(joined("-Fc", &text)).arg("-fcgl"),
        Wanted::Listing => clang.arg(joined("-Fc", &text)),
        Wanted::Container => clang.arg(joined("-Fo", &container)),
        Wanted::ContainerAndListing => {
            clang.arg(joined("-Fo", &container)).args(for_front_end("listing", &text))
        }
    };
    let has_container = matches!(wanted, Wanted::Container | Wanted::ContainerAndListing);
    if has_container {
        side_files::ask_for(&mut clang, arguments, folder.path())?;
    }
    // Clang would take `-` for its standard input.
    let shader = &Path::new(if shader == "-" { "." } else { "" }).join(shader);
    clang.args(for_front_end("list-of-sources", &sources));
    clang.args(for_front_end("shader", shader)).args(["--", "/dev/null"]);

    let output = clang.output().with_context(|| {
        let (program, major) = (program(), env!("LLVM_MAJOR"));
        format!("cannot run {}; install clang {major}, or set DXIL_CLANG", program.display())
    })?;
    let said = String::from_utf8_lossy(&output.stderr);
    let (said, stack) = said.split_once("PLEASE submit a bug report").unwrap_or((&said, ""));
    *messages += said;
    if !stack.is_empty() || output.status.code().is_none() {
        let is_step = |line: &&str| line.contains(".\t") && !line.starts_with("0.");
        let steps: String = stack.lines().filter(is_step).flat_map(|line| ["\n", line]).collect();
        bail!("clang crashed on {}{steps}", shader.display());
    }
    ensure!(output.status.success(), "{} was not compiled", shader.display());

    let read = |path: &Path, is_wanted| match is_wanted {
        true => fs::read(path).context("clang wrote no output"),
        false => Ok(Vec::new()),
    };
    let sources = read(&sources, true)?;
    let sources = sources.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    Ok(Compiled {
        container: read(&container, has_container)?,
        side_files: if has_container {
            side_files::collect(arguments, folder.path())?
        } else {
            Vec::new()
        },
        text: read(&text, wanted != Wanted::Container)?,
        sources: sources.map(|path| OsStr::from_bytes(path).into()).collect(),
    })
}
