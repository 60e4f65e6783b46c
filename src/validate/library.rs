//! The rules for what only a library has: functions that others call, subobjects and nodes.

use rustc_hash::FxHashMap;

use crate::{
    analysis::{op_calls::OpCall, records, shader_flags::ByFunction},
    dxil::{
        flags::Flags,
        node::{Launch, Node, Port, PortFlags, PortKind, key},
        op::Op,
        ops,
        ray::{PAYLOADS, SUBOBJECTS},
        shader::{Entry, Shader},
        stage::Properties,
    },
    ir::variables,
    llvm::{Function, Module, Place, Type, TypeKind, Value},
};

const SUBOBJECTS_VALIDATOR: u32 = 4;
const PAYLOADS_SINCE: u32 = 6;
const MOST_GRID_COMPONENTS: u32 = 3;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("only a library can have !{0}")]
    NoLibrary(&'static str),
    #[error("subobjects need validator 1.{SUBOBJECTS_VALIDATOR} or later")]
    Subobjects,
    #[error("payload access qualifiers need shader model 6.{PAYLOADS_SINCE} or later")]
    Payloads,
    #[error(
        "an exported or imported function cannot take or return a resource, a hit object or a \
         node's handle: make it internal, so that it is inlined"
    )]
    HandleInSignature,
    #[error("a node has at most one input, not {0}")]
    Inputs(usize),
    #[error("a {0} node cannot take a {1}")]
    Input(Launch, PortKind),
    #[error(
        "a broadcasting node has either {:?} or {:?}, and other nodes have neither",
        key::GRID,
        key::MAX_GRID
    )]
    Grid,
    #[error("a node with the thread launch has one thread")]
    Threads,
    #[error("a {0} cannot have records of {1} bytes")]
    RecordSize(PortKind, u32),
    #[error(
        "the dispatch grid in a record has 1 to {MOST_GRID_COMPONENTS} components, and lies within it"
    )]
    RecordGrid,
    #[error("an output shares its limit with output {0}, which the node lacks")]
    SharedLimit(u32),
    #[error("a {0} node has no {1}")]
    Lacks(Launch, &'static str),
    #[error("the records are used after OutputComplete has sent them")]
    UseAfterComplete,
}

fn require(condition: bool, problem: Problem) -> Result<(), Problem> {
    if condition { Ok(()) } else { Err(problem) }
}

fn nodes(shader: &Shader) -> impl Iterator<Item = (&Entry, &Node)> {
    shader.entries.iter().filter_map(|entry| match &entry.properties {
        Properties::Node(node) => Some((entry, &**node)),
        _ => None,
    })
}

fn check_module(module: &Module, shader: &Shader) -> Result<(), Problem> {
    let has = |name| !module.named_metadata(name).is_empty();
    for name in [SUBOBJECTS, PAYLOADS] {
        require(shader.is_library() || !has(name), Problem::NoLibrary(name))?;
    }
    require(!has(SUBOBJECTS) || shader.validator >= SUBOBJECTS_VALIDATOR, Problem::Subobjects)?;
    require(!has(PAYLOADS) || shader.model.minor >= PAYLOADS_SINCE, Problem::Payloads)
}

/// Reports the functions that are left after inlining, and that pass handles.
pub fn check_signatures(module: &Module) {
    let is_handle = |ty: Type| ty.kind() == TypeKind::Target;
    let is_seen = |&it: &Function| !it.is_declaration() || records::is_import(it) && it.is_used();
    for function in module.functions().into_iter().filter(is_seen) {
        let (result, parameters) = function.function_type().signature();
        if parameters.into_iter().chain([result]).any(|ty| variables::holds(ty, is_handle)) {
            module.error(function, Problem::HandleInSignature);
        }
    }
}

/// Checks the module before it is lowered.
pub fn check(module: &Module, shader: &Shader) {
    check_module(module, shader).unwrap_or_else(|why| module.error(Place::Module, why));
    for (entry, node) in nodes(shader) {
        if let Some((function, why)) =
            module.find_function(&entry.name).zip(check_node(entry, node).err())
        {
            module.error(function, why);
        }
    }
}

fn check_node(entry: &Entry, node: &Node) -> Result<(), Problem> {
    require(node.inputs.len() <= 1, Problem::Inputs(node.inputs.len()))?;
    for input in node.inputs.iter().filter(|input| input.kind != PortKind::EmptyInput) {
        let scope = input.flags() & PortFlags::PER_DISPATCH;
        require(scope == node.launch.record_scope(), Problem::Input(node.launch, input.kind))?;
    }
    let grids = node.grid.iter().chain(&node.max_grid).count();
    require(grids == usize::from(node.launch == Launch::Broadcasting), Problem::Grid)?;
    require(node.launch != Launch::Thread || entry.threads == [1; 3], Problem::Threads)?;
    node.inputs.iter().chain(&node.outputs).try_for_each(|port| check_port(node, port))
}

fn check_port(node: &Node, port: &Port) -> Result<(), Problem> {
    let is_empty = port.flags().contains(PortFlags::EMPTY);
    require(!is_empty || port.size == 0, Problem::RecordSize(port.kind, port.size))?;
    if let Some(grid) = port.grid {
        let fits = (1..=MOST_GRID_COMPONENTS).contains(&grid.count) && grid.offset < port.size;
        require(fits, Problem::RecordGrid)?;
    }
    let missing = port.shared_limit.filter(|&output| output as usize >= node.outputs.len());
    missing.map_or(Ok(()), |output| Err(Problem::SharedLimit(output)))
}

/// Whether the threads of a node have the number that an op gives. Other ops fit any node.
fn has_system_value(launch: Launch, op: &Op) -> bool {
    let is_in_grid = op == &ops::THREAD_ID || op == &ops::GROUP_ID;
    let is_in_group = op == &ops::THREAD_ID_IN_GROUP || op == &ops::FLATTENED_THREAD_ID_IN_GROUP;
    match launch {
        Launch::Broadcasting => true,
        Launch::Coalescing => !is_in_grid,
        Launch::Thread => !is_in_grid && !is_in_group,
    }
}

fn check_completions(module: &Module, ops: &[OpCall]) {
    let mut trees = FxHashMap::default();
    for &(_, completion) in ops.iter().filter(|(op, _)| *op == &ops::OUTPUT_COMPLETE) {
        let function = completion.function();
        let dominators = trees.entry(function).or_insert_with(|| function.dominators());
        let records = completion.operand(1);
        let is_late = |&user: &Value| user != completion && dominators.dominates(completion, user);
        if let Some(user) = records.users().into_iter().find(is_late) {
            return module.error(user, Problem::UseAfterComplete);
        }
    }
}

/// Checks that the lowered code of each node fits its launch, and leaves sent records alone.
pub fn check_code(module: &Module, shader: &Shader, ops: &[OpCall], flags: &ByFunction) {
    check_completions(module, ops);
    let launch_of =
        |(entry, node): (&Entry, &Node)| Some((module.find_function(&entry.name)?, node.launch));
    let launches: indexmap::IndexMap<Function, Launch> =
        nodes(shader).filter_map(launch_of).collect();
    for &(op, call) in ops.iter().filter(|_| !launches.is_empty()) {
        if let Some(&launch) =
            launches.get(&call.function()).filter(|&&it| !has_system_value(it, op))
        {
            module.error(call, Problem::Lacks(launch, op.name));
        }
    }
    for (&function, &launch) in launches.iter().filter(|&(_, &launch)| launch == Launch::Thread) {
        for feature in (flags[&function] & Flags::PER_FUNCTION).iter() {
            let what =
                if feature == Flags::USES_DERIVATIVES { "derivatives" } else { "thread group" };
            module.error(function, Problem::Lacks(launch, what));
        }
    }
}
