//! The table of resources that heads a disassembly.

use crate::dxil::{
    resource::{Binding, Class, Contents, Kind},
    shader::Record,
};

fn line([name, class, format, shape, id, bind, count]: [String; 7]) -> String {
    format!("; {name:30} {class:>10} {format:>7} {shape:>11} {id:>7} {bind:>14} {count:>9}\n")
}

fn row(resource: &Record) -> [String; 7] {
    let Record { id, binding, description, .. } = *resource;
    let (class, letter) = [("texture", "t"), ("UAV", "u"), ("cbuffer", "cb"), ("sampler", "s")]
        [description.class as usize];
    let format = match description.contents {
        Contents::Typed { component, .. } => format!("{:?}", component.stored()).to_lowercase(),
        Contents::Raw => "byte".into(),
        Contents::Structured { .. } => "struct".into(),
        _ => "NA".into(),
    };
    let shape = match description.kind {
        Kind::CBuffer | Kind::Sampler => "NA".into(),
        Kind::TypedBuffer => "buf".into(),
        kind if kind.is_texture() => {
            format!("{kind:?}").to_lowercase().replace("texture", "").replace("ms", "MS")
        }
        _ if description.class == Class::Srv => "r/o".into(),
        _ => format!("r/w{}", if resource.has_counter { "+cnt" } else { "" }),
    };
    let bind = match binding.space {
        0 => format!("{letter}{}", binding.lower),
        space => format!("{letter}{},space{space}", binding.lower),
    };
    let count = match binding.size {
        Binding::UNBOUNDED => "unbounded".into(),
        size => size.to_string(),
    };
    let id = format!("{}{id}", letter.to_uppercase());
    [resource.name.replace(['\n', '\r'], " "), class.into(), format, shape, id, bind, count]
}

pub fn table(resources: &[Record]) -> String {
    let titles = ["Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count"].map(String::from);
    let rules = [30, 10, 7, 11, 7, 14, 9].map(|width| "-".repeat(width));
    let lines: String =
        [titles, rules].into_iter().chain(resources.iter().map(row)).map(line).collect();
    format!(";\n; Resource Bindings:\n;\n{lines};\n")
}
