//! A buffer that measures, so that nobody computes an offset or a size.

use std::marker::PhantomData;

use zerocopy::{Immutable, IntoBytes};

/// Structs are written and read as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"));

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
}

/// Room for a value that is known only later.
#[must_use]
pub struct Slot<T> {
    start: usize,
    holds: PhantomData<T>,
}

impl Writer {
    /// The offset of the next byte.
    pub fn position(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// Appends a value, and returns its offset.
    pub fn put<T: IntoBytes + Immutable + ?Sized>(&mut self, value: &T) -> u32 {
        let start = self.position();
        self.bytes.extend(value.as_bytes());
        start
    }

    /// Appends text and a zero, and returns its offset.
    pub fn put_string(&mut self, text: &str) -> u32 {
        let start = self.put(text);
        self.put(&0u8);
        start
    }

    pub fn reserve<T>(&mut self) -> Slot<T> {
        let start = self.bytes.len();
        self.bytes.resize(start + size_of::<T>(), 0);
        Slot { start, holds: PhantomData }
    }

    pub fn reserve_many<T>(&mut self, count: usize) -> Vec<Slot<T>> {
        (0..count).map(|_| self.reserve()).collect()
    }

    pub fn fill<T: IntoBytes + Immutable>(&mut self, slot: Slot<T>, value: T) {
        self.bytes[slot.start..][..size_of::<T>()].copy_from_slice(value.as_bytes());
    }

    /// Writes the number of bytes that `body` writes, and then those bytes.
    pub fn length_prefixed(&mut self, body: impl FnOnce(&mut Writer)) {
        let length = self.reserve::<u32>();
        let start = self.position();
        body(self);
        self.fill(length, self.position() - start);
    }

    /// Appends zeros up to a whole word.
    pub fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(size_of::<u32>()), 0);
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::Writer;

    #[test]
    fn measures_what_it_writes() {
        let mut out = Writer::default();
        let offset = out.reserve::<u32>();
        out.length_prefixed(|body| {
            let text = body.put_string("hi");
            body.fill(offset, text);
            body.align();
        });
        assert_eq!(out.finish(), b"\x08\0\0\0\x04\0\0\0hi\0\0");
    }
}
