//! The sections of the RDAT part: pools of strings, arrays and bytes, and tables of rows.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::container::{
    Writer,
    file::{Cursor, Damage},
};

const VERSION: u32 = 0x10;

/// The kinds of section, in the order that the validator expects them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Strings,
    Resources,
    Functions,
    Arrays,
    Bytes,
    Subobjects,
    NodeIds,
    NodeSettings,
    PortSettings,
    Ports,
    Nodes,
}

impl Section {
    fn number(self) -> u32 {
        match self {
            Section::Strings => 1,
            Section::Arrays => 2,
            Section::Resources => 3,
            Section::Functions => 4,
            Section::Bytes => 5,
            Section::Subobjects => 6,
            Section::NodeIds => 7,
            Section::PortSettings => 8,
            Section::NodeSettings => 9,
            Section::Ports => 10,
            Section::Nodes => 11,
        }
    }

    fn is_pool(self) -> bool {
        matches!(self, Section::Strings | Section::Arrays | Section::Bytes)
    }
}

/// Comes before the offset of each section.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    version: u32,
    section_count: u32,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct TableHeader {
    row_count: u32,
    row_size: u32,
}

/// The contents of one section. Items that are equal are stored once.
#[derive(Default)]
struct Items {
    data: Writer,
    /// Each item's place among the items, and its offset.
    known: FxHashMap<Vec<u8>, (u32, u32)>,
}

/// Sections that are being filled. The validator expects the order in which items are added.
#[derive(Default)]
pub struct Sections(BTreeMap<Section, Items>);

impl Sections {
    fn add(&mut self, section: Section, item: &[u8]) -> (u32, u32) {
        let Items { data, known } = self.0.entry(section).or_default();
        let place = known.len() as u32;
        *known.entry(item.into()).or_insert_with(|| (place, data.put(item)))
    }

    /// Returns the offset of the string.
    pub fn string(&mut self, text: &str) -> u32 {
        self.add(Section::Strings, &[text.as_bytes(), b"\0"].concat()).1
    }

    /// Returns the offset of the bytes.
    pub fn bytes(&mut self, bytes: &[u8]) -> u32 {
        self.add(Section::Bytes, bytes).1
    }

    /// Returns the offset of the array's length, counted in words.
    pub fn array(&mut self, words: &[u32]) -> u32 {
        let counted = [&[words.len() as u32], words].concat();
        self.add(Section::Arrays, counted.as_bytes()).1 / size_of::<u32>() as u32
    }

    /// Returns the number of the row.
    pub fn row<T: IntoBytes + Immutable>(&mut self, table: Section, row: &T) -> u32 {
        self.add(table, row.as_bytes()).0
    }

    pub fn finish(self) -> Vec<u8> {
        let mut out = Writer::default();
        out.put(&Header { version: VERSION, section_count: self.0.len() as u32 });
        let offsets = out.reserve_many::<u32>(self.0.len());
        for (offset, (section, Items { data, known })) in offsets.into_iter().zip(self.0) {
            let start = out.put(&section.number());
            out.fill(offset, start);
            out.length_prefixed(|body| {
                if !section.is_pool() {
                    let row_count = known.len() as u32;
                    body.put(&TableHeader { row_count, row_size: data.position() / row_count });
                }
                body.put(&data.finish()[..]);
                body.align();
            });
        }
        out.finish()
    }
}

/// Reads a part that may be damaged.
pub struct Reader<'a>(FxHashMap<u32, &'a [u8]>);

impl<'a> Reader<'a> {
    pub fn new(part: &'a [u8]) -> Result<Reader<'a>, Damage> {
        let mut cursor = Cursor::at(part, 0);
        let header: Header = cursor.read("the header of RDAT")?;
        if header.version != VERSION {
            return Err(Damage::Invalid("RDAT has an unknown version"));
        }
        let mut sections = FxHashMap::default();
        for _ in 0..header.section_count {
            let mut section = Cursor::at(part, cursor.read("the list of RDAT's sections")?);
            let [number, size]: [u32; 2] = section.read("a section of RDAT")?;
            sections.insert(number, section.bytes(size as usize, "a section of RDAT")?);
        }
        Ok(Reader(sections))
    }

    fn section(&self, section: Section) -> &'a [u8] {
        self.0.get(&section.number()).copied().unwrap_or_default()
    }

    pub fn string(&self, offset: u32) -> Result<String, Damage> {
        let rest = self.section(Section::Strings).get(offset as usize..).unwrap_or_default();
        let text = std::ffi::CStr::from_bytes_until_nul(rest);
        Ok(text.map_err(|_| Damage::PastEnd("a string in RDAT"))?.to_string_lossy().into())
    }

    pub fn bytes(&self, offset: u32, size: u32) -> Result<&'a [u8], Damage> {
        Cursor::at(self.section(Section::Bytes), offset).bytes(size as usize, "data in RDAT")
    }

    pub fn array(&self, first_word: u32) -> Result<Vec<u32>, Damage> {
        let offset = first_word.saturating_mul(size_of::<u32>() as u32);
        let mut cursor = Cursor::at(self.section(Section::Arrays), offset);
        (0..cursor.read::<u32>("an array in RDAT")?)
            .map(|_| cursor.read("an array in RDAT"))
            .collect()
    }

    /// The start of each row. Later versions may make rows longer.
    pub fn rows<T: FromBytes>(&self, table: Section) -> Result<Vec<T>, Damage> {
        const WHAT: &str = "a table in RDAT";
        if self.section(table).is_empty() {
            return Ok(Vec::new());
        }
        let mut cursor = Cursor::at(self.section(table), 0);
        let TableHeader { row_count, row_size } = cursor.read(WHAT)?;
        let row = |_| Cursor::at(cursor.bytes(row_size as usize, WHAT)?, 0).read(WHAT);
        (0..row_count).map(row).collect()
    }
}
