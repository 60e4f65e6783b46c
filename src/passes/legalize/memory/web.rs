//! Finds variables and all that is done with their addresses.

use rustc_hash::FxHashSet;

use super::Problem;
use crate::{
    ir::{
        address::Address,
        variables::{self, access, held_type},
    },
    llvm::{Module, Opcode, Type, Value},
};

#[derive(Default)]
pub struct Web {
    pub variables: Vec<Value>,
    pub geps: Vec<Value>,
    /// The phis, selects and casts of pointers.
    pub merges: Vec<Value>,
    /// Comparisons and `ptrtoint`.
    pub readers: Vec<Value>,
    pub accesses: Vec<Value>,
}

pub fn pointer_operands(instruction: Value) -> impl Iterator<Item = Value> {
    instruction.operands().filter(|operand| operand.ty().is_pointer())
}

fn is_unused_load(instruction: Value) -> bool {
    instruction.is(Opcode::Load) && !instruction.is_used()
}

impl Web {
    /// `None` if it was seen before, or if an address comes from or goes to other code.
    pub fn around(module: &Module, start: Value, seen: &mut FxHashSet<Value>) -> Option<Web> {
        use Opcode::*;
        let (mut web, mut work, mut is_closed) = (Web::default(), vec![start], true);
        while let Some(value) = work.pop() {
            if value.is_undef() || value.is_zero() || !seen.insert(value) {
                continue;
            }
            let list = match value.opcode() {
                _ if held_type(value).is_some_and(Type::is_sized) => &mut web.variables,
                Some(ICmp | PtrToInt) => &mut web.readers,
                Some(GetElementPtr) if value.gep_steps(module).is_some() => &mut web.geps,
                Some(Phi | Select | BitCast | AddrSpaceCast | Freeze) => &mut web.merges,
                _ => {
                    // Another variable may meet it too.
                    seen.remove(&value);
                    is_closed = false;
                    continue;
                }
            };
            list.push(value);
            if !value.is_constant() {
                work.extend(pointer_operands(value));
            }
            for user in value.users().into_iter().filter(|_| value.ty().is_pointer()) {
                match access(user) {
                    Some((_, ty)) if ty.is_pointer() => module.error(user, Problem::Stored),
                    Some(_) if is_unused_load(user) => web.accesses.push(user),
                    Some((_, ty)) if ty.bits() > 0 && !ty.is_vector() => web.accesses.push(user),
                    _ if user.is_constant() => is_closed = false,
                    _ => work.push(user),
                }
            }
        }
        let moves_data = web.accesses.iter().any(|&access| !is_unused_load(access));
        let has_work = !web.variables.is_empty() || !web.readers.is_empty() && !moves_data;
        (is_closed && has_work && !module.has_errors()).then_some(web)
    }

    /// Their types need not fit the variable.
    pub fn erase_unused_loads(&mut self) {
        self.accesses.extract_if(.., |&mut access| is_unused_load(access)).for_each(Value::erase);
    }

    /// The size of an element, if the web is one variable that already is as DXIL wants it.
    pub fn element_size_if_legal(&self, module: &Module) -> Option<u32> {
        let ([variable], [], []) = (&self.variables[..], &self.merges[..], &self.readers[..])
        else {
            return None;
        };
        let ty = held_type(*variable)?;
        let (element, elements) = variables::innermost(ty);
        let (scalar, scalars) = (element.scalar(), elements * u64::from(element.lanes()));
        let size = u64::from(scalar.bits() / 8);
        let moves_whole_element = |&instruction: &Value| {
            access(instruction).is_some_and(|(position, moved)| {
                moved == scalar
                    && Address::of(module, instruction.operand(position)).alignment(module) >= size
            })
        };
        let has_no_padding = scalars > 0 && module.size_of(ty) == scalars * size;
        let indexes_a_scalar = ty == scalar && !self.geps.is_empty();
        let is_legal = matches!(scalar.bits(), 16 | 32 | 64)
            && has_no_padding
            && !indexes_a_scalar
            && copies(*variable) == Some(1)
            && self.accesses.iter().all(moves_whole_element);
        is_legal.then_some(size as u32)
    }
}

/// How many values of its type a variable holds, if that is constant.
pub fn copies(variable: Value) -> Option<u64> {
    if variable.is_constant() { Some(1) } else { variable.operand(0).as_uint() }
}
