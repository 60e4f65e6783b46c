//! The DXContainer file: a header and a list of tagged parts. Nothing here knows LLVM.

pub mod debug;
pub mod file;
mod pipeline_state;
pub mod root_signature;
pub mod runtime_data;
mod signature;
mod sort;

use md5::{Digest as _, Md5};
use zerocopy::{Immutable, IntoBytes};

pub use self::file::{Part, writer::Writer};
use crate::dxil::shader::Shader;

pub type Digest = [u8; 16];

/// The HASH part, by which tools know a shader.
#[derive(Clone, Copy, IntoBytes, Immutable)]
#[repr(C)]
pub struct ShaderHash {
    includes_source: u32,
    pub digest: Digest,
}

impl ShaderHash {
    pub fn of_code(bitcode: &[u8]) -> ShaderHash {
        ShaderHash { includes_source: 0, digest: Md5::digest(bitcode).into() }
    }

    pub fn with_sources(debug_bitcode: &[u8], sources: &Part) -> ShaderHash {
        let digest = Md5::new().chain_update(debug_bitcode).chain_update(&sources.data).finalize();
        ShaderHash { includes_source: 1, digest: digest.into() }
    }

    pub fn part(self) -> Part {
        Part { tag: file::HASH, data: self.as_bytes().into() }
    }
}

/// A part that holds bitcode, behind a header that names the shader model.
pub fn program(tag: file::Tag, shader: &Shader, bitcode: &[u8]) -> Part {
    file::program(
        tag,
        shader.model.stage as u16,
        shader.major as u8,
        shader.model.minor as u8,
        bitcode,
    )
}

/// The parts that go with the program.
pub fn descriptions(shader: &Shader, hash: ShaderHash) -> Vec<Part> {
    let mut parts = vec![
        Part { tag: file::FEATURES, data: shader.flags.feature_bits().as_bytes().into() },
        hash.part(),
    ];
    if !shader.is_library() {
        parts.extend(signature::parts(shader));
        parts.push(pipeline_state::part(shader));
        parts.extend(shader.root_signature.as_ref().map(root_signature::part));
    }
    // Old validators want signatures unpadded. Those go last, so that the others stay aligned.
    parts.sort_by_key(|part| !part.data.len().is_multiple_of(size_of::<u32>()));
    parts
}
