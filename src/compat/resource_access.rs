//! The legacy flag `-dxil-resource-access`, with the forms and the refusal that LLVM's tests pin.
//!
//! Needs: what the pass needs.
//! Guarantees: what it does, but for those forms.

use indexmap::IndexSet;

use crate::{
    analysis::handles::Origin,
    ir::{address::Address, intrinsics, variables},
    llvm::{HOST_VERSION, Module, Opcode, Place, Value},
    passes::{
        handle_numbers,
        resource_access::{self, Options},
    },
};

#[derive(Debug, thiserror::Error)]
#[error(
    "Resource access is not guaranteed to map to a unique global resource; \
     -passes=dxil-resource-access has no such limit"
)]
struct NotUnique;

/// The tests move 16-bit values in modules that lack native 16-bit types. LLVM 23's also leave a
/// chosen slot unmarked.
pub fn run(module: &Module) {
    let is_later = HOST_VERSION >= 23;
    if is_later {
        for instruction in module.definitions().into_iter().flat_map(|f| f.instructions()) {
            refuse_choice_of_resources(module, instruction);
            read_padding_as_its_row(module, instruction);
        }
    }
    if !module.has_errors() {
        resource_access::run_with(module, Options { moves_halves: true, has_bare_slots: is_later });
    }
}

/// The bindings that a pointer or handle can come from.
fn origins(module: &Module, pointer: Value) -> Vec<Value> {
    let (mut work, mut seen) = (vec![pointer], IndexSet::new());
    while let Some(value) = work.pop() {
        if !seen.insert(value) {
            continue;
        }
        let is_source = intrinsics::called(value).is_some_and(|n| resource_access::is_source(&n));
        match value.opcode() {
            Some(Opcode::Phi) => work.extend(value.operands()),
            Some(Opcode::Select) => work.extend(value.operands().skip(1)),
            Some(Opcode::GetElementPtr) => work.push(Address::of(module, value).root),
            _ if is_source => work.push(value.operand(0)),
            _ => {}
        }
    }
    seen.into_iter().filter(|&value| Origin::of(value).is_some()).collect()
}

fn refuse_choice_of_resources(module: &Module, access: Value) {
    let Some((position, _)) = variables::access(access) else { return };
    let handles = origins(module, access.operand(position));
    let mut resources = handles.iter().map(|&handle| handle_numbers::identity(handle));
    if resources.next().is_some_and(|first| resources.any(|other| other != first)) {
        eprintln!("note: At resource access:  {access}");
        handles.iter().for_each(|handle| eprintln!("note: Uses resource handle:  {handle}"));
        module.error(Place::After(access), NotUnique);
    }
}

/// LLVM takes the address of a constant buffer's padding, which means nothing, for that of its row.
fn read_padding_as_its_row(module: &Module, gep: Value) {
    const ROW_BYTES: i64 = 16;
    let field = || match gep.operands().collect::<Vec<_>>()[..] {
        [_, first, field] if first.is_zero() => {
            gep.gep_source_type().member(field.as_uint()? as u32)
        }
        _ => None,
    };
    if gep.is(Opcode::GetElementPtr) && field().is_some_and(|ty| ty.name() == "dx.Padding") {
        let (b, Address { root, constant, .. }) =
            (module.before(gep), Address::of_last(module, gep, 1));
        let row_start = b.cx.i32((constant - constant % ROW_BYTES) as u32);
        gep.replace_and_erase(b.gep(b.cx.int(8), root, &[row_start], true));
    }
}
