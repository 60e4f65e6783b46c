//! The geometry that rays hit, and the shaders that they call.

use ash::vk;

/// Three rows of four.
pub type Transform = [f32; 12];

#[derive(Default)]
pub struct Scenes {
    pub bottoms: Vec<Bottom>,
    pub tops: Vec<Top>,
}

pub struct Bottom {
    pub name: String,
    pub geometries: Vec<Geometry>,
}

pub struct Geometry {
    /// The buffer of vertices or boxes, the bytes of each, and how many there are.
    pub buffer: usize,
    pub stride: u64,
    pub count: u32,
    pub shape: Shape,
    pub is_opaque: bool,
}

pub enum Shape {
    /// `indices` is a buffer.
    Triangles {
        indices: Option<usize>,
        transform: Transform,
    },
    Boxes,
}

/// What a shader binds: a scene, or an array of them.
pub struct Top {
    pub name: String,
    pub slots: Vec<Vec<Instance>>,
}

pub struct Instance {
    pub bottom: usize,
    pub transform: Transform,
    pub id: u32,
    pub mask: u8,
    pub hit_group_offset: u32,
    pub flags: vk::GeometryInstanceFlagsKHR,
}

/// The library's entry points by name, in the order in which rays index them.
#[derive(Default)]
pub struct ShaderTable {
    pub generation: Option<String>,
    pub misses: Vec<String>,
    pub hit_groups: Vec<HitGroup>,
    pub callables: Vec<String>,
    pub recursion_depth: u32,
}

pub struct HitGroup {
    pub closest_hit: Option<String>,
    pub any_hit: Option<String>,
    pub intersection: Option<String>,
}

impl ShaderTable {
    /// Each entry point, once.
    pub fn entries(&self) -> Vec<&str> {
        let hits = self.hit_groups.iter().flat_map(|group| {
            [&group.closest_hit, &group.any_hit, &group.intersection].into_iter().flatten()
        });
        let all = self.generation.iter().chain(&self.misses).chain(&self.callables).chain(hits);
        let mut names: Vec<&str> = all.map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
