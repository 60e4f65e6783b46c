//! The RTS0 part: a root signature as `CreateRootSignature` takes it.

use super::{Part, bytes};
use crate::dxil::{
    resource::Class,
    root_signature::{ParameterKind, Range, RootSignature},
};

/// The size of the header, which the parameters follow.
pub const HEADER_BYTES: u32 = 24;

pub fn part(signature: &RootSignature) -> Part {
    let RootSignature { version, flags, parameters, samplers } = signature;
    let flags_since = |first, range: &Range| (*version >= first).then_some(range.flags);
    let (mut headers, mut body) = (Vec::new(), Vec::new());
    let offset = |body: &[u32]| HEADER_BYTES + 4 * (3 * parameters.len() + body.len()) as u32;
    for parameter in parameters {
        let (start, ranges) = (offset(&body), &parameter.ranges);
        let ty = match parameter.kind {
            ParameterKind::Table => {
                body.extend([ranges.len() as u32, start + 8]);
                for range @ Range { class, binding, .. } in ranges {
                    body.extend([*class as u32, binding.size, binding.lower, binding.space]);
                    body.extend(flags_since(2, range));
                    body.push(range.offset);
                }
                0
            }
            ParameterKind::Constants(count) => {
                body.extend([ranges[0].binding.lower, ranges[0].binding.space, count]);
                1
            }
            ParameterKind::Descriptor => {
                body.extend([ranges[0].binding.lower, ranges[0].binding.space]);
                body.extend(flags_since(2, &ranges[0]));
                if ranges[0].class == Class::CBuffer { 2 } else { 3 + ranges[0].class as u32 }
            }
        };
        headers.extend([ty, parameter.visibility, start]);
    }
    let counts = (parameters.len() as u32, samplers.len() as u32);
    let header = [*version, counts.0, HEADER_BYTES, counts.1, offset(&body), *flags];
    for sampler in samplers {
        body.extend(sampler.state);
        body.extend([sampler.range.binding.lower, sampler.range.binding.space, sampler.visibility]);
        body.extend(flags_since(3, &sampler.range));
    }
    Part { tag: "RTS0", data: bytes(header.into_iter().chain(headers).chain(body)) }
}
