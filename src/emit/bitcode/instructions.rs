//! Function bodies, as LLVM 3.7's instruction records.

use rustc_hash::FxHashMap;

use super::{
    Problem, Result, Writer, is_lifetime_marker,
    pointees::strip,
    records::{
        Field::{self, *},
        Operand, Records, n,
    },
    symbols::alignment,
    types::TypeId,
};
use crate::llvm::{
    Block, FastMath, Function,
    Opcode::{self, *},
    Value,
};

const BLOCK_COUNT: u32 = 1;
pub const BINARY: u32 = 2;
pub const CAST: u32 = 3;
const EXTRACT_ELEMENT: u32 = 6;
const INSERT_ELEMENT: u32 = 7;
const SHUFFLE: u32 = 8;
const RETURN: u32 = 10;
const BRANCH: u32 = 11;
const SWITCH: u32 = 12;
const PHI: u32 = 16;
const ALLOCA: u32 = 19;
const LOAD: u32 = 20;
const EXTRACT_VALUE: u32 = 26;
const COMPARE: u32 = 28;
const SELECT: u32 = 29;
const CALL: u32 = 34;
const ATOMIC_RMW: u32 = 38;
pub const GEP: u32 = 43;
const STORE: u32 = 44;
const COMPARE_EXCHANGE: u32 = 46;

pub const OR: u64 = 11;
pub const BITCAST: u64 = 11;
const EXPLICIT_ALLOCA_TYPE: u64 = 1 << 6;
const EXPLICIT_CALL_TYPE: u64 = 1 << 15;
/// DXIL's atomics are all sequentially consistent, across threads.
const ORDERING: Field = Number(6);
const SCOPE: Field = Number(1);

/// The record and the operator's code in it, for binary operators and casts.
fn operator(opcode: Opcode) -> Option<(u32, u64)> {
    Some(match opcode {
        Add | FAdd => (BINARY, 0),
        Sub | FSub => (BINARY, 1),
        Mul | FMul => (BINARY, 2),
        UDiv => (BINARY, 3),
        SDiv | FDiv => (BINARY, 4),
        URem => (BINARY, 5),
        SRem | FRem => (BINARY, 6),
        Shl => (BINARY, 7),
        LShr => (BINARY, 8),
        AShr => (BINARY, 9),
        And => (BINARY, 10),
        Or => (BINARY, OR),
        Xor => (BINARY, 12),
        Trunc => (CAST, 0),
        ZExt => (CAST, 1),
        SExt => (CAST, 2),
        FPToUI => (CAST, 3),
        FPToSI => (CAST, 4),
        UIToFP => (CAST, 5),
        SIToFP => (CAST, 6),
        FPTrunc => (CAST, 7),
        FPExt => (CAST, 8),
        BitCast => (CAST, BITCAST),
        _ => return None,
    })
}

/// `nuw` and `nsw`, or `fast`. In DXIL any one fast-math flag frees a driver to do all that `fast`
/// allows, so an instruction with only some of them is written precise.
fn flags(instruction: Value) -> Option<Field> {
    use FastMath as F;
    let fast = [F::REASSOC, F::NO_NANS, F::NO_INFS, F::NO_SIGNED_ZEROS, F::RECIPROCAL];
    let (given, (nuw, nsw)) = (instruction.fast_math(), instruction.no_wrap());
    let bits = match fast.into_iter().all(|flag| given.has(flag)) {
        true => 0b11111,
        false => u64::from(nuw) | u64::from(nsw) << 1,
    };
    (bits != 0).then_some(Number(bits))
}

/// The validator refuses most reads of `undef`. Zero is as good a value for it as any.
pub fn defined(value: Value) -> Value {
    let value = strip(value);
    if value.is_undef() { value.ty().zero() } else { value }
}

#[derive(Default)]
pub struct Body {
    pub records: Records,
    /// For each instruction with metadata: its position, then kinds and nodes.
    pub attachments: Vec<Vec<u64>>,
}

/// The function that is being written.
#[derive(Default)]
pub struct Scope {
    body: Body,
    locals: FxHashMap<Value, Operand>,
    blocks: FxHashMap<Block, u64>,
}

impl Writer<'_> {
    pub fn operand(&mut self, value: Value) -> Result<Operand> {
        if value.is_constant() {
            return self.constant(value);
        }
        if let Some(&known) = self.scope.locals.get(&value) {
            return Ok(known);
        }
        match strip(value) {
            inner if inner == value => self.local(value),
            inner if strip(inner) == inner => self.operand(inner),
            _ => Err(Problem::Nesting),
        }
    }

    fn local(&mut self, value: Value) -> Result<Operand> {
        let ty = self.type_of(value)?;
        let Scope { body, locals, .. } = &mut self.scope;
        Ok(*locals.entry(value).or_insert_with(|| Operand { id: body.records.reserve(), ty }))
    }

    /// An operand that has to have the type of `model`.
    fn operand_like(&mut self, value: Value, model: Value) -> Result<Operand> {
        if !value.ty().is_pointer() {
            return self.operand(value);
        }
        let pointee = self.pointees.of(self.module, model);
        self.pointer_to(value, pointee)
    }

    /// Adds an instruction that the IR does not have.
    pub fn temporary(&mut self, code: u32, fields: &[Field], ty: TypeId) -> Operand {
        let records = &mut self.scope.body.records;
        let id = records.reserve();
        records.push(code, fields);
        records.define(id);
        Operand { id, ty }
    }

    fn define(&mut self, value: Value) -> Result<()> {
        let id = self.local(value)?.id;
        self.scope.body.records.define(id);
        Ok(())
    }

    pub fn body(&mut self, function: Function) -> Body {
        self.scope.blocks = function.blocks().zip(0..).collect();
        self.scope.body.records.push(BLOCK_COUNT, &[n(self.scope.blocks.len() as u64)]);
        let defined = function.parameters().try_for_each(|parameter| self.define(parameter));
        self.report(*function, defined);
        for instruction in function.instructions() {
            if strip(instruction) == instruction && !is_lifetime_marker(instruction) {
                let added = self.add_instruction(instruction);
                self.report(instruction, added);
            }
        }
        std::mem::take(&mut self.scope).body
    }

    fn add_instruction(&mut self, instruction: Value) -> Result<()> {
        let opcode = instruction.opcode().expect("a block holds instructions");
        self.rules.check(instruction, opcode)?;
        let is_choice = matches!(opcode, Select | Phi) && instruction.ty().is_pointer();
        if is_choice && self.pointees.of(self.module, instruction).bits() == 8 {
            return Err(Problem::Untyped);
        }
        let (code, fields) = self.encode(instruction, opcode)?;
        let attached = self.attachments(instruction)?;
        let body = &mut self.scope.body;
        if !attached.is_empty() {
            // The first record is no instruction.
            body.attachments.push([vec![body.records.len() as u64 - 1], attached].concat());
        }
        body.records.push(code, &fields);
        if instruction.ty().is_void() { Ok(()) } else { self.define(instruction) }
    }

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
        terminator.block().successors().iter().map(|block| n(self.scope.blocks[block])).collect()
    }

    fn encode(&mut self, i: Value, opcode: Opcode) -> Result<(u32, Vec<Field>)> {
        let mut pair = |code, operator: u64| {
            let fields = [self.typed(i, 0)?, self.relative(i, 1)?, n(operator)];
            Ok((code, fields.into_iter().chain(flags(i)).collect()))
        };
        let volatile = || n(i.is_volatile());
        Ok(match opcode {
            ICmp if i.operand(0).ty().is_pointer() => {
                let (x, y) = (defined(i.operand(0)), defined(i.operand(1)));
                let model = if x.is_zero() { y } else { x };
                let (x, y) = (self.operand_like(x, model)?, self.operand_like(y, model)?);
                (COMPARE, vec![Typed(x), Relative(y.id), n(i.operation_code())])
            }
            ICmp | FCmp => return pair(COMPARE, i.operation_code()),
            // The validator refuses this even in code that never runs. Direct3D's result is all ones.
            UDiv | SDiv if defined(i.operand(1)).is_zero() => (
                BINARY,
                vec![self.typed(i, 0)?, Relative(self.constant(i.ty().const_int(-1))?.id), n(OR)],
            ),
            FNeg => {
                let zero = Typed(self.constant(i.ty().const_float(-0.0))?);
                (
                    BINARY,
                    [zero, self.relative(i, 0)?, Number(1)].into_iter().chain(flags(i)).collect(),
                )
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
            Switch => {
                let mut fields = vec![n(self.type_of(i.operand(0))?), self.relative(i, 0)?];
                for (case, block) in (0..).zip(self.successors(i)) {
                    if case > 0 {
                        fields.push(Absolute(self.constant(i.case_value(case))?.id));
                    }
                    fields.push(block);
                }
                (SWITCH, fields)
            }
            Alloca => {
                let (ty, count) = (self.types.id(i.allocated_type())?, self.operand(i.operand(0))?);
                let align = alignment(i) | EXPLICIT_ALLOCA_TYPE;
                (ALLOCA, vec![n(ty), n(count.ty), Absolute(count.id), n(align)])
            }
            GetElementPtr => (GEP, self.gep(i)?.fields()),
            Load => {
                (LOAD, vec![self.address(i)?, n(self.type_of(i)?), n(alignment(i)), volatile()])
            }
            Store => {
                let value = Typed(self.operand(i.operand(0))?);
                (STORE, vec![self.address(i)?, value, n(alignment(i)), volatile()])
            }
            AtomicRMW => {
                let (address, value) = (self.address(i)?, self.relative(i, 1)?);
                let operation = n(i.operation_code());
                (ATOMIC_RMW, vec![address, value, operation, volatile(), ORDERING, SCOPE])
            }
            AtomicCmpXchg => {
                let operands = [self.address(i)?, self.typed(i, 1)?, self.relative(i, 2)?];
                let options = [volatile(), ORDERING, SCOPE, ORDERING, n(false)];
                (COMPARE_EXCHANGE, [&operands[..], &options].concat())
            }
            ExtractValue => {
                let indices = i.indices().into_iter().map(n);
                (EXTRACT_VALUE, [self.typed(i, 0)?].into_iter().chain(indices).collect())
            }
            ExtractElement => (EXTRACT_ELEMENT, vec![self.typed(i, 0)?, self.typed(i, 1)?]),
            InsertElement => {
                let vector = Typed(self.operand(i.operand(0))?);
                (INSERT_ELEMENT, vec![vector, self.relative(i, 1)?, self.typed(i, 2)?])
            }
            ShuffleVector => {
                let (cx, second) =
                    (self.module.context(), Relative(self.operand(i.operand(1))?.id));
                let mask: Vec<_> =
                    i.shuffle_mask().iter().map(|at| cx.i32(at.unwrap_or(0))).collect();
                let mask = i.ty().with_scalar(cx.int(32)).const_aggregate(&mask);
                (SHUFFLE, vec![self.typed(i, 0)?, second, Typed(self.constant(mask)?)])
            }
            _ => match operator(opcode).ok_or(Problem::Instruction)? {
                (CAST, cast) => (CAST, vec![self.typed(i, 0)?, n(self.type_of(i)?), n(cast)]),
                (code, operator) => return pair(code, operator),
            },
        })
    }

    fn phi(&mut self, phi: Value) -> Result<Vec<Field>> {
        let mut fields = vec![n(self.type_of(phi)?)];
        for (value, block) in phi.incoming() {
            // There is no room for a cast among the phis.
            let records = self.scope.body.records.len();
            fields
                .extend([Signed(self.operand_like(value, phi)?.id), n(self.scope.blocks[&block])]);
            if self.scope.body.records.len() != records {
                return Err(Problem::MixedPhi);
            }
        }
        Ok(fields)
    }

    fn call(&mut self, call: Value) -> Result<Vec<Field>> {
        let callee = call.callee().ok_or(Problem::IndirectCall)?;
        let (function, ty) = self.function(callee)?;
        let mut fields = Vec::with_capacity(16);
        fields.extend([Number(0), n(EXPLICIT_CALL_TYPE), n(ty), Typed(function)]);
        for (parameter, argument) in callee.parameters().zip(call.operands()) {
            fields.push(Relative(self.operand_like(argument, parameter)?.id));
        }
        Ok(fields)
    }
}
