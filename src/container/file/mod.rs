//! The frame of a container: its header, its tagged parts, and the part that holds the bitcode.
//!
//! `dxil-raise` compiles this folder too, and must not link LLVM, so it imports nothing else.

mod reader;
mod signing;
pub mod writer;

use std::mem::offset_of;

use zerocopy::{FromBytes, Immutable, IntoBytes};

pub use self::reader::{Container, Cursor, Damage};
use self::writer::Writer;

pub type Tag = [u8; 4];

pub const PROGRAM: Tag = *b"DXIL";
pub const DEBUG_PROGRAM: Tag = *b"ILDB";
pub const DEBUG_NAME: Tag = *b"ILDN";
pub const SOURCES: Tag = *b"SRCI";
pub const COMPILER_VERSION: Tag = *b"VERS";
pub const REFLECTION: Tag = *b"STAT";
pub const FEATURES: Tag = *b"SFI0";
pub const HASH: Tag = *b"HASH";
pub const INPUTS: Tag = *b"ISG1";
pub const OUTPUTS: Tag = *b"OSG1";
pub const PATCH_CONSTANTS: Tag = *b"PSG1";
pub const PIPELINE_STATE: Tag = *b"PSV0";
pub const ROOT_SIGNATURE: Tag = *b"RTS0";
pub const RUNTIME_DATA: Tag = *b"RDAT";

/// `opt` reads bitcode alone, so `dxil-raise` names the whole file to the pass in this variable.
pub const PATH_VARIABLE: &str = "DXIL_RAISE_CONTAINER";

const MAGIC: Tag = *b"DXBC";

#[derive(Clone)]
pub struct Part {
    pub tag: Tag,
    pub data: Vec<u8>,
}

/// The offset of each part follows it.
#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct Header {
    magic: Tag,
    hash: signing::Hash,
    major: u16,
    minor: u16,
    file_size: u32,
    part_count: u32,
}

/// The hash covers all that follows it.
const HASHED_FROM: usize = offset_of!(Header, major);

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct PartHeader {
    tag: Tag,
    size: u32,
}

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct ProgramHeader {
    /// The shader model's major number in the high four bits, and its minor one in the low four.
    model: u16,
    stage: u16,
    size_in_words: u32,
}

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct BitcodeHeader {
    magic: Tag,
    dxil_minor: u8,
    dxil_major: u8,
    unused: u16,
    /// From the start of this header.
    offset: u32,
    size: u32,
}

/// A part that holds bitcode, for shader model `major`.`minor`.
pub fn program(tag: Tag, stage: u16, major: u8, minor: u8, bitcode: &[u8]) -> Part {
    let mut out = Writer::default();
    let header = out.reserve();
    out.put(&BitcodeHeader {
        magic: PROGRAM,
        dxil_minor: minor,
        dxil_major: 1,
        unused: 0,
        offset: size_of::<BitcodeHeader>() as u32,
        size: bitcode.len() as u32,
    });
    out.put(bitcode);
    out.align();
    let size_in_words = out.position() / size_of::<u32>() as u32;
    let model = u16::from(major) << 4 | u16::from(minor);
    out.fill(header, ProgramHeader { model, stage, size_in_words });
    Part { tag, data: out.finish() }
}

/// Parts with no container around them, as DXC writes reflection to a file of its own.
pub fn write_bare<'a>(parts: impl Iterator<Item = &'a Part>) -> Vec<u8> {
    let mut out = Writer::default();
    for Part { tag, data } in parts {
        out.put(&PartHeader { tag: *tag, size: data.len() as u32 });
        out.put(&data[..]);
    }
    out.finish()
}

/// The whole file. One that is not signed has zeros for a hash.
pub fn write(parts: &[Part], is_signed: bool) -> Vec<u8> {
    let mut out = Writer::default();
    let header = out.reserve();
    for (offset, Part { tag, data }) in out.reserve_many(parts.len()).into_iter().zip(parts) {
        let start = out.put(&PartHeader { tag: *tag, size: data.len() as u32 });
        out.put(&data[..]);
        out.fill(offset, start);
    }
    let (file_size, part_count) = (out.position(), parts.len() as u32);
    let hash = signing::UNSIGNED;
    out.fill(header, Header { magic: MAGIC, hash, major: 1, minor: 0, file_size, part_count });

    let mut file = out.finish();
    if is_signed {
        let hash = signing::hash(&file[HASHED_FROM..]);
        file[offset_of!(Header, hash)..HASHED_FROM].copy_from_slice(&hash);
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    const BITCODE: &[u8] = b"BC\xc0\xde and the rest";

    fn sample(is_signed: bool) -> Vec<u8> {
        let odd = Part { tag: INPUTS, data: b"seven b".into() };
        write(&[odd, program(PROGRAM, 5, 6, 2, BITCODE)], is_signed)
    }

    #[test]
    fn lays_out_the_header() {
        let file = write(&[Part { tag: FEATURES, data: vec![7; 4] }], false);
        let rest = b"\x01\0\0\0\x30\0\0\0\x01\0\0\0\x24\0\0\0SFI0\x04\0\0\0\x07\x07\x07\x07";
        assert_eq!(file, [&b"DXBC"[..], &[0; 16], rest].concat());
    }

    #[test]
    fn reads_what_it_writes() {
        let file = sample(true);
        let container = Container::read(&file).unwrap();
        assert_eq!(container.part(INPUTS), Some(&b"seven b"[..]));
        assert_eq!(container.part(OUTPUTS), None);
        assert_eq!(container.bitcode(), Some(BITCODE));
    }

    #[test]
    fn refuses_every_truncation() {
        let file = sample(false);
        assert!((0..file.len()).all(|length| Container::read(&file[..length]).is_err()));
    }

    #[test]
    fn refuses_every_changed_bit_of_a_signed_file() {
        for bit in 0..8 * sample(true).len() {
            let mut file = sample(true);
            file[bit / 8] ^= 1 << (bit % 8);
            assert!(Container::read(&file).is_err(), "bit {bit}");
        }
    }

    /// With no hash to stop it, damage reaches every offset and size.
    #[test]
    fn survives_random_damage() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut refused = 0;
        let rounds = 20_000;
        for _ in 0..rounds {
            let mut file = sample(false);
            for _ in 0..random.usize(1..4) {
                let at = random.usize(HASHED_FROM..file.len() - 4);
                let word = [random.u32(..), random.u32(..128), u32::MAX - random.u32(..16)];
                file[at..][..4].copy_from_slice(word[random.usize(..3)].as_bytes());
            }
            match Container::read(&file) {
                Ok(read) => assert!(read.bitcode().is_none_or(|it| it.starts_with(&BITCODE[..4]))),
                Err(_) => refused += 1,
            }
        }
        assert!(rounds / 2 < refused && refused < rounds, "{refused}");
    }
}
