//! `dxil-flatten-arrays`: gives every array variable one dimension.
//!
//! Needs: what `dxil-memory` guarantees, so that each offset is a whole number of elements.
//! Guarantees: each chain of GEPs into such an array is one GEP with one index. Records keep theirs.

use crate::{
    analysis::records,
    ir::{
        address::Address,
        variables::{self, innermost},
    },
    llvm::{Module, Opcode, TypeKind, Value},
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let (mut has_arrays, records) = (false, records::roots(module));
    for variable in variables::all(module).into_iter().filter(|v| !records.contains_key(v)) {
        let Some(ty) = variables::held_type(variable) else { continue };
        let (element, count) = innermost(ty);
        has_arrays |= element != ty;
        if element != ty && element.array(count) != ty {
            variables::retype(module, variable, element.array(count), ".1dim", |nested| {
                let mut elements = Vec::new();
                collect(nested, &mut elements);
                element.array(count).const_aggregate(&elements)
            });
        }
    }
    let functions = module.definitions().into_iter().filter(|_| has_arrays);
    let (mut geps, mut replacements) = (Vec::new(), Vec::new());
    // Every address is read before any GEP changes.
    for instruction in functions.flat_map(|function| function.instructions()) {
        if instruction.is(Opcode::GetElementPtr) {
            if records.contains_key(&instruction.operand(0)) {
                continue;
            }
            let users = instruction.users();
            if users.is_empty() || users.iter().any(|user| !user.is(Opcode::GetElementPtr)) {
                let flat = flatten(module, instruction, instruction);
                replacements.extend(flat.map(|flat| (instruction, flat)));
            }
        } else if let Some((at, _)) = variables::access(instruction)
            && instruction.operand(at).is_constant()
            && let Some(flat) = flatten(module, instruction.operand(at), instruction)
        {
            instruction.set_operand(at, flat);
        }
    }
    for (gep, flat) in replacements {
        geps.push(gep.operand(0));
        gep.replace_and_erase(flat.take_name(gep));
    }
    geps.into_iter().filter(|base| base.is(Opcode::GetElementPtr)).for_each(Value::erase_if_dead);
}

fn collect(constant: Value, elements: &mut Vec<Value>) {
    match constant.ty().kind() {
        TypeKind::Array(..) => {
            (0..).map_while(|i| constant.element(i)).for_each(|inner| collect(inner, elements));
        }
        _ => elements.push(constant),
    }
}

/// The same address as one GEP, if it is that of an array element.
fn flatten(module: &Module, gep: Value, place: Value) -> Option<Value> {
    let Address { root, constant, terms, .. } = Address::of(module, gep);
    let ty = variables::held_type(root).filter(|_| root != gep)?;
    let TypeKind::Array(element, _) = ty.kind() else { return None };
    let size = module.size_of(element);
    let can_shift = !element.is_aggregate() && size.is_power_of_two();
    if constant.checked_rem(size as i64)? != 0
        || !can_shift && terms.iter().any(|term| term.stride % size != 0)
    {
        return None;
    }
    let b = module.before(place);
    let index = terms.iter().fold(b.cx.i32((constant / size as i64) as u32), |sum, term| {
        let scaled = |by: u64| b.mul(b.resize(term.index, sum.ty(), true), b.cx.i32(by as u32));
        let shift = if term.may_be_negative { Opcode::AShr } else { Opcode::LShr };
        b.add(
            sum,
            match term.stride % size {
                0 => scaled(term.stride / size),
                _ => b.binary(shift, scaled(term.stride), b.cx.i32(size.ilog2())),
            },
        )
    });
    // A constant GEP of zeros would fold to the array itself.
    let indices = [b.cx.i32(0), index];
    Some(match index.is_zero() {
        true => b.gep_unfolded(gep.gep_flags(), ty, root, &indices),
        false => b.gep_with(gep.gep_flags(), ty, root, &indices),
    })
}
