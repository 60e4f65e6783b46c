//! The tables that describe the nodes of work graphs.

use zerocopy::{Immutable, IntoBytes};

use super::sections::{Section, Sections};
use crate::dxil::{
    node::{Node, NodeId, Port, RecordGrid},
    numbered::Numbered,
};

enum NodeSetting {
    Id = 1,
    Threads = 2,
    SharedInput = 3,
    Grid = 4,
    MaxRecursion = 5,
    RootArguments = 6,
    MaxGrid = 7,
}

enum PortSetting {
    Id = 1,
    MaxRecords = 2,
    SharedLimit = 3,
    Size = 4,
    Grid = 5,
    ArraySize = 6,
    Sparse = 7,
    Alignment = 8,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct SettingRow {
    kind: u32,
    value: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct IdRow {
    name: u32,
    index: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct PortRow {
    flags: u32,
    settings: u32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct NodeRow {
    launch: u32,
    shared_bytes: u32,
    settings: u32,
    outputs: u32,
    inputs: u32,
}

/// The value of [`PortSetting::Grid`].
#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct PackedGrid {
    offset: u16,
    /// The count is in the two low bits.
    component_and_count: u16,
}

fn id_row(out: &mut Sections, id: &NodeId) -> u32 {
    let name = out.string(&id.name);
    out.row(Section::NodeIds, &IdRow { name, index: id.index })
}

/// Adds the settings that have values to a table, and returns the array of their rows.
fn settings(out: &mut Sections, table: Section, all: &[(u32, Option<u32>)]) -> u32 {
    let given = all.iter().filter_map(|&(kind, value)| Some(SettingRow { kind, value: value? }));
    let rows: Vec<u32> = given.map(|row| out.row(table, &row)).collect();
    out.array(&rows)
}

fn nonzero(value: u32) -> Option<u32> {
    (value != 0).then_some(value)
}

/// Returns the node's row.
pub fn write(out: &mut Sections, node: &Node, threads: [u32; 3], shared_bytes: u32) -> u32 {
    let all = [
        (NodeSetting::Id, Some(id_row(out, &node.id))),
        (NodeSetting::Threads, Some(out.array(&threads))),
        (NodeSetting::RootArguments, node.root_arguments),
        (NodeSetting::SharedInput, node.shared_input.as_ref().map(|id| id_row(out, id))),
        (NodeSetting::Grid, node.grid.map(|grid| out.array(&grid))),
        (NodeSetting::MaxRecursion, nonzero(node.max_recursion)),
        (NodeSetting::MaxGrid, node.max_grid.map(|grid| out.array(&grid))),
    ];
    let settings = settings(out, Section::NodeSettings, &all.map(|(kind, it)| (kind as u32, it)));
    let [inputs, outputs] = [&node.inputs, &node.outputs].map(|ports| {
        let rows: Vec<u32> = ports.iter().map(|port| port_row(out, port)).collect();
        out.array(&rows)
    });
    let launch = node.launch.number();
    out.row(Section::Nodes, &NodeRow { launch, shared_bytes, settings, outputs, inputs })
}

fn port_row(out: &mut Sections, port: &Port) -> u32 {
    let packed = |RecordGrid { offset, component, count }| {
        let component_and_count = (component.number() << 2 | count) as u16;
        zerocopy::transmute!(PackedGrid { offset: offset as u16, component_and_count })
    };
    let (is_output, has_record) = (port.is_output(), port.size != 0);
    let all = [
        (PortSetting::Id, is_output.then(|| id_row(out, &port.id))),
        (PortSetting::ArraySize, is_output.then_some(port.array_size)),
        (PortSetting::MaxRecords, nonzero(port.max_records)),
        (PortSetting::SharedLimit, port.shared_limit.filter(|_| port.max_records == 0)),
        (PortSetting::Sparse, nonzero(port.is_sparse.into())),
        (PortSetting::Size, nonzero(port.size)),
        (PortSetting::Grid, port.grid.filter(|_| has_record).map(packed)),
        (PortSetting::Alignment, nonzero(port.alignment).filter(|_| has_record)),
    ];
    let settings = settings(out, Section::PortSettings, &all.map(|(kind, it)| (kind as u32, it)));
    out.row(Section::Ports, &PortRow { flags: port.flags().bits(), settings })
}
