//! The types and the named metadata of DXIL's bitcode, with what each pointer points to.

use crate::{
    emit::bitcode::codes::{block, constant, metadata, module, types},
    llvm::BitcodeBlock,
};

pub type TypeId = usize;

pub enum Type {
    Pointer(TypeId),
    Array(TypeId, u32),
    Vector(u32),
    Struct { name: String, members: Vec<TypeId> },
    Other,
}

enum Entry {
    Text(String),
    Value {
        ty: TypeId,
        number: usize,
    },
    /// Each operand's number plus one, or 0 for null.
    Node(Vec<u64>),
    Other,
}

#[derive(Default)]
pub struct Outline {
    pub types: Vec<Type>,
    /// The variables and functions, and then the constants. Only integers have a number here.
    values: Vec<Option<u64>>,
    entries: Vec<Entry>,
    named: Vec<(String, Vec<u64>)>,
}

/// A string, value or node of the metadata.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    outline: &'a Outline,
    entry: &'a Entry,
}

impl Outline {
    pub fn read(bitcode: &[u8]) -> Option<Outline> {
        let top = BitcodeBlock::read(bitcode, block::MODULE)?;
        let mut outline = Outline::default();
        outline.read_types(top.blocks(block::TYPES).next()?);
        let symbols =
            top.records().filter(|(code, _)| [module::GLOBAL, module::FUNCTION].contains(code));
        outline.values.extend(symbols.map(|_| None));
        top.blocks(block::CONSTANTS).for_each(|it| outline.read_constants(it));
        top.blocks(block::METADATA).for_each(|it| outline.read_metadata(it));
        Some(outline)
    }

    fn read_types(&mut self, block: &BitcodeBlock) {
        let mut name = String::new();
        for (code, fields) in block.records() {
            // A type is made of earlier ones, so no walk over types can go round.
            let is_known = |id: u64| id < self.types.len() as u64;
            let ty = match (code, &fields[..]) {
                (types::COUNT, _) => continue,
                (types::STRUCT_NAME, _) => {
                    name = BitcodeBlock::text(&fields);
                    continue;
                }
                (types::POINTER, &[pointee, ..]) if is_known(pointee) => {
                    Type::Pointer(pointee as TypeId)
                }
                (types::ARRAY, &[length, element]) if is_known(element) => {
                    Type::Array(element as TypeId, length as u32)
                }
                (types::VECTOR, &[lanes, _]) => Type::Vector(lanes as u32),
                (types::NAMED_STRUCT | types::LITERAL_STRUCT, [_is_packed, members @ ..])
                    if members.iter().copied().all(is_known) =>
                {
                    let members = members.iter().map(|&id| id as TypeId).collect();
                    Type::Struct { name: std::mem::take(&mut name), members }
                }
                _ => Type::Other,
            };
            self.types.push(ty);
        }
    }

    fn read_constants(&mut self, block: &BitcodeBlock) {
        for (code, fields) in block.records().filter(|(code, _)| *code != constant::SET_TYPE) {
            self.values.push(match (code, &fields[..]) {
                (constant::NULL, _) => Some(0),
                // The lowest bit is the sign.
                (constant::INTEGER, &[field]) if field & 1 == 0 => Some(field >> 1),
                (constant::INTEGER, &[field]) => Some((field >> 1).wrapping_neg()),
                _ => None,
            });
        }
    }

    fn read_metadata(&mut self, block: &BitcodeBlock) {
        let mut name = String::new();
        for (code, fields) in block.records() {
            match (code, &fields[..]) {
                (metadata::KIND, _) => {}
                (metadata::NAME, _) => name = BitcodeBlock::text(&fields),
                (metadata::NAMED_NODE, _) => self.named.push((std::mem::take(&mut name), fields)),
                (metadata::STRING, _) => {
                    self.entries.push(Entry::Text(BitcodeBlock::text(&fields)))
                }
                (metadata::VALUE, &[ty, number]) => {
                    self.entries.push(Entry::Value { ty: ty as TypeId, number: number as usize });
                }
                (metadata::NODE | metadata::DISTINCT_NODE, _) => {
                    self.entries.push(Entry::Node(fields));
                }
                _ => self.entries.push(Entry::Other),
            }
        }
    }

    fn node(&self, number: u64) -> Option<Node<'_>> {
        Some(Node { outline: self, entry: self.entries.get(number as usize)? })
    }

    pub fn named(&self, wanted: &str) -> impl Iterator<Item = Node<'_>> {
        let numbers = self.named.iter().find(|(name, _)| name == wanted).map(|(_, all)| all);
        numbers.into_iter().flatten().filter_map(|&number| self.node(number))
    }

    /// What nested arrays hold in the end, and their lengths from the outermost.
    pub fn innermost(&self, mut ty: TypeId) -> (TypeId, Vec<u32>) {
        let mut lengths = Vec::new();
        while let Some(&Type::Array(element, length)) = self.types.get(ty) {
            lengths.push(length);
            ty = element;
        }
        (ty, lengths)
    }
}

impl<'a> Node<'a> {
    fn operands(self) -> &'a [u64] {
        if let Entry::Node(operands) = self.entry { operands } else { &[] }
    }

    /// `None` for null, and past the end.
    pub fn get(self, position: usize) -> Option<Node<'a>> {
        self.outline.node(self.operands().get(position)?.checked_sub(1)?)
    }

    /// The operands that are not null.
    pub fn items(self) -> impl Iterator<Item = Node<'a>> {
        (0..self.operands().len()).filter_map(move |position| self.get(position))
    }

    /// In a list where each tag is followed by its value, the value of one.
    pub fn tagged(self, tag: u32) -> Option<Node<'a>> {
        let mut tags = (0..self.operands().len()).step_by(2);
        self.get(tags.find(|&position| self.word_at(position) == Some(tag))? + 1)
    }

    pub fn text(self) -> Option<&'a str> {
        if let Entry::Text(text) = self.entry { Some(text) } else { None }
    }

    pub fn integer(self) -> Option<u64> {
        let Entry::Value { number, .. } = *self.entry else { return None };
        *self.outline.values.get(number)?
    }

    pub fn word(self) -> Option<u32> {
        self.integer().map(|integer| integer as u32)
    }

    pub fn word_at(self, position: usize) -> Option<u32> {
        self.get(position)?.word()
    }

    /// The type of a value.
    pub fn ty(self) -> Option<TypeId> {
        if let Entry::Value { ty, .. } = *self.entry { Some(ty) } else { None }
    }
}
