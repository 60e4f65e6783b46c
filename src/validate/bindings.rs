//! Checks the bindings that optimisation has left.
//!
//! Needs: they are not lowered yet.

use crate::{
    analysis::resources::Resources,
    dxil::{resource::overlaps, shader::Shader},
    llvm::{Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("resource {} at register {} overlaps with resource {} at register {} in space {space}",
        first.0, first.1, second.0, second.1)]
    Overlap { first: (String, u32), second: (String, u32), space: u32 },
    #[error("RWStructuredBuffers may increment or decrement their counters, but not both.")]
    Counter,
}

pub fn check(module: &Module, shader: &Shader, resources: &Resources) {
    for resource in resources.all.iter().filter(|r| r.increments_counter && r.decrements_counter) {
        module.error(Place::After(resource.call), Problem::Counter);
    }
    for (a, b) in overlaps(&resources.all, |r| (r.description.class, r.binding)) {
        let mut pair = [a, b].map(|resource| (resource.binding, resource.name()));
        pair.sort();
        let [first, second] = pair.map(|(binding, name)| (name, binding.lower));
        module.error(
            Place::After(b.call),
            Problem::Overlap { first, second, space: a.binding.space },
        );
    }
    let of_entries = shader.entries.iter().filter_map(|entry| entry.root_signature.as_ref());
    for signature in shader.root_signature.iter().chain(of_entries) {
        signature.overlaps().into_iter().for_each(|problem| module.error(Place::Module, problem));
    }
    if let Some(signature) = &shader.root_signature {
        for (index, problem) in signature.unreachable(shader.model.stage, &shader.resources) {
            module.error(Place::After(resources.all[index].call), problem);
        }
    }
}
