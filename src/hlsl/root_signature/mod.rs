//! HLSL's text for root signatures, and the metadata that says the same to the backend.
//!
//! Only the grammar is checked here. The backend checks values, overlaps and bindings.

mod arguments;
mod elements;
mod metadata;
mod names;

pub use metadata::metadata;

pub use crate::dxil::root_signature::RootSignature;

/// The root flag of a signature for a ray-tracing shader's own arguments. A `LocalRootSignature`
/// subobject has it whatever its text says, and a `GlobalRootSignature` may not.
pub const LOCAL_FLAG: u32 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V1_0 = 1,
    V1_1,
}

/// The version as metadata has it.
pub fn version_number(version: Version) -> u32 {
    version as u32
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("expected {expected} in the root signature, found {found}")]
    Unexpected { expected: String, found: String },
    #[error("{element} in the root signature has {what} twice")]
    Repeated { element: String, what: String },
    #[error("{element} in the root signature needs {what}")]
    Missing { element: String, what: String },
    #[error("{element} in the root signature does not take {what}")]
    Unknown { element: String, what: String },
    #[error("the root signature has RootFlags twice")]
    RepeatedFlags,
    #[error("{0} cannot have flags in a root signature of version 1.0")]
    FlagsInVersion1(String),
}

pub fn parse(text: &str, version: Version) -> Result<RootSignature, Error> {
    elements::read(arguments::parse(text)?, version)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, version: Version) -> String {
        parse(text, version).map_or_else(|why| why.to_string(), |signature| metadata(&signature))
    }

    #[test]
    fn fills_in_defaults() {
        assert_eq!(
            read("cbv(space = 2, b1),", Version::V1_1),
            r#"!{!{!"RootFlags", i32 0}, !{!"RootCBV", i32 0, i32 1, i32 2, i32 0}}"#
        );
        assert_eq!(
            read("DescriptorTable(UAV(u3, numDescriptors = unbounded))", Version::V1_0),
            r#"!{!{!"RootFlags", i32 0}, !{!"DescriptorTable", i32 0, !{!"UAV", i32 -1, i32 3, i32 0, i32 -1, i32 3}}}"#
        );
    }

    #[test]
    fn names_each_fault() {
        for (text, message) in [
            ("CBV(t0)", "CBV in the root signature needs a register such as b0"),
            ("CBV(b0, b1)", "CBV in the root signature has a register twice"),
            ("CBV(b0, offset = 1)", "CBV in the root signature does not take offset"),
            ("CBV(b0) SRV(t0)", "expected ',' in the root signature, found 'SRV'"),
            ("CBV(b0, space = -1)", "expected a whole number in the root signature, found '-1'"),
            ("RootFlags(0), RootFlags(0)", "the root signature has RootFlags twice"),
            ("SRV(t0, flags = 0)", "SRV cannot have flags in a root signature of version 1.0"),
        ] {
            assert_eq!(read(text, Version::V1_0), message);
        }
    }
}
