//! The command line, in `dxc`'s syntax: `-` or `/`, and a value joined to its flag or after it.

use std::{
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

pub const USAGE: &str = "\
usage: dxil-clang -T cs_6_N [FLAG]... SHADER

  -T PROFILE           cs_6_0 to cs_6_8
  -E NAME              the entry point (main)
  -D NAME[=VALUE]      defines a macro
  -I FOLDER            adds to the include path
  -Fo FILE             writes the signed container
  -Fc FILE             writes a listing; with no output named, it is printed
  -Fh FILE             writes the container as a C array
  -Vn NAME             names that array (g_ and the entry point)
  -MF FILE             writes the included files as a Make rule; -MD may go with it
  -O0 to -O3, -Od      sets the optimisation level (3)
  -Gis                 keeps to IEEE arithmetic
  -Zi                  puts source lines in errors; the container has no debug information
  -HV VERSION          2016, 2017, 2018, 2021 or 202x
  -enable-16bit-types  makes half 16 bits wide, and adds int16_t
  -help, -version

Flags may start with / as well. DXIL_CLANG names the clang 22 to run.";

const WITH_VALUE: [&str; 10] = ["Fo", "Fc", "Fh", "Vn", "HV", "MF", "T", "E", "D", "I"];
const PLAIN: [&str; 7] = ["O0", "O1", "O2", "O3", "Od", "Zi", "enable-16bit-types"];

#[derive(Default)]
pub struct Options {
    pub shader: PathBuf,
    /// The flags that clang takes as they are.
    pub for_clang: Vec<OsString>,
    pub container: Option<PathBuf>,
    pub listing: Option<PathBuf>,
    pub header: Option<PathBuf>,
    pub dependencies: Option<PathBuf>,
    pub entry: String,
    pub array_name: String,
}

pub enum Request {
    Compile(Options),
    Help,
    Version,
}

/// The flag that an argument spells, without its sign. An existing file is no flag.
fn flag(argument: &OsStr) -> Option<&[u8]> {
    match argument.as_bytes() {
        [b'-', flag @ ..] => Some(flag),
        [b'/', flag @ ..] if !Path::new(argument).is_file() => {
            let is_known = WITH_VALUE.iter().any(|name| flag.starts_with(name.as_bytes()));
            (is_known || !flag.contains(&b'/') && !flag.contains(&b'.')).then_some(flag)
        }
        _ => None,
    }
}

fn check_profile(profile: &str) -> Result<()> {
    let (stage, model) = profile.split_once('_').unwrap_or_default();
    ensure!(
        !["vs", "ps", "gs", "hs", "ds", "ms", "as", "lib"].contains(&stage),
        "profile {profile} is not supported: only compute shaders are, as cs_6_0 to cs_6_8"
    );
    let is_known = stage == "cs" && matches!(model.as_bytes(), [b'6', b'_', b'0'..=b'8']);
    ensure!(is_known, "unknown profile {profile}: expected cs_6_0 to cs_6_8");
    Ok(())
}

fn identifier(flag: &str, value: &OsStr) -> Result<String> {
    let is_valid = |name: &&str| {
        name.starts_with(|c: char| !c.is_numeric())
            && name.chars().all(|c| c == '_' || c.is_alphanumeric())
    };
    let name = value.to_str().filter(is_valid);
    Ok(name.with_context(|| format!("-{flag} needs an identifier, not {value:?}"))?.to_owned())
}

pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Request> {
    let mut options = Options::default();
    let (mut shaders, mut entry, mut has_profile) = (Vec::new(), "main".to_owned(), false);
    while let Some(argument) = arguments.next() {
        let Some(flag) = flag(&argument) else {
            shaders.push(PathBuf::from(argument));
            continue;
        };
        match &*String::from_utf8_lossy(flag) {
            "help" | "-help" | "h" | "?" => return Ok(Request::Help),
            "version" | "-version" => return Ok(Request::Version),
            "MD" => continue,
            "Gis" => {
                options.for_clang.push("-D__HLSL_IEEE".into());
                continue;
            }
            name if PLAIN.contains(&name) => {
                options.for_clang.push(format!("-{name}").into());
                continue;
            }
            _ => {}
        }
        let Some(name) = WITH_VALUE.into_iter().find(|name| flag.starts_with(name.as_bytes()))
        else {
            bail!("unsupported flag {}; -help lists those that work", argument.display());
        };
        let value = match &flag[name.len()..] {
            [] => arguments.next().filter(|value| !value.is_empty()),
            joined => Some(OsStr::from_bytes(joined).to_owned()),
        };
        let value = value.with_context(|| format!("-{name} needs a value"))?;
        match name {
            "Fo" => options.container = Some(value.into()),
            "Fc" => options.listing = Some(value.into()),
            "Fh" => options.header = Some(value.into()),
            "MF" => options.dependencies = Some(value.into()),
            "Vn" => options.array_name = identifier(name, &value)?,
            "E" => entry = identifier(name, &value)?,
            _ => {
                if name == "T" {
                    check_profile(&value.to_string_lossy())?;
                    has_profile = true;
                }
                // Joined, so that clang never takes the value for a flag or a response file.
                options.for_clang.push([format!("-{name}").into(), value].into_iter().collect());
            }
        }
    }
    ensure!(has_profile, "no profile: give one, such as -T cs_6_6");
    options.shader = match &shaders[..] {
        [shader] => shader.clone(),
        [] => bail!("no shader file"),
        [first, second, ..] => bail!("more than one shader file: {first:?} and {second:?}"),
    };
    options.for_clang.push(format!("-E{entry}").into());
    if options.array_name.is_empty() {
        options.array_name = format!("g_{entry}");
    }
    Ok(Request::Compile(Options { entry, ..options }))
}
