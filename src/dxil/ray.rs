//! Ray-tracing pipelines: what each stage is passed, subobjects, and who may touch a payload.

use super::{
    numbered::{Numbered, numbered},
    shader_model::Stage,
};

/// The tags of a ray stage's properties in `!dx.entryPoints`.
pub mod tag {
    pub const PAYLOAD_SIZE: u32 = 6;
    pub const ATTRIBUTE_SIZE: u32 = 7;
}

/// The named metadata that lists a library's subobjects in IR.
pub const SUBOBJECTS: &str = "hlsl.subobjects";
/// The named metadata that lists payloads and their access qualifiers, in IR and in DXIL.
pub const PAYLOADS: &str = "hlsl.payloads";
pub const DXIL_PAYLOADS: &str = "dx.dxrPayloadAnnotations";
/// In DXIL this tag comes before the list of payloads, and before the access to each field.
pub const PAYLOAD_TAG: u32 = 0;

/// What the parameters of a ray stage point to. `None` for any other stage.
pub fn parameters(stage: Stage) -> Option<&'static [&'static str]> {
    match stage {
        Stage::RayGeneration | Stage::Intersection => Some(&[]),
        Stage::AnyHit | Stage::ClosestHit => Some(&["payload", "attributes"]),
        Stage::Miss => Some(&["payload"]),
        Stage::Callable => Some(&["parameters"]),
        _ => None,
    }
}

/// The sizes in bytes of a ray stage's parameters, for those that it has.
#[derive(Clone, Copy, Default)]
pub struct RaySizes {
    pub payload: Option<u32>,
    pub attributes: Option<u32>,
}

/// A part of a pipeline's description, which a library may hold in place of the application.
#[derive(PartialEq, Debug)]
pub struct Subobject {
    pub name: String,
    pub contents: Contents,
}

#[derive(PartialEq, Debug)]
pub enum Contents {
    StateConfig {
        flags: u32,
    },
    /// As the RTS0 part has it.
    RootSignature {
        is_local: bool,
        bytes: Vec<u8>,
    },
    Association {
        subobject: String,
        exports: Vec<String>,
    },
    ShaderConfig {
        max_payload_size: u32,
        max_attribute_size: u32,
    },
    /// Tier 1.1 added the flags.
    PipelineConfig {
        max_recursion: u32,
        flags: Option<u32>,
    },
    /// A shader that the group lacks has an empty name. Only procedural ones have `intersection`.
    HitGroup {
        any_hit: String,
        closest_hit: String,
        intersection: Option<String>,
    },
}

numbered!(
    /// The types of subobjects in HLSL. Their numbers are in no container.
    SubobjectType {
        StateConfig = 0 => "StateObjectConfig",
        GlobalRootSignature = 1 => "GlobalRootSignature",
        LocalRootSignature = 2 => "LocalRootSignature",
        Association = 3 => "SubobjectToExportsAssociation",
        ShaderConfig = 4 => "RaytracingShaderConfig",
        PipelineConfig = 5 => "RaytracingPipelineConfig",
        PipelineConfigWithFlags = 6 => "RaytracingPipelineConfig1",
        TriangleHitGroup = 7 => "TriangleHitGroup",
        ProceduralHitGroup = 8 => "ProceduralPrimitiveHitGroup",
    }
);

/// All the flags of a `StateObjectConfig`, and the one that tier 1.1 added.
pub const STATE_FLAGS: u32 = 0b111;
const ALLOW_ADDITIONS: u32 = 0b100;
/// All the flags of a `RaytracingPipelineConfig1`.
pub const PIPELINE_FLAGS: u32 = 0x700;

impl Subobject {
    pub fn needs_tier_1_1(&self) -> bool {
        match self.contents {
            Contents::StateConfig { flags } => flags & ALLOW_ADDITIONS != 0,
            Contents::PipelineConfig { flags, .. } => flags.is_some(),
            _ => false,
        }
    }
}

numbered!(Accessor {
    Caller = 0 => "caller",
    ClosestHit = 1 => "closesthit",
    Miss = 2 => "miss",
    AnyHit = 3 => "anyhit",
});

numbered!(Right {
    Read = 0 => "read",
    Write = 1 => "write",
});

/// Who may read and write a field of a payload: four bits for each [`Accessor`].
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Access(pub u32);

impl Access {
    fn bit(accessor: Accessor, right: Right) -> u32 {
        1 << (4 * accessor.number() + right.number())
    }

    /// Reads qualifiers such as `read(caller) write(closesthit, miss)`.
    pub fn parse(text: &str) -> Option<Access> {
        let (mut bits, mut rest) = (0, text.trim());
        while !rest.is_empty() {
            let (qualifier, later) = rest.split_once(')')?;
            let (right, accessors) = qualifier.split_once('(')?;
            let right = Right::from_name(right.trim())?;
            for name in accessors.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                bits |= Access::bit(Accessor::from_name(name)?, right);
            }
            rest = later;
        }
        Some(Access(bits))
    }
}

impl std::fmt::Display for Access {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let qualifier = |&right: &Right| {
            let allowed = Accessor::ALL.iter().filter(|&&it| self.0 & Access::bit(it, right) != 0);
            let names: Vec<&str> = allowed.map(|accessor| accessor.name()).collect();
            format!("{right}({})", names.join(", "))
        };
        f.write_str(&Right::ALL.iter().map(qualifier).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::Access;

    #[test]
    fn reads_and_prints_qualifiers() {
        let text = "read(caller) write(closesthit, miss)";
        assert_eq!(Access::parse(text), Some(Access(0x0221)));
        assert_eq!(Access(0x0221).to_string(), text);
        assert_eq!(Access::parse("write(anyhit)read()"), Some(Access(0x2000)));
        assert_eq!(Access::parse("read(raygeneration)"), None);
    }
}
