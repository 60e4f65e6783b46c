//! `print-dx-shader-flags`: shows the flags of a module that is not lowered yet.
//!
//! Needs: `dxil-op-lower` has not run.
//! Guarantees: the module is unchanged.

use super::intrinsic_flags;
use crate::{
    analysis::{resources::Resources, shader},
    dxil::flags::OPTIONS,
    llvm::Module,
};

pub fn run(module: &Module) {
    let Some(mut shader) = shader::read(module, &Resources::collect(module)) else { return };
    let by_function = intrinsic_flags::collect(module, &mut shader);
    let flags = shader.flags;
    let mut text =
        format!("; Combined Shader Flags for Module\n; Shader Flags Value: {flags:#010x}\n;\n");
    if !flags.is_empty() {
        text += "; Note: shader requires additional functionality:\n";
        text.extend(flags.features().map(|feature| format!(";       {}\n", feature.name)));
        text += "; Note: extra DXIL module flags:\n";
        let options = OPTIONS.iter().filter(|(flag, _)| flags.contains(*flag));
        text.extend(options.map(|(_, name)| format!(";       {name}\n")));
        text += ";\n";
    }
    text += "; Shader Flags for Module Functions\n";
    for function in module.definitions() {
        text += &format!("; Function {} : {:#010x}\n;\n", function.name(), by_function[&function]);
    }
    eprint!("{text}");
}
