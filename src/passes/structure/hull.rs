//! `dxil-hull`: makes sure that both functions of each hull shader reach the driver.
//!
//! Needs: valid IR.
//! Guarantees: patch constant functions are external, so no pass takes them for unused. A hull
//! shader that was only declared passes its control points through.

use crate::{
    analysis::signatures::Table,
    dxil::{
        ops,
        shader_model::Stage,
        signature::{Element, Side},
        stage::attribute,
    },
    ir::{functions, intrinsics},
    llvm::{Builder, Function, Linkage, Module, Value},
};

#[derive(Debug, thiserror::Error)]
#[error("a hull shader with no body copies its inputs, but no input matches the output {0}")]
struct NoInput(String);

pub fn run(module: &Module) {
    let is_hull = |&function: &Function| functions::stage(function) == Some(Stage::Hull);
    let (mut table, hull_shaders) = (None, module.functions().into_iter().filter(is_hull));
    for entry in hull_shaders {
        let name = entry.string_attribute(attribute::PATCH_FUNCTION);
        if let Some(function) = name.and_then(|name| module.find_function(&name)) {
            function.set_linkage(Linkage::External);
        }
        if entry.is_declaration() {
            pass_through(module, entry, table.get_or_insert_with(|| Table::read(module)));
        }
    }
}

fn is_copy_of(output: &Element, input: &Element) -> bool {
    output.name.eq_ignore_ascii_case(&input.name)
        && (&output.indices, output.scalar) == (&input.indices, input.scalar)
        && output.columns <= input.columns
}

fn copy(b: &Builder, point: Value, input_id: u32, output_id: u32, output: &Element) {
    let (cx, bits) = (b.module.context(), output.scalar.bits());
    let ty = if output.scalar.is_float() { cx.float(bits) } else { cx.int(bits) };
    let (unused, input_id, output_id) = (cx.i32(0), cx.i32(input_id), cx.i32(output_id));
    for row in (0..output.rows()).map(|row| cx.i32(row)) {
        for column in (0..output.columns).map(|column| cx.i8(column as u8)) {
            let from = [unused, input_id, row, column, point];
            let value = intrinsics::call(b, "dx.load.input", ty, ty, &from);
            let to = [unused, output_id, row, column, unused, value];
            intrinsics::call(b, "dx.store.output", ty, cx.void(), &to);
        }
    }
}

fn pass_through(module: &Module, entry: Function, table: &Table) {
    let signatures = table.signatures_of(entry, Stage::Hull);
    let b = module.at_end(entry.append_block(""));
    let name = format!("llvm.{}", ops::OUTPUT_CONTROL_POINT_ID.own_intrinsic().unwrap_or_default());
    let point = b.call(module.declare(&name, module.context().int(32).function(&[])), &[]);
    for (output_id, output) in (0..).zip(&signatures[Side::Output]) {
        match signatures[Side::Input].iter().position(|input| is_copy_of(output, input)) {
            Some(input_id) => copy(&b, point, input_id as u32, output_id, output),
            None => module.error(entry, NoInput(output.to_string())),
        }
    }
    b.ret(None);
}
