//! The rules for an entry point's lowered code as a whole.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses;
use crate::{
    analysis::{op_calls::OpCall, records, signatures::accesses::owners},
    dxil::{
        op::Op,
        ops,
        shader::{Entry, Shader},
        shader_model::Stage,
        signature::{
            Side, packing,
            semantic::{Role, Semantic},
        },
    },
    ir::variables::GROUP_SHARED,
    llvm::{Function, Module, Value},
};

const MOST_SHARED_BYTES: u32 = 32 * 1024;
const MOST_SHARED_BYTES_IN_MESH: u32 = 28 * 1024;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("no code writes column {1} of {0}, and a system value must be written whole")]
    Unwritten(Semantic, u32),
    #[error("a pixel shader cannot read both the coverage and the inner coverage")]
    Coverages,
    #[error("the inputs fill the signature, which leaves no component for the view's id")]
    NoRoomForView,
    #[error("{0} may be used only once in a shader")]
    Repeated(&'static str),
    #[error("SetMeshOutputCounts must come before {0} on every path")]
    BeforeCounts(&'static str),
    #[error("an amplification shader must reach DispatchMesh on every path")]
    NoDispatch,
    #[error("group-shared variables take {0} bytes, expected at most {1}")]
    Shared(u32, u32),
}

/// One entry point, and the calls to ops in its own function.
struct Code<'a> {
    module: &'a Module,
    function: Function,
    entry: &'a Entry,
    calls: &'a [OpCall],
}

impl Code<'_> {
    fn calls_to(&self, wanted: &'static Op) -> impl Iterator<Item = Value> {
        self.calls.iter().filter(move |(op, _)| *op == wanted).map(|&(_, call)| call)
    }

    /// The call to an op that may be used once. Any other is reported.
    fn only_call(&self, op: &'static Op) -> Option<Value> {
        let mut calls = self.calls_to(op);
        let first = calls.next();
        calls.for_each(|call| self.module.error(call, Problem::Repeated(op.name)));
        first
    }

    /// Of a hull shader, the tessellator reads only the factors.
    fn check_outputs_are_written(&self) {
        let side = if self.entry.stage == Stage::Hull { Side::Patch } else { Side::Output };
        for element in &self.entry.signatures[side] {
            let unwritten = element.all_columns() & !element.used;
            if unwritten != 0 && !matches!(element.role, Role::Arbitrary | Role::Target) {
                let problem = Problem::Unwritten(element.semantic, unwritten.trailing_zeros());
                self.module.error(self.function, problem);
            }
        }
    }

    fn check_pixel(&self, has_native_16_bits: bool) {
        let first = |op| self.calls_to(op).next();
        if let Some(call) = first(&ops::COVERAGE).and(first(&ops::INNER_COVERAGE)) {
            self.module.error(call, Problem::Coverages);
        }
        if let Some(call) = first(&ops::VIEW_ID)
            && !packing::has_room_for_view_id(
                &self.entry.signatures[Side::Input],
                has_native_16_bits,
            )
        {
            self.module.error(call, Problem::NoRoomForView);
        }
    }

    fn check_mesh(&self) {
        self.only_call(&ops::GET_MESH_PAYLOAD);
        let counts = self.only_call(&ops::SET_MESH_OUTPUT_COUNTS);
        let dominators = self.function.dominators();
        for op in [&ops::STORE_VERTEX_OUTPUT, &ops::STORE_PRIMITIVE_OUTPUT, &ops::EMIT_INDICES] {
            // Like the validator, this goes by blocks. DXC leaves stores earlier in the same one.
            let is_early = |call: &Value| {
                counts.is_none_or(|it| !dominators.dominates(it, call.block().terminator()))
            };
            if let Some(call) = self.calls_to(op).find(is_early) {
                self.module.error(call, Problem::BeforeCounts(op.name));
            }
        }
    }

    fn check_amplification(&self) {
        let Some(dispatch) = self.only_call(&ops::DISPATCH_MESH) else {
            return self.module.error(self.function, Problem::NoDispatch);
        };
        let joins = self.function.post_dominators();
        let mut certain = successors(self.function.blocks().next(), |at| joins.get(at).copied());
        if !certain.any(|block| block == dispatch.block()) {
            self.module.error(dispatch, Problem::NoDispatch);
        }
    }

    fn check_shared_size(&self, size: u32) {
        let is_mesh = self.entry.stage == Stage::Mesh;
        let most = if is_mesh { MOST_SHARED_BYTES_IN_MESH } else { MOST_SHARED_BYTES };
        if size > most {
            self.module.error(self.function, Problem::Shared(size, most));
        }
    }
}

/// The bytes of the group-shared variables that each function uses.
fn shared_sizes(module: &Module) -> FxHashMap<Function, u32> {
    let mut sizes = FxHashMap::<Function, u32>::default();
    for global in module.globals().into_iter().filter(|it| it.address_space() == GROUP_SHARED) {
        let (mut users, mut functions) = (global.users(), FxHashSet::default());
        while let Some(user) = users.pop() {
            match user.opcode() {
                Some(_) => _ = functions.insert(user.function()),
                None => users.extend(user.users()),
            }
        }
        for function in functions {
            let size = sizes.entry(function).or_default();
            *size = size.saturating_add(records::size_of(module, global.value_type()));
        }
    }
    sizes
}

fn check_calls(module: &Module, shader: &Shader, calls: &[OpCall]) {
    let owners = owners(module, shader);
    for &(op, call) in calls.iter().filter(|(op, _)| accesses::needs_entry(op)) {
        let Some(indices) = owners.get(&call.function()) else {
            module.error(call, accesses::Problem::NotInEntry(op.name));
            continue;
        };
        let check = |&index: &usize| {
            let entry = &shader.entries[index];
            let is_patch_function =
                entry.stage == Stage::Hull && call.function().name() != entry.name;
            accesses::check(op, call, entry, is_patch_function)
        };
        indices.iter().try_for_each(check).unwrap_or_else(|why| module.error(call, why));
    }
}

/// Needs: the masks of the signatures are those of the code.
pub fn check(module: &Module, shader: &Shader, calls: &[OpCall]) {
    check_calls(module, shader, calls);
    if module.has_errors() {
        return;
    }
    let mut by_function = FxHashMap::<Function, Vec<OpCall>>::default();
    for &(op, call) in calls {
        by_function.entry(call.function()).or_default().push((op, call));
    }
    let shared_sizes = shared_sizes(module);
    for (function, entry) in super::with_functions(module, shader) {
        let calls = by_function.get(&function).map_or(&[][..], Vec::as_slice);
        let code = Code { module, function, entry, calls };
        code.check_outputs_are_written();
        code.check_shared_size(shared_sizes.get(&function).copied().unwrap_or(0));
        match entry.stage {
            Stage::Pixel => code.check_pixel(shader.has_native_16_bits()),
            Stage::Mesh => code.check_mesh(),
            Stage::Amplification => code.check_amplification(),
            _ => {}
        }
    }
}
