//! Intrinsics by name. LLVM 22 has no ID for later ones, so no pass goes by ID.

use crate::llvm::{Builder, Function, Module, Type, Value};

/// Earlier and alternative spellings, and what they mean.
const ALIASES: [(&str, &str); 3] = [
    ("dx.handle.fromBinding", "dx.resource.handlefrombinding"),
    ("dx.typedBufferLoad", "dx.resource.load.typedbuffer"),
    ("dx.typedBufferStore", "dx.resource.store.typedbuffer"),
];

/// Whether a part of a name is a mangled type, such as `f32`, `v4i16`, `p0` or `tdx`.
fn is_type(part: &str) -> bool {
    let numbered = |prefix| {
        part.strip_prefix(prefix)
            .is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let plain =
        |prefix| part.strip_prefix(prefix).is_some_and(|bits: &str| bits.parse::<u32>().is_ok());
    ["i", "f", "bf"].into_iter().any(plain)
        || ["v", "p", "a", "nxv"].into_iter().any(numbered)
        || ["tdx", "sl_", "s_"].into_iter().any(|prefix| part.starts_with(prefix))
}

/// A symbol's intrinsic name without `llvm.` and type suffixes: `sin` or `dx.wave.all`.
/// `llvm.dxil.` and `dxil.` stand for `llvm.dx.`, and hide the call from LLVM. Only the first can
/// take a handle.
pub fn base_name(symbol: &str) -> Option<String> {
    let (prefix, rest) = match symbol.strip_prefix("llvm.").unwrap_or(symbol).strip_prefix("dxil.")
    {
        Some(rest) => ("dx.", rest),
        None => ("", symbol.strip_prefix("llvm.")?),
    };
    let parts: Vec<&str> = rest.split('.').take_while(|part| !is_type(part)).collect();
    let name = format!("{prefix}{}", parts.join("."));
    Some(ALIASES.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| (*new).into()))
}

/// The [`base_name`] of a declared function.
pub fn name_of(function: Function) -> Option<String> {
    function.is_declaration().then(|| base_name(&function.name()))?
}

/// The [`base_name`] of what a value calls. To visit many calls, [`declared`] is quicker.
pub fn called(value: Value) -> Option<String> {
    name_of(value.callee()?)
}

/// Each intrinsic that the module declares, with its [`base_name`].
pub fn declared(module: &Module) -> Vec<(Function, String)> {
    module.declarations().into_iter().filter_map(|f| Some((f, name_of(f)?))).collect()
}

/// All calls to the intrinsic of one [`base_name`], in the whole module.
pub fn calls_to(module: &Module, name: &str) -> Vec<Value> {
    let overloads = declared(module).into_iter().filter(|(_, found)| found == name);
    overloads.flat_map(|(function, _)| function.calls()).collect()
}

/// Calls an intrinsic that the host may not know. Its name is then mangled on one number type.
pub fn call(b: &Builder, name: &str, overload: Type, result: Type, arguments: &[Value]) -> Value {
    let lanes = if overload.is_vector() { format!("v{}", overload.lanes()) } else { String::new() };
    let letter = if overload.scalar().is_float() { 'f' } else { 'i' };
    let ty = result.function(&arguments.iter().map(|argument| argument.ty()).collect::<Vec<_>>());
    let unknown =
        || b.module.declare(&format!("llvm.{name}.{lanes}{letter}{}", overload.bits()), ty);
    let known = b.module.intrinsic_of_type(&format!("llvm.{name}"), ty);
    b.call(
        known.filter(|&found| name_of(found).as_deref() == Some(name)).unwrap_or_else(unknown),
        arguments,
    )
}

pub fn erase_unused(declarations: impl IntoIterator<Item = Function>) {
    declarations.into_iter().filter(|function| !function.is_used()).for_each(Function::erase);
}

#[cfg(test)]
mod tests {
    use super::base_name;

    #[test]
    fn strips_types_and_nothing_else() {
        for (symbol, name) in [
            ("llvm.sin.v4f32", "sin"),
            ("llvm.dx.legacyf16tof32.i32", "dx.legacyf16tof32"),
            ("llvm.dx.dot4add.i8packed", "dx.dot4add.i8packed"),
            ("llvm.dx.resource.load.cbufferrow.4.f32.f32", "dx.resource.load.cbufferrow.4"),
            ("llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t", "dx.resource.getpointer"),
            (
                "llvm.dx.handle.fromBinding.tdx.TypedBuffer_f32_1_0_0t",
                "dx.resource.handlefrombinding",
            ),
            ("llvm.dxil.resource.atomic.binop.i32", "dx.resource.atomic.binop"),
            ("dxil.all.memory.barrier", "dx.all.memory.barrier"),
        ] {
            assert_eq!(base_name(symbol).as_deref(), Some(name));
        }
        assert_eq!(base_name("main"), None);
    }
}
