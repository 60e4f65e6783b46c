//! The RTS0 part: a root signature as `CreateRootSignature` takes it.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{
    Part, Writer,
    file::{self, Cursor, Damage},
};
use crate::dxil::{
    resource::{Binding, Class},
    root_signature::{
        NEWEST_VERSION, Parameter, ParameterKind, Range, RootSignature, StaticSampler,
    },
};

/// The first version in which ranges and root descriptors have flags.
const RANGE_FLAGS_SINCE: u32 = 2;
const SAMPLER_FLAGS_SINCE: u32 = 3;

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct Header {
    version: u32,
    parameters: List,
    samplers: List,
    flags: u32,
}

/// The size of the header, which the parameters follow.
pub const HEADER_BYTES: usize = size_of::<Header>();

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct List {
    count: u32,
    offset: u32,
}

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct ParameterHeader {
    /// An index into [`PARAMETER_TYPES`].
    ty: u32,
    visibility: u32,
    offset: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum ParameterType {
    Table,
    Constants,
    Descriptor(Class),
}

const PARAMETER_TYPES: [ParameterType; 5] = [
    ParameterType::Table,
    ParameterType::Constants,
    ParameterType::Descriptor(Class::CBuffer),
    ParameterType::Descriptor(Class::Srv),
    ParameterType::Descriptor(Class::Uav),
];

#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct Register {
    number: u32,
    space: u32,
}

impl Register {
    fn first_of(range: &Range) -> Register {
        Register { number: range.binding.lower, space: range.binding.space }
    }

    fn alone(self, class: Class, flags: u32) -> Range {
        let binding = Binding { space: self.space, lower: self.number, size: 1 };
        Range { class, binding, offset: 0, flags }
    }
}

/// Its flags follow it, in the versions that have them, and then its offset in the table.
#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct TableRange {
    class: u32,
    size: u32,
    first: Register,
}

/// Its flags follow it, in the versions that have them.
#[derive(IntoBytes, FromBytes, Immutable)]
#[repr(C)]
struct Sampler {
    state: [u32; 10],
    register: Register,
    visibility: u32,
}

fn write_parameter(out: &mut Writer, parameter: &Parameter, version: u32) -> ParameterHeader {
    let Parameter { kind, visibility, ref ranges } = *parameter;
    let put_flags = |out: &mut Writer, range: &Range| {
        if version >= RANGE_FLAGS_SINCE {
            out.put(&range.flags);
        }
    };
    let offset = out.position();
    let ty = match kind {
        ParameterKind::Table => {
            let list = out.reserve();
            out.fill(list, List { count: ranges.len() as u32, offset: out.position() });
            for range in ranges {
                let (class, size) = (range.class as u32, range.binding.size);
                out.put(&TableRange { class, size, first: Register::first_of(range) });
                put_flags(out, range);
                out.put(&range.offset);
            }
            ParameterType::Table
        }
        ParameterKind::Constants(count) => {
            out.put(&Register::first_of(&ranges[0]));
            out.put(&count);
            ParameterType::Constants
        }
        ParameterKind::Descriptor => {
            out.put(&Register::first_of(&ranges[0]));
            put_flags(out, &ranges[0]);
            ParameterType::Descriptor(ranges[0].class)
        }
    };
    let ty = PARAMETER_TYPES.iter().position(|&known| known == ty).unwrap_or_default() as u32;
    ParameterHeader { ty, visibility, offset }
}

pub fn part(signature: &RootSignature) -> Part {
    let &RootSignature { version, flags, .. } = signature;
    let mut out = Writer::default();
    let header = out.reserve();

    let parameters = List { count: signature.parameters.len() as u32, offset: out.position() };
    let slots = out.reserve_many(signature.parameters.len());
    for (slot, parameter) in slots.into_iter().zip(&signature.parameters) {
        let written = write_parameter(&mut out, parameter, version);
        out.fill(slot, written);
    }

    let samplers = List { count: signature.samplers.len() as u32, offset: out.position() };
    for &StaticSampler { state, ref range, visibility } in &signature.samplers {
        out.put(&Sampler { state, register: Register::first_of(range), visibility });
        if version >= SAMPLER_FLAGS_SINCE {
            out.put(&range.flags);
        }
    }
    out.fill(header, Header { version, parameters, samplers, flags });
    Part { tag: file::ROOT_SIGNATURE, data: out.finish() }
}

const WHAT: &str = "the root signature";

/// In version 1, descriptors and their data may change at any time.
const DESCRIPTORS_VOLATILE: u32 = 0x1;
const DATA_VOLATILE: u32 = 0x2;

struct Reader<'a> {
    data: &'a [u8],
    version: u32,
    /// How many more ranges the part has room for. Tables that share bytes could exceed it.
    room: usize,
}

impl Reader<'_> {
    fn flags(&self, cursor: &mut Cursor, since: u32, implied: u32) -> Result<u32, Damage> {
        if self.version >= since { cursor.read(WHAT) } else { Ok(implied) }
    }

    fn range(&mut self, cursor: &mut Cursor) -> Result<Range, Damage> {
        self.room = self.room.checked_sub(1).ok_or(Damage::PastEnd(WHAT))?;
        let TableRange { class, size, first } = cursor.read(WHAT)?;
        let class = Class::ALL.get(class as usize);
        let class = *class.ok_or(Damage::Invalid("a descriptor range has an unknown type"))?;
        let of_data = if class == Class::Sampler { 0 } else { DATA_VOLATILE };
        let flags = self.flags(cursor, RANGE_FLAGS_SINCE, DESCRIPTORS_VOLATILE | of_data)?;
        let binding = Binding { space: first.space, lower: first.number, size };
        Ok(Range { class, binding, offset: cursor.read(WHAT)?, flags })
    }

    fn parameter(&mut self, header: ParameterHeader) -> Result<Parameter, Damage> {
        let mut cursor = Cursor::at(self.data, header.offset);
        let (kind, ranges) = match PARAMETER_TYPES.get(header.ty as usize) {
            Some(ParameterType::Table) => {
                let List { count, offset } = cursor.read(WHAT)?;
                let mut cursor = Cursor::at(self.data, offset);
                let ranges = (0..count).map(|_| self.range(&mut cursor));
                (ParameterKind::Table, ranges.collect::<Result<_, _>>()?)
            }
            Some(ParameterType::Constants) => {
                let range = cursor.read::<Register>(WHAT)?.alone(Class::CBuffer, 0);
                (ParameterKind::Constants(cursor.read(WHAT)?), vec![range])
            }
            Some(&ParameterType::Descriptor(class)) => {
                let register: Register = cursor.read(WHAT)?;
                let flags = self.flags(&mut cursor, RANGE_FLAGS_SINCE, DATA_VOLATILE)?;
                (ParameterKind::Descriptor, vec![register.alone(class, flags)])
            }
            None => return Err(Damage::Invalid("a root parameter has an unknown type")),
        };
        Ok(Parameter { kind, visibility: header.visibility, ranges })
    }

    fn sampler(&self, cursor: &mut Cursor) -> Result<StaticSampler, Damage> {
        let Sampler { state, register, visibility } = cursor.read(WHAT)?;
        let flags = self.flags(cursor, SAMPLER_FLAGS_SINCE, 0)?;
        Ok(StaticSampler { state, range: register.alone(Class::Sampler, flags), visibility })
    }
}

/// The inverse of [`part`]. It checks the layout, and leaves the values to whoever uses them.
pub fn read(data: &[u8]) -> Result<RootSignature, Damage> {
    let Header { version, parameters, samplers, flags } = Cursor::at(data, 0).read(WHAT)?;
    if !(1..=NEWEST_VERSION).contains(&version) {
        return Err(Damage::Invalid("its root signature has an unknown version"));
    }
    let mut reader = Reader { data, version, room: data.len() / size_of::<TableRange>() };
    let mut cursor = Cursor::at(data, parameters.offset);
    let parameters = (0..parameters.count).map(|_| reader.parameter(cursor.read(WHAT)?));
    let parameters = parameters.collect::<Result<_, _>>()?;
    let mut cursor = Cursor::at(data, samplers.offset);
    let samplers = (0..samplers.count).map(|_| reader.sampler(&mut cursor));
    Ok(RootSignature { version, flags, parameters, samplers: samplers.collect::<Result<_, _>>()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A table of one range, a root UAV and a sampler.
    #[rustfmt::skip]
    const WORDS: [u32; 36] = [
        2, 2, 24, 1, 92, 1,
        0, 5, 48,
        4, 0, 80,
        1, 56, 2, 8, 3, 1, 4, u32::MAX,
        7, 9, 2,
        0x55, 1, 1, 1, 0, 16, 4, 2, 0, 0x7f7f_ffff, 6, 0, 5,
    ];

    #[test]
    fn writes_what_it_reads() {
        let signature = read(WORDS.as_bytes()).unwrap();
        let binding = Binding { space: 1, lower: 3, size: 8 };
        let range = Range { class: Class::CBuffer, binding, offset: u32::MAX, flags: 4 };
        assert_eq!(signature.parameters[0].ranges, [range]);
        assert_eq!(signature.parameters[1].ranges[0].class, Class::Uav);
        assert_eq!(part(&signature).data, WORDS.as_bytes());
    }

    #[test]
    fn what_survives_damage_can_be_written_and_read_again() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut refused = 0;
        for _ in 0..20_000 {
            let mut words = WORDS;
            let word = if random.bool() { random.u32(..) } else { random.u32(..150) };
            words[random.usize(..WORDS.len())] = word;
            match read(words.as_bytes()).map(|signature| part(&signature).data) {
                Ok(written) => assert_eq!(part(&read(&written).unwrap()).data, written),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 1000, "{refused}");
    }
}
