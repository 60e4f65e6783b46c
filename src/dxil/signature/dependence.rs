//! Which outputs depend on which inputs and on the view. With view instancing, the runtime works
//! out from this which values it must keep once for each view.

use std::ops::BitOr;

use rustc_hash::FxHashMap;

use super::{COLUMNS, ROWS, STREAMS, Side, Signatures, components_spanned};
use crate::dxil::shader_model::Stage;

/// A bit for each component of a signature, counted row by row.
pub type Components = u128;

/// What a value was computed from.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sources {
    pub inputs: Components,
    pub patch_inputs: Components,
    pub view_id: bool,
}

impl BitOr for Sources {
    type Output = Sources;

    fn bitor(self, other: Sources) -> Sources {
        Sources {
            inputs: self.inputs | other.inputs,
            patch_inputs: self.patch_inputs | other.patch_inputs,
            view_id: self.view_id || other.view_id,
        }
    }
}

/// One stream of one signature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Port {
    pub side: Side,
    pub stream: u32,
}

impl Port {
    pub const INPUT: Port = Port { side: Side::Input, stream: 0 };
    pub const OUTPUT: Port = Port { side: Side::Output, stream: 0 };
    pub const PATCH: Port = Port { side: Side::Patch, stream: 0 };

    /// The ports that a stage writes, in the order of metadata and the container.
    pub fn outputs_of(stage: Stage) -> Vec<Port> {
        match stage {
            Stage::Geometry => (0..STREAMS).map(|stream| Port { stream, ..Port::OUTPUT }).collect(),
            Stage::Hull | Stage::Mesh => vec![Port::OUTPUT, Port::PATCH],
            _ => vec![Port::OUTPUT],
        }
    }

    pub fn components(self, signatures: &Signatures) -> u32 {
        components_spanned(&signatures[self.side], self.stream)
    }
}

#[derive(Default)]
pub struct Dependence {
    pub uses_view_id: bool,
    /// By port and component. One that is absent depends on nothing.
    pub outputs: FxHashMap<(Port, u32), Sources>,
}

impl Dependence {
    /// As many words as the port needs, with a bit for each of its components that passes a test.
    fn mask(
        &self,
        signatures: &Signatures,
        port: Port,
        test: impl Fn(Sources) -> bool,
    ) -> Vec<u32> {
        let mut words = vec![0; port.components(signatures).div_ceil(u32::BITS) as usize];
        for component in 0..ROWS * COLUMNS {
            if self.outputs.get(&(port, component)).is_some_and(|&sources| test(sources)) {
                words[(component / u32::BITS) as usize] |= 1 << (component % u32::BITS);
            }
        }
        words
    }

    /// The outputs that depend on the view. A shader that does not read the view has no such mask.
    pub fn view_mask(&self, signatures: &Signatures, port: Port) -> Vec<u32> {
        match self.uses_view_id {
            true => self.mask(signatures, port, |sources| sources.view_id),
            false => Vec::new(),
        }
    }

    /// For each of the first `count` components of `from`, the mask of those of `to` that it affects.
    pub fn table(&self, signatures: &Signatures, from: Port, count: u32, to: Port) -> Vec<u32> {
        let read = |it: Sources| if from == Port::PATCH { it.patch_inputs } else { it.inputs };
        let row = |input: u32| self.mask(signatures, to, |sources| read(sources) >> input & 1 == 1);
        (0..count).flat_map(row).collect()
    }

    /// The words of `!dx.viewIdState`.
    pub fn serialize(&self, stage: Stage, signatures: &Signatures) -> Vec<u32> {
        let inputs = Port::INPUT.components(signatures);
        let mut words = vec![inputs];
        for port in Port::outputs_of(stage) {
            words.push(port.components(signatures));
            words.extend(self.view_mask(signatures, port));
            words.extend(self.table(signatures, Port::INPUT, inputs, port));
        }
        if stage == Stage::Domain {
            let constants = Port::PATCH.components(signatures);
            words.push(constants);
            words.extend(self.table(signatures, Port::PATCH, constants, Port::OUTPUT));
        }
        words
    }
}
