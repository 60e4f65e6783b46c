//! The DXContainer file: a header and a list of tagged parts. Nothing here knows LLVM.

mod pipeline_state;
pub mod root_signature;
pub mod runtime_data;
mod signing;

use md5::{Digest, Md5};

use crate::dxil::{flags, shader::Shader};

pub struct Part {
    pub tag: &'static str,
    /// A whole number of words.
    pub data: Vec<u8>,
}

fn bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn padded(mut data: Vec<u8>) -> Vec<u8> {
    data.resize(data.len().next_multiple_of(4), 0);
    data
}

/// The offset of each item, if the items follow one another from `start`.
fn offsets<T>(start: usize, items: &[Vec<T>]) -> impl Iterator<Item = u32> {
    let advance = |at: &mut usize, item: &Vec<T>| {
        Some(std::mem::replace(at, *at + size_of_val(&item[..])) as u32)
    };
    items.iter().scan(start, advance)
}

/// The DXIL part: the bitcode, behind a header that names the shader model.
pub fn program(shader: &Shader, bitcode: &[u8]) -> Part {
    let model = shader.model;
    let mut inner = [u32::from_le_bytes(*b"DXIL"), 1 << 8 | model.minor, 0, bitcode.len() as u32];
    inner[2] = size_of_val(&inner) as u32;
    let body = padded([&bytes(inner), bitcode].concat());
    let version = (model.stage as u32) << 16 | shader.major << 4 | model.minor;
    Part { tag: "DXIL", data: [bytes([version, 2 + body.len() as u32 / 4]), body].concat() }
}

/// The parts that go with the program.
pub fn descriptions(shader: &Shader, bitcode: &[u8]) -> Vec<Part> {
    let hash = [bytes([shader.has_debug_info.into()]), Md5::digest(bitcode).to_vec()].concat();
    let features = flags::feature_bits(shader.flags).to_le_bytes().into();
    let mut parts = vec![Part { tag: "SFI0", data: features }, Part { tag: "HASH", data: hash }];
    if !shader.is_library() {
        // No elements, and the offset where they would start.
        parts.extend(["ISG1", "OSG1"].map(|tag| Part { tag, data: bytes([0, 8]) }));
        parts.push(pipeline_state::part(shader));
        parts.extend(shader.root_signature.as_ref().map(root_signature::part));
    }
    parts
}

/// The whole file. One that is not signed has zeros for a hash.
pub fn file(parts: &[Part], signed: bool) -> Vec<u8> {
    let frame = |p: &Part| [p.tag.as_bytes(), &bytes([p.data.len() as u32]), &p.data].concat();
    let parts: Vec<Vec<u8>> = parts.iter().map(frame).collect();
    // The magic, the hash, the version 1.0, the size, the count of parts, and their offsets.
    let start = 4 + 16 + 4 * (3 + parts.len());
    let size = start + parts.iter().map(Vec::len).sum::<usize>();
    let header = [1, size as u32, parts.len() as u32].into_iter().chain(offsets(start, &parts));
    let body = [bytes(header), parts.concat()].concat();
    let hash = if signed { signing::hash(&body) } else { vec![0; 16] };
    [b"DXBC", &hash[..], &body].concat()
}
