//! The shader flags that system values in signatures need.

use super::{Side, Signatures, semantic::Semantic};
use crate::dxil::{flags::Flags, shader_model::Stage};

/// Older validators miss an array index among the inputs of hull and domain shaders.
const TESSELLATED_INDEX_SINCE: u32 = 4;

impl Signatures {
    /// The flags as the validator works them out. It does not look at the third signature.
    pub fn flags(&self, stage: Stage, validator: u32) -> Flags {
        let is_tessellation = matches!(stage, Stage::Hull | Stage::Domain);
        let has_index = |side| {
            self.has(side, Semantic::RenderTargetIndex) || self.has(side, Semantic::ViewportIndex)
        };
        let reads_index_early = has_index(Side::Input)
            && (stage == Stage::Geometry
                || is_tessellation && validator >= TESSELLATED_INDEX_SINCE);
        let writes_index_early =
            has_index(Side::Output) && (stage == Stage::Vertex || is_tessellation);
        let has_rate = [Side::Input, Side::Output].map(|it| self.has(it, Semantic::ShadingRate));

        Flags::EARLY_ARRAY_INDEX.when(reads_index_early || writes_index_early)
            | Flags::SHADING_RATE.when(has_rate.contains(&true))
            | Flags::BARYCENTRICS.when(self.has(Side::Input, Semantic::Barycentrics))
            | Flags::STENCIL_REF.when(self.has(Side::Output, Semantic::StencilRef))
    }
}
