//! Function bodies: their blocks, their own values, and a record for each instruction.

use indexmap::IndexSet;

use super::{
    Problem, Result, Writer,
    codes::{block, instruction::BLOCK_COUNT, metadata::VALUE, symbol::NAME},
    is_lifetime_marker,
    metadata::{self, Attachment},
    pointees::strip,
    records::{Field, Numbering, Operand, Records, literal},
    stream::Stream,
    types::TypeId,
};
use crate::llvm::{AddressMap, Block, Function, Opcode, Value};

/// The validator refuses most reads of `undef`. Zero is as good a value for it as any.
pub fn defined(value: Value) -> Value {
    let value = strip(value);
    if value.is_undef() { value.ty().zero() } else { value }
}

#[derive(Default)]
pub struct Body {
    pub records: Records,
    attachments: Vec<Attachment>,
    /// The parameters that keep their names.
    names: Vec<(Operand, String)>,
    /// How many of the records are places in the source.
    pub locations: usize,
    /// The locals that debug information names, in the order of their numbers as metadata.
    pub described: IndexSet<Operand>,
}

impl Body {
    pub fn write(&self, out: &mut Stream, numbering: Numbering) {
        if !self.described.is_empty() {
            out.block(block::METADATA, |out| {
                for local in &self.described {
                    let number = self.records.number_of(local.id, numbering);
                    out.record(VALUE, &[local.ty.into(), number.into()]);
                }
            });
        }
        self.records.write(out, numbering);
        if !self.names.is_empty() {
            out.block(block::SYMBOLS, |out| {
                for (local, name) in &self.names {
                    out.text_record(
                        NAME,
                        &[self.records.number_of(local.id, numbering).into()],
                        name,
                    );
                }
            });
        }
        metadata::write_attachments(out, &self.attachments);
    }
}

/// The function that is being written.
#[derive(Default)]
pub struct Scope {
    pub body: Body,
    locals: AddressMap<Value, Operand>,
    pub blocks: AddressMap<Block, u64>,
}

impl Writer<'_> {
    pub fn operand(&mut self, value: Value) -> Result<Operand> {
        if value.is_constant() {
            return self.constant(value);
        }
        if let Some(&known) = self.scope.locals.get(&value) {
            return Ok(known);
        }
        match strip(value) {
            inner if inner == value => self.local(value),
            inner if strip(inner) == inner => self.operand(inner),
            _ => Err(Problem::Nesting),
        }
    }

    fn local(&mut self, value: Value) -> Result<Operand> {
        let ty = self.type_of(value)?;
        let Scope { body, locals, .. } = &mut self.scope;
        Ok(*locals.entry(value).or_insert_with(|| Operand { id: body.records.reserve(), ty }))
    }

    /// An operand that has to have the type of `model`.
    pub fn operand_like(&mut self, value: Value, model: Value) -> Result<Operand> {
        if !value.ty().is_pointer() {
            return self.operand(value);
        }
        let pointee = self.pointees.of(self.module, model);
        self.pointer_to(value, pointee)
    }

    /// Adds an instruction that the IR does not have.
    pub fn temporary(&mut self, code: u32, fields: &[Field], ty: TypeId) -> Operand {
        let records = &mut self.scope.body.records;
        let id = records.reserve();
        records.push(code, fields);
        records.define(id);
        Operand { id, ty }
    }

    fn define(&mut self, value: Value) -> Result<()> {
        let id = self.local(value)?.id;
        self.scope.body.records.define(id);
        Ok(())
    }

    pub fn body(&mut self, function: Function) -> Body {
        self.scope.blocks = function.blocks().zip(0..).collect();
        self.scope.body.records.push(BLOCK_COUNT, &[literal(self.scope.blocks.len() as u64)]);
        let defined = function.parameters().try_for_each(|parameter| self.define(parameter));
        self.report(*function, defined);
        if self.names_parameters {
            let named = function.parameters().filter(|parameter| !parameter.name().is_empty());
            let name = |it: Value| Some((*self.scope.locals.get(&it)?, it.name()));
            self.scope.body.names = named.filter_map(name).collect();
        }
        for instruction in function.instructions() {
            if self.sources.is_some() && instruction.has_debug_records() {
                let records = instruction.variable_records();
                let added = records.iter().try_for_each(|it| self.add_variable_record(it));
                self.report(instruction, added);
            }
            if strip(instruction) == instruction && !is_lifetime_marker(instruction) {
                let added = self.add_instruction(instruction);
                self.report(instruction, added);
            }
        }
        std::mem::take(&mut self.scope).body
    }

    fn add_instruction(&mut self, instruction: Value) -> Result<()> {
        let opcode = instruction.opcode().expect("a block holds instructions");
        self.rules.check(instruction, opcode)?;
        let is_choice =
            matches!(opcode, Opcode::Select | Opcode::Phi) && instruction.ty().is_pointer();
        if is_choice && self.pointees.is_unknown(self.module, instruction) {
            return Err(Problem::Untyped);
        }
        let (code, fields) = self.encode(instruction, opcode)?;
        let attached = self.attachments(instruction)?;
        let body = &mut self.scope.body;
        // The first record is no instruction.
        let position = (body.records.len() - body.locations - 1) as u64;
        body.attachments.extend(attached.into_iter().map(|(kind, node)| Attachment {
            position,
            kind,
            node,
        }));
        body.records.push(code, &fields);
        if !instruction.ty().is_void() {
            self.define(instruction)?;
        }
        let location = self.sources.and_then(|_| instruction.location());
        location.map_or(Ok(()), |location| self.add_location(location))
    }
}
