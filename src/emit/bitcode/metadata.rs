//! Metadata. It is all written at module level, and what DXIL has no use for is left out.

use rustc_hash::FxHashMap;

use super::{
    MOST_NESTING, Problem, Result, Writer,
    codes::{block, constant, metadata::*},
    records::{Field, MetadataId, Numbering, Operand, Records, literal},
    stream::{Stream, chars},
};
use crate::{
    analysis::debug::SOURCE_PREFIX,
    llvm::{Context, Metadata, Value},
};

/// The attachments that are kept.
const KINDS: [&str; 4] = ["llvm.loop", "dx.controlflow.hints", "dx.precise", "dx.nonuniform"];

pub struct Nodes {
    /// One record for each string, value and node, after those that it refers to.
    records: Records,
    ids: FxHashMap<Metadata, u64>,
    named: Vec<(String, Vec<MetadataId>)>,
    kinds: [u32; KINDS.len()],
}

impl Nodes {
    pub fn new(cx: Context) -> Nodes {
        let kinds = KINDS.map(|name| cx.metadata_kind(name));
        Nodes { records: Records::default(), ids: FxHashMap::default(), named: Vec::new(), kinds }
    }

    pub fn count(&self) -> u64 {
        self.records.len() as u64
    }

    pub fn add(&mut self, code: u32, fields: &[Field]) -> u64 {
        self.records.push(code, fields);
        self.count() - 1
    }

    pub fn add_name(&mut self, name: &str, nodes: Vec<MetadataId>) {
        self.named.push((name.into(), nodes));
    }

    pub fn write(&self, out: &mut Stream, numbering: Numbering, debug: &Records) {
        out.block(block::METADATA, |out| {
            self.records.write(out, numbering);
            debug.write(out, numbering);
            for (name, nodes) in &self.named {
                out.text_record(NAME, &[], name);
                out.record(
                    NAMED_NODE,
                    &nodes.iter().map(|&id| numbering.of_metadata(id)).collect::<Vec<_>>(),
                );
            }
        });
        out.block(block::METADATA, |out| {
            (0..).zip(KINDS).for_each(|(id, name)| out.text_record(KIND, &[id], name))
        });
    }
}

/// Metadata on the instruction at a position in its function.
pub struct Attachment {
    pub position: u64,
    pub kind: u64,
    pub node: u64,
}

pub fn write_attachments(out: &mut Stream, attachments: &[Attachment]) {
    if attachments.is_empty() {
        return;
    }
    out.block(block::ATTACHMENTS, |out| {
        let mut fields = Vec::new();
        for of_one in attachments.chunk_by(|a, b| a.position == b.position) {
            fields.clear();
            fields.push(of_one[0].position);
            fields.extend(of_one.iter().flat_map(|it| [it.kind, it.node]));
            out.record(ATTACHMENT, &fields);
        }
    });
}

fn is_debug_information(metadata: Metadata) -> bool {
    metadata.as_constant().is_none()
        && metadata.as_node().is_none()
        && metadata.as_string().is_none()
}

impl Writer<'_> {
    pub fn add_named_metadata(&mut self) -> Result<()> {
        for name in self.module.metadata_names() {
            if name.starts_with("dx.") && !name.starts_with(SOURCE_PREFIX) || name == "llvm.ident" {
                self.add_named(&name, self.module.named_metadata(&name))?;
            }
        }
        Ok(())
    }

    pub fn add_named(&mut self, name: &str, nodes: Vec<Metadata>) -> Result<()> {
        let nodes = nodes
            .into_iter()
            .map(|node| self.metadata(node, 0).map(MetadataId::Plain))
            .collect::<Result<_>>()?;
        self.nodes.add_name(name, nodes);
        Ok(())
    }

    /// The kind and node of each attachment that is kept.
    pub fn attachments(&mut self, instruction: Value) -> Result<Vec<(u64, u64)>> {
        let mut pairs = Vec::new();
        for (kind, node) in instruction.attachments() {
            if let Some(kind) = self.nodes.kinds.iter().position(|&kept| kept == kind) {
                pairs.push((kind as u64, self.metadata(node, 0)?));
            }
        }
        Ok(pairs)
    }

    pub fn metadata(&mut self, metadata: Metadata, depth: u32) -> Result<u64> {
        if let Some(&id) = self.nodes.ids.get(&metadata) {
            return Ok(id);
        }
        if depth > MOST_NESTING {
            return Err(Problem::Nesting);
        }
        let (code, fields) = if let Some(value) = metadata.as_constant() {
            let value = self.metadata_value(value)?;
            (VALUE, vec![literal(value.ty), Field::Absolute(value.id)])
        } else if let Some(text) = metadata.as_string() {
            (STRING, chars(&text).map(literal).collect())
        } else {
            let mut operands = metadata.as_node().ok_or(Problem::Constant)?;
            operands.retain(|operand| !operand.is_some_and(is_debug_information));
            // A loop's node refers to itself, so its own number has to be known first.
            for &operand in operands.iter().flatten().filter(|&&operand| operand != metadata) {
                self.metadata(operand, depth + 1)?;
            }
            let own = self.nodes.count();
            // In a node 0 is null, so numbers start at 1.
            let id = |operand| self.nodes.ids.get(&operand).unwrap_or(&own) + 1;
            let fields =
                operands.into_iter().map(|operand| literal(operand.map_or(0, id))).collect();
            (if metadata.is_distinct() { DISTINCT_NODE } else { NODE }, fields)
        };
        let id = self.nodes.add(code, &fields);
        self.nodes.ids.insert(metadata, id);
        Ok(id)
    }

    /// A symbol that no code uses becomes `undef`, as DXC writes it and translators expect.
    fn metadata_value(&mut self, value: Value) -> Result<Operand> {
        if value.as_global().is_some() && !self.known.contains_key(&value) {
            let ty = self.type_of(value)?;
            return Ok(self.add_constant(ty, constant::UNDEF, vec![]));
        }
        match value.as_function() {
            Some(function) => Ok(self.function(function)?.0),
            None => self.constant(value),
        }
    }
}
