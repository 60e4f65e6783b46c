//! Makes calls to ops, checked against the table.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Lowering, Problem, Result, mismatch, operands};
use crate::{
    dxil::{
        op::{Effects, GROUP_DERIVATIVES_SINCE, Op, Overloads, VECTORS_SINCE},
        ops,
    },
    ir::{fast_math, op_functions, variables::GROUP_SHARED},
    llvm::{Function, Module, Type, TypeKind, Value},
    validate,
};

struct Declaration {
    function: Function,
    opcode: Value,
    /// The types of the operands after the opcode.
    operands: Vec<Type>,
}

/// The functions of the ops that have been called, by opcode and overload.
#[derive(Default)]
pub struct Declarations(FxHashMap<(u32, Option<Type>), Declaration>);

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn check_overload(op: &Op, found: Type, minor: u32) -> Result {
    let lane_type = |&scalar| op_functions::scalar_type(found.context(), scalar);
    let lanes: Vec<Type> = op.lanes_in(minor).iter().map(lane_type).collect();
    let has_lanes = lanes.contains(&found.scalar());
    let (fits, shape) = match op.overloads {
        Overloads::Structs => {
            (found.kind() == TypeKind::Struct && !found.name().is_empty(), "a named struct")
        }
        Overloads::Vectors(_) => (has_lanes && found.is_vector(), "a vector of "),
        Overloads::Lanewise(_) if minor >= VECTORS_SINCE => (has_lanes, ""),
        _ => (has_lanes && !found.is_vector(), ""),
    };
    match fits {
        true => Ok(()),
        false => {
            Err(Problem::Overload { op: op.name, found, allowed: shape.to_owned() + &list(lanes) })
        }
    }
}

/// A mesh payload may be sent from group-shared memory, with no copy.
fn with_shared_payload(op: &Op, ty: Type, operands: &[Value]) -> Type {
    let shared = ty.context().pointer(GROUP_SHARED);
    if op != &ops::DISPATCH_MESH || operands.last().is_none_or(|payload| payload.ty() != shared) {
        return ty;
    }
    let (result, mut parameters) = ty.signature();
    parameters.pop();
    parameters.push(shared);
    result.function(&parameters)
}

fn declare(
    module: &Module,
    op: &Op,
    overload: Option<Type>,
    operands: &[Value],
    minor: u32,
) -> Result<Declaration> {
    if minor < op.since {
        return Err(Problem::Version { op: op.name, minor, since: op.since });
    }
    overload.map_or(Ok(()), |found| check_overload(op, found, minor))?;
    let cx = module.context();
    let name = op_functions::name(op, overload);
    let ty = with_shared_payload(op, op_functions::function_type(cx, op, overload), operands);
    let function = module.find_function(&name).unwrap_or_else(|| module.add_function(&name, ty));
    if function.function_type() != ty || !function.is_declaration() {
        return Err(mismatch(format!("the module's own {name}"), format!("a declaration of {ty}")));
    }
    op_functions::add_attributes(function, op.class.effects);
    Ok(Declaration { function, opcode: cx.i32(op.code), operands: ty.signature().1.split_off(1) })
}

impl Lowering<'_> {
    /// Checks that the stage has the op, and that the op takes these operands.
    fn declaration(
        &mut self,
        op: &Op,
        overload: Option<Type>,
        operands: &[Value],
    ) -> Result<(Function, Value)> {
        if !op.runs_in(self.model) {
            let allowed = match op.stages.contains(self.model.stage) {
                true => format!("shader model 6.{GROUP_DERIVATIVES_SINCE} for derivatives"),
                false => op.stages.to_string(),
            };
            return Err(Problem::Stage { op: op.name, model: self.model, allowed });
        }
        let declaration = match self.declarations.0.entry((op.code, overload)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(declare(self.module, op, overload, operands, self.model.minor)?)
            }
        };
        let (found, expected) = (operands.iter().map(|value| value.ty()), &declaration.operands);
        if !found.clone().eq(expected.iter().copied()) {
            return Err(mismatch(format!("({})", list(found)), format!("({})", list(expected))));
        }
        Ok((declaration.function, declaration.opcode))
    }

    fn call(&self, op: &Op, (function, opcode): (Function, Value), operands: &[Value]) -> Value {
        let call = self.b.call(function, &[&[opcode], operands].concat());
        if matches!(op.class.effects, Effects::Pure | Effects::Reads) {
            call.copy_callee_attributes();
        }
        call
    }

    /// Calls an op with operands that are final.
    pub fn emit(&mut self, op: &Op, overload: Option<Type>, operands: &[Value]) -> Result<Value> {
        let callee = self.declaration(op, overload, operands)?;
        Ok(self.call(op, callee, operands))
    }

    /// Calls an op with operands from an intrinsic, whose handles are not yet lowered.
    pub fn apply(
        &mut self,
        op: &Op,
        overload: Option<Type>,
        operands: &mut [Value],
    ) -> Result<Value> {
        let mut resources = Vec::new();
        for (slot, operand) in op.class.operands().zip(&mut *operands) {
            if slot.is_handle() {
                let handle = self.handle(*operand)?;
                resources.push(handle.resource);
                *operand = handle.value;
            }
        }
        let callee = self.declaration(op, overload, operands)?;
        if self.options.checks_operands {
            validate::ops::check(op, operands, &resources, self.model)?;
        }
        let resource = resources.first().map(|resource| resource.description);
        operands::settle(op, operands, resource, self.model.stage)?;
        Ok(self.call(op, callee, operands))
    }

    /// DXIL's ops are fast unless they are marked, and LLVM's calls are precise unless they are.
    pub fn mark_if_precise(&self, op: &Op, old: Value, new: Value) {
        let is_precise = new.ty().scalar().is_float() && !fast_math::is_fast(old) && op.computes();
        if is_precise && self.options.marks_precise {
            new.set_attachment(self.precise.0, Some(self.precise.1));
        }
    }
}
