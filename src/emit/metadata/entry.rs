//! The nodes of `!dx.entryPoints`, with each entry point's signatures and settings.

use super::{library, list, word, words};
use crate::{
    container,
    dxil::{
        flags::Flags,
        root_signature::RootSignature,
        shader::{Entry, Shader},
        shader_model::Stage,
        signature::{self, Element, Side, Signatures},
        stage::{Properties, tag},
    },
    llvm::{Context, Metadata, Module},
};

/// Before this shader model, a wave size is one number.
const WAVE_RANGES_SINCE: u32 = 8;
/// From this one on, the entry points of a library carry their root signatures.
const ROOT_SIGNATURES_SINCE: u32 = 7;

fn byte(cx: Context, value: u32) -> Option<Metadata> {
    Some(cx.i8(value as u8).as_metadata())
}

/// A list of tags, each followed by its value.
fn tagged(cx: Context, pairs: Vec<(u32, Metadata)>) -> Option<Metadata> {
    let items = pairs.into_iter().flat_map(|(tag, value)| [word(cx, tag), Some(value)]);
    list(cx, &items.collect::<Vec<_>>())
}

fn element_node(cx: Context, id: u32, element: &Element) -> Metadata {
    let extras = [
        (signature::tag::STREAM, element.stream),
        (signature::tag::INDEXED, element.indexed.into()),
        (signature::tag::USED, element.used.into()),
    ];
    let extras = extras.into_iter().filter(|&(_, value)| value != 0);
    let unplaced = u32::MAX;
    cx.node(&[
        word(cx, id),
        Some(cx.metadata_string(&element.name)),
        byte(cx, element.scalar as u32),
        byte(cx, element.semantic as u32),
        Some(words(cx, &element.indices)),
        byte(cx, element.interpolation as u32),
        word(cx, element.rows()),
        byte(cx, element.columns),
        word(cx, element.place.map_or(unplaced, |place| place.row)),
        byte(cx, element.place.map_or(unplaced, |place| place.column)),
        tagged(cx, extras.map(|(tag, value)| (tag, cx.i32(value).as_metadata())).collect()),
    ])
}

fn signatures_node(cx: Context, signatures: &Signatures) -> Option<Metadata> {
    let signature = |side| {
        let node = |(id, element)| Some(element_node(cx, id, element));
        list(cx, &(0..).zip(&signatures[side]).map(node).collect::<Vec<_>>())
    };
    (!signatures.is_empty()).then(|| cx.node(&Side::ALL.map(signature)))
}

/// The tag and the node for the settings that only this stage has.
fn stage_settings(module: &Module, entry: &Entry) -> Option<(u32, Metadata)> {
    let cx = module.context();
    let threads = Some(words(cx, &entry.threads));
    Some(match &entry.properties {
        Properties::Geometry(it) => {
            let (input, output) = (it.input.number(), it.output as u32);
            let fields = [input, it.max_vertices, it.stream_mask, output, it.instances];
            (tag::GEOMETRY, words(cx, &fields))
        }
        Properties::Hull(hull) => {
            let fields = [
                module.find_function(&hull.patch_function).map(|function| function.as_metadata()),
                word(cx, hull.input_points),
                word(cx, hull.output_points),
                word(cx, hull.domain as u32),
                word(cx, hull.partitioning as u32),
                word(cx, hull.output as u32),
                Some(cx.float(32).const_float(hull.max_factor.into()).as_metadata()),
            ];
            (tag::HULL, cx.node(&fields))
        }
        &Properties::Domain { domain, input_points } => {
            (tag::DOMAIN, words(cx, &[domain as u32, input_points]))
        }
        Properties::Mesh(mesh) => {
            let fields = [
                threads,
                word(cx, mesh.max_vertices),
                word(cx, mesh.max_primitives),
                word(cx, mesh.output as u32),
                word(cx, mesh.payload_size),
            ];
            (tag::MESH, cx.node(&fields))
        }
        &Properties::Amplification { payload_size } => {
            (tag::AMPLIFICATION, cx.node(&[threads, word(cx, payload_size)]))
        }
        _ => return None,
    })
}

/// A root signature as its container part's bytes.
pub fn root_signature_node(cx: Context, signature: &RootSignature) -> Metadata {
    let bytes = cx.const_bytes(&container::root_signature::part(signature).data);
    cx.node(&[Some(bytes.as_metadata())])
}

fn flags_pair(cx: Context, flags: Flags) -> Option<(u32, Metadata)> {
    let bits = flags.bits();
    (bits != 0).then(|| (tag::FLAGS, cx.int(64).const_int(bits as i64).as_metadata()))
}

fn properties(module: &Module, shader: &Shader, entry: &Entry) -> Vec<(u32, Metadata)> {
    let cx = module.context();
    let mut pairs = Vec::new();
    if shader.is_library() {
        pairs.extend(flags_pair(cx, entry.own_flags()));
        pairs.push((tag::STAGE, cx.i32(entry.stage as u32).as_metadata()));
    } else {
        pairs.extend(flags_pair(cx, shader.flags | entry.own_flags()));
    }
    if matches!(entry.stage, Stage::Compute | Stage::Node) {
        pairs.push((tag::THREADS, words(cx, &entry.threads)));
        match entry.wave_size {
            [0, ..] => {}
            [lanes, ..] if shader.model.minor < WAVE_RANGES_SINCE => {
                pairs.push((tag::WAVE_SIZE, words(cx, &[lanes])));
            }
            range => pairs.push((tag::WAVE_RANGE, words(cx, &range))),
        }
    }
    pairs.extend(stage_settings(module, entry));
    pairs.extend(library::properties(cx, &entry.properties));
    if let Some(signature) = &entry.root_signature
        && shader.model.minor >= ROOT_SIGNATURES_SINCE
    {
        pairs.push((tag::ROOT_SIGNATURE, root_signature_node(cx, signature)));
    }
    pairs
}

/// Writes `!dx.entryPoints`, and `!dx.viewIdState` for a shader with signatures.
pub fn write(module: &Module, shader: &Shader, resources: Option<Metadata>) {
    let cx = module.context();
    let add = |name: &str, signatures, resources, properties| {
        let function = module.find_function(name).map(|function| function.as_metadata());
        let name = Some(cx.metadata_string(name));
        let node = cx.node(&[function, name, signatures, resources, tagged(cx, properties)]);
        module.add_named_metadata("dx.entryPoints", node);
    };
    if shader.is_library() {
        // The first node has no function. It stands for the whole module.
        add("", None, resources, flags_pair(cx, shader.flags).into_iter().collect());
    }
    for entry in &shader.entries {
        let signatures = signatures_node(cx, &entry.signatures);
        let resources = resources.filter(|_| !shader.is_library());
        add(&entry.name, signatures, resources, properties(module, shader, entry));
        if !shader.is_library() {
            write_dependence(module, entry);
        }
    }
}

fn write_dependence(module: &Module, entry: &Entry) {
    let cx = module.context();
    let state = entry.dependence.serialize(entry.stage, &entry.signatures);
    if state.iter().any(|&word| word != 0) {
        let members: Vec<_> = state.iter().map(|&word| cx.i32(word)).collect();
        let array = cx.int(32).array(state.len() as u64).const_aggregate(&members);
        module.add_named_metadata("dx.viewIdState", cx.node(&[Some(array.as_metadata())]));
    }
}
