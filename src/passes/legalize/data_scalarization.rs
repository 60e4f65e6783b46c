//! Turns variables of vectors into arrays, and dynamic lanes into indices of local arrays.
//!
//! Needs: valid IR.
//! Guarantees: a variable holds vectors only in structs or with padding, which `dxil-memory` takes.
//! Records keep theirs.

use rustc_hash::FxHashMap;

use crate::{
    analysis::records,
    ir::variables,
    llvm::{Function, Module, Opcode, Type, TypeKind, Value},
    validate::limits,
};

pub fn run(module: &Module) {
    if !limits::check(module) {
        return;
    }
    let (mut all, records) = (variables::all(module), records::roots(module));
    all.retain(|variable| !records.contains_key(variable));
    variables::expand_addresses(module, &all);
    for variable in all {
        if let Some(ty) = variables::held_type(variable).and_then(|ty| replacement(module, ty)) {
            variables::retype(module, variable, ty, ".scalarized", convert);
        }
    }
    let is_in_record = |gep: Value| records.contains_key(&gep.operand(0));
    for function in module.definitions() {
        rewrite(module, function, is_in_record);
    }
}

fn without_vectors(ty: Type) -> Type {
    match ty.kind() {
        TypeKind::Vector(lane, lanes) => lane.array(lanes.into()),
        TypeKind::Array(element, length) => without_vectors(element).array(length),
        _ => ty,
    }
}

fn convert(constant: Value) -> Value {
    let ty = without_vectors(constant.ty());
    let members = || (0..).map_while(|i| constant.element(i)).map(convert).collect::<Vec<_>>();
    if ty == constant.ty() { constant } else { ty.const_aggregate(&members()) }
}

/// The type with arrays for vectors, if that is another type with the same layout.
fn replacement(module: &Module, old: Type) -> Option<Type> {
    let new = without_vectors(old);
    (new != old && old.is_sized() && module.size_of(new) == module.size_of(old)).then_some(new)
}

fn rewrite(module: &Module, function: Function, is_in_record: impl Fn(Value) -> bool) {
    let (mut copies, mut dynamic) = (FxHashMap::default(), Vec::new());
    for instruction in function.instructions() {
        let is_dynamic = |index| !instruction.operand(index).is_constant();
        match instruction.opcode() {
            Some(Opcode::GetElementPtr) if !is_in_record(instruction) => {
                retype_gep(module, instruction)
            }
            Some(Opcode::ExtractElement) if is_dynamic(1) => dynamic.push(instruction),
            Some(Opcode::InsertElement) if is_dynamic(2) => dynamic.push(instruction),
            _ => {}
        }
    }
    for instruction in dynamic.into_iter().filter(|i| i.operand(0).ty().is_vector()) {
        let vector = instruction.operand(0);
        let copy = copies.entry(vector).or_insert_with(|| Copy::of(module, function, vector));
        copy.replace(module, instruction);
    }
}

fn retype_gep(module: &Module, gep: Value) {
    if let Some(ty) = replacement(module, gep.gep_source_type()) {
        let indices: Vec<Value> = gep.operands().skip(1).collect();
        let new = module.before(gep).gep_unfolded(gep.gep_flags(), ty, gep.operand(0), &indices);
        gep.replace_and_erase(new.take_name(gep));
    }
}

/// A local array that holds a vector from where the vector is made.
struct Copy {
    array: Value,
    /// The type of the array's elements. Memory holds a bool as an `i32`.
    element: Type,
    lanes: Vec<Value>,
}

impl Copy {
    fn of(module: &Module, function: Function, vector: Value) -> Copy {
        let (cx, lane) = (module.context(), vector.ty().scalar());
        let element = if lane == cx.int(1) { cx.int(32) } else { lane };
        let ty = element.array(vector.ty().lanes().into());
        let array = module.at_start(function).alloca(ty);
        let b = module.after_definition(vector, function);
        let fill = |lane: u32| {
            let value = b.zext(b.wide().lane(vector, lane), element);
            let pointer = b.gep(ty, array, &[b.cx.i32(0), b.cx.i32(lane)], true);
            b.store(value, pointer);
            pointer
        };
        Copy { array, element, lanes: (0..vector.ty().lanes()).map(fill).collect() }
    }

    fn replace(&self, module: &Module, instruction: Value) {
        let (b, ty) = (module.before(instruction), instruction.operand(0).ty());
        let index = instruction.operand(instruction.operand_count() - 1);
        let pointer = b.gep(self.array.allocated_type(), self.array, &[b.cx.i32(0), index], true);
        let old = b.load(self.element, pointer);
        if instruction.is(Opcode::ExtractElement) {
            return instruction.replace_and_erase(b.trunc(old, ty.scalar()));
        }
        b.store(b.zext(instruction.operand(1), self.element), pointer);
        let new = (0..).zip(&self.lanes).fold(ty.poison(), |vector, (lane, &from)| {
            let value = b.trunc(b.load(self.element, from), ty.scalar());
            b.insert_element(vector, value, b.cx.i32(lane))
        });
        // Other instructions share the array.
        b.store(old, pointer);
        instruction.replace_and_erase(new);
    }
}
