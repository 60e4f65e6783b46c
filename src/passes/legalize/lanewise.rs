//! Splits vector arithmetic in one walk, where a module has no other use for LLVM's scalarizer.
//!
//! The scalarizer also knows phis, memory and computed lanes, and it names each lane for a listing.
//! It keeps every old instruction until it is done, which makes it slow on a long function.

use rustc_hash::FxHashMap;

use crate::{
    dxil::{op::Overloads, ops},
    ir::{blocks, intrinsics, rewrite},
    llvm::{AddressMap, Block, Builder, Function, Module, Opcode, Type, Value, ValueKind},
};

/// What an instruction does with vectors.
#[derive(Clone, Copy)]
enum Role {
    /// It has none, or takes and gives them whole.
    Stays,
    /// Each lane of the result comes from that lane of the operands.
    Computes,
    /// The same for a call, with the intrinsic for one lane.
    Calls(Function),
    Extracts(usize),
    Inserts(usize),
    Shuffles,
}

#[derive(Default)]
struct Roles {
    intrinsics: FxHashMap<Function, Option<Role>>,
}

fn has_vectors(instruction: Value) -> bool {
    instruction.ty().is_vector() || instruction.operands().any(|it| it.ty().is_vector())
}

/// Its lanes are values that can be named one by one.
fn is_plain(operand: Value) -> bool {
    let ty = operand.ty();
    !ty.is_vector() || ty.bits() > 0 && operand.kind() != ValueKind::Expression
}

/// The type of a lanewise function for one lane.
fn for_one_lane(function: Function) -> Type {
    let (result, parameters) = function.function_type().signature();
    result.scalar().function(&vec![result.scalar(); parameters.len()])
}

fn role_of_call(module: &Module, callee: Function) -> Option<Role> {
    let Some(name) = intrinsics::name_of(callee) else { return Some(Role::Stays) };
    if name.starts_with("dx.resource.") {
        return Some(Role::Stays);
    }
    let (result, parameters) = callee.function_type().signature();
    let is_lanewise = matches!(ops::lowering(&name)?.0.overloads, Overloads::Lanewise(_));
    (is_lanewise && parameters.iter().all(|&ty| ty == result)).then_some(())?;
    let scalar = module.intrinsic_of_type(&format!("llvm.{name}"), for_one_lane(callee))?;
    (intrinsics::name_of(scalar) == Some(name)).then_some(Role::Calls(scalar))
}

impl Roles {
    /// `None` for what is left to the scalarizer.
    fn of(&mut self, module: &Module, instruction: Value) -> Option<Role> {
        use Opcode::*;
        if !has_vectors(instruction) {
            return Some(Role::Stays);
        }
        instruction.operands().chain([instruction]).all(is_plain).then_some(())?;
        match instruction.opcode()? {
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor
            | FAdd | FSub | FMul | FDiv | FRem | FNeg | ICmp | FCmp | Select | Trunc | ZExt
            | SExt | FPToUI | FPToSI | UIToFP | SIToFP | FPTrunc | FPExt => Some(Role::Computes),
            BitCast => {
                let (from, to) = (instruction.operand(0).ty(), instruction.ty());
                (to.is_vector() && from.with_scalar(to.scalar()) == to).then_some(Role::Computes)
            }
            ExtractElement => rewrite::constant_lane(instruction).map(Role::Extracts),
            InsertElement => rewrite::constant_lane(instruction).map(Role::Inserts),
            ShuffleVector => Some(Role::Shuffles),
            Return | ExtractValue => Some(Role::Stays),
            Call => {
                let callee = instruction.callee()?;
                *self.intrinsics.entry(callee).or_insert_with(|| role_of_call(module, callee))
            }
            _ => None,
        }
    }
}

/// Returns false, and leaves the code as it is, if it needs the scalarizer.
pub fn split_all(module: &Module) -> bool {
    let (mut roles, mut work) = (Roles::default(), Vec::new());
    for function in module.definitions() {
        let order = blocks::reverse_postorder(function);
        if order.len() != function.blocks().count() {
            return false;
        }
        for instruction in order.into_iter().flat_map(Block::instructions) {
            match roles.of(module, instruction) {
                None => return false,
                Some(Role::Stays) => {}
                Some(role) => work.push((instruction, role)),
            }
        }
    }
    let (lanes, maybe_dead) = Default::default();
    let mut splitter = Splitter { b: module.builder(), roles, lanes, maybe_dead };
    for (instruction, role) in work {
        splitter.split(instruction.renewed(), role);
        module.reclaim();
    }
    splitter.maybe_dead.into_iter().for_each(Value::erase_if_dead);
    true
}

struct Splitter<'m> {
    b: Builder<'m>,
    roles: Roles,
    /// For each vector that still has users to be split.
    lanes: AddressMap<Value, Vec<Value>>,
    maybe_dead: Vec<Value>,
}

impl Splitter<'_> {
    /// Takes a vector that is not split apart, once, where it is defined.
    fn take_apart(&mut self, vector: Value, user: Value) {
        if vector.ty().is_vector() && !vector.is_constant() && !self.lanes.contains_key(&vector) {
            let b = self.b.module.after_definition(vector, user.function());
            let lanes = b.lanes(vector);
            self.maybe_dead.extend(&lanes);
            self.lanes.insert(vector, lanes);
        }
    }

    /// A scalar is the same in every lane.
    fn lane(&self, operand: Value, number: usize) -> Value {
        match self.lanes.get(&operand) {
            Some(lanes) => lanes[number],
            None if operand.ty().is_vector() => self.b.lane(operand, number as u32),
            None => operand,
        }
    }

    fn computed_lanes(&self, old: Value, operands: &[Value], role: Role) -> Vec<Value> {
        let mut scalars = operands.to_vec();
        let compute = |number| {
            for (scalar, &operand) in scalars.iter_mut().zip(operands) {
                *scalar = self.lane(operand, number);
            }
            match role {
                Role::Calls(scalar) => self.b.call(scalar, &scalars).with_flags_of(old),
                _ => self.b.for_one_lane(old, &scalars),
            }
        };
        (0..old.ty().lanes() as usize).map(compute).collect()
    }

    /// A chain of inserts hands one list on, so that a long vector is not copied at each.
    fn lanes_to_change(&mut self, vector: Value) -> Vec<Value> {
        let is_last_use = vector.is(Opcode::Freeze) && vector.users().len() == 1;
        match self.lanes.get_mut(&vector) {
            Some(lanes) if is_last_use => std::mem::take(lanes),
            Some(lanes) => lanes.clone(),
            None => self.b.lanes(vector),
        }
    }

    fn shuffled_lanes(&self, old: Value, operands: &[Value]) -> Vec<Value> {
        let count = operands[0].ty().lanes() as usize;
        let pick = |picked: Option<u32>| match picked.map(|number| number as usize) {
            Some(number) => self.lane(operands[number / count], number % count),
            None => old.ty().scalar().poison(),
        };
        old.shuffle_mask().into_iter().map(pick).collect()
    }

    fn split(&mut self, old: Value, role: Role) {
        let operands: Vec<Value> = match role {
            Role::Calls(_) => old.arguments(),
            _ => old.operands().collect(),
        };
        operands.iter().for_each(|&operand| self.take_apart(operand, old));
        self.b.move_before(old);
        match role {
            Role::Stays => {}
            Role::Extracts(number) => old.replace_and_erase(self.lane(operands[0], number)),
            Role::Inserts(number) => {
                let mut lanes = self.lanes_to_change(operands[0]);
                self.maybe_dead.push(std::mem::replace(&mut lanes[number], operands[1]));
                self.replace(old, lanes);
            }
            Role::Shuffles => self.replace(old, self.shuffled_lanes(old, &operands)),
            Role::Computes | Role::Calls(_) => {
                self.replace(old, self.computed_lanes(old, &operands, role));
            }
        }
        operands.into_iter().for_each(|operand| self.release(operand));
    }

    /// Until its users are split too, a stand-in holds the place of `old`. If one of them stays,
    /// the lanes are put together again instead.
    fn replace(&mut self, old: Value, lanes: Vec<Value>) {
        let module = self.b.module;
        let stays = |user| matches!(self.roles.of(module, user), Some(Role::Stays));
        let new = match old.users().into_iter().any(stays) {
            true => self.b.gather(old.ty(), &lanes),
            false => self.b.stand_in(old.ty()),
        };
        old.replace_and_erase(new);
        if !new.is_constant() {
            self.lanes.insert(new, lanes);
            self.release(new);
        }
    }

    /// Forgets a vector once its last user is split.
    fn release(&mut self, vector: Value) {
        if vector.is_used() {
            return;
        }
        if let Some(lanes) = self.lanes.remove(&vector) {
            self.maybe_dead.extend(lanes.into_iter().filter(|lane| !lane.is_used()));
            if vector.is(Opcode::Freeze) {
                vector.erase();
            }
        }
    }
}
