//! An entry point's attributes, as those of its function in the IR.

use crate::{
    dxil::{shader_model::Stage, stage::attribute},
    error::{Result, fail},
    lower::Lowering,
    program::{Function, Literal},
};

use Stage::*;

const GROUPS: &[Stage] = &[Compute, Mesh, Amplification];
const ALL: &[Stage] = &[Compute, Mesh, Amplification, Pixel, Vertex, Geometry, Hull, Domain];

/// HLSL's name, the IR's, the stages that need it, and those that may have it besides.
const SETTINGS: [(&str, &str, &[Stage], &[Stage]); 11] = [
    ("numthreads", attribute::THREADS, GROUPS, &[]),
    ("wavesize", attribute::WAVE_SIZE, &[], &[Compute]),
    ("earlydepthstencil", attribute::EARLY_DEPTH_STENCIL, &[], &[Pixel]),
    ("maxvertexcount", attribute::MAX_VERTICES, &[Geometry], &[]),
    ("instance", attribute::INSTANCES, &[], &[Geometry]),
    ("domain", attribute::DOMAIN, &[Hull, Domain], &[]),
    ("partitioning", attribute::PARTITIONING, &[Hull], &[]),
    ("outputtopology", attribute::OUTPUT_TOPOLOGY, &[Hull, Mesh], &[]),
    ("outputcontrolpoints", attribute::OUTPUT_POINTS, &[Hull], &[]),
    ("maxtessfactor", attribute::MAX_FACTOR, &[], &[Hull]),
    ("waveopsincludehelperlanes", "waveops-include-helper-lanes", &[], ALL),
];

impl Lowering<'_> {
    pub(super) fn read_settings(&mut self, function: &Function, stage: Stage) -> Result {
        for (name, key, needed_by, allowed_in) in SETTINGS {
            match function.attribute(name) {
                None if needed_by.contains(&stage) => {
                    fail!(self.location, "a {stage} shader needs the attribute '{name}'")
                }
                None => {}
                Some(given) if needed_by.contains(&stage) || allowed_in.contains(&stage) => {
                    let mut values: Vec<String> =
                        given.arguments.iter().map(Literal::text).collect();
                    if key == attribute::WAVE_SIZE {
                        values.resize(3, "0".into());
                    }
                    self.set(key, values.join(",").to_ascii_lowercase());
                }
                Some(given) => self.messages.warn(
                    given.location,
                    format!("the attribute '{name}' has no effect in a {stage} shader"),
                ),
            }
        }
        Ok(())
    }

    pub(super) fn set(&mut self, key: &'static str, value: impl ToString) {
        self.function.entry.settings.insert(key, value.to_string());
    }

    /// For what several parameters may say.
    pub(super) fn set_once(&mut self, key: &'static str, value: impl ToString) -> Result {
        let value = value.to_string();
        match self.function.entry.settings.entry(key).or_insert_with(|| value.clone()) {
            earlier if *earlier != value => fail!(
                self.location,
                "this gives '{value}' where the shader has '{earlier}' already"
            ),
            _ => Ok(()),
        }
    }
}
