//! Runs stock clang with the plugin, the library and the config file beside this program.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use anyhow::{Context, Result, bail};

use crate::{options::Options, shapes};

/// In the errors that the header and the repair pass give when they need matrix shapes.
const NEEDS_SHAPES: &str = "compile with dxil-clang";
/// In the backend's errors, which have a source line only if clang recorded lines.
const HAS_NO_LINE: &str = "error: in function";

pub struct Clang<'a> {
    options: &'a Options,
    config: PathBuf,
    /// What earlier attempts showed that this shader needs.
    learnt: Vec<OsString>,
    /// The warnings of the last compile.
    pub messages: String,
}

/// The clang that the plugin was built for, unless `DXIL_CLANG` names another.
fn program() -> PathBuf {
    let built_with = Path::new(env!("LLVM_BIN")).join("clang");
    let default = if built_with.is_file() {
        built_with
    } else {
        concat!("clang-", env!("LLVM_MAJOR")).into()
    };
    env::var_os("DXIL_CLANG").map_or(default, PathBuf::from)
}

fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    [flag.as_ref(), value.as_ref()].into_iter().collect()
}

/// A flag for clang's front end, which the `dxc` mode lacks.
pub fn front_end(flag: impl AsRef<OsStr>) -> OsString {
    joined("-Xclang=", flag)
}

impl<'a> Clang<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        let config = env::current_exe()?.with_file_name("dxil.cfg");
        for part in [&config, &config.with_file_name("libdxil.so")] {
            fs::metadata(part).with_context(|| format!("cannot find {}", part.display()))?;
        }
        Ok(Clang { options, config, learnt: Vec::new(), messages: String::new() })
    }

    fn run(&self, flags: &[OsString]) -> Result<Output> {
        // Clang would take a name that starts with `@` for a response file, and `-` for its input.
        let shader = &self.options.shader;
        let is_plain = !shader.to_string_lossy().starts_with(['@', '-']);
        Command::new(program())
            .args(["--driver-mode=dxc", "--no-default-config", "-fno-crash-diagnostics"])
            .arg(joined("--config=", &self.config))
            .args([&self.options.for_clang[..], &self.learnt, flags].concat())
            .arg("--")
            .arg(Path::new(if is_plain { "" } else { "." }).join(shader))
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .output()
            .with_context(|| {
                format!("cannot run {}; install clang 22, or set DXIL_CLANG", program().display())
            })
    }

    /// What clang writes for `-Fo` or `-Fc`.
    pub fn compile(&mut self, kind: &str, flags: &[OsString]) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let file = folder.path().join("output");
        let flags = [flags, &[joined(kind, &file)]].concat();
        let says = |output: &Output, text: &str| {
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(text)
        };

        let mut output = self.run(&flags)?;
        if says(&output, NEEDS_SHAPES) {
            output = self.learn_shapes()?;
            if output.status.success() {
                output = self.run(&flags)?;
            }
        }
        if says(&output, HAS_NO_LINE) {
            let located = self.run(&[&flags[..], &["-gline-tables-only".into()]].concat())?;
            output = if says(&located, "in function") { located } else { output };
        }
        self.messages = String::from_utf8_lossy(&output.stderr).into_owned();
        if let Some((before, report)) = self.messages.split_once("PLEASE submit a bug report") {
            let is_step = |line: &&str| line.contains(".\t") && !line.starts_with("0.");
            let steps: Vec<&str> = report.lines().filter(is_step).collect();
            let steps = steps.join("\n");
            self.messages = before.to_owned();
            bail!("clang 22 crashed on this shader; docs/hlsl.md has the known causes\n{steps}");
        }
        if says(&output, "no entry point") {
            self.messages.clear();
            bail!("{} has no function named {}", self.options.shader.display(), self.options.entry);
        }
        if !output.status.success() {
            bail!("{} was not compiled", self.options.shader.display());
        }
        fs::read(&file).context("clang wrote no output")
    }

    /// Clang's IR lacks the shapes and orders of matrices, but its syntax tree has them.
    fn learn_shapes(&mut self) -> Result<Output> {
        let define = |text: &str| OsString::from(format!("-D__HLSL_SHAPES_KNOWN=\"{text}\""));
        let output =
            self.run(&[define(""), "-fsyntax-only".into(), front_end("-ast-dump=json")])?;
        if output.status.success() {
            self.learnt = vec![define(&shapes::describe(&output.stdout)?)];
        }
        Ok(output)
    }
}
