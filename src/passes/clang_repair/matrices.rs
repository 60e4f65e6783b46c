//! Corrects clang's matrix arithmetic. A matrix is one vector there, column by column.

use super::Problem;
use crate::{
    ir::intrinsics,
    llvm::{Function, Module, Opcode, Type, TypeKind, Value},
};

pub fn run(module: &Module, function: Function) {
    for instruction in function.instructions().collect::<Vec<_>>() {
        match instruction.opcode() {
            _ if instruction.is_erased() => {}
            Some(Opcode::Call) => multiply_by_element(module, instruction),
            Some(Opcode::ShuffleVector) => truncate_by_column(module, instruction),
            Some(Opcode::Store) => {
                fill_member(module, instruction);
                store_by_element(module, instruction);
            }
            _ => {}
        }
    }
}

/// `a * b` is element-wise in HLSL. The products of `mul` do not exist yet.
fn multiply_by_element(module: &Module, call: Value) {
    if intrinsics::called(call).as_deref() != Some("matrix.multiply") {
        return;
    }
    let [x, y, rows, inner, columns] = call.arguments()[..] else { return };
    if rows != inner || inner != columns {
        return module.error(call, "`*` needs two matrices of one shape; `mul` is the product");
    }
    let opcode = if x.ty().scalar().is_float() { Opcode::FMul } else { Opcode::Mul };
    call.replace_and_erase(module.before(call).with_fast_math_of(call).binary(opcode, x, y));
}

/// Clang picks the lanes of `(float2x3)m` as if matrices were stored row by row.
fn truncate_by_column(module: &Module, shuffle: Value) {
    if !shuffle.name().starts_with("trunc") {
        return;
    }
    let source = shuffle.operand(0);
    let (lanes, picked): (u32, Vec<u32>) =
        (source.ty().lanes(), shuffle.shuffle_mask().into_iter().flatten().collect());
    // A vector's truncation has the same name, and keeps the first of at most four lanes.
    if lanes <= 4 && picked.iter().copied().eq(0..picked.len() as u32) {
        return;
    }
    let corner = |lines: u32, length: u32, stride: u32| -> Vec<u32> {
        (0..lines).flat_map(|line| (0..length).map(move |at| line * stride + at)).collect()
    };
    let shapes = |rows: u32, columns: u32| {
        (1..=rows).flat_map(move |rows| (1..=columns).map(move |columns| (rows, columns)))
    };
    let mut meanings = Vec::new();
    for (from_rows, from_columns) in shapes(4, 4).filter(|(rows, columns)| rows * columns == lanes)
    {
        for (rows, columns) in shapes(from_rows, from_columns) {
            if corner(rows, columns, from_columns) == picked {
                meanings.push(corner(columns, rows, from_rows));
            }
        }
    }
    meanings.dedup();
    match &meanings[..] {
        [] => {}
        [mask] => shuffle.replace_and_erase(module.before(shuffle).shuffle(
            source,
            source.ty().poison(),
            mask,
        )),
        _ => module.error(shuffle, Problem::UnknownTruncation),
    }
}

/// The cast `(Struct)1` writes only the first element of a matrix in the struct.
fn fill_member(module: &Module, store: Value) {
    let (value, pointer) = (store.operand(0), store.operand(1));
    if !pointer.is(Opcode::GetElementPtr) || value.ty().is_vector() || value.ty().bits() == 0 {
        return;
    }
    let inward = |ty: Type, index: Value| ty.member(index.as_uint()? as u32);
    let member = pointer.operands().skip(2).try_fold(pointer.gep_source_type(), inward);
    if let Some(TypeKind::Array(_, length @ ..=16)) = member.map(Type::kind)
        && pointer.name().starts_with("gep")
    {
        let lanes = vec![value; length as usize];
        store.set_operand(0, module.before(store).gather(value.ty().vector(length as u32), &lanes));
    }
}

/// Clang writes one element or row by loading and storing the whole matrix, which undoes what
/// other threads write to the rest.
fn store_by_element(module: &Module, store: Value) {
    let (whole, pointer) = (store.operand(0), store.operand(1));
    let (mut value, mut inserts) = (whole, Vec::new());
    while value.is(Opcode::InsertElement) {
        inserts.push(value);
        value = value.operand(0);
    }
    let is_update = value.is(Opcode::Load) && value.operand(0) == pointer;
    if inserts.is_empty() || !is_update || pointer.is(Opcode::Alloca) {
        return;
    }
    let b = module.before(store);
    for insert in inserts.into_iter().rev() {
        let element = insert.operand(1);
        b.store(element, b.gep(element.ty(), pointer, &[insert.operand(2)], true));
    }
    store.erase();
    whole.erase_if_dead();
}
