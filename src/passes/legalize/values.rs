//! `dxil-split-values`: splits vectors, structs and arrays in registers into scalars.
//!
//! Needs: resource pointers are gone.
//! Guarantees: they remain only as the operands and results of calls and functions, unless the module
//! asks for native vectors. No `memcpy` or `memset` remains.

use rustc_hash::FxHashMap;

use super::{integers, lanewise, variable_records};
use crate::{
    analysis::target,
    ir::{stock, variables},
    llvm::{AddressMap, Builder, Function, Module, Opcode, Type, TypeKind, Value, ValueKind},
    passes::transfers,
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    transfers::expand_all(module, transfers::repeat_byte);
    let instructions = || module.definitions().into_iter().flat_map(Function::instructions);
    let work = compound_instructions(module);
    let (members, aggregates) = Default::default();
    let mut splitter = Splitter { module, members, work, aggregates, has_lanes: false };
    while let Some(instruction) = splitter.work.pop() {
        splitter.split(instruction);
    }
    erase_unused(&splitter.aggregates);
    if !splitter.has_lanes {
        return;
    }
    let guard_lanes = || instructions().for_each(|instruction| guard_lane(module, instruction));
    if target::keeps_vectors(module) && !instructions().any(|it| has_odd_lanes(module, it)) {
        guard_lanes();
        return instructions().for_each(|instruction| access_by_lane(module, instruction));
    }
    variable_records::follow_lanes(module, || {
        if module.keeps_names() || !lanewise::split_all(module) {
            guard_lanes();
            stock::run(module, "function(scalarizer<load-store>)");
        }
    });
}

/// Whether an instruction has a vector that DXIL's instructions cannot take whole.
fn has_odd_lanes(module: &Module, instruction: Value) -> bool {
    let is_odd = |ty: Type| match ty.scalar().kind() {
        TypeKind::Int(1) => integers::is_arithmetic_on_bools(instruction),
        TypeKind::Int(16) => !target::keeps_i16(module),
        _ => !matches!(ty.bits(), 16 | 32 | 64),
    };
    instruction
        .operands()
        .chain([instruction])
        .map(Value::ty)
        .any(|ty| ty.is_vector() && is_odd(ty))
}

/// Splits a load or store of a vector, since the passes for memory know only scalars.
fn access_by_lane(module: &Module, access: Value) {
    let Some((position, ty)) = variables::access(access).filter(|(_, ty)| ty.is_vector()) else {
        return;
    };
    let b = module.before(access);
    let lane_pointer = |lane| b.gep(ty.scalar(), access.operand(position), &[b.cx.i32(lane)], true);
    if access.is(Opcode::Load) {
        let lanes = (0..ty.lanes()).map(|lane| b.load(ty.scalar(), lane_pointer(lane)));
        access.replace_and_erase(b.gather(ty, &lanes.collect::<Vec<_>>()));
    } else if access.is(Opcode::Store) {
        (0..)
            .zip(b.lanes(access.operand(0)))
            .for_each(|(lane, value)| _ = b.store(value, lane_pointer(lane)));
        access.erase();
    }
}

fn is_number_expression(value: Value) -> bool {
    value.kind() == ValueKind::Expression && value.ty().bits() > 0
}

/// Those that may need splitting. SROA leaves casts of constant vectors unfolded, and they count too.
fn compound_instructions(module: &Module) -> Vec<Value> {
    let instructions = || module.definitions().into_iter().flat_map(Function::instructions);
    let mut found = Vec::new();
    for instruction in instructions() {
        if instruction.operands().any(is_number_expression) {
            expand_numbers(module);
            return instructions().filter(|&instruction| is_compound(instruction)).collect();
        }
        found.extend(is_compound(instruction).then_some(instruction));
    }
    found
}

/// Turns the constant expressions that give numbers into instructions.
pub fn expand_numbers(module: &Module) {
    let mut made = FxHashMap::default();
    for instruction in module.definitions().into_iter().flat_map(Function::instructions) {
        variables::expand_operands(module, instruction, &is_number_expression, &mut made);
    }
}

/// The scalarizer writes outside its own memory for a constant lane that is out of range.
fn guard_lane(module: &Module, instruction: Value) {
    let position = match instruction.opcode() {
        Some(Opcode::ExtractElement) => 1,
        Some(Opcode::InsertElement) => 2,
        _ => return,
    };
    let (lane, count) = (instruction.operand(position), instruction.operand(0).ty().lanes());
    if lane.is_constant() && lane.as_uint().is_none_or(|lane| lane >= count.into()) {
        instruction.set_operand(position, lane.ty().zero());
    } else if lane.is(Opcode::ExtractElement) || lane.is(Opcode::ExtractValue) {
        // It could fold this one to a constant.
        let frozen = module.before(instruction).stand_in(lane.ty());
        frozen.set_operand(0, lane);
        instruction.set_operand(position, frozen);
    }
}

fn is_compound(instruction: Value) -> bool {
    use Opcode::*;
    let ty = match instruction.opcode() {
        Some(Store | BitCast | ExtractValue | ExtractElement) if !instruction.ty().is_vector() => {
            instruction.operand(0).ty()
        }
        _ => instruction.ty(),
    };
    matches!(ty.kind(), TypeKind::Vector(..) | TypeKind::Array(..) | TypeKind::Struct)
}

/// Erases those of these instructions that only others of them use, cycles too.
pub fn erase_unused(instructions: &[Value]) {
    let mut is_live: AddressMap<Value, bool> = instructions.iter().map(|&i| (i, false)).collect();
    let is_needed = |i: &Value| i.users().iter().any(|user| !is_live.contains_key(user));
    let mut work: Vec<Value> = instructions.iter().copied().filter(is_needed).collect();
    while let Some(value) = work.pop() {
        if is_live.get_mut(&value).is_some_and(|live| !std::mem::replace(live, true)) {
            work.extend(value.operands());
        }
    }
    for dead in instructions.iter().filter(|i| !is_live[i]) {
        if !dead.is_erased() {
            dead.erase();
        }
    }
}

/// Cuts the bits of equally wide integers, lowest first, into `count` integers of another type.
pub fn regroup(b: &Builder, parts: &[Value], ty: Type, count: u32) -> Vec<Value> {
    let (from, to) = (parts[0].ty().bits(), ty.bits());
    let shift = |opcode, x: Value, by: u32| match by {
        0 => x,
        _ => b.binary(opcode, x, x.ty().const_int(by.into())),
    };
    let group = |low: u32| {
        let overlapping = low / from..(low + to).div_ceil(from).min(parts.len() as u32);
        let pieces = overlapping.map(|at| {
            let piece = shift(Opcode::LShr, parts[at as usize], low.saturating_sub(at * from));
            shift(Opcode::Shl, b.resize(piece, ty, false), (at * from).saturating_sub(low))
        });
        pieces.reduce(|x, y| b.or(x, y)).unwrap_or(ty.zero())
    };
    (0..count).map(|index| group(index * to)).collect()
}

/// Whether a `bitcast` of numbers is more than one for each lane.
pub fn regroups_lanes(cast: Value) -> bool {
    let (from, to) = (cast.operand(0).ty(), cast.ty());
    from.bits() * to.bits() > 0 && from.with_scalar(to.scalar()) != to
}

/// A `bitcast` that changes the number of lanes, done with shifts.
pub fn repack(b: &Builder, x: Value, ty: Type) -> Value {
    let as_int = |lane: Value| b.bitcast(lane, b.cx.int(x.ty().bits()));
    let parts: Vec<Value> = b.lanes(x).into_iter().map(as_int).collect();
    let groups = regroup(b, &parts, b.cx.int(ty.bits()), ty.lanes()).into_iter();
    b.gather(ty, &groups.map(|bits| b.bitcast(bits, ty.scalar())).collect::<Vec<_>>())
}

fn member_pointer(b: &Builder, ty: Type, pointer: Value, index: u32) -> Value {
    b.gep(ty, pointer, &[b.cx.i32(0), b.cx.i32(index)], true)
}

struct Splitter<'m> {
    module: &'m Module,
    /// The load, phi or select that stands for one member of an aggregate one.
    members: FxHashMap<(Value, u32), Value>,
    work: Vec<Value>,
    /// Every instruction that gives an aggregate and may end up unused.
    aggregates: Vec<Value>,
    has_lanes: bool,
}

impl Splitter<'_> {
    /// Rewrites what LLVM's scalarizer would leave.
    fn split(&mut self, old: Value) {
        use Opcode::*;
        let Some(opcode) = old.opcode().filter(|_| !old.is_erased()) else { return };
        let ty = variables::access(old).map_or(old.ty(), |(_, ty)| ty);
        self.has_lanes |= ty.is_vector() || matches!(opcode, BitCast | ExtractElement);
        if ty.is_aggregate()
            && matches!(opcode, Load | Phi | Select | Freeze | InsertValue | ExtractValue)
        {
            self.aggregates.push(old);
        }
        if matches!(opcode, Load | Store) {
            old.drop_ordering();
        }
        let b = || self.module.before(old);
        // Such lanes lie in memory as the bits of one integer.
        let packed = || {
            let is_packed = ty.is_vector()
                && ty.bits() > 0
                && u64::from(ty.bits()) < self.module.size_of(ty.scalar()) * 8;
            is_packed.then(|| ty.context().int(ty.bits() * ty.lanes()))
        };
        let new = match opcode {
            Store if ty.is_aggregate() => return self.store(old, ty),
            Store => packed().map(|bits| {
                b().store(repack(&b(), old.operand(0), bits), old.operand(1)).with_alignment(1)
            }),
            Load => packed()
                .map(|bits| repack(&b(), b().load(bits, old.operand(0)).with_alignment(1), ty)),
            // Users come first, so a round trip through single bits is still whole.
            BitCast if old.operand(0).is(BitCast) && regroups_lanes(old) => {
                let shortcut = b().bitcast(old.operand(0).operand(0), ty);
                Some(self.queue(shortcut))
            }
            BitCast if regroups_lanes(old) => Some(repack(&b(), old.operand(0), ty)),
            ExtractValue => self.extract(old),
            _ => None,
        };
        if let Some(new) = new {
            self.work.extend(old.users().into_iter().filter(|user| user.is(ExtractValue)));
            old.replace_and_erase(new);
        }
    }

    /// Queues a new instruction to be split in its turn.
    fn queue(&mut self, new: Value) -> Value {
        self.work.push(new);
        new
    }

    fn store(&mut self, old: Value, ty: Type) {
        let b = self.module.before(old);
        let count =
            if let TypeKind::Array(_, n) = ty.kind() { n as usize } else { ty.fields().len() };
        for index in 0..count as u32 {
            let pointer = member_pointer(&b, ty, old.operand(1), index);
            let value = b.extract_value(old.operand(0), index);
            self.work.extend([b.store(value, pointer).with_alignment(1), value]);
        }
        old.erase();
    }

    /// What an `extractvalue` gives, one step nearer to where the member is made.
    fn extract(&mut self, old: Value) -> Option<Value> {
        let (mut from, path, b) = (old.operand(0), old.indices(), self.module.before(old));
        let &[index] = &path[..] else {
            return Some(path.iter().fold(from, |outer, &i| self.queue(b.extract_value(outer, i))));
        };
        while from.is(Opcode::InsertValue) && from.indices()[0] != index {
            from = from.operand(0);
        }
        Some(match from.opcode() {
            Some(Opcode::InsertValue) => {
                self.inserted(&b, from.operand(0), from.operand(1), &from.indices())
            }
            Some(Opcode::Load | Opcode::Phi | Opcode::Select) => self.member(from, index, old.ty()),
            Some(Opcode::Freeze) => self.queue(b.extract_value(from.operand(0), index)),
            _ if from == old.operand(0) && !from.is_constant() => return None,
            _ => self.queue(b.extract_value(from, index)),
        })
    }

    /// The member of `outer` that a path starts with, once a value is inserted at the path's end.
    fn inserted(&mut self, b: &Builder, outer: Value, value: Value, path: &[u32]) -> Value {
        let Some(&next) = path.get(1) else { return value };
        let member = self.queue(b.extract_value(outer, path[0]));
        let inner = self.inserted(b, member, value, &path[1..]);
        self.queue(b.insert_value(member, inner, next))
    }

    fn member(&mut self, whole: Value, index: u32, ty: Type) -> Value {
        if let Some(&known) = self.members.get(&(whole, index)).filter(|known| !known.is_erased()) {
            return known;
        }
        let b = self.module.before(whole);
        let member = if whole.is(Opcode::Load) {
            b.load(ty, member_pointer(&b, whole.ty(), whole.operand(0), index)).with_alignment(1)
        } else if whole.is(Opcode::Select) {
            let [yes, no] = [1, 2].map(|at| self.queue(b.extract_value(whole.operand(at), index)));
            b.select(whole.operand(0), yes, no)
        } else {
            let (phi, mut made) = (b.phi(ty), FxHashMap::default());
            for (value, from) in whole.incoming() {
                b.move_before(from.terminator());
                let extract = || self.queue(b.extract_value(value, index));
                phi.add_incoming(*made.entry(from).or_insert_with(extract), from);
            }
            phi
        };
        self.members.insert((whole, index), member);
        self.queue(member)
    }
}
