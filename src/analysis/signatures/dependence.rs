//! Finds which inputs each output may depend on, and whether it may depend on the view.
//!
//! An instruction depends on its operands and on the branches that decide whether it runs. A phi
//! also depends on the branches that lead to it, and a load on every store to its variable. What
//! passes through resources is not followed, as other threads write there too.
//!
//! Needs: lowered code, with every call inlined.

use rustc_hash::FxHashMap;

use super::accesses::Access;
use crate::{
    analysis::op_calls::OpCall,
    dxil::{
        ops,
        shader::Entry,
        shader_model::Stage,
        signature::{
            Side,
            dependence::{Dependence, Port, Sources},
        },
    },
    llvm::{Function, Module, Opcode, Value, ValueKind},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// An instruction's result, a variable's contents, or whether a block runs.
    Value(Value),
    Output(Port, u32),
}

/// Edges lead from what is computed first to what depends on it.
#[derive(Default)]
struct Graph {
    indices: FxHashMap<Node, usize>,
    dependents: Vec<Vec<usize>>,
    sources: Vec<Sources>,
}

impl Graph {
    fn index(&mut self, node: Node) -> usize {
        *self.indices.entry(node).or_insert_with(|| {
            self.dependents.push(Vec::new());
            self.sources.push(Sources::default());
            self.sources.len() - 1
        })
    }

    fn connect(&mut self, from: Node, to: Node) {
        let (from, to) = (self.index(from), self.index(to));
        self.dependents[from].push(to);
    }

    fn connect_values(&mut self, from: Value, to: Value) {
        self.connect(Node::Value(from), Node::Value(to));
    }

    fn seed(&mut self, call: Value, sources: Sources) {
        let index = self.index(Node::Value(call));
        self.sources[index] = self.sources[index] | sources;
    }

    /// A node is visited again only when it gains a source, and a signature has few components.
    fn propagate(&mut self) {
        let mut work: Vec<usize> = (0..self.sources.len()).rev().collect();
        let mut is_waiting = vec![true; work.len()];
        while let Some(node) = work.pop() {
            is_waiting[node] = false;
            for &dependent in &self.dependents[node] {
                let merged = self.sources[dependent] | self.sources[node];
                if merged != std::mem::replace(&mut self.sources[dependent], merged)
                    && !std::mem::replace(&mut is_waiting[dependent], true)
                {
                    work.push(dependent);
                }
            }
        }
    }
}

/// The variable that a pointer is into.
fn variable_of(mut pointer: Value) -> Value {
    while matches!(
        pointer.operator(),
        Some(Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast)
    ) {
        pointer = pointer.operand(0);
    }
    pointer
}

fn add_instruction(graph: &mut Graph, instruction: Value) {
    for operand in instruction.operands() {
        match operand.kind() {
            ValueKind::Instruction => graph.connect_values(operand, instruction),
            ValueKind::Global | ValueKind::Expression => {
                graph.connect_values(variable_of(operand), instruction);
            }
            _ => {}
        }
    }
    match instruction.opcode() {
        Some(Opcode::Phi) => {
            for (_, from) in instruction.incoming() {
                graph.connect_values(from.terminator(), instruction);
            }
        }
        Some(Opcode::Store) => {
            graph.connect_values(instruction, variable_of(instruction.operand(1)))
        }
        Some(Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => {
            graph.connect_values(instruction, variable_of(instruction.operand(0)));
        }
        _ => {}
    }
}

fn add_function(graph: &mut Graph, function: Function) {
    let joins = function.post_dominators();
    for block in function.blocks() {
        for instruction in block.instructions() {
            graph.connect_values(block.as_value(), instruction);
            add_instruction(graph, instruction);
        }
        // A branch decides whether the blocks run that lie between it and where its paths join.
        for successor in block.successors() {
            let certain = std::iter::successors(Some(successor), |at| joins.get(at).copied());
            for decided in certain.take_while(|at| joins.get(&block) != Some(at)) {
                graph.connect_values(block.terminator(), decided.as_value());
            }
        }
    }
}

fn add_access(graph: &mut Graph, entry: &Entry, call: Value, access: Access) {
    let Some((id, column)) = access.target(&entry.signatures) else { return };
    let element = &entry.signatures[access.side][id];
    let port = Port { side: access.side, stream: element.stream };
    for component in access.rows(element).filter_map(|row| element.component(row, column)) {
        let (bit, none) = (1 << component, Sources::default());
        match access.side {
            _ if access.is_store => graph.connect(Node::Value(call), Node::Output(port, component)),
            Side::Input => graph.seed(call, Sources { inputs: bit, ..none }),
            Side::Patch if entry.stage == Stage::Domain => {
                graph.seed(call, Sources { patch_inputs: bit, ..none });
            }
            // A hull shader reads what it wrote.
            _ => graph.connect(Node::Output(port, component), Node::Value(call)),
        }
    }
}

pub fn of_entry(module: &Module, entry: &Entry, calls: &[OpCall]) -> Dependence {
    let uses_view_id = calls.iter().any(|&(op, _)| op == &ops::VIEW_ID);
    if entry.signatures.is_empty() {
        return Dependence { uses_view_id, ..Dependence::default() };
    }
    let mut graph = Graph::default();
    module.definitions().into_iter().for_each(|function| add_function(&mut graph, function));
    for &(op, call) in calls {
        if let Some(access) = Access::of(op, call) {
            add_access(&mut graph, entry, call, access);
        } else if op == &ops::VIEW_ID {
            graph.seed(call, Sources { view_id: true, ..Sources::default() });
        }
    }
    graph.propagate();
    let outputs = graph.indices.iter().filter_map(|(node, &index)| match *node {
        Node::Output(port, component) => Some(((port, component), graph.sources[index])),
        Node::Value(_) => None,
    });
    Dependence { uses_view_id, outputs: outputs.collect() }
}
