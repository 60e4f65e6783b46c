//! Describes the shader in DXIL's metadata.
//!
//! Guarantees: the module has no metadata that DXIL lacks, but for debug information.

mod entry;
mod instructions;
mod library;
pub mod resources;
pub mod validator;

use crate::{
    analysis::{debug, library::payloads, resources::Resources, shader_flags::Phase},
    dxil::{
        ray,
        shader::{Record, Shader},
    },
    llvm::{Context, Global, Metadata, Module, Type},
};

/// The named metadata that DXIL has. Subobjects stay for a listing; the bitcode leaves them out.
const KEPT: [&str; 6] = [
    "llvm.ident",
    "llvm.module.flags",
    "llvm.dbg.cu",
    "dx.valver",
    "dx.resources",
    ray::SUBOBJECTS,
];

fn word(cx: Context, value: u32) -> Option<Metadata> {
    Some(cx.i32(value).as_metadata())
}

fn words(cx: Context, values: &[u32]) -> Metadata {
    cx.node(&values.iter().map(|&value| word(cx, value)).collect::<Vec<_>>())
}

/// DXIL writes an empty list as null.
fn list(cx: Context, items: &[Option<Metadata>]) -> Option<Metadata> {
    (!items.is_empty()).then(|| cx.node(items))
}

/// The types of the resources' symbols. Lowering erases what they are made from.
pub fn symbol_types(resources: &Resources) -> Vec<Type> {
    resources.all.iter().map(resources::symbol_type).collect()
}

/// Returns the symbol of each resource.
pub fn write(module: &Module, shader: &Shader, symbol_types: &[Type], phase: Phase) -> Vec<Global> {
    let cx = module.context();
    let payloads = payloads::read(module);
    let is_kept = |name: &str| KEPT.contains(&name) || name.starts_with(debug::SOURCE_PREFIX);
    for name in module.metadata_names().iter().filter(|name| !is_kept(name)) {
        module.erase_named_metadata(name);
    }
    // LLVM 3.7 has six ways to merge module flags. The later ones become "warn".
    for flag in module.named_metadata("llvm.module.flags") {
        if flag.as_node().and_then(|fields| (*fields.first()?)?.as_uint()) > Some(6) {
            flag.set_operand(0, cx.i32(2).as_metadata());
        }
    }
    library::write_payloads(module, &payloads);
    instructions::translate(module, phase);

    let declare = |(resource, &ty): (&Record, _)| module.add_global(&resource.name, ty, 0);
    let symbols: Vec<Global> = shader.resources.iter().zip(symbol_types).map(declare).collect();
    symbols.iter().for_each(|symbol| symbol.set_read_only(true));
    if !symbols.is_empty() {
        module.erase_named_metadata("dx.resources");
        module.add_named_metadata(
            "dx.resources",
            resources::table(cx, &shader.resources, symbols.iter().map(|symbol| **symbol)),
        );
    }
    let Shader { major, model, .. } = *shader;
    let profile = Some(cx.metadata_string(model.stage.profile()));
    let profile = cx.node(&[profile, word(cx, major), word(cx, model.minor)]);
    module.add_named_metadata("dx.shaderModel", profile);
    module.add_named_metadata("dx.version", words(cx, &[1, model.minor]));
    entry::write(module, shader, module.named_metadata("dx.resources").pop());
    symbols
}

/// Keeps the root signature in a module that is not going into a container, as DXIL spells it.
pub fn embed_root_signature(module: &Module, shader: &Shader) {
    if let Some(signature) = &shader.root_signature {
        let node = entry::root_signature_node(module.context(), signature);
        module.add_named_metadata("dx.rootSignature", node);
    }
}
