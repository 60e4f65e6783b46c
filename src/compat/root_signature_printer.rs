//! `print<dxil-root-signature>`: shows each function's root signature.
//!
//! Needs: `dxil-translate-metadata` has not run.
//! Guarantees: the module is unchanged.

use crate::{
    analysis::root_signature::read,
    container::root_signature::HEADER_BYTES,
    dxil::{resource::Binding, root_signature::*},
    llvm::Module,
};

fn describe(signature: &RootSignature) -> String {
    let RootSignature { version, flags, parameters, samplers } = signature;
    let mut text = format!("Flags: {flags:#08x}\nVersion: {version}\n");
    text += &format!("RootParametersOffset: {HEADER_BYTES}\nNumParameters: {}\n", parameters.len());
    for &Parameter { kind, visibility, ref ranges } in parameters {
        let name = match kind {
            ParameterKind::Table => "DescriptorTable".into(),
            ParameterKind::Constants(_) => "Constants32Bit".into(),
            ParameterKind::Descriptor => ranges[0].class.to_string(),
        };
        let visibility = VISIBILITIES[visibility as usize].0;
        text += &format!("- Parameter Type: {name}\n  Shader Visibility: {visibility}\n");
        if kind == ParameterKind::Table {
            text += &format!("  NumRanges: {}\n", ranges.len());
        }
        for Range { class, binding: Binding { space, lower, size }, offset, flags } in ranges {
            text += &match kind {
                ParameterKind::Table => format!(
                    "  - Range Type: {class}\n    Register Space: {space}\n    \
                     Base Shader Register: {lower}\n    Num Descriptors: {size}\n    \
                     Offset In Descriptors From Table Start: {offset}\n"
                ),
                _ => format!("  Register Space: {space}\n  Shader Register: {lower}\n"),
            };
            text += &match kind {
                ParameterKind::Constants(count) => format!("  Num 32 Bit Values: {count}\n"),
                _ if *version == 1 => continue,
                ParameterKind::Table => format!("    Flags: {flags}\n"),
                ParameterKind::Descriptor => format!("  Flags: {flags}\n"),
            };
        }
    }
    // Only the container lays samplers out, so they have no offset yet.
    text + &format!("NumStaticSamplers: {}\nStaticSamplersOffset: 0\n", samplers.len())
}

pub fn run(module: &Module) {
    let signatures = read(module);
    if module.has_errors() && signatures.is_empty() {
        return;
    }
    eprintln!("Root Signature Definitions");
    for function in module.functions() {
        if let Some(signature) = signatures.get(&Some(function)) {
            eprint!("Definition for '{}':\n{}", function.name(), describe(signature));
        }
    }
}
