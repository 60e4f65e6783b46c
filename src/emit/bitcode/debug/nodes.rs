//! The record of each kind of debug node. A node that LLVM 3.7 lacks gives way to its nearest kin,
//! or is left out.

use super::{Record, nullable};
use crate::{
    emit::bitcode::{
        MOST_NESTING, Result, Writer,
        codes::metadata::*,
        records::{Field, MetadataId, literal},
    },
    llvm::{DebugKind, DebugNode, Link, Metadata},
};

/// DWARF's tags.
mod tag {
    /// An array, a class, an enumeration, a struct and a union.
    pub const COMPOSITES: [u32; 5] = [0x01, 0x02, 0x04, 0x13, 0x17];
    /// A member, a pointer, a reference, a typedef, a base class, and the three qualifiers.
    pub const DERIVED: [u32; 9] = [0x0d, 0x0f, 0x10, 0x42, 0x16, 0x1c, 0x26, 0x35, 0x37];
    /// DWARF 5's tag for a static member.
    pub const VARIABLE: u32 = 0x34;
    pub const TEMPLATE_VALUE: u32 = 0x30;
    /// These two are LLVM 3.7's own.
    pub const LOCAL: u32 = 0x100;
    pub const PARAMETER: u32 = 0x101;
}

/// The flags that mean the same in LLVM 3.7.
const OLD_FLAGS: u32 = 0x7fef;
const FULL_EMISSION: u32 = 1;
const LINES_ONLY: u32 = 2;
const NONE: Field = Field::Number(0);

/// What LLVM 3.7 has for a node.
fn stand_in(mut metadata: Metadata) -> Option<Metadata> {
    for _ in 0..MOST_NESTING {
        let node = metadata.as_debug_node();
        let link = match node.kind {
            DebugKind::GlobalExpression => node.inner,
            DebugKind::CommonBlock => node.scope,
            DebugKind::SubrangeType => node.ty,
            DebugKind::DerivedType if node.tag == tag::VARIABLE => return None,
            DebugKind::DerivedType if !tag::DERIVED.contains(&node.tag) => node.ty,
            DebugKind::CompositeType if !tag::COMPOSITES.contains(&node.tag) => return None,
            DebugKind::TemplateValue if node.tag != tag::TEMPLATE_VALUE => return None,
            DebugKind::Other if metadata.as_node().is_none() => return None,
            _ => return Some(metadata),
        };
        metadata = link.get()?;
    }
    None
}

/// A signed number, with its bits inverted if it is negative and its sign last.
fn rotated(number: i64) -> Field {
    literal(((number << 1) ^ (number >> 63)) as u64)
}

impl Writer<'_> {
    /// The number of a node, whose record is made later. `None` if it is left out.
    pub fn debug_node(&mut self, metadata: Metadata) -> Result<Option<MetadataId>> {
        let is_integer = |it: Metadata| {
            it.as_uint()
                .and(it.as_constant())
                .is_some_and(|it| matches!(it.ty().bits(), 1 | 32 | 64))
        };
        if is_integer(metadata) || metadata.as_string().is_some() {
            return Ok(Some(MetadataId::Plain(self.metadata(metadata, 0)?)));
        }
        let Some(node) = stand_in(metadata) else { return Ok(None) };
        if !self.debug.ids.contains_key(&node) {
            let id = self.debug.reserve(node.as_debug_node().kind == DebugKind::Unit);
            self.debug.ids.insert(node, id);
            self.debug.pending.push((node, id));
        }
        Ok(Some(self.debug.ids[&node]))
    }

    pub(super) fn link(&mut self, link: Link) -> Result<Field> {
        Ok(nullable(link.get().map(|node| self.debug_node(node)).transpose()?.flatten()))
    }

    /// The function or variable that a node describes.
    fn symbol(&mut self, node: Metadata) -> Result<Field> {
        let symbol = self.debug.symbols.get(&node).map(|symbol| symbol.as_metadata());
        Ok(nullable(
            symbol.map(|symbol| self.metadata(symbol, 0)).transpose()?.map(MetadataId::Plain),
        ))
    }

    /// A unit's list of subprograms, and its members so far.
    fn subprograms_of(&mut self, unit: Metadata) -> &mut (MetadataId, Vec<Field>) {
        if !self.debug.subprograms.contains_key(&unit) {
            let list = self.debug.reserve(false);
            self.debug.subprograms.insert(unit, (list, Vec::new()));
        }
        &mut self.debug.subprograms[&unit]
    }

    /// Null stays in a list, as it stands for `void`.
    fn list(&mut self, members: Vec<Option<Metadata>>) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        for member in members {
            match member.map(|member| self.debug_node(member)).transpose()? {
                Some(None) => {}
                number => fields.push(nullable(number.flatten())),
            }
        }
        Ok(fields)
    }

    /// The fields that derived and composite types start with.
    fn type_fields(&mut self, node: &DebugNode) -> Result<Vec<Field>> {
        Ok(vec![
            literal(node.tag),
            self.link(node.name)?,
            self.link(node.file)?,
            literal(node.line),
            self.link(node.scope)?,
            self.link(node.ty)?,
            literal(node.size),
            literal(node.alignment),
            literal(node.offset),
            literal(node.flags & OLD_FLAGS),
        ])
    }

    /// The fields that subprograms and global variables start with.
    fn symbol_fields(&mut self, node: &DebugNode) -> Result<Vec<Field>> {
        Ok(vec![
            self.link(node.scope)?,
            self.link(node.name)?,
            self.link(node.linkage_name)?,
            self.link(node.file)?,
            literal(node.line),
            self.link(node.ty)?,
            literal(node.is_local),
            literal(node.is_definition),
        ])
    }

    fn unit_fields(&mut self, unit: Metadata, node: &DebugNode) -> Result<Vec<Field>> {
        let (runtime_version, split_file, imports) = (NONE, NONE, NONE);
        Ok(vec![
            literal(node.language),
            self.link(node.file)?,
            self.link(node.name)?,
            literal(node.is_optimized),
            self.link(node.options)?,
            runtime_version,
            split_file,
            literal(if node.emission == FULL_EMISSION { FULL_EMISSION } else { LINES_ONLY }),
            self.link(node.enums)?,
            self.link(node.elements)?,
            nullable(Some(self.subprograms_of(unit).0)),
            self.link(node.globals)?,
            imports,
        ])
    }

    fn subprogram_fields(&mut self, subprogram: Metadata, node: &DebugNode) -> Result<Vec<Field>> {
        let (class, virtuality, virtual_index) = (NONE, NONE, NONE);
        let mut fields = self.symbol_fields(node)?;
        fields.extend([
            literal(node.scope_line),
            class,
            virtuality,
            virtual_index,
            literal(node.flags & OLD_FLAGS),
            literal(node.is_optimized),
            self.symbol(subprogram)?,
            self.link(node.templates)?,
            self.link(node.inner)?,
            self.link(node.elements)?,
        ]);
        Ok(fields)
    }

    fn local_fields(&mut self, node: &DebugNode) -> Result<Vec<Field>> {
        Ok(vec![
            literal(if node.argument == 0 { tag::LOCAL } else { tag::PARAMETER }),
            self.link(node.scope)?,
            self.link(node.name)?,
            self.link(node.file)?,
            literal(node.line),
            self.link(node.ty)?,
            literal(node.argument),
            literal(node.flags & OLD_FLAGS),
        ])
    }

    /// The code and the fields of a node that [`Writer::debug_node`] has numbered.
    pub(super) fn debug_record(&mut self, of: Metadata, id: MetadataId) -> Result<Record> {
        if let Some(members) = of.as_node() {
            return Ok((NODE, self.list(members)?));
        }
        let node = of.as_debug_node();
        let (tag, line, column) = (literal(node.tag), literal(node.line), literal(node.column));
        let (code, fields) = match node.kind {
            DebugKind::Location => {
                let scope = node.scope.get().map(|it| self.debug_node(it)).transpose()?.flatten();
                (
                    LOCATION,
                    vec![line, column, scope.map_or(NONE, Field::Node), self.link(node.inner)?],
                )
            }
            DebugKind::File => (FILE, vec![self.link(node.name)?, self.link(node.directory)?]),
            DebugKind::Unit => (UNIT, self.unit_fields(of, &node)?),
            DebugKind::Subprogram => {
                node.unit
                    .get()
                    .into_iter()
                    .for_each(|unit| self.subprograms_of(unit).1.push(Field::NullableNode(id)));
                (SUBPROGRAM, self.subprogram_fields(of, &node)?)
            }
            DebugKind::Block => {
                (BLOCK, vec![self.link(node.scope)?, self.link(node.file)?, line, column])
            }
            DebugKind::BlockFile => {
                (BLOCK_FILE, vec![self.link(node.scope)?, self.link(node.file)?, NONE])
            }
            DebugKind::Namespace => {
                (NAMESPACE, vec![self.link(node.scope)?, NONE, self.link(node.name)?, line])
            }
            DebugKind::BasicType => {
                let numbers = [node.size, node.alignment, node.encoding.into()].map(literal);
                (BASIC_TYPE, [&[tag, self.link(node.name)?][..], &numbers].concat())
            }
            DebugKind::DerivedType => {
                (DERIVED_TYPE, [self.type_fields(&node)?, vec![NONE]].concat())
            }
            DebugKind::CompositeType => {
                let (language, virtual_table, identifier) = (NONE, NONE, NONE);
                let (members, templates) = (self.link(node.elements)?, self.link(node.templates)?);
                let rest = vec![members, language, virtual_table, templates, identifier];
                (COMPOSITE_TYPE, [self.type_fields(&node)?, rest].concat())
            }
            DebugKind::SubroutineType => {
                (SUBROUTINE_TYPE, vec![literal(node.flags & OLD_FLAGS), self.link(node.elements)?])
            }
            DebugKind::Subrange => {
                (SUBRANGE, vec![literal(node.number as u64), rotated(node.lower_bound)])
            }
            DebugKind::Enumerator => {
                (ENUMERATOR, vec![rotated(node.number), self.link(node.name)?])
            }
            DebugKind::TemplateType => {
                (TEMPLATE_TYPE, vec![self.link(node.name)?, self.link(node.ty)?])
            }
            DebugKind::TemplateValue => {
                let (name, ty) = (self.link(node.name)?, self.link(node.ty)?);
                (TEMPLATE_VALUE, vec![tag, name, ty, self.link(node.inner)?])
            }
            DebugKind::GlobalVariable => {
                let (symbol, static_member) = (self.symbol(of)?, NONE);
                (
                    GLOBAL_VARIABLE,
                    [self.symbol_fields(&node)?, vec![symbol, static_member]].concat(),
                )
            }
            DebugKind::LocalVariable => (LOCAL_VARIABLE, self.local_fields(&node)?),
            other => unreachable!("{other:?} has a stand-in"),
        };
        let is_distinct = node.is_distinct && node.kind != DebugKind::Subprogram;
        Ok((code, [vec![literal(is_distinct)], fields].concat()))
    }
}
