//! The shaders of one run, translated and linked with each other and with the spec.

use crate::container::{Container, Element};
use crate::spec::Pipeline;
use crate::spec::resource::{Binding, Kind, Range, Source};
use crate::spirv;
use crate::translate::Translator;
use anyhow::{Context, Result, ensure};
use ash::vk::ShaderStageFlags as Stage;

pub struct Shader {
    pub stage: Stage,
    /// Its name, if it comes from a library.
    pub entry: String,
    pub spirv: Vec<u32>,
}

#[derive(Default)]
pub struct Program {
    /// In the order of their stages.
    pub shaders: Vec<Shader>,
    /// The index of each is its Vulkan binding.
    pub ranges: Vec<Range>,
    pub inputs: Vec<VertexInput>,
    /// What the last shader writes.
    pub outputs: Vec<Element>,
}

pub struct VertexInput {
    pub location: u32,
    /// An index into the spec's vertex attributes.
    pub attribute: usize,
}

impl Program {
    /// Also binds the containers' static samplers in the pipeline.
    pub fn link(containers: &[Container], pipeline: &mut Pipeline, wave_size: u32) -> Result<Self> {
        let (first, last) = containers.first().zip(containers.last()).context("no container")?;
        let mut program = Self { outputs: last.outputs()?, ..Self::default() };
        let mut translator = Translator::new(wave_size);
        if pipeline.shader_table.generation.is_some() {
            ensure!(containers.len() == 1, "a ShaderBindingTable takes one library");
            for entry in pipeline.shader_table.entries() {
                program.shaders.push(translator.translate(first, Some(entry))?);
            }
        } else {
            for (index, container) in containers.iter().enumerate() {
                if index + 1 == containers.len() && pipeline.draw.capture.is_some() {
                    translator.captured =
                        program.outputs.iter().filter(can_capture).cloned().collect();
                }
                program.shaders.push(translator.translate(container, None)?);
                bind_static_samplers(container, pipeline)?;
            }
        }
        program.ranges = translator.ranges;
        for shader in &mut program.shaders {
            spirv::keep_special_values(&mut shader.spirv);
        }
        program.feed(first, pipeline)?;
        Ok(program)
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.shaders.iter().any(|shader| shader.stage == stage)
    }

    /// Connects the vertex attributes to the first shader. A pixel shader gets a vertex shader.
    fn feed(&mut self, first: &Container, pipeline: &Pipeline) -> Result<()> {
        let attributes = &pipeline.draw.attributes;
        let input = |location: u32, element: &Element| -> Result<VertexInput> {
            let Element { semantic, index, .. } = element;
            let found = attributes.iter().position(|it| element.is_named(&it.semantic));
            let missing = || format!("no vertex attribute is named {semantic}{index}");
            Ok(VertexInput { location, attribute: found.with_context(missing)? })
        };
        let mut elements = first.inputs()?;
        elements.retain(|element| !element.is_system_value);
        match self.shaders[0].stage {
            Stage::VERTEX => {
                let inputs = elements.iter().map(|element| input(element.register, element));
                self.inputs = inputs.collect::<Result<_>>()?;
            }
            Stage::FRAGMENT => {
                let found = attributes.iter().position(|it| it.semantic == "SV_Position");
                let attribute = found.context("no vertex attribute is named SV_Position")?;
                self.inputs.push(VertexInput { location: 0, attribute });
                for (location, element) in (1..).zip(&elements) {
                    self.inputs.push(input(location, element)?);
                }
                let spirv = spirv::pass_through::vertex_shader(&elements);
                self.shaders
                    .insert(0, Shader { stage: Stage::VERTEX, entry: String::new(), spirv });
            }
            _ => {}
        }
        Ok(())
    }
}

/// The translator gathers clip and cull distances in arrays of its own, which it cannot capture.
fn can_capture(element: &&Element) -> bool {
    !["SV_ClipDistance", "SV_CullDistance"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(&element.semantic))
}

/// They come last, so they take the place of what the spec binds there.
fn bind_static_samplers(container: &Container, pipeline: &mut Pipeline) -> Result<()> {
    for (first, sampler) in container.static_samplers()? {
        let source = Source::Sampler(pipeline.samplers.len());
        pipeline.samplers.push(sampler);
        pipeline.bindings.push(Binding { first, kind: Kind::Sampler, source });
    }
    Ok(())
}
