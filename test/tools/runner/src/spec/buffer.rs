//! The data behind buffers, textures and render targets.

use super::format::Format;
use std::fmt;

/// The data of a resource, or of each slot of a resource array.
pub struct Buffer {
    pub name: String,
    pub format: Format,
    pub channels: usize,
    pub slots: Vec<Vec<u8>>,
    pub texture: Option<Texture>,
}

/// The shape of a texture. Its data holds mip after mip, and each mip holds all the layers.
#[derive(Clone, Copy)]
pub struct Texture {
    pub size: [u32; 3],
    pub layers: u32,
    pub mips: u32,
    pub samples: u32,
    pub is_depth: bool,
}

impl Texture {
    pub fn plane(size: [u32; 3]) -> Self {
        Self { size, layers: 1, mips: 1, samples: 1, is_depth: false }
    }

    pub fn mip_size(&self, mip: u32) -> [u32; 3] {
        self.size.map(|length| (length >> mip).max(1))
    }

    pub fn texels_in(&self, mip: u32) -> usize {
        (self.mip_size(mip).iter().product::<u32>() * self.layers) as usize
    }
}

impl Buffer {
    pub fn texel_size(&self) -> usize {
        self.format.size * self.channels
    }

    fn list(&self, slot: &[u8]) -> String {
        let values: Vec<_> = self.format.decode(slot).map(|bits| self.format.show(bits)).collect();
        format!("[ {} ]", values.join(", "))
    }
}

/// As the offload suite's CHECK lines expect.
impl fmt::Display for Buffer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "- Name: {}\n  Format: {}", self.name, self.format)?;
        if self.channels > 1 {
            writeln!(out, "  Channels: {}", self.channels)?;
        }
        if let [only] = &self.slots[..] {
            return writeln!(out, "  Data: {}", self.list(only));
        }
        writeln!(out, "  ArraySize: {}\n  Data:", self.slots.len())?;
        self.slots.iter().try_for_each(|slot| writeln!(out, "    - {}", self.list(slot)))
    }
}
