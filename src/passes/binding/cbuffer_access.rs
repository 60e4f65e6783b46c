//! Turns the globals that clang makes for cbuffer members into pointers into their cbuffer.
//!
//! Needs: `!hlsl.cbs`, which lists each cbuffer's handle variable and then its members.
//! Guarantees: those members and the list are gone.

use crate::{
    ir::variables,
    llvm::{Global, Metadata, Module, Opcode, Place, Type, TypeKind, Value},
    validate::limits,
};

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("!hlsl.cbs gives this member no place in the layout of a dx.CBuffer variable")]
    NoPlace,
    #[error("a cbuffer member's address is used outside a function")]
    Address,
}

pub fn run(module: &Module) {
    let cbuffers = module.named_metadata("hlsl.cbs");
    if !cbuffers.is_empty() && !limits::check(module) {
        return;
    }
    module.erase_named_metadata("hlsl.cbs");
    // The optimiser leaves null where it removed a variable.
    let lists: Vec<_> = cbuffers.iter().filter_map(|node| node.as_node()).collect();
    let variable = |entry: &Option<Metadata>| (*entry)?.as_constant()?.as_global();
    let all: Vec<Value> =
        lists.iter().flatten().filter_map(variable).map(|global| *global).collect();
    variables::expand_addresses(module, &all);
    for list in lists {
        let global = |at: usize| variable(list.get(at)?);
        let offsets = global(0).and_then(|handle| member_offsets(module, handle));
        for (position, member) in (1..list.len()).filter_map(|at| Some((at - 1, global(at)?))) {
            match global(0).zip(offsets.as_ref().and_then(|offsets| offsets.get(position))) {
                Some((handle, &offset)) if handle != member => {
                    redirect(module, member, handle, offset);
                }
                _ if member.is_used() => module.error(*member, Problem::NoPlace),
                _ => {}
            }
            member.erase();
        }
    }
}

fn member_offsets(module: &Module, handle: Global) -> Option<Vec<u32>> {
    let ty = handle.value_type();
    let is_target = |ty: Type, name| ty.kind() == TypeKind::Target && ty.name() == name;
    let layout = *is_target(ty, "dx.CBuffer").then(|| ty.target_parameters())?.0.first()?;
    if is_target(layout, "dx.Layout") {
        return Some(layout.target_parameters().1.get(1..)?.to_vec());
    }
    let members = (0..).zip(layout.fields()).filter(|&(_, ty)| !is_target(ty, "dx.Padding"));
    layout.is_sized().then(|| members.map(|(i, _)| module.field_offset(layout, i) as u32).collect())
}

fn redirect(module: &Module, member: Global, handle: Global, offset: u32) {
    let pointer_before = |place: Value| {
        let (b, ty) = (module.before(place), handle.value_type());
        let arguments = [b.load(ty, *handle), b.cx.i32(offset)];
        let signature = member.ty().function(&arguments.map(Value::ty));
        let getpointer = module.intrinsic_of_type("llvm.dx.resource.getpointer", signature);
        b.call(getpointer.expect("getpointer takes any handle"), &arguments)
    };
    for user in member.users() {
        if user.opcode().is_none() {
            return module.error(Place::At(*member), Problem::Address);
        }
        // A phi must get one value from a block, however many edges come from it.
        let edges = if user.is(Opcode::Phi) { user.incoming() } else { Vec::new() };
        let mut made = rustc_hash::FxHashMap::default();
        for (index, _) in (0..).zip(user.operands()).filter(|&(_, used)| used == *member) {
            let place = edges.get(index as usize).map_or(user, |(_, from)| from.terminator());
            user.set_operand(index, *made.entry(place).or_insert_with(|| pointer_before(place)));
        }
    }
}
