//! What the arguments of `clang -cc1` ask for.
//!
//! A flag of `dxc` that clang lacks comes as `-plugin-arg-dxil-hlsl NAME[=VALUE]`.

use std::{ffi::OsStr, os::unix::ffi::OsStrExt, path::PathBuf};

use indexmap::IndexSet;

use super::host::Product;
use crate::{
    dxil::shader_model::{ShaderModel, Stage, Triple},
    input::{Export, FlowControl, Options, Version},
    root_signature,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Check,
    Preprocess,
    Write(Product),
}

pub struct Job {
    pub action: Action,
    pub options: Options,
    pub shader: String,
    /// Whether the target is the root signature alone, in the macro that the entry point names.
    pub is_root_signature: bool,
    pub root_signature_macro: Option<String>,
    pub wants_debug_information: bool,
    /// `-fcgl`.
    pub skips_passes: bool,
    /// The flags that start with `-W`, without that.
    pub warning_flags: Vec<String>,
    /// `NAME` or `NAME=VALUE`.
    pub defines: IndexSet<String>,
    pub include_path: IndexSet<String>,
    /// The flags of `dxc` that were given and that `options` does not keep as they were.
    pub other_dxc_flags: Vec<String>,
    /// The names of module flags to set.
    pub module_flags: Vec<&'static str>,
    pub validator_version: Option<(u32, u32)>,
    /// A listing to write beside the main output.
    pub listing: Option<PathBuf>,
    /// Where to write the paths of the sources, each ended by a zero byte.
    pub list_of_sources: Option<PathBuf>,
}

/// Reads `a;b,c=d`, which exports `a`, and `d` as both `b` and `c`.
fn exports(list: &str) -> impl Iterator<Item = Export> {
    list.split(';').flat_map(|item| {
        let (names, function) = item.split_once('=').map_or((item, None), |(a, b)| (a, Some(b)));
        let export = move |name: &str| Export {
            name: name.into(),
            function: function.unwrap_or(name).trim().into(),
        };
        names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(export)
    })
}

impl Job {
    pub fn read(arguments: &[Vec<u8>]) -> Result<Job, String> {
        let triple = arguments.windows(2).rfind(|pair| pair[0] == b"-triple");
        let triple = Triple::parse(&String::from_utf8_lossy(triple.map_or(&[], |pair| &pair[1])));
        let is_root_signature = triple.is_root_signature;
        let is_version_1_0 = triple.version == Some((1, 0));
        let model = match is_root_signature {
            true => ShaderModel { minor: 0, stage: Stage::Library },
            false => triple.shader_model().map_err(|why| why.to_string())?,
        };
        let mut job = Job {
            action: Action::Check,
            options: Options::new(model),
            shader: String::from_utf8_lossy(arguments.last().map_or(&[], |last| last)).into(),
            is_root_signature,
            root_signature_macro: None,
            wants_debug_information: false,
            skips_passes: false,
            warning_flags: Vec::new(),
            defines: IndexSet::new(),
            include_path: IndexSet::new(),
            other_dxc_flags: Vec::new(),
            module_flags: Vec::new(),
            validator_version: None,
            listing: None,
            list_of_sources: None,
        };

        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            let mut value = || rest.next().map_or(&[][..], |value| value);
            match &*String::from_utf8_lossy(argument) {
                "-hlsl-entry" => job.options.entry = String::from_utf8_lossy(value()).into(),
                "-plugin-arg-dxil-hlsl" => job.read_own_flag(value())?,
                // Clang's driver passes each of these twice.
                "-D" => _ = job.defines.insert(String::from_utf8_lossy(value()).into()),
                "-I" => _ = job.include_path.insert(String::from_utf8_lossy(value()).into()),
                // Their values could look like flags.
                "-o" | "-main-file-name" => _ = value(),
                flag => job.read_clang_flag(flag)?,
            }
        }
        if is_root_signature {
            job.root_signature_macro = Some(job.options.entry.clone());
            if is_version_1_0 {
                job.options.root_signature_version = root_signature::Version::V1_0;
            }
        }
        Ok(job)
    }

    /// The passes that run before the backend's, as `opt -passes=` names them.
    pub fn passes(&self) -> &'static str {
        match self.options.is_unoptimized {
            _ if self.skips_passes || self.is_root_signature => "",
            false => "dxil-optimize",
            true => "dxil-simplify",
        }
    }

    fn read_clang_flag(&mut self, flag: &str) -> Result<(), String> {
        let options = &mut self.options;
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("-emit-obj", _) => self.action = Action::Write(Product::Container),
            ("-S", _) => self.action = Action::Write(Product::Listing),
            ("-emit-llvm", _) => self.action = Action::Write(Product::Ir),
            ("-emit-llvm-bc", _) => self.action = Action::Write(Product::Bitcode),
            ("-E", _) => self.action = Action::Preprocess,
            ("-fsyntax-only", _) => self.action = Action::Check,
            ("-O0" | "-O1" | "-O2" | "-O3", _) => options.is_unoptimized = flag == "-O0",
            ("-std", "hlsl2016") => options.version = Version::V2016,
            ("-std", "hlsl2017") => options.version = Version::V2017,
            ("-std", "hlsl2018") => options.version = Version::V2018,
            ("-std", "hlsl2021") => options.version = Version::V2021,
            ("-std", "hlsl202x") => options.version = Version::V202x,
            ("-std", other) => return Err(format!("unknown language version {other}")),
            ("-fnative-half-type", _) => options.has_16bit_types = true,
            ("-fmatrix-memory-layout", order) => options.is_row_major = order == "row-major",
            ("-ffp-exception-behavior", mode) => options.is_strict_ieee = mode == "strict",
            ("-fdx-rootsignature-define", name) => self.root_signature_macro = Some(name.into()),
            ("-fdx-rootsignature-version", name) => {
                options.root_signature_version = match name {
                    "rootsig_1_0" => root_signature::Version::V1_0,
                    "rootsig_1_1" => root_signature::Version::V1_1,
                    _ => return Err(format!("expected rootsig_1_0 or rootsig_1_1, not {name}")),
                }
            }
            ("-disable-llvm-passes", _) => self.skips_passes = true,
            ("-debug-info-kind", _) => self.wants_debug_information = true,
            ("-res-may-alias", _) => self.module_flags.push("dx.resmayalias"),
            ("/hlsl-all-resources-bound" | "-hlsl-all-resources-bound", _) => {
                self.module_flags.push("dx.allresourcesbound");
            }
            _ => self.warning_flags.extend(flag.strip_prefix("-W").map(String::from)),
        }
        Ok(())
    }

    fn read_own_flag(&mut self, flag: &[u8]) -> Result<(), String> {
        let mut halves = flag.splitn(2, |&byte| byte == b'=');
        let name = String::from_utf8_lossy(halves.next().unwrap_or_default());
        let bytes = halves.next().unwrap_or_default();
        if name == "listing" || name == "list-of-sources" {
            let path =
                if name == "listing" { &mut self.listing } else { &mut self.list_of_sources };
            *path = Some(OsStr::from_bytes(bytes).into());
            return Ok(());
        }
        let value = &*String::from_utf8_lossy(bytes);
        let expected = |what: &str| format!("-{name} needs {what}, not '{value}'");
        let options = &mut self.options;
        match &*name {
            "shader" => {
                self.shader = value.into();
                return Ok(());
            }
            "Gec" => options.is_backward_compatible = true,
            "Gfa" => options.flow_control = Some(FlowControl::Flatten),
            "Gfp" => options.flow_control = Some(FlowControl::Branch),
            "denorm" => {
                options.denormals = match &*value.to_lowercase() {
                    "any" => None,
                    "preserve" => Some("preserve"),
                    "ftz" => Some("ftz"),
                    _ => return Err(expected("any, preserve or ftz")),
                }
            }
            "auto-binding-space" => {
                options.binding_space = Some(value.parse().map_err(|_| expected("a number"))?);
            }
            "flegacy-resource-reservation" => options.reserves_unused_registers = true,
            "pack-optimized" => options.packs_signatures_tightly = true,
            "pack-prefix-stable" => options.packs_signatures_tightly = false,
            "precise-output" => options.precise_outputs.push(value.into()),
            "enable-payload-qualifiers" => options.has_payload_qualifiers = true,
            "disable-payload-qualifiers" => options.has_payload_qualifiers = false,
            "default-linkage" => {
                options.exports_by_default = match &*value.to_lowercase() {
                    "internal" => false,
                    "external" => true,
                    _ => return Err(expected("internal or external")),
                }
            }
            "export-shaders-only" => options.exports_only_shaders = true,
            "exports" => options.exports.extend(exports(value)),
            "validator-version" => {
                let numbers = value.split_once('.');
                let numbers = numbers.and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
                self.validator_version = Some(numbers.ok_or_else(|| expected("MAJOR.MINOR"))?);
            }
            _ => return Err(format!("the HLSL front end has no flag named {name}")),
        }
        self.other_dxc_flags.push(format!("-{name}"));
        self.other_dxc_flags.extend((!value.is_empty()).then(|| value.into()));
        Ok(())
    }
}
