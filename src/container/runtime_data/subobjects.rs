//! The table of subobjects. A container has them nowhere else, so it is read as well as written.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::sections::{Reader, Section, Sections};
use crate::{
    container::file::Damage,
    dxil::ray::{Contents, Subobject},
};

const STATE_CONFIG: u32 = 0;
const GLOBAL_ROOT_SIGNATURE: u32 = 1;
const LOCAL_ROOT_SIGNATURE: u32 = 2;
const ASSOCIATION: u32 = 8;
const SHADER_CONFIG: u32 = 9;
const PIPELINE_CONFIG: u32 = 10;
const HIT_GROUP: u32 = 11;
const PIPELINE_CONFIG_WITH_FLAGS: u32 = 12;

const TRIANGLES: u32 = 0;
const PROCEDURAL: u32 = 1;

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Row {
    kind: u32,
    name: u32,
    /// What they mean depends on the kind.
    fields: [u32; 4],
}

pub fn write(out: &mut Sections, subobject: &Subobject) {
    let name = out.string(&subobject.name);
    let (kind, fields) = match subobject.contents {
        Contents::StateConfig { flags } => (STATE_CONFIG, [flags, 0, 0, 0]),
        Contents::RootSignature { is_local, ref bytes } => {
            let kind = if is_local { LOCAL_ROOT_SIGNATURE } else { GLOBAL_ROOT_SIGNATURE };
            (kind, [out.bytes(bytes), bytes.len() as u32, 0, 0])
        }
        Contents::Association { ref subobject, ref exports } => {
            let subobject = out.string(subobject);
            let exports: Vec<u32> = exports.iter().map(|name| out.string(name)).collect();
            (ASSOCIATION, [subobject, out.array(&exports), 0, 0])
        }
        Contents::ShaderConfig { max_payload_size, max_attribute_size } => {
            (SHADER_CONFIG, [max_payload_size, max_attribute_size, 0, 0])
        }
        Contents::PipelineConfig { max_recursion, flags } => {
            let kind = if flags.is_some() { PIPELINE_CONFIG_WITH_FLAGS } else { PIPELINE_CONFIG };
            (kind, [max_recursion, flags.unwrap_or(0), 0, 0])
        }
        Contents::HitGroup { ref any_hit, ref closest_hit, ref intersection } => {
            let shape = if intersection.is_some() { PROCEDURAL } else { TRIANGLES };
            let (any_hit, closest_hit) = (out.string(any_hit), out.string(closest_hit));
            let intersection = out.string(intersection.as_deref().unwrap_or_default());
            (HIT_GROUP, [shape, any_hit, closest_hit, intersection])
        }
    };
    out.row(Section::Subobjects, &Row { kind, name, fields });
}

/// The subobjects in an RDAT part.
pub fn read(part: &[u8]) -> Result<Vec<Subobject>, Damage> {
    let reader = Reader::new(part)?;
    let subobject = |row: Row| {
        Ok(Subobject { name: reader.string(row.name)?, contents: contents(&reader, row)? })
    };
    reader.rows(Section::Subobjects)?.into_iter().map(subobject).collect()
}

fn contents(reader: &Reader, row: Row) -> Result<Contents, Damage> {
    Ok(match (row.kind, row.fields) {
        (STATE_CONFIG, [flags, ..]) => Contents::StateConfig { flags },
        (GLOBAL_ROOT_SIGNATURE | LOCAL_ROOT_SIGNATURE, [offset, size, ..]) => {
            let bytes = reader.bytes(offset, size)?.into();
            Contents::RootSignature { is_local: row.kind == LOCAL_ROOT_SIGNATURE, bytes }
        }
        (ASSOCIATION, [subobject, exports, ..]) => {
            let exports = reader.array(exports)?.into_iter().map(|name| reader.string(name));
            let exports = exports.collect::<Result<_, _>>()?;
            Contents::Association { subobject: reader.string(subobject)?, exports }
        }
        (SHADER_CONFIG, [max_payload_size, max_attribute_size, ..]) => {
            Contents::ShaderConfig { max_payload_size, max_attribute_size }
        }
        (PIPELINE_CONFIG | PIPELINE_CONFIG_WITH_FLAGS, [max_recursion, flags, ..]) => {
            let flags = (row.kind == PIPELINE_CONFIG_WITH_FLAGS).then_some(flags);
            Contents::PipelineConfig { max_recursion, flags }
        }
        (HIT_GROUP, [shape @ (TRIANGLES | PROCEDURAL), any_hit, closest_hit, intersection]) => {
            Contents::HitGroup {
                any_hit: reader.string(any_hit)?,
                closest_hit: reader.string(closest_hit)?,
                intersection: (shape == PROCEDURAL).then_some(reader.string(intersection)?),
            }
        }
        _ => return Err(Damage::Invalid("RDAT has a subobject of an unknown kind")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn examples() -> (Vec<Subobject>, Vec<u8>) {
        let exports = vec!["first".into(), "second".into()];
        let intersection = Some("third".into());
        let all = [
            Contents::StateConfig { flags: 5 },
            Contents::RootSignature { is_local: true, bytes: vec![1, 2, 3, 4] },
            Contents::Association { subobject: "1".into(), exports },
            Contents::ShaderConfig { max_payload_size: 16, max_attribute_size: 8 },
            Contents::PipelineConfig { max_recursion: 2, flags: None },
            Contents::PipelineConfig { max_recursion: 2, flags: Some(0) },
            Contents::HitGroup {
                any_hit: String::new(),
                closest_hit: "first".into(),
                intersection,
            },
        ];
        let named =
            (0..).zip(all).map(|(at, contents)| Subobject { name: format!("{at}"), contents });
        let (subobjects, mut out) = (Vec::from_iter(named), Sections::default());
        subobjects.iter().for_each(|subobject| write(&mut out, subobject));
        (subobjects, out.finish())
    }

    #[test]
    fn reads_what_it_writes() {
        let (subobjects, part) = examples();
        assert_eq!(read(&part), Ok(subobjects));
    }

    #[test]
    fn refuses_every_truncation_and_survives_every_changed_byte() {
        let (_, part) = examples();
        let mut refused = 0;
        for at in 0..part.len() {
            assert!(read(&part[..at]).is_err());
            let mut changed = part.clone();
            changed[at] = 0xff;
            refused += usize::from(read(&changed).is_err());
        }
        assert!(refused > part.len() / 4);
    }
}
