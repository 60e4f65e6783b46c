//! Turns the properties of a DXIL entry point into function attributes.

use super::fields::{Fields, Malformed};
use crate::{
    dxil::stage::{
        Domain, InputPrimitive, MeshTopology, Partitioning, StreamTopology, TessellatorOutput,
        attribute, tag,
    },
    llvm::Metadata,
};

type Attributes = Vec<(&'static str, String)>;

fn number(fields: &Fields, index: usize) -> Result<String, Malformed> {
    Ok(fields.word(index)?.to_string())
}

fn threads(node: Option<Metadata>) -> Result<(&'static str, String), Malformed> {
    let fields = Fields::of(node, "the thread counts")?;
    let [x, y, z] = [fields.word(0)?, fields.word(1)?, fields.word(2)?];
    Ok((attribute::THREADS, format!("{x},{y},{z}")))
}

fn geometry(fields: &Fields) -> Result<Attributes, Malformed> {
    let input = fields.word(0)?;
    let input = InputPrimitive::all().find(|known| known.number() == input);
    Ok(vec![
        (attribute::INPUT_PRIMITIVE, input.ok_or(fields.malformed())?.name()),
        (attribute::MAX_VERTICES, number(fields, 1)?),
        (attribute::STREAM_MASK, number(fields, 2)?),
        (attribute::OUTPUT_TOPOLOGY, fields.name::<StreamTopology>(3)?),
        (attribute::INSTANCES, number(fields, 4)?),
    ])
}

fn hull(fields: &Fields) -> Result<Attributes, Malformed> {
    let function = fields.get(0).and_then(|field| field.as_constant()?.as_function());
    let factor = fields.get(6).and_then(|field| field.as_constant()?.as_float());
    Ok(vec![
        (attribute::PATCH_FUNCTION, function.ok_or(fields.malformed())?.name()),
        (attribute::INPUT_POINTS, number(fields, 1)?),
        (attribute::OUTPUT_POINTS, number(fields, 2)?),
        (attribute::DOMAIN, fields.name::<Domain>(3)?),
        (attribute::PARTITIONING, fields.name::<Partitioning>(4)?),
        (attribute::OUTPUT_TOPOLOGY, fields.name::<TessellatorOutput>(5)?),
        (attribute::MAX_FACTOR, (factor.ok_or(fields.malformed())? as f32).to_string()),
    ])
}

fn domain(fields: &Fields) -> Result<Attributes, Malformed> {
    Ok(vec![
        (attribute::DOMAIN, fields.name::<Domain>(0)?),
        (attribute::INPUT_POINTS, number(fields, 1)?),
    ])
}

fn mesh(fields: &Fields) -> Result<Attributes, Malformed> {
    Ok(vec![
        threads(fields.get(0))?,
        (attribute::MAX_VERTICES, number(fields, 1)?),
        (attribute::MAX_PRIMITIVES, number(fields, 2)?),
        (attribute::OUTPUT_TOPOLOGY, fields.name::<MeshTopology>(3)?),
        (attribute::PAYLOAD_SIZE, number(fields, 4)?),
    ])
}

fn amplification(fields: &Fields) -> Result<Attributes, Malformed> {
    Ok(vec![threads(fields.get(0))?, (attribute::PAYLOAD_SIZE, number(fields, 1)?)])
}

fn wave_size(fields: &Fields) -> Result<Attributes, Malformed> {
    let [greatest, preferred] = [1, 2].map(|index| fields.word(index).unwrap_or(0));
    Ok(vec![(attribute::WAVE_SIZE, format!("{},{greatest},{preferred}", fields.word(0)?))])
}

/// The attributes that say what one property does. Other code raises the tags that give none.
pub fn attributes(tag: u32, value: Option<Metadata>) -> Result<Attributes, Malformed> {
    match tag {
        tag::THREADS => Ok(vec![threads(value)?]),
        tag::WAVE_SIZE | tag::WAVE_RANGE => wave_size(&Fields::of(value, "the wave size")?),
        tag::GEOMETRY => geometry(&Fields::of(value, "the geometry shader's settings")?),
        tag::HULL => hull(&Fields::of(value, "the hull shader's settings")?),
        tag::DOMAIN => domain(&Fields::of(value, "the domain shader's settings")?),
        tag::MESH => mesh(&Fields::of(value, "the mesh shader's settings")?),
        tag::AMPLIFICATION => {
            amplification(&Fields::of(value, "the amplification shader's settings")?)
        }
        _ => Ok(Vec::new()),
    }
}
