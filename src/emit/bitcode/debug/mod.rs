//! Debug information in LLVM 3.7's form, for the bitcode of the ILDB part.
//!
//! There a unit lists its subprograms, a subprogram names its function, a global variable names its
//! symbol, and the values of locals are calls to intrinsics.

mod code;
mod nodes;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{
    Result, Writer,
    codes::metadata::{NODE, STRING},
    records::{Field, MetadataId, Operand, Records, literal},
    types::TypeId,
};
use crate::{
    analysis::debug::{ARGUMENTS, CONTENTS, DEFINES, MAIN_FILE, SOURCE_PREFIX, UNITS},
    llvm::{Metadata, Value},
};

/// The versions that LLVM 3.7's readers know. They drop the information if the second is absent.
const VERSIONS: [(&str, u32); 2] = [("Dwarf Version", 4), ("Debug Info Version", 3)];
/// How a module flag says that modules which differ in it can still be linked.
const ONLY_WARNS: u32 = 2;

/// Whether the bitcode holds the text of the sources.
#[derive(Clone, Copy, PartialEq)]
pub enum Sources {
    Included,
    /// Readers still expect the metadata to be there.
    Blank,
}

/// A code and its fields.
type Record = (u32, Vec<Field>);

#[derive(Default)]
pub struct State {
    pub nodes: Vec<Record>,
    pub units: Vec<Record>,
    ids: FxHashMap<Metadata, MetadataId>,
    /// The nodes that have a number and no record yet. Types may refer to each other in circles.
    pending: Vec<(Metadata, MetadataId)>,
    /// For each unit: its list of subprograms, and the members of that.
    subprograms: IndexMap<Metadata, (MetadataId, Vec<Field>)>,
    /// The function or variable that a node describes.
    symbols: FxHashMap<Metadata, Value>,
    expressions: FxHashMap<Vec<u64>, u64>,
    /// By name: its address and its type.
    intrinsics: FxHashMap<&'static str, (Operand, TypeId)>,
}

impl State {
    /// A number whose record is given later.
    fn reserve(&mut self, is_unit: bool) -> MetadataId {
        let list = if is_unit { &mut self.units } else { &mut self.nodes };
        list.push(Record::default());
        let index = list.len() as u64 - 1;
        if is_unit { MetadataId::Unit(index) } else { MetadataId::Debug(index) }
    }

    fn fill(&mut self, id: MetadataId, record: Record) {
        match id {
            MetadataId::Debug(index) => self.nodes[index as usize] = record,
            MetadataId::Unit(index) => self.units[index as usize] = record,
            _ => unreachable!("only those two are reserved"),
        }
    }

    pub fn records(&self) -> Records {
        let mut records = Records::default();
        self.nodes.iter().chain(&self.units).for_each(|(code, fields)| records.push(*code, fields));
        records
    }
}

fn nullable(id: Option<MetadataId>) -> Field {
    id.map_or(literal(0u32), Field::NullableNode)
}

impl Writer<'_> {
    /// Needs: the code and the other metadata are read, so it is known which symbols are written.
    pub fn add_debug_metadata(&mut self, sources: Sources) -> Result<()> {
        for function in self.module.definitions() {
            if let Some(subprogram) = function.subprogram() {
                self.debug.symbols.insert(subprogram, *function);
                self.debug_node(subprogram)?;
            }
        }
        for global in self.module.globals().into_iter().filter(|it| self.known.contains_key(it)) {
            let descriptions = global.descriptions().into_iter();
            let variables = descriptions.filter_map(|it| it.as_debug_node().inner.get());
            self.debug.symbols.extend(variables.map(|variable| (variable, *global)));
        }
        let units = self.module.named_metadata(UNITS).into_iter();
        let units: Vec<_> = units.map(|unit| self.debug_node(unit)).collect::<Result<_>>()?;
        self.nodes.add_name(UNITS, units.into_iter().flatten().collect());
        while let Some((node, id)) = self.debug.pending.pop() {
            let record = self.debug_record(node, id)?;
            self.debug.fill(id, record);
        }
        for (list, members) in std::mem::take(&mut self.debug.subprograms).into_values() {
            self.debug.fill(list, (NODE, members));
        }
        self.add_versions()?;
        self.add_sources(sources)
    }

    fn add_versions(&mut self) -> Result<()> {
        let cx = self.module.context();
        let word = |word| cx.i32(word).as_metadata();
        let flags = VERSIONS.map(|(name, version)| {
            cx.node(&[word(ONLY_WARNS), cx.metadata_string(name), word(version)].map(Some))
        });
        self.add_named("llvm.module.flags", flags.into())
    }

    fn add_sources(&mut self, sources: Sources) -> Result<()> {
        let mut names = self.module.metadata_names();
        names.retain(|name| name.starts_with(SOURCE_PREFIX) && sources == Sources::Included);
        for name in &names {
            self.add_named(name, self.module.named_metadata(name))?;
        }
        let blanks = [(CONTENTS, 2), (DEFINES, 0), (MAIN_FILE, 1), (ARGUMENTS, 0)];
        let empty_text = Field::NullableNode(MetadataId::Plain(self.nodes.add(STRING, &[])));
        for (name, count) in blanks.into_iter().filter(|it| !names.iter().any(|name| name == it.0))
        {
            let blank = self.nodes.add(NODE, &vec![empty_text; count]);
            self.nodes.add_name(name, vec![MetadataId::Plain(blank)]);
        }
        Ok(())
    }
}
