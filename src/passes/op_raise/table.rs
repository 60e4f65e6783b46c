//! Reads `!dx.resources`, and finds the entry that a handle is of.

use rustc_hash::FxHashMap;

use super::{
    description::{Fields, Malformed},
    reflection,
};
use crate::{
    analysis::op_calls::{self, OpCall},
    dxil::{
        flags::Flags,
        ops,
        resource::{Binding, Class, Coherence, Component, Contents, Description, Kind},
    },
    emit::metadata::resources::tag,
    llvm::{Global, Metadata, Module, Opcode, Value},
};

const WHAT: &str = "!dx.resources";

/// The fields of a resource's node.
pub mod field {
    pub const ID: usize = 0;
    pub const SYMBOL: usize = 1;
    pub const NAME: usize = 2;
    pub const SPACE: usize = 3;
    pub const LOWER: usize = 4;
    pub const SIZE: usize = 5;
    /// The kind of a view, the size of a constant buffer, or the kind of a sampler.
    pub const KIND: usize = 6;
    pub const SRV_SAMPLES: usize = 7;
    pub const UAV_COHERENT: usize = 7;
    pub const UAV_COUNTER: usize = 8;
    pub const UAV_ORDERED: usize = 9;
    /// The list of tagged values, for each class.
    pub const TAGS: [usize; 4] = [8, 10, 7, 7];
}

const MOST_LANES: u32 = 4;

pub struct Entry {
    pub name: String,
    pub binding: Binding,
    pub description: Description,
    symbol: Option<Global>,
}

#[derive(Default)]
pub struct Table {
    pub entries: Vec<Entry>,
    by_id: FxHashMap<(u32, u32), usize>,
    /// By class, space and first register.
    by_register: FxHashMap<[u32; 3], usize>,
    by_symbol: FxHashMap<Value, usize>,
}

fn read_view(class: Class, fields: &Fields) -> Result<Description, Malformed> {
    let kind = Kind::numbered(fields.word(field::KIND)?).ok_or(Malformed(WHAT))?;
    let tags = Fields::of(fields.get(field::TAGS[class as usize]), WHAT)?.tagged()?;
    let tagged = |wanted| {
        let value = tags.iter().find(|(tag, _)| *tag == wanted).and_then(|(_, value)| *value);
        value.and_then(Metadata::as_uint).map(|number| number as u32)
    };
    let is_uav = class == Class::Uav;
    let contents = match kind {
        Kind::CBuffer | Kind::Sampler => return Err(Malformed(WHAT)),
        Kind::RawBuffer | Kind::AccelerationStructure => Contents::Raw,
        Kind::TBuffer => Contents::TBUFFER,
        Kind::StructuredBuffer => Contents::Structured {
            stride: tagged(tag::STRIDE).ok_or(Malformed(WHAT))?,
            alignment_log2: 0,
        },
        _ if kind.is_feedback() => {
            Contents::Feedback { regions: tagged(tag::FEEDBACK_KIND) > Some(0) }
        }
        _ => Contents::Typed {
            component: tagged(tag::COMPONENT)
                .and_then(Component::numbered)
                .ok_or(Malformed(WHAT))?
                .stored(),
            lanes: MOST_LANES,
            samples: if is_uav { 0 } else { fields.word(field::SRV_SAMPLES)? },
        },
    };
    let coherence = if is_uav && fields.word(field::UAV_COHERENT)? != 0 {
        Coherence::Global
    } else if tagged(tag::REORDER_COHERENT) > Some(0) {
        Coherence::Reorder
    } else {
        Coherence::Group
    };
    let rasterizer_ordered = is_uav && fields.word(field::UAV_ORDERED)? != 0;
    Ok(Description { class, kind, contents, rasterizer_ordered, coherence })
}

fn read_entry(class: Class, fields: &Fields) -> Result<Entry, Malformed> {
    let plain = |kind, contents| Description {
        class,
        kind,
        contents,
        rasterizer_ordered: false,
        coherence: Coherence::Group,
    };
    let description = match class {
        Class::Srv | Class::Uav => read_view(class, fields)?,
        Class::CBuffer => {
            plain(Kind::CBuffer, Contents::Constants { size: fields.word(field::KIND)? })
        }
        Class::Sampler => {
            plain(Kind::Sampler, Contents::Sampler { comparison: fields.word(field::KIND)? == 1 })
        }
    };
    let (space, lower) = (fields.word(field::SPACE)?, fields.word(field::LOWER)?);
    Ok(Entry {
        name: fields.text(field::NAME)?,
        binding: Binding { space, lower, size: fields.word(field::SIZE)? },
        description,
        symbol: fields.get(field::SYMBOL).and_then(|symbol| symbol.as_constant()?.as_global()),
    })
}

/// The GEPs between a library's symbol and the load that a handle is made of, outermost first,
/// and what they start from.
pub fn path_to_symbol(maker: Value) -> Option<(Vec<Value>, Value)> {
    let mut pointer = Some(maker.operand(1)).filter(|load| load.is(Opcode::Load))?.operand(0);
    let mut steps = Vec::new();
    while pointer.operator() == Some(Opcode::GetElementPtr) && !steps.contains(&pointer) {
        steps.push(pointer);
        pointer = pointer.operand(0);
    }
    Some((steps, pointer))
}

impl Table {
    pub fn read(module: &Module) -> Result<Table, Malformed> {
        let (mut table, lists) =
            (Table::default(), Fields::of(module.named_metadata("dx.resources").pop(), WHAT)?);
        for class in Class::ALL {
            for node in Fields::of(lists.get(class as usize), WHAT)?.all {
                let (fields, index) = (Fields::of(node, WHAT)?, table.entries.len());
                let entry = read_entry(class, &fields)?;
                table.by_id.insert((class as u32, fields.word(field::ID)?), index);
                table
                    .by_register
                    .insert([class as u32, entry.binding.space, entry.binding.lower], index);
                table.by_symbol.extend(entry.symbol.map(|symbol| (*symbol, index)));
                table.entries.push(entry);
            }
        }
        Ok(table)
    }

    /// The place of the entry that a call to one of the ops that bind resources makes a handle of.
    pub fn find(&self, maker: Value) -> Option<usize> {
        let op = op_calls::op_of(maker)?;
        let word = |value: Value| value.as_uint().map(|number| number as u32);
        let found = if op == &ops::CREATE_HANDLE {
            self.by_id.get(&(word(maker.operand(1))?, word(maker.operand(2))?))
        } else if op == &ops::HANDLE_FROM_BINDING {
            let (class, binding) = op_calls::range(maker)?;
            self.by_register.get(&[class, binding.space, binding.lower])
        } else if op == &ops::HANDLE_FOR_LIBRARY {
            self.by_symbol.get(&path_to_symbol(maker)?.1)
        } else {
            None
        };
        found.copied()
    }

    /// Before shader model 6.6, only the type of a symbol has the lanes of a typed resource, and
    /// LLVM does not keep it. They matter in a UAV: an atomic needs one, and a load of more sets a
    /// flag.
    pub fn infer_lanes(&mut self, calls: &[OpCall], flags: Option<Flags>) {
        let may_load_more = flags.is_none_or(|flags| flags.contains(Flags::TYPED_UAV_FORMATS));
        for &(op, call) in calls {
            let is_atomic = op == &ops::ATOMIC || op == &ops::COMPARE_EXCHANGE;
            let is_load = op == &ops::BUFFER_LOAD || op == &ops::TEXTURE_LOAD;
            if (is_atomic || is_load && !may_load_more)
                && let Some(index) = self.find(call.operand(1))
                && let Description {
                    class: Class::Uav,
                    contents: Contents::Typed { lanes, .. },
                    ..
                } = &mut self.entries[index].description
            {
                *lanes = 1;
            }
        }
    }

    /// Adds what DXC strips from the code and keeps only in reflection.
    pub fn complete(&mut self, reflected: &reflection::Resources) {
        for (id, &index) in &self.by_id {
            let (Some(known), entry) = (reflected.get(id), &mut self.entries[index]) else {
                continue;
            };
            if entry.name.is_empty() {
                entry.name.clone_from(&known.name);
            }
            if let Contents::Typed { lanes, .. } = &mut entry.description.contents {
                *lanes = known.lanes.unwrap_or(*lanes);
            }
        }
    }

    /// Erases the metadata, and the symbols that it named.
    pub fn erase(self, module: &Module) {
        module.erase_named_metadata("dx.resources");
        for symbol in self.by_symbol.into_keys().filter_map(Value::as_global) {
            symbol.remove_dead_constant_users();
            if !symbol.is_used() {
                symbol.erase();
            }
        }
    }
}
