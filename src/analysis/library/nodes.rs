//! Reads a node of a work graph from its function's attributes and attachments.

use crate::{
    dxil::{
        node::{
            GridComponent, Launch, Node, NodeId, Port, PortFlags, PortKind, RecordGrid, key,
            port_key,
        },
        numbered::Numbered,
        shader_model::Stage,
    },
    ir::{fields::Fields, functions},
    llvm::Function,
};

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0:?} is {1:?}, expected {2}")]
    Attribute(&'static str, String, String),
    #[error("!{0} must list nodes that each start with one of {choices}", choices = PortKind::choices())]
    Kind(&'static str),
    #[error("a {0} cannot be in !{1}")]
    Direction(PortKind, &'static str),
    #[error("in !{0}, the setting {1:?} is unknown or has a value of the wrong kind")]
    Setting(&'static str, String),
}

pub fn is_node(function: Function) -> bool {
    functions::stage(function) == Some(Stage::Node)
}

/// The value of an attribute, if the function has it.
fn attribute<T>(
    function: Function,
    key: &'static str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Problem> {
    let parsed = |text: String| parse(&text).ok_or(Problem::Attribute(key, text, expected.into()));
    function.string_attribute(key).map(parsed).transpose()
}

pub fn read(function: Function) -> Result<Node, Problem> {
    let number = |key| attribute(function, key, "a number", |text| text.parse::<u32>().ok());
    let grid = |key| {
        attribute(function, key, "three numbers such as \"8,8,1\"", |text| {
            let numbers: Option<Vec<u32>> =
                text.split(',').map(|n| n.trim().parse().ok()).collect();
            numbers?.try_into().ok()
        })
    };
    let id = |key| {
        let parse = |text: &str| Some(NodeId::parse(text)).filter(|id| !id.name.is_empty());
        attribute(function, key, "a name, or a name and an index such as \"blur,2\"", parse)
    };
    let launches = format!("one of {}", Launch::choices());
    let launch = attribute(function, key::LAUNCH, &launches, Launch::from_name)?;
    Ok(Node {
        launch: launch.unwrap_or(Launch::Broadcasting),
        is_program_entry: function.string_attribute(key::PROGRAM_ENTRY).is_some(),
        id: id(key::ID)?.unwrap_or(NodeId { name: function.name(), index: 0 }),
        root_arguments: number(key::ROOT_ARGUMENTS)?.filter(|&row| i32::try_from(row).is_ok()),
        shared_input: id(key::SHARED_INPUT)?,
        grid: grid(key::GRID)?,
        max_grid: grid(key::MAX_GRID)?,
        max_recursion: number(key::MAX_RECURSION)?.unwrap_or(0),
        inputs: ports(function, key::INPUTS)?,
        outputs: ports(function, key::OUTPUTS)?,
    })
}

fn ports(function: Function, list: &'static str) -> Result<Vec<Port>, Problem> {
    let Some(nodes) = function.annotation(list) else { return Ok(Vec::new()) };
    let nodes = Fields::of(nodes).and_then(|mut nodes| nodes.rest(Fields::node));
    nodes.ok_or(Problem::Kind(list))?.into_iter().map(|fields| port(fields, list)).collect()
}

fn port(mut fields: Fields, list: &'static str) -> Result<Port, Problem> {
    let kind = fields.text().and_then(|name| PortKind::from_name(&name));
    let mut port = Port::new(kind.ok_or(Problem::Kind(list))?);
    if port.is_output() != (list == key::OUTPUTS) {
        return Err(Problem::Direction(port.kind, list));
    }
    while !fields.is_empty() {
        let name = fields.text().unwrap_or_default();
        read_setting(&mut port, &name, &mut fields).ok_or(Problem::Setting(list, name))?;
    }
    Ok(port)
}

fn read_setting(port: &mut Port, name: &str, fields: &mut Fields) -> Option<()> {
    match name {
        port_key::SIZE => port.size = fields.word()?,
        port_key::ALIGNMENT => port.alignment = fields.word()?,
        port_key::MAX_RECORDS => port.max_records = fields.word()?,
        port_key::TRACKS_SHARING => port.options |= PortFlags::TRACKS_SHARING,
        port_key::COHERENT => port.options |= PortFlags::COHERENT,
        port_key::GRID => {
            let mut grid = fields.node()?;
            let (offset, component) = (grid.word()?, GridComponent::from_name(&grid.text()?)?);
            port.grid = Some(RecordGrid { offset, component, count: grid.word()? });
        }
        _ if !port.is_output() => return None,
        port_key::ID => port.id = NodeId::parse(&fields.text()?),
        port_key::SHARED_LIMIT => port.shared_limit = Some(fields.word()?),
        port_key::ARRAY_SIZE => port.array_size = fields.word()?,
        port_key::SPARSE => port.is_sparse = true,
        _ => return None,
    }
    Some(())
}
