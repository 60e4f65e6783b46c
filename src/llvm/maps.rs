//! Hash maps for the values of a whole function, which may be far larger than the cache.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, Hasher},
};

use rustc_hash::FxBuildHasher;

/// For keys that are one address: a value, a block or a function.
pub type AddressMap<K, V> = HashMap<K, V, BuildHasherDefault<AddressHasher>>;
pub type AddressSet<K> = HashSet<K, BuildHasherDefault<AddressHasher>>;

const PAGE_BYTES: usize = 4096;
/// No instruction is smaller.
const STEP_BYTES: usize = 64;
/// The map picks a bucket by a hash's low bits, and tells neighbours apart by its high ones.
const BUCKET_BITS: u64 = u32::MAX as u64;

/// Scatters pages, but keeps the values of one page in neighbouring buckets. Instructions that
/// follow each other mostly share a page, so a walk finds their entries in the cache.
#[derive(Default)]
pub struct AddressHasher {
    address: usize,
}

impl Hasher for AddressHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("the key is one address");
    }

    fn write_usize(&mut self, address: usize) {
        self.address = address;
    }

    fn finish(&self) -> u64 {
        let first_bucket = FxBuildHasher.hash_one(self.address / PAGE_BYTES);
        let bucket = first_bucket.wrapping_add((self.address % PAGE_BYTES / STEP_BYTES) as u64);
        bucket & BUCKET_BITS | FxBuildHasher.hash_one(self.address) << u32::BITS
    }
}
