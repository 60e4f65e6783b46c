//! What a library needs beyond a shader: handles made from symbols, and a list of its functions.
//!
//! Needs: lowered IR with its metadata, and every call inlined.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    analysis::{
        op_calls::{self, OpCall},
        shader_flags::ByFunction,
    },
    container::{
        Part,
        runtime_data::{self, Definition},
    },
    dxil::{
        flags::Flags,
        op::Op,
        ops,
        shader::Shader,
        shader_model::{
            ShaderModel,
            Stage::{self, *},
        },
    },
    ir::op_functions,
    llvm::{Function, Global, Module, TypeKind, Value},
};

/// Replaces a handle with one loaded from its resource's symbol, which a linker can follow.
fn bind_by_symbol(module: &Module, handle: Value, symbol: Global, lower: u32) -> Option<()> {
    let [.., index, non_uniform] = handle.arguments()[..] else { return None };
    let (b, cx) = (module.before(handle), module.context());
    let (mut ty, mut pointer) = (symbol.value_type(), *symbol);
    if let TypeKind::Array(element, _) = ty.kind() {
        let index = if lower == 0 { index } else { b.sub(index, cx.i32(lower)) };
        (ty, pointer) = (element, b.gep(ty, pointer, &[cx.i32(0), index], true));
        if !non_uniform.is_zero() && !pointer.is_constant() {
            let mark = cx.node(&[Some(cx.i32(1).as_metadata())]);
            pointer.set_attachment(cx.metadata_kind("dx.nonuniform"), Some(mark));
        }
    }
    let name = op_functions::name(&ops::HANDLE_FOR_LIBRARY, Some(ty));
    let op = module.find_function(&name).unwrap_or_else(|| {
        let op = module.add_function(&name, handle.ty().function(&[cx.int(32), ty]));
        op_functions::add_attributes(op, ops::HANDLE_FOR_LIBRARY.class.effects);
        op
    });
    handle.replace_and_erase(
        b.call(op, &[cx.i32(ops::HANDLE_FOR_LIBRARY.code), b.load(ty, pointer)]),
    );
    Some(())
}

/// The stages that cannot run an op in the low 16 bits, and above them the models that are too old.
fn limits(op: &Op, is_wide: bool, needs_group: bool, validator: u32) -> u64 {
    let allows = |stage| match needs_group {
        true => matches!(stage, Library | Compute | Mesh | Amplification | Node),
        false => op.runs_in(ShaderModel { minor: if validator < 8 { 0 } else { 6 }, stage }),
    };
    let stages = Stage::all().zip(0..);
    let denied: u64 = stages.map(|(stage, bit)| u64::from(!allows(stage)) << bit).sum();
    let since = match is_wide && op.linkable_since == op.since {
        true => op.wide_since,
        false if op == &ops::ANNOTATE_HANDLE && validator == 6 => op.since,
        false => op.linkable_since,
    };
    denied | ((1 << since) - 1) << 16
}

/// Binds the library's handles by symbol, and returns its RDAT part.
pub fn finish(
    module: &Module,
    shader: &Shader,
    symbols: &[Global],
    ops: &[OpCall],
    flags: &ByFunction,
) -> Part {
    let functions = module.definitions();
    let mut denied: FxHashMap<Function, u64> = functions.iter().map(|&f| (f, 0)).collect();
    let mut used = FxHashMap::<Function, Vec<u32>>::default();
    let listed = shader.listed_resources().map(|r| (r.description.class, r.id));
    let places: FxHashMap<_, u32> = listed.zip(0..).collect();
    let (mut handles, mut known) = (Vec::new(), FxHashMap::default());
    for &(op, call) in ops {
        let (is_wide, needs_group) = (call.ty().bits() == 64, op_calls::needs_group(op, call));
        *denied.entry(call.function()).or_default() |= *known
            .entry((op.code, is_wide, needs_group))
            .or_insert_with(|| limits(op, is_wide, needs_group, shader.validator));
        if op == &ops::CREATE_HANDLE || op == &ops::HANDLE_FROM_BINDING {
            handles.extend(op_calls::resource_of(call, shader).map(|index| (call, index)));
        }
    }
    for (handle, index) in handles {
        let resource = &shader.resources[index];
        used.entry(handle.function())
            .or_default()
            .push(places[&(resource.description.class, resource.id)]);
        bind_by_symbol(module, handle, symbols[index], resource.binding.lower);
    }

    // The bitcode declares functions in the order of their first calls.
    let (mut imports, mut import_places) = (Vec::new(), FxHashMap::default());
    let is_import = |f: &Function| {
        f.is_declaration() && !["dx.op.", "llvm."].iter().any(|own| f.name().starts_with(own))
    };
    let declared: FxHashSet<Function> = module.functions().into_iter().filter(is_import).collect();
    let entries: FxHashMap<_, _> =
        shader.entries.iter().map(|entry| (&entry.name, entry)).collect();
    let definitions = functions.into_iter().map(|function| {
        let searched = function.instructions().take_while(|_| !declared.is_empty());
        let callees = searched.filter_map(Value::callee).filter(|callee| declared.contains(callee));
        let called = callees.map(|callee| {
            *import_places.entry(callee).or_insert_with(|| {
                imports.push(callee.name());
                imports.len() - 1
            })
        });
        let (name, denied, flags) =
            (function.name(), denied[&function], flags[&function] - Flags::PER_MODULE);
        let entry = entries.get(&name).copied();
        let all = if shader.validator < 8 { 0x7fff } else { 0xffff };
        let own = entry.map_or(all, |entry| 1 << entry.stage as u32);
        let mut minors = vec![(denied >> 16).count_ones()];
        // Older validators count only the features that they knew of at 6.2.
        let features = flags.features().map(|feature| feature.since);
        minors.extend(features.filter(|&since| shader.validator >= 8 || since <= 2));
        if let Some(entry) = entry.filter(|e| e.stage == Compute && shader.validator >= 8) {
            minors.extend(flags.contains(Flags::USES_DERIVATIVES).then_some(6));
            minors.extend(entry.lanes().map(|_| if entry.wave_size[1] == 0 { 6 } else { 8 }));
        }
        Definition {
            name,
            entry,
            flags,
            stages: own & !denied as u32,
            minor: minors.into_iter().max().unwrap_or(0),
            resources: sorted(used.remove(&function).unwrap_or_default()),
            imports: sorted(called.collect()),
        }
    });
    let definitions: Vec<_> = definitions.collect();
    runtime_data::part(shader, &imports, &definitions)
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}
