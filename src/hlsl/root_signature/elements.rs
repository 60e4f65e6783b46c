//! What each element takes, and its defaults.

use super::{
    Error, Version,
    arguments::{Call, unexpected},
    names, version_number,
};
use crate::dxil::{
    resource::{Binding, Class},
    root_signature::{Parameter, ParameterKind, Range, RootSignature, StaticSampler},
};

/// How a word is read, and how an error describes the words that would do.
#[derive(Clone, Copy)]
struct Reader(&'static str, fn(&str) -> Option<u32>);

const NUMBER: Reader = Reader("a whole number", |word| word.parse().ok());
const FLOAT: Reader = Reader("a number", |word| {
    let number = word.strip_suffix(['f', 'F']).unwrap_or(word).parse::<f64>().ok()?;
    (number.abs() <= f32::MAX.into()).then_some((number as f32).to_bits())
});
const COUNT: Reader =
    Reader("a whole number or unbounded", |word| most_or_number(word, "unbounded"));
const OFFSET: Reader =
    Reader("an offset", |word| most_or_number(word, "DESCRIPTOR_RANGE_OFFSET_APPEND"));
const VISIBILITY: Reader = Reader("a name such as SHADER_VISIBILITY_ALL", names::visibility);
const FILTER: Reader = Reader("a name such as FILTER_ANISOTROPIC", names::filter);
const ADDRESS: Reader = Reader("a name such as TEXTURE_ADDRESS_WRAP", names::address_mode);
const COMPARISON: Reader = Reader("a name such as COMPARISON_LESS", names::comparison);
const BORDER: Reader =
    Reader("a name such as STATIC_BORDER_COLOR_OPAQUE_BLACK", names::border_color);
const ROOT_FLAG: Reader = Reader("0 or a flag such as ALLOW_STREAM_OUTPUT", names::root_flag);
const DATA_FLAG: Reader = Reader("0 or a flag such as DATA_STATIC", names::data_flag);
const RANGE_FLAG: Reader = Reader("0 or a flag such as DESCRIPTORS_VOLATILE", names::range_flag);

fn most_or_number(word: &str, name_of_most: &str) -> Option<u32> {
    if word.eq_ignore_ascii_case(name_of_most) { Some(u32::MAX) } else { word.parse().ok() }
}

impl Reader {
    fn one(self, word: &str) -> Result<u32, Error> {
        self.1(word).ok_or_else(|| unexpected(self.0, Some(word)))
    }

    fn flags(self, words: &[&str]) -> Result<u32, Error> {
        match words {
            [zero] if zero.parse() == Ok(0_u32) => Ok(0),
            _ => words.iter().try_fold(0, |flags, word| Ok(flags | self.one(word)?)),
        }
    }
}

/// Each method takes an argument out of the call, so that `finish` finds any that nothing took.
impl<'text> Call<'text> {
    fn repeated(&self, what: &str) -> Error {
        Error::Repeated { element: self.name.into(), what: what.into() }
    }

    fn missing(&self, what: &str) -> Error {
        Error::Missing { element: self.name.into(), what: what.into() }
    }

    fn take(&mut self, name: &str) -> Result<Option<Vec<&'text str>>, Error> {
        let is_wanted = |(key, _): &mut (&str, _)| key.eq_ignore_ascii_case(name);
        let mut found: Vec<_> = self.named.extract_if(.., is_wanted).collect();
        match found.len() {
            0 | 1 => Ok(found.pop().map(|(_, words)| words)),
            _ => Err(self.repeated(name)),
        }
    }

    fn optional(&mut self, name: &str, reader: Reader) -> Result<Option<u32>, Error> {
        self.take(name)?.map(|words| reader.one(&words.join(" | "))).transpose()
    }

    fn value(&mut self, name: &str, reader: Reader, default: &str) -> Result<u32, Error> {
        self.optional(name, reader)?.map_or_else(|| reader.one(default), Ok)
    }

    fn visibility(&mut self) -> Result<u32, Error> {
        self.value("visibility", VISIBILITY, "SHADER_VISIBILITY_ALL")
    }

    /// One register and its space.
    fn register(&mut self, class: Class) -> Result<Range, Error> {
        let letter = match class {
            Class::Srv => 't',
            Class::Uav => 'u',
            Class::CBuffer => 'b',
            Class::Sampler => 's',
        };
        let number = |words: &[&str]| words.join("|").strip_prefix(letter)?.parse().ok();
        let lower = match &std::mem::take(&mut self.plain)[..] {
            [] => None,
            [words] => number(words),
            _ => return Err(self.repeated("a register")),
        };
        let lower = lower.ok_or_else(|| self.missing(&format!("a register such as {letter}0")))?;
        let binding = Binding { space: self.value("space", NUMBER, "0")?, lower, size: 1 };
        Ok(Range { class, binding, offset: 0, flags: 0 })
    }

    /// Version 1.0 has no flags, and means those that `implied` has.
    fn flags(&mut self, reader: Reader, version: Version, implied: u32) -> Result<u32, Error> {
        match (self.take("flags")?, version) {
            (None, Version::V1_0) => Ok(implied),
            (Some(_), Version::V1_0) => Err(Error::FlagsInVersion1(self.name.into())),
            (words, Version::V1_1) => reader.flags(&words.unwrap_or_default()),
        }
    }

    fn finish(self) -> Result<(), Error> {
        let plain = self.plain.iter().map(|words| words[0]);
        let named = self.named.iter().map(|&(name, _)| name);
        match plain.chain(named).chain(self.calls.iter().map(|call| call.name)).next() {
            Some(what) => Err(Error::Unknown { element: self.name.into(), what: what.into() }),
            None => Ok(()),
        }
    }

    fn class(&self) -> Option<Class> {
        Class::ALL.into_iter().find(|class| class.to_string().eq_ignore_ascii_case(self.name))
    }
}

fn range(mut call: Call, version: Version) -> Result<Range, Error> {
    let class =
        call.class().ok_or_else(|| unexpected("CBV, SRV, UAV or Sampler", Some(call.name)))?;
    let mut range = call.register(class)?;
    range.binding.size = call.value("numDescriptors", COUNT, "1")?;
    range.offset = call.value("offset", OFFSET, "DESCRIPTOR_RANGE_OFFSET_APPEND")?;
    let data = if class == Class::Sampler { 0 } else { names::DATA_VOLATILE };
    range.flags = call.flags(RANGE_FLAG, version, names::DESCRIPTORS_VOLATILE | data)?;
    call.finish()?;
    Ok(range)
}

fn sampler(call: &mut Call) -> Result<StaticSampler, Error> {
    let state = [
        call.value("filter", FILTER, "FILTER_ANISOTROPIC")?,
        call.value("addressU", ADDRESS, "TEXTURE_ADDRESS_WRAP")?,
        call.value("addressV", ADDRESS, "TEXTURE_ADDRESS_WRAP")?,
        call.value("addressW", ADDRESS, "TEXTURE_ADDRESS_WRAP")?,
        call.value("mipLODBias", FLOAT, "0")?,
        call.value("maxAnisotropy", NUMBER, "16")?,
        call.value("comparisonFunc", COMPARISON, "COMPARISON_LESS_EQUAL")?,
        call.value("borderColor", BORDER, "STATIC_BORDER_COLOR_OPAQUE_WHITE")?,
        call.value("minLOD", FLOAT, "0")?,
        call.optional("maxLOD", FLOAT)?.unwrap_or(f32::MAX.to_bits()),
    ];
    let range = call.register(Class::Sampler)?;
    Ok(StaticSampler { state, range, visibility: call.visibility()? })
}

fn parameter(call: &mut Call, version: Version) -> Result<Parameter, Error> {
    let (kind, ranges) = match (&*call.name.to_ascii_lowercase(), call.class()) {
        ("rootconstants", _) => {
            let count = call.optional("num32BitConstants", NUMBER)?;
            let count = count.ok_or_else(|| call.missing("num32BitConstants"))?;
            (ParameterKind::Constants(count), vec![call.register(Class::CBuffer)?])
        }
        ("descriptortable", _) => {
            let ranges = call.calls.drain(..).map(|call| range(call, version));
            (ParameterKind::Table, ranges.collect::<Result<_, _>>()?)
        }
        (_, Some(class)) if class != Class::Sampler => {
            let flags = call.flags(DATA_FLAG, version, names::DATA_VOLATILE)?;
            (ParameterKind::Descriptor, vec![Range { flags, ..call.register(class)? }])
        }
        _ => {
            let all = "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler";
            return Err(unexpected(all, Some(call.name)));
        }
    };
    Ok(Parameter { kind, visibility: call.visibility()?, ranges })
}

pub fn read(elements: Vec<Call>, version: Version) -> Result<RootSignature, Error> {
    let (mut flags, mut parameters, mut samplers) = (None, Vec::new(), Vec::new());
    for mut call in elements {
        match &*call.name.to_ascii_lowercase() {
            "rootflags" if flags.is_some() => return Err(Error::RepeatedFlags),
            "rootflags" => {
                let words = call.plain.pop().ok_or_else(|| call.missing("0 or flags"))?;
                flags = Some(ROOT_FLAG.flags(&words)?);
            }
            "staticsampler" => samplers.push(sampler(&mut call)?),
            _ => parameters.push(parameter(&mut call, version)?),
        }
        call.finish()?;
    }
    let (version, flags) = (version_number(version), flags.unwrap_or(0));
    Ok(RootSignature { version, flags, parameters, samplers })
}
