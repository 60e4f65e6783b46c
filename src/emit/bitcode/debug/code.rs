//! The debug information inside a function: its instructions' places, and its variables' values.

use crate::{
    emit::bitcode::{
        Result, Writer,
        codes::{
            instruction::{CALL, DEBUG_LOCATION},
            metadata::EXPRESSION,
        },
        instructions::{EXPLICIT_CALL_TYPE, NO_ATTRIBUTES},
        pointees::strip,
        records::{Field, MetadataId, Operand, literal},
        types::TypeId,
    },
    ir::fragments::{self, Fragment},
    llvm::{Metadata, Value, VariableRecord},
};

/// DWARF's `DW_OP_bit_piece`, which LLVM 3.7 has for a fragment.
const BIT_PIECE: u64 = 0x9d;

impl Writer<'_> {
    /// Gives the last instruction a place in the source.
    pub fn add_location(&mut self, location: Metadata) -> Result<()> {
        let node = location.as_debug_node();
        let (scope, inlined_at) = (self.link(node.scope)?, self.link(node.inner)?);
        let body = &mut self.scope.body;
        let fields = [literal(node.line), literal(node.column), scope, inlined_at];
        body.records.push(DEBUG_LOCATION, &fields);
        body.locations += 1;
        Ok(())
    }

    /// Adds a call to `llvm.dbg.value` or `llvm.dbg.declare`.
    pub fn add_variable_record(&mut self, record: &VariableRecord) -> Result<()> {
        let Some(variable) = self.debug_node(record.variable)? else { return Ok(()) };
        let (callee, ty) = self.debug_intrinsic(record.is_address)?;
        let mut fields = vec![NO_ATTRIBUTES, literal(EXPLICIT_CALL_TYPE), literal(ty)];
        fields.extend([Field::Typed(callee), Field::Metadata(self.described(record.value)?)]);
        if !record.is_address {
            let offset = self.constant(self.module.context().int(64).zero())?;
            fields.push(Field::Relative(offset.id));
        }
        let nodes = [variable, MetadataId::Plain(self.expression(fragments::of(record)))];
        fields.extend(nodes.map(Field::Metadata));
        self.scope.body.records.push(CALL, &fields);
        self.add_location(record.location)
    }

    /// A value as metadata. One that is no constant has that inside its function.
    fn described(&mut self, value: Value) -> Result<MetadataId> {
        let value = strip(value);
        if value.is_constant() {
            return Ok(MetadataId::Plain(self.metadata(value.as_metadata(), 0)?));
        }
        let operand = self.operand(value)?;
        Ok(MetadataId::Local(self.scope.body.described.insert_full(operand).0 as u64))
    }

    fn expression(&mut self, fragment: Option<Fragment>) -> u64 {
        let is_distinct = 0;
        let piece = fragment.map(|Fragment { offset, size }| [BIT_PIECE, offset, size]);
        let fields: Vec<u64> =
            [is_distinct].into_iter().chain(piece.into_iter().flatten()).collect();
        let add = |fields: &Vec<u64>| {
            self.nodes.add(EXPRESSION, &fields.iter().copied().map(literal).collect::<Vec<_>>())
        };
        *self.debug.expressions.entry(fields).or_insert_with_key(add)
    }

    fn debug_intrinsic(&mut self, takes_address: bool) -> Result<(Operand, TypeId)> {
        let name = if takes_address { "llvm.dbg.declare" } else { "llvm.dbg.value" };
        if let Some(&known) = self.debug.intrinsics.get(name) {
            return Ok(known);
        }
        let (cx, node) = (self.module.context(), self.types.metadata());
        let (void, offset) = (self.types.id(cx.void())?, self.types.id(cx.int(64))?);
        let ty = match takes_address {
            true => self.types.function(&[void, node, node, node]),
            false => self.types.function(&[void, node, offset, node, node]),
        };
        let known = (self.add_intrinsic(name, ty), ty);
        self.debug.intrinsics.insert(name, known);
        Ok(known)
    }
}
