//! The RDAT part: a library's resources and functions. The validator compares it byte for byte.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Part, bytes, offsets, padded};
use crate::dxil::{
    flags::Flags,
    shader::{Entry, Shader},
    shader_model::Stage,
};

const NONE: u32 = u32::MAX;

/// A function that a library defines.
pub struct Definition<'a> {
    pub name: String,
    pub entry: Option<&'a Entry>,
    pub flags: Flags,
    /// A bit for each stage that may call it.
    pub stages: u32,
    /// It needs shader model 6.`minor`.
    pub minor: u32,
    /// Places in [`Shader::listed_resources`], in order.
    pub resources: Vec<u32>,
    /// Places among the imports, in order.
    pub imports: Vec<usize>,
}

/// Runs of items, each stored once.
#[derive(Default)]
struct Pool<T> {
    data: Vec<T>,
    starts: FxHashMap<Vec<T>, u32>,
}

impl<T: Copy + Eq + Hash> Pool<T> {
    fn add(&mut self, run: Vec<T>) -> u32 {
        *self.starts.entry(run).or_insert_with_key(|run| {
            self.data.extend(run);
            (self.data.len() - run.len()) as u32
        })
    }
}

fn table(rows: &[Vec<u32>]) -> Vec<u8> {
    let header = rows.first().map(|row| [rows.len() as u32, size_of_val(&row[..]) as u32]);
    bytes(header.into_iter().flatten().chain(rows.concat()))
}

/// `imports` names the functions that the library calls and does not define.
pub fn part(shader: &Shader, imports: &[String], definitions: &[Definition]) -> Part {
    let (mut strings, mut arrays) = (Pool::default(), Pool::default());
    let mut string = |text: &str| strings.add([text.as_bytes(), &[0]].concat());
    let mut array = |items: &[u32]| match items.len() {
        0 => NONE,
        count => arrays.add([&[count as u32], items].concat()),
    };
    string("");
    let resources = shader.listed_resources().map(|resource| {
        let (description, binding) = (resource.description, resource.binding);
        let marks = u32::from(resource.has_counter) << 1
            | u32::from(description.rasterizer_ordered) << 2
            | u32::from(resource.has_atomic64) << 4;
        let (class, kind) = (description.class as u32, description.kind as u32);
        let name = string(&resource.name);
        vec![class, kind, resource.id, binding.space, binding.lower, binding.upper(), name, marks]
    });
    let resources: Vec<_> = resources.collect();
    let imports: Vec<u32> = imports.iter().map(|name| string(name)).collect();
    let functions = definitions.iter().map(|function| {
        let Definition { ref name, entry, stages, minor, .. } = *function;
        let plain_name = name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next());
        let imports: Vec<u32> = function.imports.iter().map(|&index| imports[index]).collect();
        let stage = entry.map_or(Stage::Library, |entry| entry.stage) as u32;
        let features = function.flags.feature_bits();
        let mut row = vec![string(name), string(plain_name.unwrap_or(name))];
        // The zeros are the sizes of a ray's payload and attributes.
        row.extend([array(&function.resources), array(&imports), stage, 0, 0]);
        row.extend([
            features as u32,
            (features >> 32) as u32,
            stages,
            stage << 16 | 6 << 4 | minor,
        ]);
        if shader.validator >= 8 {
            let [least, greatest] = entry.and_then(Entry::lanes).unwrap_or_default();
            row.extend([least | greatest << 8, NONE]);
        }
        row
    });
    let functions: Vec<_> = functions.collect();

    let sections = [
        (1, padded(strings.data)),
        (3, table(&resources)),
        (4, table(&functions)),
        (2, bytes(arrays.data)),
    ];
    let frame = |(kind, data): (u32, Vec<u8>)| [bytes([kind, data.len() as u32]), data].concat();
    let sections: Vec<_> =
        sections.into_iter().filter(|(_, data)| !data.is_empty()).map(frame).collect();
    let (version, count) = (0x10, sections.len());
    let header = [version, count as u32].into_iter().chain(offsets(4 * (2 + count), &sections));
    Part { tag: super::file::RUNTIME_DATA, data: [bytes(header), sections.concat()].concat() }
}
