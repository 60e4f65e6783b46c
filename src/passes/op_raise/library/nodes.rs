//! Turns the metadata of a node into attributes and attachments of its function.

use crate::{
    dxil::{
        node::{
            GridComponent, Launch, NodeId, Port, PortFlags, PortKind, key, port_key, port_tag,
            record_tag, tag,
        },
        numbered::Numbered,
    },
    ir::fields::{Fields, NewNode},
    llvm::{AttributeSite, Context, Function, Metadata},
};

/// Raises one property of an entry point, if it is a node's. `None` if it is malformed.
pub fn raise_property(function: Function, tag: u32, value: Metadata) -> Option<()> {
    let cx = function.ty().context();
    let grid = || {
        let numbers = Fields::of(value)?.rest(Fields::word)?;
        Some(numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
    };
    let (key, text) = match tag {
        tag::LAUNCH => (key::LAUNCH, Launch::from_number(value.as_uint()? as u32)?.to_string()),
        tag::PROGRAM_ENTRY if value.as_uint()? != 0 => (key::PROGRAM_ENTRY, String::new()),
        tag::ID => (key::ID, id(Fields::of(value)?)?),
        tag::SHARED_INPUT => (key::SHARED_INPUT, id(Fields::of(value)?)?),
        tag::ROOT_ARGUMENTS if value.as_constant()?.as_int()? >= 0 => {
            (key::ROOT_ARGUMENTS, value.as_uint()?.to_string())
        }
        tag::GRID => (key::GRID, grid()?),
        tag::MAX_GRID => (key::MAX_GRID, grid()?),
        tag::MAX_RECURSION => (key::MAX_RECURSION, value.as_uint()?.to_string()),
        tag::INPUTS | tag::OUTPUTS => {
            let ports = Fields::of(value)?.rest(|list| port(cx, list.node()?).map(Some))?;
            let key = if tag == tag::INPUTS { key::INPUTS } else { key::OUTPUTS };
            function.annotate(key, cx.node(&ports));
            return Some(());
        }
        _ => return Some(()),
    };
    function.add_attribute(AttributeSite::Function, cx.string_attribute(key, &text));
    Some(())
}

fn id(mut fields: Fields) -> Option<String> {
    Some(NodeId { name: fields.text()?, index: fields.word()? }.to_string())
}

fn port(cx: Context, mut fields: Fields) -> Option<Metadata> {
    let mut properties = fields.rest(|fields| fields.word().zip(fields.any()))?;
    // The kind comes first.
    properties.sort_by_key(|&(tag, _)| tag != port_tag::FLAGS);
    let mut out = NewNode::new(cx);
    for (tag, value) in properties {
        let number = value.as_uint().map(|number| number as u32);
        match tag {
            port_tag::FLAGS => add_kind(&mut out, PortFlags::from_bits_retain(number?))?,
            port_tag::RECORD => add_record(cx, &mut out, Fields::of(value)?)?,
            port_tag::ID => _ = out.text(port_key::ID).text(&id(Fields::of(value)?)?),
            port_tag::MAX_RECORDS => _ = out.text(port_key::MAX_RECORDS).word(number?),
            port_tag::SHARED_LIMIT => _ = out.text(port_key::SHARED_LIMIT).word(number?),
            port_tag::ARRAY_SIZE => _ = out.text(port_key::ARRAY_SIZE).word(number?),
            port_tag::SPARSE if number? == 0 => {}
            port_tag::SPARSE => _ = out.text(port_key::SPARSE),
            _ => return None,
        }
    }
    Some(out.finish())
}

fn add_kind(out: &mut NewNode, flags: PortFlags) -> Option<()> {
    out.text(PortKind::from_number((flags - Port::OPTIONS).bits())?.name());
    if flags.contains(PortFlags::TRACKS_SHARING) {
        out.text(port_key::TRACKS_SHARING);
    }
    if flags.contains(PortFlags::COHERENT) {
        out.text(port_key::COHERENT);
    }
    Some(())
}

fn add_record(cx: Context, out: &mut NewNode, mut fields: Fields) -> Option<()> {
    while !fields.is_empty() {
        match fields.word()? {
            record_tag::SIZE => out.text(port_key::SIZE).word(fields.word()?),
            record_tag::ALIGNMENT => out.text(port_key::ALIGNMENT).word(fields.word()?),
            record_tag::GRID => {
                let [offset, component, count] = fields.node()?.rest(Fields::word)?[..] else {
                    return None;
                };
                let component = GridComponent::from_number(component)?.name();
                let grid = NewNode::new(cx).word(offset).text(component).word(count).finish();
                out.text(port_key::GRID).any(grid)
            }
            _ => return None,
        };
    }
    Some(())
}
