//! The metadata of ray stages, of nodes, and of payloads with access qualifiers.

use crate::{
    analysis::library::payloads::Payload,
    dxil::{
        node::{NodeId, Port, port_tag, record_tag, tag},
        numbered::Numbered,
        ray::{self, DXIL_PAYLOADS, PAYLOAD_TAG},
        stage::Properties,
    },
    ir::fields::NewNode,
    llvm::{Context, Metadata, Module},
};

/// The tags and values that the entry point of a ray stage or a node adds.
pub fn properties(cx: Context, properties: &Properties) -> Vec<(u32, Metadata)> {
    let word = |value: u32| cx.i32(value).as_metadata();
    let grid = |grid: [u32; 3]| super::words(cx, &grid);
    let ports = |ports: &[Port]| {
        let nodes: Vec<_> = ports.iter().map(|port| Some(port_node(cx, port))).collect();
        super::list(cx, &nodes)
    };
    let all = match properties {
        Properties::Ray(sizes) => vec![
            (ray::tag::PAYLOAD_SIZE, sizes.payload.map(word)),
            (ray::tag::ATTRIBUTE_SIZE, sizes.attributes.map(word)),
        ],
        Properties::Node(node) => vec![
            (tag::LAUNCH, Some(word(node.launch.number()))),
            (tag::PROGRAM_ENTRY, node.is_program_entry.then(|| cx.bool(true).as_metadata())),
            (tag::ID, Some(id_node(cx, &node.id))),
            (tag::ROOT_ARGUMENTS, Some(word(node.root_arguments.unwrap_or(u32::MAX)))),
            (tag::SHARED_INPUT, node.shared_input.as_ref().map(|id| id_node(cx, id))),
            (tag::GRID, node.grid.map(grid)),
            (tag::MAX_GRID, node.max_grid.map(grid)),
            (tag::MAX_RECURSION, (node.max_recursion != 0).then(|| word(node.max_recursion))),
            (tag::INPUTS, ports(&node.inputs)),
            (tag::OUTPUTS, ports(&node.outputs)),
        ],
        _ => Vec::new(),
    };
    all.into_iter().filter_map(|(tag, value)| Some((tag, value?))).collect()
}

fn id_node(cx: Context, id: &NodeId) -> Metadata {
    NewNode::new(cx).text(&id.name).word(id.index).finish()
}

fn port_node(cx: Context, port: &Port) -> Metadata {
    let mut out = NewNode::new(cx);
    out.word(port_tag::FLAGS).word(port.flags().bits());
    if port.size != 0 {
        out.word(port_tag::RECORD).any(record_node(cx, port));
    }
    if port.is_output() || port.max_records != 0 {
        out.word(port_tag::MAX_RECORDS).word(port.max_records);
    }
    if port.array_size != 0 {
        out.word(port_tag::ARRAY_SIZE).word(port.array_size);
    }
    if let Some(output) = port.shared_limit {
        out.word(port_tag::SHARED_LIMIT).word(output);
    }
    if port.is_sparse {
        out.word(port_tag::SPARSE).any(cx.bool(true).as_metadata());
    }
    if port.is_output() {
        out.word(port_tag::ID).any(id_node(cx, &port.id));
    }
    out.finish()
}

fn record_node(cx: Context, port: &Port) -> Metadata {
    let mut out = NewNode::new(cx);
    out.word(record_tag::SIZE).word(port.size);
    if let Some(grid) = port.grid {
        out.word(record_tag::GRID).words(&[grid.offset, grid.component.number(), grid.count]);
    }
    if port.alignment != 0 {
        out.word(record_tag::ALIGNMENT).word(port.alignment);
    }
    out.finish()
}

pub fn write_payloads(module: &Module, payloads: &[Payload]) {
    let cx = module.context();
    let mut out = NewNode::new(cx);
    out.word(PAYLOAD_TAG);
    for Payload { ty, fields } in payloads {
        let field =
            |access: &ray::Access| NewNode::new(cx).word(PAYLOAD_TAG).word(access.0).finish();
        out.any(ty.undef().as_metadata()).node(fields.iter().map(field));
    }
    if !payloads.is_empty() {
        module.add_named_metadata(DXIL_PAYLOADS, out.finish());
    }
}
