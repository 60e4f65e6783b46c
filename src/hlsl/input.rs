//! What the front end is given, and what it gives back.

use crate::{dxil::shader_model::ShaderModel, root_signature};

/// A place in the source: the number of a token, from 1. The default is no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// A preprocessing number, such as `1.5e3f` or `1.xxx`.
    Number,
    Character,
    String,
    Punctuator,
    /// `#pragma pack_matrix`. The text is `row_major` or `column_major`.
    PackMatrix,
}

/// A token after preprocessing, spelled as in the source, quotes included.
#[derive(Clone, Copy, Debug)]
pub struct Token<'source> {
    pub kind: TokenKind,
    pub text: &'source str,
    pub location: Location,
    pub follows_space: bool,
}

/// The version of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V2016,
    V2017,
    V2018,
    V2021,
    V202x,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub entry: String,
    pub model: ShaderModel,
    pub version: Version,
    /// `-enable-16bit-types`.
    pub has_16bit_types: bool,
    /// `-Zpr`.
    pub is_row_major: bool,
    /// `-Gis`: all arithmetic is precise.
    pub is_strict_ieee: bool,
    /// `-Od`.
    pub is_unoptimized: bool,
    /// The text that `-rootsig-define` names. It replaces the entry point's own.
    pub root_signature: Option<String>,
    /// `-force-rootsig-ver`.
    pub root_signature_version: root_signature::Version,
    /// `-Gec`: code may write to global constants, and use Direct3D 9's semantics.
    pub is_backward_compatible: bool,
    /// `-Gfa` and `-Gfp`: the attribute of each `if` that has none.
    pub flow_control: Option<FlowControl>,
    /// `-denorm`: `preserve` or `ftz`, as the function attribute `fp32-denorm-mode` has it.
    pub denormals: Option<&'static str>,
    /// `-auto-binding-space`: the space of resources that name none. With it, a library's
    /// resources get registers too.
    pub binding_space: Option<u32>,
    /// `-flegacy-resource-reservation`: an unused resource's register is given to no other.
    pub reserves_unused_registers: bool,
    /// `-pack-optimized`.
    pub packs_signatures_tightly: bool,
    /// `-precise-output`: the semantics of outputs that are `precise`.
    pub precise_outputs: Vec<String>,
    /// Whether payload access qualifiers count. They do from shader model 6.7, or by a flag.
    pub has_payload_qualifiers: bool,
    /// `-default-linkage external`: a library exports each function that is not `static`.
    pub exports_by_default: bool,
    /// `-export-shaders-only`.
    pub exports_only_shaders: bool,
    /// `-exports`: if there are any, the library has these and no others.
    pub exports: Vec<Export>,
    /// `-Zi`: where each token is written, for debug information.
    pub places: Option<Places>,
}

/// The first shader model, 6.x, in which payload access qualifiers count without a flag.
const PAYLOAD_QUALIFIERS_SINCE: u32 = 7;

impl Options {
    /// Those of a command line that gives only a profile.
    pub fn new(model: ShaderModel) -> Options {
        Options {
            entry: "main".into(),
            model,
            version: Version::V2021,
            has_16bit_types: false,
            is_row_major: false,
            is_strict_ieee: false,
            is_unoptimized: false,
            root_signature: None,
            root_signature_version: root_signature::Version::V1_1,
            is_backward_compatible: false,
            flow_control: None,
            denormals: None,
            binding_space: None,
            reserves_unused_registers: false,
            packs_signatures_tightly: false,
            precise_outputs: Vec::new(),
            has_payload_qualifiers: model.minor >= PAYLOAD_QUALIFIERS_SINCE,
            exports_by_default: false,
            exports_only_shaders: false,
            exports: Vec::new(),
            places: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlowControl {
    Flatten,
    Branch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The name in the library.
    pub name: String,
    /// The name in the source. One function may be exported under several names.
    pub function: String,
}

#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The names of the files. The shader itself is first.
    pub files: Vec<String>,
    /// Indexed by [`Location`].
    pub of_tokens: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// An index into [`Places::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Says more about the error or warning before it.
    Note,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub location: Location,
    /// A warning may end with its group, as in ` [-Wconversion]`, by which users turn it off.
    pub message: String,
}

#[derive(Debug)]
pub struct Output {
    /// The module as LLVM's text, unless there was an error.
    pub ir: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}
