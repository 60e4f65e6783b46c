//! The SRCI part: the names and the text of the sources, and the compiler's arguments.

use zerocopy::{Immutable, IntoBytes};

use crate::container::{Part, Writer, file};

/// Gives a zlib stream.
type Compress = fn(&[u8]) -> Vec<u8>;

pub struct Sources {
    /// The name and the text of each, with the main file first.
    pub files: Vec<(String, String)>,
    pub arguments: Vec<String>,
}

#[derive(IntoBytes, Immutable)]
#[repr(u16)]
enum Section {
    Contents,
    Names,
    Arguments,
}

const SECTION_COUNT: u16 = 3;
const NO_FLAGS: u32 = 0;
const NO_SHORT_FLAGS: u16 = 0;

/// Writes the size of what `body` writes, of that size itself, and of the padding to a whole word.
fn sized(out: &mut Writer, body: impl FnOnce(&mut Writer)) {
    let start = out.position();
    let size = out.reserve::<u32>();
    body(out);
    while !(out.position() - start).is_multiple_of(size_of::<u32>() as u32) {
        out.put(&0u8);
    }
    out.fill(size, out.position() - start);
}

fn section(out: &mut Writer, kind: Section, body: impl FnOnce(&mut Writer)) {
    sized(out, |out| {
        out.put(&NO_SHORT_FLAGS);
        out.put(&kind);
        body(out);
    });
}

/// With the zero that ends it.
fn size_of_text(text: &str) -> u32 {
    text.len() as u32 + 1
}

impl Sources {
    pub fn part(&self, compress: Option<Compress>) -> Part {
        let mut out = Writer::default();
        sized(&mut out, |out| {
            out.put(&[NO_SHORT_FLAGS, SECTION_COUNT]);
            section(out, Section::Names, |out| self.write_names(out));
            section(out, Section::Contents, |out| self.write_contents(out, compress));
            section(out, Section::Arguments, |out| self.write_arguments(out));
        });
        Part { tag: file::SOURCES, data: out.finish() }
    }

    fn write_names(&self, out: &mut Writer) {
        out.put(&[NO_FLAGS, self.files.len() as u32]);
        let size = out.reserve::<u16>();
        let start = out.position();
        for (name, text) in &self.files {
            sized(out, |out| {
                out.put(&[NO_FLAGS, size_of_text(name), size_of_text(text)]);
                out.put_string(name);
            });
        }
        out.fill(size, (out.position() - start) as u16);
    }

    fn write_contents(&self, out: &mut Writer, compress: Option<Compress>) {
        let mut entries = Writer::default();
        for (_, text) in &self.files {
            sized(&mut entries, |out| {
                out.put(&[NO_FLAGS, size_of_text(text)]);
                out.put_string(text);
            });
        }
        let mut entries = entries.finish();
        let full_size = entries.len() as u32;
        if let Some(compress) = compress {
            entries = compress(&entries);
        }
        sized(out, |out| {
            out.put(&[NO_SHORT_FLAGS, compress.is_some().into()]);
            out.put(&[entries.len() as u32, full_size, self.files.len() as u32]);
            out.put(&entries[..]);
        });
    }

    /// Each argument is the name of a pair, whose value is empty.
    fn write_arguments(&self, out: &mut Writer) {
        let mut pairs = Writer::default();
        for argument in &self.arguments {
            pairs.put_string(argument);
            pairs.put_string("");
        }
        out.put(&[NO_FLAGS, pairs.position(), self.arguments.len() as u32]);
        out.put(&pairs.finish()[..]);
    }
}
