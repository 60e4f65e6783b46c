//! `dxil-remove-unused-resources`: drops the resources that make no difference to a shader.
//!
//! Needs: valid IR. It sees most once calls are inlined and handles are out of memory.
//! Guarantees: each handle that is made can reach a store, a branch, a result or another effect. So
//! no unused resource overlaps another, takes a register or needs a place in the root signature.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{
    analysis::{
        effects::Effects,
        handles::{Origin, Source},
    },
    ir::intrinsics,
    llvm::{AddressSet, AttributeSite, Global, Linkage, Module, Opcode, TypeKind, Value},
    passes::structure::control_flow,
};

pub fn run(module: &Module) {
    if has_constant_branch(module) {
        control_flow::run(module);
    }
    let mut uses = Uses {
        effects: Effects::new(module),
        live: AddressSet::default(),
        unread: unread_variables(module),
    };
    let mut variables = IndexSet::<Global, FxBuildHasher>::default();
    for origin in Origin::all(module) {
        if origin.call.is_erased() {
            continue;
        }
        for dead in uses.if_all_dead(origin.call).unwrap_or_default() {
            variables.extend(dead.operands().filter_map(Value::as_global));
            dead.erase();
        }
    }
    // These held the names and the handles.
    for variable in variables {
        let is_local = matches!(variable.linkage(), Linkage::Internal | Linkage::Private);
        if !variable.is_used() && (is_local || uses.unread.contains(&*variable)) {
            variable.erase();
        }
    }
}

/// The opposite: keeps later passes from taking an unused handle for dead code.
pub fn pin(module: &Module) {
    let returns = module.context().attribute("willreturn", 0);
    for (function, name) in intrinsics::declared(module) {
        if Source::of_intrinsic(&name).is_some() {
            function.remove_attribute(AttributeSite::Function, returns);
        }
    }
}

fn has_constant_branch(module: &Module) -> bool {
    let mut blocks = module.definitions().into_iter().flat_map(|function| function.blocks());
    blocks.any(|block| block.successors().len() > 1 && block.terminator().operand(0).is_constant())
}

/// The globals that are given a handle and never read.
fn unread_variables(module: &Module) -> FxHashSet<Value> {
    let is_unread = |&variable: &Value| {
        let stores_to_it = |user: &Value| user.is(Opcode::Store) && user.operand(0) != variable;
        variable.users().iter().all(stores_to_it)
    };
    let globals = module.globals().into_iter();
    let holders = globals.filter(|global| global.value_type().kind() == TypeKind::Target);
    let mut unread: FxHashSet<Value> = holders.map(|global| *global).filter(is_unread).collect();
    // Until `dxil-cbuffer-access` has run, a cbuffer is read through the globals of its members.
    for list in module.named_metadata("hlsl.cbs").iter().filter_map(|node| node.as_node()) {
        let mut listed = list.into_iter().map(|entry| entry?.as_constant());
        if let Some(Some(holder)) = listed.next()
            && listed.flatten().any(Value::is_used)
        {
            unread.remove(&holder);
        }
    }
    unread
}

struct Uses {
    effects: Effects,
    /// The instructions that are known to lead to an effect.
    live: AddressSet<Value>,
    unread: FxHashSet<Value>,
}

impl Uses {
    /// A handle and all that is computed from it, unless some of that has an effect.
    fn if_all_dead(&mut self, handle: Value) -> Option<Vec<Value>> {
        let mut reached_from = IndexMap::<_, _, FxBuildHasher>::from_iter([(handle, None)]);
        let mut work = vec![handle];
        while let Some(value) = work.pop() {
            let is_lost = value.is(Opcode::Store) && self.unread.contains(&value.operand(1));
            if self.live.contains(&value) || !is_lost && self.effects.has_any(value) {
                self.live.extend(std::iter::successors(Some(value), |later| reached_from[later]));
                return None;
            }
            for user in value.users() {
                reached_from.entry(user).or_insert_with(|| {
                    work.push(user);
                    Some(value)
                });
            }
        }
        Some(reached_from.into_keys().collect())
    }
}
