//! LLVM's bitstream: nested blocks of records. It knows nothing of what they mean.
//!
//! A shader has no abbreviations, so every reader sees each record spelled out.

const END_BLOCK: u32 = 0;
const ENTER_BLOCK: u32 = 1;
const DEFINE_ABBREVIATION: u32 = 2;
const RECORD: u32 = 3;
const FIRST_ABBREVIATION: u32 = 4;

#[derive(Default)]
pub struct Stream {
    bytes: Vec<u8>,
    /// Bits that do not fill a word yet, and their count.
    pending: u64,
    count: u32,
    /// The width of the codes above, inside a block.
    code_bits: u32,
    depth: u32,
    /// The number of single fields in each abbreviation of the open block.
    abbreviations: Vec<usize>,
}

/// A string as the fields of a record.
pub fn chars(text: &str) -> impl Iterator<Item = u64> {
    text.bytes().map(u64::from)
}

/// A signed number as a field: the sign is the lowest bit.
pub fn signed(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

impl Stream {
    pub fn new(magic: [u8; 4]) -> Stream {
        Stream { bytes: magic.to_vec(), code_bits: 2, ..Stream::default() }
    }

    /// A stream with room for [`Stream::abbreviated`] records.
    pub fn with_abbreviations(magic: [u8; 4]) -> Stream {
        Stream { code_bits: 4, ..Stream::new(magic) }
    }

    fn fixed(&mut self, value: u32, width: u32) {
        self.pending |= u64::from(value) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.count -= 32;
        }
    }

    /// Chunks of `width` bits, whose top bit says that another follows.
    #[inline(always)]
    fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed((value & (more - 1) | more) as u32, width);
            value >>= width - 1;
        }
        self.fixed(value as u32, width);
    }

    fn align(&mut self) {
        self.fixed(0, (32 - self.count) % 32);
    }

    pub fn block(&mut self, id: u32, contents: impl FnOnce(&mut Stream)) {
        self.fixed(ENTER_BLOCK, if self.depth == 0 { 2 } else { self.code_bits });
        self.variable(id.into(), 8);
        self.variable(self.code_bits.into(), 4);
        self.align();
        self.fixed(0, 32);
        let start = self.bytes.len();
        let outer = std::mem::take(&mut self.abbreviations);
        self.depth += 1;
        contents(self);
        self.depth -= 1;
        self.abbreviations = outer;
        self.fixed(END_BLOCK, self.code_bits);
        self.align();
        let words = ((self.bytes.len() - start) / 4) as u32;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
    }

    pub fn record(&mut self, code: u32, fields: &[u64]) {
        self.fixed(RECORD, self.code_bits);
        self.variable(code.into(), 6);
        self.variable(fields.len() as u64, 6);
        for &field in fields {
            self.variable(field, 6);
        }
    }

    /// A record of single fields and then a list, through an abbreviation for records of that shape.
    pub fn abbreviated(&mut self, code: u32, fields: &[u64], list: &[u64]) {
        if !self.abbreviations.contains(&fields.len()) {
            self.define_abbreviation(fields.len());
        }
        let number = self.abbreviations.iter().take_while(|&&count| count != fields.len()).count();
        self.fixed(FIRST_ABBREVIATION + number as u32, self.code_bits);
        for field in [&[code.into()], fields, &[list.len() as u64], list].concat() {
            self.variable(field, 6);
        }
    }

    fn define_abbreviation(&mut self, fields: usize) {
        const NUMBER: u32 = 2;
        const LIST: u32 = 3;
        let operands = [vec![NUMBER; 1 + fields], vec![LIST, NUMBER]].concat();
        self.fixed(DEFINE_ABBREVIATION, self.code_bits);
        self.variable(operands.len() as u64, 5);
        for encoding in operands {
            self.fixed(0, 1); // Not a literal.
            self.fixed(encoding, 3);
            if encoding == NUMBER {
                self.variable(6, 5);
            }
        }
        self.abbreviations.push(fields);
    }

    /// A record of some numbers and then a string.
    pub fn text_record(&mut self, code: u32, fields: &[u64], text: &str) {
        self.record(code, &fields.iter().copied().chain(chars(text)).collect::<Vec<_>>());
    }

    /// The bytes, once the outermost block has ended.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_holds_its_length_in_words() {
        let mut stream = Stream::new(*b"BC\xC0\xDE");
        stream.block(8, |stream| stream.record(1, &[33]));
        let record: u32 = 3 | 1 << 2 | 1 << 8 | 0b100001 << 14 | 1 << 20;
        let words = [0xDEC0_4342, 1 | 8 << 2 | 2 << 10, 1, record];
        assert_eq!(stream.finish(), words.map(u32::to_le_bytes).concat());
    }

    #[test]
    fn signs_go_last() {
        assert_eq!([0, 1, -1, i64::MAX, i64::MIN].map(signed), [0, 2, 3, u64::MAX - 1, 1]);
    }
}
