//! LLVM's bitstream: nested blocks of records. It knows nothing of what they mean.
//!
//! No abbreviations are defined, so every reader sees each record spelled out.

const END_BLOCK: u32 = 0;
const ENTER_BLOCK: u32 = 1;
const RECORD: u32 = 3;
/// The width of the three codes above.
const CODE_BITS: u32 = 2;

#[derive(Default)]
pub struct Stream {
    bytes: Vec<u8>,
    /// Bits that do not fill a word yet, and their count.
    pending: u64,
    count: u32,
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
        Stream { bytes: magic.to_vec(), ..Stream::default() }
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
        self.fixed(ENTER_BLOCK, CODE_BITS);
        self.variable(id.into(), 8);
        self.variable(CODE_BITS.into(), 4);
        self.align();
        self.fixed(0, 32);
        let start = self.bytes.len();
        contents(self);
        self.fixed(END_BLOCK, CODE_BITS);
        self.align();
        let words = ((self.bytes.len() - start) / 4) as u32;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
    }

    pub fn record(&mut self, code: u32, fields: &[u64]) {
        self.fixed(RECORD, CODE_BITS);
        self.variable(code.into(), 6);
        self.variable(fields.len() as u64, 6);
        for &field in fields {
            self.variable(field, 6);
        }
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
