//! `dxil-describe`: prints a container's reflection as JSON, for `dxil-raise --describe`.
//!
//! Needs: the environment names the container. The module is not looked at.
//! Guarantees: the module is unchanged. `docs/reflection.md` has the format.

use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};

use super::{
    UNREADABLE,
    buffers::{self, PROPERTIES, Resource},
    outline::{Node, Outline},
};
use crate::{
    container::file::{self, Container},
    dxil::{
        numbered::Numbered,
        reflection::{Member, Precision, ROW, Type},
        resource::{Binding, Class, Kind},
        shader_model::Stage,
        signature::{self, Interpolation, Scalar, Side, semantic::Semantic},
        stage,
    },
    emit::metadata::resources::tag,
    llvm::{Module, Place},
    passes::op_raise::{
        description::{Problem, read_container},
        table::field,
    },
};

/// The fields of a signature element's node.
mod element {
    pub const NAME: usize = 1;
    pub const SCALAR: usize = 2;
    pub const SEMANTIC: usize = 3;
    pub const INDICES: usize = 4;
    pub const INTERPOLATION: usize = 5;
    pub const COLUMNS: usize = 7;
    pub const FIRST_ROW: usize = 8;
    pub const FIRST_COLUMN: usize = 9;
    pub const TAGS: usize = 10;
}

type Object = Map<String, Json>;

fn put(object: &mut Object, key: &str, value: impl Into<Json>) {
    object.insert(key.into(), value.into());
}

fn words(node: Node) -> Vec<u32> {
    node.items().filter_map(Node::word).collect()
}

/// Describes the types in one buffer.
#[derive(Clone, Copy)]
struct Types {
    precision: Precision,
    size: fn(&Type, Precision) -> u32,
}

impl Types {
    fn describe(self, ty: &Type, out: &mut Object) {
        let (inner, lengths) = ty.innermost();
        let scalar = |scalar: Scalar| self.precision.name(scalar);
        let name = match inner {
            Type::Scalar(it) => scalar(*it).into(),
            Type::Vector(it, lanes) => format!("{}{lanes}", scalar(*it)),
            Type::Matrix(it) => format!("{}{}x{}", scalar(it.scalar), it.rows, it.columns),
            Type::Struct(it) => it.name.clone(),
            Type::Array(..) => unreachable!("the innermost type is no array"),
        };
        put(out, "type", name);
        put(out, "size", (self.size)(ty, self.precision));
        if !lengths.is_empty() {
            put(out, "lengths", lengths);
        }
        match inner {
            Type::Matrix(matrix) => put(out, "order", matrix.order()),
            Type::Struct(it) => {
                put(out, "members", it.members.iter().map(|it| self.member(it)).collect::<Json>());
            }
            _ => {}
        }
    }

    fn member(self, member: &Member) -> Object {
        let mut out = Object::new();
        put(&mut out, "name", member.name.as_str());
        put(&mut out, "offset", member.offset);
        self.describe(&member.ty, &mut out);
        if !member.bit_fields.is_empty() {
            let field = |(name, width): &(String, u32)| json!({ "name": name, "width": width });
            put(&mut out, "bit_fields", member.bit_fields.iter().map(field).collect::<Json>());
        }
        out
    }
}

fn describe_contents(resource: &Resource, precision: Precision, out: &mut Object) {
    let Some(contents) = &resource.contents else { return };
    if resource.kind == Kind::StructuredBuffer {
        let mut element = Object::new();
        Types { precision, size: Type::packed_size }.describe(&contents.ty, &mut element);
        return put(out, "element", element);
    }
    let variable = |(member, &is_used): (&Member, &bool)| {
        let mut variable = Types { precision, size: Type::size_in_rows }.member(member);
        put(&mut variable, "used", is_used);
        variable
    };
    let variables = contents.ty.members().iter().zip(&resource.used).map(variable);
    put(out, "variables", variables.collect::<Json>());
}

fn describe_resource(resource: &Resource, precision: Precision) -> Option<Object> {
    let Resource { class, kind, node, .. } = *resource;
    let mut out = Object::new();
    put(&mut out, "name", resource.name);
    put(&mut out, "class", class.to_string());
    put(&mut out, "kind", format!("{kind:?}").replace("Ms", "MS"));
    put(&mut out, "space", node.word_at(field::SPACE)?);
    put(&mut out, "register", node.word_at(field::LOWER)?);
    let count = node.word_at(field::SIZE)?;
    put(&mut out, "count", (count != Binding::UNBOUNDED).then_some(count));

    let tagged = |tag| node.get(field::TAGS[class as usize])?.tagged(tag)?.word();
    let is_set = |position| node.word_at(position).is_some_and(|word| word != 0);
    match kind {
        Kind::CBuffer => {
            put(&mut out, "size", node.word_at(field::KIND)?.checked_next_multiple_of(ROW)?);
        }
        Kind::Sampler => put(&mut out, "comparison", is_set(field::KIND)),
        Kind::StructuredBuffer => put(&mut out, "stride", tagged(tag::STRIDE)?),
        _ if kind.is_typed() && kind != Kind::TBuffer => {
            let scalar = Scalar::from_number(tagged(tag::COMPONENT)?);
            put(&mut out, "scalar", scalar.map(|scalar| precision.name(scalar)));
            put(&mut out, "lanes", resource.lanes);
        }
        _ => {}
    }
    if class == Class::Uav {
        put(&mut out, "counter", is_set(field::UAV_COUNTER));
        put(&mut out, "globally_coherent", is_set(field::UAV_COHERENT));
        put(&mut out, "rasterizer_ordered", is_set(field::UAV_ORDERED));
    }
    describe_contents(resource, precision, &mut out);
    Some(out)
}

fn describe_element(node: Node, precision: Precision) -> Option<Json> {
    let tagged = |tag| node.get(element::TAGS).and_then(|tags| tags.tagged(tag)?.word());
    let semantic = Semantic::from_number(node.word_at(element::SEMANTIC)?)?;
    let row = Some(node.word_at(element::FIRST_ROW)?).filter(|&row| row != u32::MAX);
    Some(json!({
        "semantic": node.get(element::NAME)?.text()?,
        "indices": words(node.get(element::INDICES)?),
        "system_value": (semantic != Semantic::Arbitrary).then(|| semantic.name()),
        "scalar": precision.name(Scalar::from_number(node.word_at(element::SCALAR)?)?),
        "columns": node.word_at(element::COLUMNS)?,
        "row": row,
        "column": row.and(node.word_at(element::FIRST_COLUMN)),
        "interpolation": Interpolation::from_number(node.word_at(element::INTERPOLATION)?)?.name(),
        "stream": tagged(signature::tag::STREAM).unwrap_or(0),
        "used_mask": tagged(signature::tag::USED).unwrap_or(0),
    }))
}

fn describe_entry(node: Node, stage: Stage, precision: Precision) -> Option<Object> {
    const NAME: usize = 1;
    const SIGNATURES: usize = 2;
    let property = |tag| node.get(PROPERTIES)?.tagged(tag);
    let own_stage = property(stage::tag::STAGE).and_then(Node::word);
    let stage = Stage::all().find(|&it| Some(it as u32) == own_stage).unwrap_or(stage);
    let mut out = Object::new();
    put(&mut out, "name", node.get(NAME)?.text()?);
    put(&mut out, "stage", stage.to_string());
    let settings = property(stage::tag::MESH).or(property(stage::tag::AMPLIFICATION));
    if let Some(threads) = property(stage::tag::THREADS).or(settings.and_then(|it| it.get(0))) {
        put(&mut out, "threads", words(threads));
    }
    for side in Side::ALL {
        let list = node.get(SIGNATURES).and_then(|lists| lists.get(side as usize));
        let elements = list.into_iter().flat_map(Node::items);
        let elements: Option<Json> = elements.map(|it| describe_element(it, precision)).collect();
        if list.is_some() || side != Side::Patch {
            put(&mut out, &(side.name(stage).replace(' ', "_") + "s"), elements?);
        }
    }
    Some(out)
}

fn describe_module(bitcode: &[u8]) -> Option<Json> {
    let outline = Outline::read(bitcode)?;
    let (model, precision) =
        (outline.named("dx.shaderModel").next()?, buffers::precision(&outline));
    let profile = model.get(0)?.text()?;
    let stage = Stage::all().find(|stage| stage.profile() == profile)?;
    // A library's first node stands for the whole module.
    let entries = outline.named("dx.entryPoints").skip(usize::from(stage == Stage::Library));
    let entries: Option<Json> = entries.map(|it| describe_entry(it, stage, precision)).collect();
    let resources = buffers::resources(&outline)?;
    let resources: Option<Json> =
        resources.iter().map(|it| describe_resource(it, precision)).collect();
    Some(json!({
        "profile": format!("{profile}_{}_{}", model.word_at(1)?, model.word_at(2)?),
        "entry_points": entries?,
        "resources": resources?,
    }))
}

fn describe() -> Result<Json, Problem> {
    let file = read_container()?.unwrap_or_default();
    let container = Container::read_loosely(&file)?;
    let parts = [file::REFLECTION, file::PROGRAM, file::DEBUG_PROGRAM];
    Ok(match parts.into_iter().find_map(|tag| container.bitcode_in(tag)) {
        Some(bitcode) => describe_module(bitcode).ok_or(UNREADABLE)?,
        None => json!({ "profile": "rootsig", "entry_points": [], "resources": [] }),
    })
}

pub fn run(module: &Module) {
    match describe().map(|description| writeln!(io::stdout(), "{description:#}")) {
        Ok(Ok(())) => {}
        Ok(Err(why)) => module.error(Place::Module, format!("cannot print: {why}")),
        Err(why) => module.error(Place::Module, why),
    }
}
