//! Numbers things in the order that they are first seen, so that output never depends on hashes.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub type Table<T> = IndexSet<T, FxBuildHasher>;

pub fn number<T: Hash + Eq>(table: &mut Table<T>, item: T) -> u32 {
    table.insert_full(item).0 as u32
}
