//! What a library needs beyond a shader: handles made from symbols, and a list of its functions.
//!
//! Needs: lowered IR with its metadata, and every call inlined.

mod requirements;
mod symbols;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use self::requirements::Requirements;
use crate::{
    analysis::{group_shared, op_calls::OpCall, records, shader_flags::ByFunction},
    container::{
        Part,
        runtime_data::{self, Definition},
    },
    dxil::{flags::Flags, shader::Shader},
    llvm::{Function, Global, Module, Value},
};

/// Binds the library's handles by symbol, and returns its RDAT part.
pub fn finish(
    module: &Module,
    shader: &Shader,
    symbols: &[Global],
    flags: &ByFunction,
    mut ops: Vec<OpCall>,
) -> Part {
    let mut resources = symbols::bind_handles(module, shader, symbols, &mut ops);
    let mut by_ops = FxHashMap::<Function, Requirements>::default();
    for (op, call) in ops {
        by_ops.entry(call.function()).or_default().add_op(op, call, shader.validator);
    }
    let entries: FxHashMap<_, _> = shader.entries.iter().map(|it| (&it.name, it)).collect();
    let (mut imports, shared_bytes) =
        (Imports::of(module), group_shared::bytes_by_function(module));
    let definition = |function: Function| {
        let name = function.name();
        let entry = entries.get(&name).copied();
        let flags = flags[&function] - Flags::PER_MODULE;
        let mut needs = by_ops.remove(&function).unwrap_or_default();
        needs.add_function(entry, flags, shader.validator);
        Definition {
            name,
            entry,
            flags,
            stages: needs.stages,
            minor: needs.minor,
            resources: sorted(resources.remove(&function).unwrap_or_default()),
            imports: sorted(imports.called_by(function)),
            shared_bytes: shared_bytes.get(&function).copied().unwrap_or(0),
        }
    };
    let definitions: Vec<_> = module.definitions().into_iter().map(definition).collect();
    let imports: Vec<String> = imports.called.iter().map(|import| import.name()).collect();
    runtime_data::part(shader, &imports, &definitions)
}

/// The functions that other libraries define.
struct Imports {
    declared: FxHashSet<Function>,
    /// In the order of their first calls, which is that of their declarations in the bitcode.
    called: IndexSet<Function>,
}

impl Imports {
    fn of(module: &Module) -> Imports {
        let declared = module.declarations().into_iter().filter(|&it| records::is_import(it));
        Imports { declared: declared.collect(), called: IndexSet::new() }
    }

    /// The places of those that a function calls.
    fn called_by(&mut self, function: Function) -> Vec<usize> {
        if self.declared.is_empty() {
            return Vec::new();
        }
        let callees = function.instructions().filter_map(Value::callee);
        let imports = callees.filter(|callee| self.declared.contains(callee));
        imports.map(|import| self.called.insert_full(import).0).collect()
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}
