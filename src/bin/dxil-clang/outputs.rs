//! The files that the flags ask for, made from one container.

use std::{
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    arguments::Arguments,
    file::{self, Container, Part, Tag},
    write::Output,
};

/// The flags that name a file which is made from the container.
pub const FROM_CONTAINER: [&str; 4] = ["Fo", "Fh", "Frs", "Fsh"];

/// The flags that leave a part out.
const STRIPPED: [(&str, Tag); 2] =
    [("Qstrip_rootsignature", file::ROOT_SIGNATURE), ("Qstrip_priv", *b"PRIV")];

fn c_array(name: &str, bytes: &[u8]) -> Vec<u8> {
    let line = |bytes: &[u8]| bytes.iter().map(|byte| format!(" {byte:#04x},")).collect::<String>();
    let lines: String = bytes.chunks(12).map(|bytes| format!(" {}\n", line(bytes))).collect();
    format!("const unsigned char {name}[] = {{\n{lines}}};\n").into_bytes()
}

/// A signed container with some of another's parts.
fn with_parts(container: &Container, is_kept: impl Fn(Tag) -> bool) -> Vec<u8> {
    let kept = container.parts().iter().filter(|&&(tag, _)| is_kept(tag));
    let parts: Vec<Part> = kept.map(|&(tag, data)| Part { tag, data: data.to_vec() }).collect();
    file::write(&parts, true)
}

pub fn from_container(arguments: &Arguments, bytes: &[u8], entry: &str) -> Result<Vec<Output>> {
    let container = Container::read(bytes)?;
    let is_stripped = |tag| STRIPPED.iter().any(|&(flag, part)| part == tag && arguments.has(flag));
    let shipped = match container.parts().iter().any(|&(tag, _)| is_stripped(tag)) {
        true => with_parts(&container, |tag| !is_stripped(tag)),
        false => bytes.to_vec(),
    };

    let mut outputs = Vec::new();
    for flag in FROM_CONTAINER {
        let Some(path) = arguments.path(flag) else { continue };
        let part = |tag, what| {
            container.part(tag).with_context(|| format!("-{flag} needs a shader that has {what}"))
        };
        let bytes = match flag {
            "Fh" => c_array(arguments.identifier("Vn")?.unwrap_or(&format!("g_{entry}")), &shipped),
            "Fsh" => part(file::HASH, "a hash")?.to_vec(),
            "Frs" => {
                part(file::ROOT_SIGNATURE, "a root signature")?;
                with_parts(&container, |tag| tag == file::ROOT_SIGNATURE)
            }
            _ => shipped.clone(),
        };
        outputs.push(Output { path: Some(path.into()), bytes });
    }
    Ok(outputs)
}

/// A path as Make reads it.
fn escaped(path: &Path) -> Vec<u8> {
    let mut text = Vec::new();
    for &byte in path.as_os_str().as_bytes() {
        match byte {
            b'$' => text.push(b'$'),
            b' ' | b'\t' | b'#' | b':' => {
                let backslashes = text.iter().rev().take_while(|&&before| before == b'\\').count();
                text.extend(vec![b'\\'; backslashes + 1]);
            }
            _ => {}
        }
        text.push(byte);
    }
    text
}

/// The Make rule of `-M`, `-MD` or `-MF`. `sources` starts with the shader.
pub fn make_rule(arguments: &Arguments, shader: &Path, sources: &[PathBuf]) -> Option<Output> {
    let path = match arguments.path("MF") {
        Some(path) => Some(path.into()),
        None if arguments.has("MD") => Some(shader.with_extension("d")),
        None if arguments.has("M") => None,
        None => return None,
    };
    let target = ["Fo", "Fh", "Fc", "Fi"].into_iter().find_map(|flag| arguments.path(flag));
    let mut bytes = [&escaped(target.unwrap_or(shader))[..], b":"].concat();
    for source in indexmap::IndexSet::<_>::from_iter(sources) {
        bytes.extend([b" \\\n  ", &escaped(source)[..]].concat());
    }
    bytes.push(b'\n');
    Some(Output { path, bytes })
}
