//! The parts that go with debug information, and the PDB file that holds them.

pub mod pdb;
mod sources;

use zerocopy::{Immutable, IntoBytes};

pub use self::sources::Sources;
use super::{Part, Writer, file};

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct NameHeader {
    flags: u16,
    length: u16,
}

/// The ILDN part: the name under which tools look for the PDB.
pub fn name_part(name: &[u8]) -> Part {
    let mut out = Writer::default();
    out.put(&NameHeader { flags: 0, length: name.len() as u16 });
    out.put(name);
    out.put(&0u8);
    out.align();
    Part { tag: file::DEBUG_NAME, data: out.finish() }
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Version {
    major: u16,
    minor: u16,
    flags: u32,
    commit_count: u32,
}

/// The VERS part: the compiler's version.
pub fn version_part() -> Part {
    let number = |text: &str| text.parse().expect("Cargo gives a number");
    let major = number(env!("CARGO_PKG_VERSION_MAJOR"));
    let minor = number(env!("CARGO_PKG_VERSION_MINOR"));
    let mut out = Writer::default();
    out.put(&Version { major, minor, flags: 0, commit_count: 0 });
    out.length_prefixed(|out| {
        let commit = "";
        out.put_string(commit);
        out.put_string(concat!("libdxil ", env!("CARGO_PKG_VERSION")));
    });
    out.align();
    Part { tag: file::COMPILER_VERSION, data: out.finish() }
}
