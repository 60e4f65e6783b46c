//! Gives registers to the resources that were declared without one.
//!
//! Needs: `dxil-op-lower` has not run.
//! Guarantees: no `handlefromimplicitbinding` remains. In order of declaration, each resource has
//! the lowest free range of its class and space that fits it.

use std::{collections::VecDeque, ops::Range};

use rustc_hash::FxHashMap;

use crate::{
    analysis::{
        handle_type::{self, HandleType},
        handles::{BadBinding, Origin, Request, Source},
        resources::Resources,
    },
    dxil::resource::{Binding, Class},
    llvm::{Metadata, Module, Place},
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("resource cannot be allocated: space {0} has no free range of registers that fits it")]
    Full(u32),
    #[error("each node of !{RESERVED} is four i32: a class, a space, a first register and a size")]
    Reserved,
    #[error(transparent)]
    Type(#[from] handle_type::Problem),
    #[error(transparent)]
    Binding(#[from] BadBinding),
}

const RESERVED: &str = "dx.reservedregisters";
const END: u64 = 1 << 32;

/// The free registers of one class and space, in order.
struct Free(VecDeque<Range<u64>>);

impl Default for Free {
    fn default() -> Free {
        Free(std::iter::once(0..END).collect())
    }
}

impl Free {
    /// Bindings must come in order of their first register.
    fn reserve(&mut self, binding: Binding) {
        if let Some(last) = self.0.pop_back_if(|last| last.end == END) {
            let after = last.start.max(u64::from(binding.upper()) + 1);
            let parts = [last.start..binding.lower.into(), after..END];
            self.0.extend(parts.into_iter().filter(|part| !part.is_empty()));
        }
    }

    fn take(&mut self, size: u32) -> Option<u32> {
        let end = |range: &Range<u64>| match size {
            Binding::UNBOUNDED => END,
            _ => range.start + u64::from(size),
        };
        let at = self.0.iter().position(|range| end(range) <= range.end)?;
        let first = self.0[at].start as u32;
        self.0[at].start = end(&self.0[at]);
        if self.0[at].is_empty() {
            self.0.remove(at);
        }
        Some(first)
    }
}

fn request(module: &Module, origin: Origin) -> Result<(Request, Class), Problem> {
    let class = HandleType::of(module, origin.call.ty())?.description.class;
    Ok((origin.request()?, class))
}

/// The ranges that no implicit binding may take, though no code may use them.
fn reserved(module: &Module) -> Vec<(Class, Binding)> {
    let read = |node: Metadata| {
        let word = |field: Option<Metadata>| u32::try_from(field?.as_uint()?).ok();
        let words: Vec<u32> = node.as_node()?.into_iter().map(word).collect::<Option<_>>()?;
        let [class, space, lower, size] = words[..] else { return None };
        let size = if size == 0 { Binding::UNBOUNDED } else { size };
        Some((*Class::ALL.get(class as usize)?, Binding { space, lower, size }))
    };
    let ranges: Option<Vec<_>> = module.named_metadata(RESERVED).into_iter().map(read).collect();
    if ranges.is_none() {
        module.error(Place::Module, Problem::Reserved);
    }
    ranges.unwrap_or_default()
}

pub fn run(module: &Module) {
    let mut requests = Vec::new();
    for origin in Origin::all(module).into_iter().filter(|it| it.source == Source::ImplicitBinding)
    {
        match request(module, origin) {
            Ok(request) => requests.push((request, origin.call)),
            Err(problem) => module.error(origin.call, problem),
        }
    }
    if requests.is_empty() {
        return;
    }
    requests.sort_by_key(|&(request, _)| request);
    let mut free: FxHashMap<(Class, u32), Free> = FxHashMap::default();
    let bound =
        Resources::collect(module).all.into_iter().map(|it| (it.description.class, it.binding));
    let mut taken: Vec<(Class, Binding)> = bound.chain(reserved(module)).collect();
    taken.sort();
    for (class, binding) in taken {
        free.entry((class, binding.space)).or_default().reserve(binding);
    }
    for calls in requests.chunk_by(|a, b| a.0 == b.0) {
        let ((Request { space, size, .. }, class), first) = calls[0];
        let Some(register) = free.entry((class, space)).or_default().take(size) else {
            module.error(first, Problem::Full(space));
            continue;
        };
        for &(_, call) in calls {
            let (b, old) = (module.before(call), call.callee());
            let mut arguments = call.arguments();
            arguments.splice(..2, [b.cx.i32(space), b.cx.i32(register)]);
            let bound = b.intrinsic("llvm.dx.resource.handlefrombinding", &[call.ty()], &arguments);
            call.replace_and_erase(bound.take_name(call));
            old.filter(|old| !old.is_used()).into_iter().for_each(|old| old.erase());
        }
    }
}
