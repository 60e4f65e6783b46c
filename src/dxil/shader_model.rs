//! Shader models and stages, and how a target triple spells them.

use std::fmt;

/// A stage, numbered as in the container.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stage {
    Pixel,
    Vertex,
    Geometry,
    Hull,
    Domain,
    Compute,
    Library,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Mesh,
    Amplification,
    Node,
}

const STAGES: [(Stage, &str); 16] = [
    (Stage::Pixel, "pixel"),
    (Stage::Vertex, "vertex"),
    (Stage::Geometry, "geometry"),
    (Stage::Hull, "hull"),
    (Stage::Domain, "domain"),
    (Stage::Compute, "compute"),
    (Stage::Library, "library"),
    (Stage::RayGeneration, "raygeneration"),
    (Stage::Intersection, "intersection"),
    (Stage::AnyHit, "anyhit"),
    (Stage::ClosestHit, "closesthit"),
    (Stage::Miss, "miss"),
    (Stage::Callable, "callable"),
    (Stage::Mesh, "mesh"),
    (Stage::Amplification, "amplification"),
    (Stage::Node, "node"),
];

impl Stage {
    pub fn all() -> impl Iterator<Item = Stage> {
        STAGES.into_iter().map(|(stage, _)| stage)
    }

    /// Reads the name that triples and the `hlsl.shader` attribute use.
    pub fn parse(name: &str) -> Option<Stage> {
        STAGES.iter().find(|(_, known)| *known == name).map(|&(stage, _)| stage)
    }

    /// The first shader model, 6.x, that has the stage.
    pub fn first_model(self) -> u32 {
        use Stage::*;
        match self {
            Pixel | Vertex | Geometry | Hull | Domain | Compute => 0,
            Library | RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable => 3,
            Mesh | Amplification => 5,
            Node => 8,
        }
    }

    /// The start of a profile's name, as in `cs_6_6`. Ray stages exist only inside libraries.
    pub fn profile(self) -> &'static str {
        match self {
            Stage::Mesh => "ms",
            Stage::Amplification => "as",
            _ => ["ps", "vs", "gs", "hs", "ds", "cs"].get(self as usize).unwrap_or(&"lib"),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(STAGES[*self as usize].1)
    }
}

/// Shader model 6.`minor`, which goes with DXIL 1.`minor`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ShaderModel {
    pub minor: u32,
    pub stage: Stage,
}

pub const NEWEST_MINOR: u32 = 9;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TripleError {
    #[error("the target triple is {0:?}, expected one like dxil-pc-shadermodel6.6-compute")]
    NotDxil(String),
    #[error("the target triple {0:?} names no shader model from 6.0 to 6.{NEWEST_MINOR}")]
    Model(String),
    /// LLVM's tests match the text up to "specified".
    #[error(
        "LLVM ERROR: 1.{0}: Unknown Compilation Target Shader Stage specified: \
         the target triple {1:?} must end in a stage, such as -compute"
    )]
    Stage(u32, String),
}

/// What a target triple says, whether or not DXIL has such a target.
pub struct Triple {
    pub text: String,
    /// The shader model's major and minor number.
    pub version: Option<(u32, u32)>,
    pub stage: Option<Stage>,
    /// Whether the target is a root signature with no code.
    pub is_root_signature: bool,
}

/// Reads `6`, `6.2`, or `6.x` for the newest model. No number at all is 0.0.
fn parse_version(text: &str) -> Option<(u32, u32)> {
    if text.is_empty() {
        return Some((0, 0));
    }
    let (major, minor) = text.split_once('.').unwrap_or((text, "0"));
    let minor = if minor == "x" { NEWEST_MINOR } else { minor.parse().ok()? };
    Some((major.parse().ok()?, minor))
}

impl Triple {
    pub fn parse(text: &str) -> Triple {
        let parts = || text.split('-');
        Triple {
            text: text.into(),
            version: parts().find_map(|part| parse_version(part.strip_prefix("shadermodel")?)),
            stage: parts().find_map(Stage::parse),
            is_root_signature: parts().next_back() == Some("rootsignature"),
        }
    }

    pub fn shader_model(self) -> Result<ShaderModel, TripleError> {
        if !self.text.starts_with("dxil") {
            return Err(TripleError::NotDxil(self.text));
        }
        let Some((6, minor @ ..=NEWEST_MINOR)) = self.version else {
            return Err(TripleError::Model(self.text));
        };
        let stage = self.stage.ok_or(TripleError::Stage(minor, self.text))?;
        Ok(ShaderModel { minor, stage })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_triples() {
        let read =
            |triple| Triple::parse(triple).shader_model().map(|model| (model.minor, model.stage));
        assert_eq!(read("dxil-pc-shadermodel6.6-compute"), Ok((6, Stage::Compute)));
        assert_eq!(read("dxilv1.3--shadermodel6.3-library"), Ok((3, Stage::Library)));
        assert!(matches!(read("x86_64-pc-linux-gnu"), Err(TripleError::NotDxil(_))));
        assert!(matches!(read("dxil-pc-shadermodel5.1-pixel"), Err(TripleError::Model(_))));
        assert!(matches!(read("dxil-pc-shadermodel6.2"), Err(TripleError::Stage(2, _))));
    }

    #[test]
    fn stage_names_round_trip() {
        for (stage, _) in STAGES {
            assert_eq!(Stage::parse(&stage.to_string()), Some(stage));
        }
    }
}
