//! A shader's PDB: a multi-stream file whose sixth stream is a container.

use zerocopy::{Immutable, IntoBytes};

use crate::container::{Digest, Part, file};

const MAGIC: [u8; 32] = *b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
/// One block lists those of the directory, so this size lets a file reach 4 GiB.
const BLOCK: usize = 4096;
/// In every run of as many blocks as one has bytes, these two map the free ones. None is free.
const FREE_MAPS: [usize; 2] = [1, 2];
const VISUAL_C_7: u32 = 20000404;

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct SuperBlock {
    magic: [u8; 32],
    block_size: u32,
    free_map: u32,
    block_count: u32,
    directory_size: u32,
    unused: u32,
    /// The block that lists those of the directory.
    directory_map: u32,
}

/// The second stream.
#[derive(IntoBytes, Immutable, Default)]
#[repr(C)]
struct Identity {
    version: u32,
    time: u32,
    age: u32,
    id: Digest,
    /// The rest is an empty table of the streams that have names.
    names_size: u32,
    entry_count: u32,
    capacity: u32,
    present_words: u32,
    deleted_words: u32,
    features: [u32; 2],
}

struct Blocks(Vec<u8>);

impl Blocks {
    fn count(&self) -> usize {
        self.0.len() / BLOCK
    }

    fn add_empty(&mut self) {
        self.0.resize(self.0.len() + BLOCK, 0);
    }

    /// Returns the numbers of the blocks that the data went into.
    fn add(&mut self, data: &[u8]) -> Vec<u32> {
        let add_one = |chunk: &[u8]| {
            while FREE_MAPS.contains(&(self.count() % BLOCK)) {
                self.add_empty();
            }
            let number = self.count();
            self.add_empty();
            self.0[number * BLOCK..][..chunk.len()].copy_from_slice(chunk);
            number as u32
        };
        data.chunks(BLOCK).map(add_one).collect()
    }
}

/// `digest` is the shader's hash, by which tools match the file to it.
pub fn write(parts: &[Part], digest: Digest) -> Vec<u8> {
    let identity =
        Identity { version: VISUAL_C_7, age: 1, id: digest, capacity: 1, ..Identity::default() };
    let container = file::write(parts, false);
    let (old_directory, types, modules, ids) = (&[], &[], &[], &[]);
    let streams: [&[u8]; 6] = [old_directory, identity.as_bytes(), types, modules, ids, &container];

    let mut blocks = Blocks(vec![0; BLOCK]);
    let mut directory = vec![streams.len() as u32];
    directory.extend(streams.map(|stream| stream.len() as u32));
    directory.extend(streams.into_iter().flat_map(|stream| blocks.add(stream)));
    let directory_blocks = blocks.add(directory.as_bytes());
    let directory_map = blocks.add(directory_blocks.as_bytes())[0];
    let header = SuperBlock {
        magic: MAGIC,
        block_size: BLOCK as u32,
        free_map: FREE_MAPS[0] as u32,
        block_count: blocks.count() as u32,
        directory_size: directory.as_bytes().len() as u32,
        unused: 0,
        directory_map,
    };
    blocks.0[..size_of::<SuperBlock>()].copy_from_slice(header.as_bytes());
    blocks.0
}
