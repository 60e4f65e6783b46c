//! Gives ordered and volatile accesses their meaning. DXIL's accesses are all relaxed, and a device
//! may keep them in a cache that other groups do not see. So order takes barriers, and what other
//! groups are to see takes a globally coherent resource.

use rustc_hash::FxHashSet;

use crate::{
    analysis::{
        handle_type::HandleType,
        handles::{self, COHERENCE_KINDS, Origin},
        target,
    },
    dxil::{
        resource::{Class, Coherence},
        shader_model::Stage,
    },
    ir::{
        address::Address,
        functions, intrinsics,
        variables::{self, GROUP_SHARED},
    },
    llvm::{
        AtomicOrdering::{self, *},
        Builder, Function, Module, Opcode, TypeKind, Value,
    },
};

/// The scopes that go no further than a thread group. LLVM's default is the whole system.
const GROUP_SCOPES: [&str; 4] = ["singlethread", "subgroup", "wavefront", "workgroup"];

/// Whether an instruction is a fence, or an access that is atomic or volatile.
pub fn is_special(instruction: Value, opcode: Opcode) -> bool {
    match opcode {
        Opcode::Load | Opcode::Store => {
            instruction.is_volatile() || instruction.ordering() != NotAtomic
        }
        Opcode::Fence | Opcode::AtomicRMW | Opcode::AtomicCmpXchg => true,
        _ => false,
    }
}

fn is_load_or_store(instruction: Value) -> bool {
    instruction.is(Opcode::Load) || instruction.is(Opcode::Store)
}

fn stays_in_group(instruction: Value) -> bool {
    GROUP_SCOPES.iter().any(|scope| instruction.has_scope(scope))
}

/// Whether an access must go past the caches. The atomic ops always do.
pub fn needs_coherence(access: Value) -> bool {
    is_load_or_store(access)
        && (access.is_volatile() || access.ordering() != NotAtomic && !stays_in_group(access))
}

fn acquires(ordering: AtomicOrdering) -> bool {
    matches!(ordering, Acquire | AcquireRelease | SequentiallyConsistent)
}

fn releases(ordering: AtomicOrdering) -> bool {
    matches!(ordering, Release | AcquireRelease | SequentiallyConsistent)
}

/// On which sides of an instruction its ordering puts a barrier.
#[derive(Default, PartialEq)]
struct Sides {
    before: bool,
    after: bool,
}

impl Sides {
    fn of(instruction: Value) -> Sides {
        let ordering = instruction.ordering();
        match instruction.opcode() {
            _ if instruction.has_scope("singlethread") => Sides::default(),
            Some(Opcode::Fence) => Sides { before: true, after: false },
            Some(Opcode::Load) => Sides { before: false, after: acquires(ordering) },
            Some(Opcode::AtomicCmpXchg) => Sides {
                before: releases(ordering),
                after: acquires(ordering) || acquires(instruction.failure_ordering()),
            },
            _ => Sides { before: releases(ordering), after: acquires(ordering) },
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Memory {
    /// No other thread can write it.
    Unshared,
    Group,
    Device,
}

fn memory_of(module: &Module, instruction: Value) -> Memory {
    let Some((position, _)) = variables::access(instruction) else { return Memory::Device };
    let root = Address::of(module, instruction.operand(position)).root;
    let is_read_only = || {
        intrinsics::called(root).is_some_and(|name| super::is_source(&name))
            && !is_writable(module, root.operand(0))
    };
    if root.ty().kind() == TypeKind::Pointer(GROUP_SHARED) {
        Memory::Group
    } else if variables::held_type(root).is_some() || is_read_only() {
        Memory::Unshared
    } else {
        Memory::Device
    }
}

fn is_writable(module: &Module, handle: Value) -> bool {
    HandleType::of(module, handle.ty()).is_ok_and(|ty| ty.description.class == Class::Uav)
}

/// The barrier for all the memory that a function can share with other threads.
fn barrier(module: &Module, function: Function, uses_group_memory: bool) -> Function {
    let module_stage = || Some(target::shader_model_if_any(module)?.stage);
    let has_groups = matches!(
        functions::stage(function).or_else(module_stage),
        Some(Stage::Compute | Stage::Mesh | Stage::Amplification | Stage::Node)
    );
    // LLVM 22 would take `llvm.dx.all.memory.barrier` for an overload of `llvm.dx.all`.
    let name = match has_groups || uses_group_memory {
        true => "dxil.all.memory.barrier",
        false => "dxil.device.memory.barrier",
    };
    module.declare(name, module.context().void().function(&[]))
}

/// Puts barriers around the [special](is_special) instructions of a function, and erases its fences.
/// Returns whether they order accesses between groups, so that every UAV must be coherent.
pub fn add_barriers(module: &Module, function: Function, special: &[Value]) -> bool {
    let uses_group_memory = special.iter().any(|&i| memory_of(module, i) == Memory::Group);
    let mut orders_groups = false;
    for &instruction in special {
        let (memory, mut sides) = (memory_of(module, instruction), Sides::of(instruction));
        orders_groups |=
            memory == Memory::Device && sides != Sides::default() && !stays_in_group(instruction);
        if is_load_or_store(instruction) && instruction.is_volatile() {
            // The driver must neither reuse an earlier load nor hold the store back.
            sides.before |= instruction.is(Opcode::Load);
            sides.after |= instruction.is(Opcode::Store);
        }
        let places =
            [sides.before.then_some(instruction), instruction.next().filter(|_| sides.after)];
        for place in places.into_iter().flatten().filter(|_| memory != Memory::Unshared) {
            let barrier = barrier(module, function, uses_group_memory);
            let previous = place.earlier().filter(|earlier| earlier.block() == place.block());
            if previous.and_then(Value::callee) != Some(barrier) {
                module.before(place).call(barrier, &[]);
            }
        }
        if instruction.is(Opcode::Fence) {
            instruction.erase();
        }
    }
    orders_groups
}

/// A handle of the same resource that is globally coherent.
pub fn coherent(b: &Builder, handle: Value) -> Value {
    let kind = COHERENCE_KINDS.iter().position(|&kind| kind == Coherence::Global).unwrap_or(0);
    let arguments = [handles::unmarked(handle), b.cx.i32(kind as u32)];
    let signature = handle.ty().function(&arguments.map(Value::ty));
    b.call(
        b.module.declare(&format!("llvm.{}.tdx", handles::COHERENCE_MARK), signature),
        &arguments,
    )
}

/// Makes every UAV that a function binds globally coherent.
pub fn make_all_coherent(module: &Module, function: Function) {
    let is_uav = |&call: &Value| {
        call.ty().kind() == TypeKind::Target
            && Origin::of(call).is_some()
            && is_writable(module, call)
    };
    for handle in function.instructions().filter(is_uav).collect::<Vec<_>>() {
        let older_marks = handle.users().into_iter();
        for mark in older_marks.filter(|&user| handles::coherence_mark(user).is_some()) {
            mark.replace_and_erase(handle);
        }
        let mark = coherent(&module.after(handle), handle);
        handle.replace_uses(mark);
        mark.set_operand(0, handle);
    }
}

/// Moves each coherence mark on a chosen handle to the handles that it is chosen from.
pub fn move_marks_off_merges(module: &Module, merges: &[Value]) {
    let users = merges.iter().flat_map(|merge| merge.users());
    let marks: Vec<Value> = users.filter(|&user| handles::coherence_mark(user).is_some()).collect();
    let mut seen = FxHashSet::default();
    for mark in marks {
        let mut work = vec![mark.operand(0)];
        while let Some(merge) = work.pop() {
            if !seen.insert(merge) {
                continue;
            }
            for (position, handle) in (0..).zip(merge.operands()) {
                if handle.is(Opcode::Phi) || handle.is(Opcode::Select) {
                    work.extend((handle.ty() == mark.ty()).then_some(handle));
                } else if Origin::of(handle).is_some() {
                    let copy = module.after(handle).copy(mark);
                    copy.set_operand(0, handle);
                    merge.set_operand(position, copy);
                }
            }
        }
        mark.replace_and_erase(mark.operand(0));
    }
}
