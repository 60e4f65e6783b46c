//! Single instructions, as LLVM 3.7's records.

use super::{
    Problem, Result, Writer,
    bodies::defined,
    codes::{binary, instruction::*},
    operators,
    records::{
        Field::{self, *},
        literal,
    },
    symbols::alignment,
};
use crate::llvm::{Opcode, Value};

const EXPLICIT_ALLOCA_TYPE: u64 = 1 << 6;
pub const EXPLICIT_CALL_TYPE: u64 = 1 << 15;
/// DXIL's atomics are all sequentially consistent, across threads.
const ORDERING: Field = Number(6);
const SCOPE: Field = Number(1);
/// A call has those of its callee.
pub const NO_ATTRIBUTES: Field = Number(0);

/// The code of a record, and its fields.
type Record = (u32, Vec<Field>);

impl Writer<'_> {
    fn typed(&mut self, instruction: Value, position: u32) -> Result<Field> {
        Ok(Typed(self.operand(defined(instruction.operand(position)))?))
    }

    fn relative(&mut self, instruction: Value, position: u32) -> Result<Field> {
        Ok(Relative(self.operand(defined(instruction.operand(position)))?.id))
    }

    fn address(&mut self, instruction: Value) -> Result<Field> {
        let (position, ty) = super::access(instruction).expect("the instruction has an address");
        Ok(Typed(self.pointer_to(instruction.operand(position), ty)?))
    }

    fn successors(&self, terminator: Value) -> Vec<Field> {
        terminator
            .block()
            .successors()
            .iter()
            .map(|block| literal(self.scope.blocks[block]))
            .collect()
    }

    pub fn encode(&mut self, i: Value, opcode: Opcode) -> Result<Record> {
        use Opcode::*;
        let volatile = literal(i.is_volatile());
        Ok(match opcode {
            ICmp if i.operand(0).ty().is_pointer() => (COMPARE, self.pointer_comparison(i)?),
            ICmp | FCmp => (COMPARE, self.two_operands(i, i.operation_code())?),
            // The validator refuses this even in code that never runs. Direct3D's result is all ones.
            UDiv | SDiv if defined(i.operand(1)).is_zero() => {
                let all_ones = Relative(self.constant(i.ty().const_int(-1))?.id);
                (BINARY, vec![self.typed(i, 0)?, all_ones, literal(binary::OR)])
            }
            FNeg => {
                let zero = Typed(self.constant(i.ty().const_float(-0.0))?);
                let mut fields = vec![zero, self.relative(i, 0)?, literal(binary::SUBTRACT)];
                fields.extend(operators::flags(i).map(Number));
                (BINARY, fields)
            }
            Select => {
                let mut arm = |position| self.operand_like(defined(i.operand(position)), i);
                (SELECT, vec![Typed(arm(1)?), Relative(arm(2)?.id), self.typed(i, 0)?])
            }
            Phi => (PHI, self.phi(i)?),
            Call => (CALL, self.call(i)?),
            Return if i.operand_count() == 0 => (RETURN, vec![]),
            Return => (RETURN, vec![self.typed(i, 0)?]),
            Br if i.operand_count() == 1 => (BRANCH, self.successors(i)),
            Br => (BRANCH, [self.successors(i), vec![self.relative(i, 0)?]].concat()),
            Switch => (SWITCH, self.switch(i)?),
            Alloca => {
                let (ty, count) = (self.types.id(i.allocated_type())?, self.operand(i.operand(0))?);
                let align = alignment(i) | EXPLICIT_ALLOCA_TYPE;
                (ALLOCA, vec![literal(ty), literal(count.ty), Absolute(count.id), literal(align)])
            }
            GetElementPtr => (GEP, self.gep(i)?.fields()),
            Load => (
                LOAD,
                vec![self.address(i)?, literal(self.type_of(i)?), literal(alignment(i)), volatile],
            ),
            Store => {
                let value = Typed(self.operand(i.operand(0))?);
                (STORE, vec![self.address(i)?, value, literal(alignment(i)), volatile])
            }
            AtomicRMW => {
                let (address, value) = (self.address(i)?, self.relative(i, 1)?);
                (
                    ATOMIC_RMW,
                    vec![address, value, literal(i.operation_code()), volatile, ORDERING, SCOPE],
                )
            }
            AtomicCmpXchg => {
                let (on_failure, is_weak) = (ORDERING, literal(false));
                let mut fields = vec![self.address(i)?, self.typed(i, 1)?, self.relative(i, 2)?];
                fields.extend([volatile, ORDERING, SCOPE, on_failure, is_weak]);
                (COMPARE_EXCHANGE, fields)
            }
            ExtractValue => {
                let indices = i.indices().into_iter().map(literal);
                (EXTRACT_VALUE, [self.typed(i, 0)?].into_iter().chain(indices).collect())
            }
            ExtractElement => (EXTRACT_ELEMENT, vec![self.typed(i, 0)?, self.typed(i, 1)?]),
            InsertElement => {
                let vector = Typed(self.operand(i.operand(0))?);
                (INSERT_ELEMENT, vec![vector, self.relative(i, 1)?, self.typed(i, 2)?])
            }
            ShuffleVector => (SHUFFLE, self.shuffle(i)?),
            _ => match (operators::binary_code(opcode), operators::cast_code(opcode)) {
                (Some(operator), _) => (BINARY, self.two_operands(i, operator)?),
                (_, Some(cast)) => {
                    (CAST, vec![self.typed(i, 0)?, literal(self.type_of(i)?), literal(cast)])
                }
                _ => return Err(Problem::Instruction),
            },
        })
    }

    fn two_operands(&mut self, instruction: Value, operator: u64) -> Result<Vec<Field>> {
        let fields =
            [self.typed(instruction, 0)?, self.relative(instruction, 1)?, literal(operator)];
        Ok(fields.into_iter().chain(operators::flags(instruction).map(Number)).collect())
    }

    /// Both sides get the type of the one that is not null.
    fn pointer_comparison(&mut self, comparison: Value) -> Result<Vec<Field>> {
        let (x, y) = (defined(comparison.operand(0)), defined(comparison.operand(1)));
        let model = if x.is_zero() { y } else { x };
        let (x, y) = (self.operand_like(x, model)?, self.operand_like(y, model)?);
        Ok(vec![Typed(x), Relative(y.id), literal(comparison.operation_code())])
    }

    fn switch(&mut self, switch: Value) -> Result<Vec<Field>> {
        let blocks = self.successors(switch);
        let (ty, default) = (self.type_of(switch.operand(0))?, blocks[0]);
        let mut fields = vec![literal(ty), self.relative(switch, 0)?, default];
        for (case, &block) in (1..).zip(&blocks[1..]) {
            fields.extend([Absolute(self.constant(switch.case_value(case))?.id), block]);
        }
        Ok(fields)
    }

    fn shuffle(&mut self, shuffle: Value) -> Result<Vec<Field>> {
        let (cx, second) = (self.module.context(), self.operand(shuffle.operand(1))?);
        let lanes: Vec<_> =
            shuffle.shuffle_mask().iter().map(|at| cx.i32(at.unwrap_or(0))).collect();
        let mask = shuffle.ty().with_scalar(cx.int(32)).const_aggregate(&lanes);
        Ok(vec![self.typed(shuffle, 0)?, Relative(second.id), Typed(self.constant(mask)?)])
    }

    fn phi(&mut self, phi: Value) -> Result<Vec<Field>> {
        let mut fields = vec![literal(self.type_of(phi)?)];
        for (value, block) in phi.incoming() {
            // There is no room for a cast among the phis.
            let records = self.scope.body.records.len();
            fields.extend([
                Signed(self.operand_like(value, phi)?.id),
                literal(self.scope.blocks[&block]),
            ]);
            if self.scope.body.records.len() != records {
                return Err(Problem::MixedPhi);
            }
        }
        Ok(fields)
    }

    fn call(&mut self, call: Value) -> Result<Vec<Field>> {
        let callee = call.callee().ok_or(Problem::IndirectCall)?;
        let (function, ty) = self.function(callee)?;
        let head = [NO_ATTRIBUTES, literal(EXPLICIT_CALL_TYPE), literal(ty), Typed(function)];
        let mut fields = Vec::with_capacity(head.len() + call.operand_count() as usize);
        fields.extend(head);
        for (parameter, argument) in callee.parameters().zip(call.operands()) {
            fields.push(Relative(self.operand_like(argument, parameter)?.id));
        }
        Ok(fields)
    }
}
