//! The external functions that a kernel calls for what only a device has, and to give up.

use super::Problem;
use crate::{
    dxil::ops,
    llvm::{Function, Module},
    passes::op_raise::declarations::{Declarations, Intrinsic},
};

const PREFIX: &str = "dxil_";
/// Languages without overloads need a name for each type. The name's end means nothing more.
const TYPE_ENDINGS: [&str; 9] =
    ["_i16", "_u16", "_f16", "_i32", "_u32", "_f32", "_i64", "_u64", "_f64"];
/// Functions whose intrinsics have unwieldy names.
const SHORT_NAMES: [(&str, &str); 2] = [
    ("barrier", "all_memory_barrier_with_group_sync"),
    ("thread_index", "flattened_thread_id_in_group"),
];

/// `dxil_wave_reduce_sum_f32` stands for `dx.wave.reduce.sum`.
fn intrinsic_name(symbol: &str) -> Option<String> {
    let name = symbol.strip_prefix(PREFIX)?;
    let name = TYPE_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let name = SHORT_NAMES.iter().find(|(short, _)| *short == name).map_or(name, |(_, long)| long);
    Some(format!("dx.{}", name.replace('_', ".")))
}

/// Replaces the calls to a declared function, if it is one of these.
pub fn lower(module: &Module, function: Function) -> Result<(), Problem> {
    let Some(name) = intrinsic_name(&function.name()) else {
        end_thread_at_calls(module, function);
        return Ok(());
    };
    let mut declarations = Declarations::default();
    for call in function.calls() {
        let (op, _) =
            ops::lowering(&name).ok_or_else(|| Problem::UnknownFunction(function.name()))?;
        let (result, arguments) = (call.ty(), call.arguments());
        let overload = arguments.first().map(|first| first.ty());
        let intrinsic = Intrinsic { name: &name, result, arguments, overload };
        call.replace_and_erase(declarations.call_op(&module.before(call), op, &intrinsic));
    }
    Ok(())
}

/// A function that never returns, such as `abort` or one of Rust's panics, becomes a trap.
fn end_thread_at_calls(module: &Module, function: Function) {
    for call in function.calls() {
        if function.has_attribute("noreturn") || call.has_attribute("noreturn") {
            module.before(call).intrinsic("llvm.trap", &[], &[]);
            call.erase();
        }
    }
}
