//! The validator hash of hlsl-specs INF-0004: MD5 with a last block of its own.

use md5::block_api::compress;

use super::bytes;

/// Hashes all of a container that follows its hash field.
pub fn hash(data: &[u8]) -> Vec<u8> {
    let mut state = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
    let (blocks, rest) = data.as_chunks();
    compress(&mut state, blocks);

    // The length brackets the last block. A rest too long to fit inside gets a block before it.
    let length = data.len() as u32;
    let mut tail = [rest, &[0x80]].concat();
    let last = if rest.len() < 56 { 0 } else { 64 };
    tail.resize(last + 56, 0);
    tail.splice(last..last, (length << 3).to_le_bytes());
    tail.extend((length << 1 | 1).to_le_bytes());
    compress(&mut state, tail.as_chunks().0);
    bytes(state)
}
