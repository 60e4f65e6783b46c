//! The validator hash of hlsl-specs INF-0004: MD5 with a last block of its own.

use md5::block_api::compress;

pub type Hash = [u8; 16];

pub const UNSIGNED: Hash = [0; 16];
/// The two values that ask the runtime not to check the hash.
const BYPASSES: [Hash; 2] = [[1; 16], [2; 16]];

const MD5_START: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
const BLOCK: usize = 64;
/// What the last block holds between its two words of length.
const ROOM: usize = BLOCK - 2 * size_of::<u32>();
const END_MARK: u8 = 0x80;

pub fn hash(data: &[u8]) -> Hash {
    let mut state = MD5_START;
    let (blocks, rest) = data.as_chunks();
    compress(&mut state, blocks);

    let mut rest = [rest, &[END_MARK]].concat();
    if rest.len() > ROOM {
        rest.resize(BLOCK, 0);
        compress(&mut state, rest.as_chunks().0);
        rest.clear();
    }
    rest.resize(ROOM, 0);
    let length = data.len() as u32;
    let last = [&(length << 3).to_le_bytes()[..], &rest, &(length << 1 | 1).to_le_bytes()].concat();
    compress(&mut state, last.as_chunks().0);
    zerocopy::transmute!(state)
}

/// Whether a stored hash is that of the data, or does not claim to be.
pub fn accepts(stored: Hash, data: &[u8]) -> bool {
    stored == UNSIGNED || BYPASSES.contains(&stored) || stored == hash(data)
}
