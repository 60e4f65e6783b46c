//! Reads an entry point's settings from its function attributes.

use std::str::FromStr;

use super::library::{self, nodes};
use crate::{
    dxil::{
        numbered::Numbered,
        shader::Entry,
        shader_model::Stage,
        signature::{Side, Signatures},
        stage::{GREATEST_FACTOR, Geometry, Hull, InputPrimitive, Mesh, Properties, attribute},
    },
    llvm::Function,
};

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{key:?} is {found:?}, expected {expected}")]
    Invalid { key: &'static str, found: String, expected: String },
    #[error("a {0} shader needs the attribute {1:?}")]
    Missing(Stage, &'static str),
    #[error(transparent)]
    Node(#[from] nodes::Problem),
    #[error(transparent)]
    Ray(#[from] library::WrongParameters),
}

struct Attributes {
    function: Function,
    stage: Stage,
}

fn three_numbers(text: &str) -> Option<[u32; 3]> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

impl Attributes {
    fn optional<T>(
        &self,
        key: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let Some(found) = self.function.string_attribute(key) else { return Ok(None) };
        let parsed = parse(&found).map(Some);
        parsed.ok_or_else(|| Problem::Invalid { key, found, expected: expected.into() })
    }

    fn required<T>(
        &self,
        key: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Problem> {
        self.optional(key, expected, parse)?.ok_or(Problem::Missing(self.stage, key))
    }

    fn number(&self, key: &'static str) -> Result<u32, Problem> {
        self.required(key, "a number", |text| text.parse().ok())
    }

    fn number_or<T: FromStr>(&self, key: &'static str, default: T) -> Result<T, Problem> {
        Ok(self.optional(key, "a number", |text| text.parse().ok())?.unwrap_or(default))
    }

    /// Zeros if the attribute is absent.
    fn numbers(&self, key: &'static str) -> Result<[u32; 3], Problem> {
        let expected = "three numbers such as \"8,8,1\"";
        Ok(self.optional(key, expected, three_numbers)?.unwrap_or_default())
    }

    fn choice<T: Numbered>(&self, key: &'static str) -> Result<T, Problem> {
        self.required(key, &format!("one of {}", T::choices()), T::from_name)
    }

    fn switch(&self, key: &'static str) -> Result<bool, Problem> {
        let parse = |text: &str| if text.is_empty() { Some(true) } else { text.parse().ok() };
        Ok(self.optional(key, "no value, \"true\" or \"false\"", parse)?.unwrap_or(false))
    }

    fn geometry(&self, signatures: &Signatures) -> Result<Geometry, Problem> {
        let primitives = "point, line, triangle, lineadj, triangleadj, or patch1 to patch32";
        let primitive = |name: &str| InputPrimitive::all().find(|known| known.name() == name);
        let with_outputs = signatures[Side::Output].iter().fold(0, |all, it| all | 1 << it.stream);
        Ok(Geometry {
            input: self.required(attribute::INPUT_PRIMITIVE, primitives, primitive)?,
            output: self.choice(attribute::OUTPUT_TOPOLOGY)?,
            max_vertices: self.number(attribute::MAX_VERTICES)?,
            stream_mask: (self.number_or(attribute::STREAM_MASK, 0)? | with_outputs).max(1),
            instances: self.number_or(attribute::INSTANCES, 1)?,
        })
    }

    fn hull(&self) -> Result<Hull, Problem> {
        let any_text = |text: &str| Some(text.to_owned());
        Ok(Hull {
            patch_function: self.required(attribute::PATCH_FUNCTION, "a name", any_text)?,
            input_points: self.number(attribute::INPUT_POINTS)?,
            output_points: self.number(attribute::OUTPUT_POINTS)?,
            domain: self.choice(attribute::DOMAIN)?,
            partitioning: self.choice(attribute::PARTITIONING)?,
            output: self.choice(attribute::OUTPUT_TOPOLOGY)?,
            max_factor: self.number_or(attribute::MAX_FACTOR, GREATEST_FACTOR)?,
        })
    }

    fn mesh(&self) -> Result<Mesh, Problem> {
        Ok(Mesh {
            max_vertices: self.number(attribute::MAX_VERTICES)?,
            max_primitives: self.number(attribute::MAX_PRIMITIVES)?,
            output: self.choice(attribute::OUTPUT_TOPOLOGY)?,
            payload_size: self.number_or(attribute::PAYLOAD_SIZE, 0)?,
            shared_size: 0,
        })
    }

    fn properties(&self, signatures: &Signatures) -> Result<Properties, Problem> {
        Ok(match self.stage {
            Stage::Pixel => Properties::Pixel {
                early_depth_stencil: self.switch(attribute::EARLY_DEPTH_STENCIL)?,
            },
            Stage::Geometry => Properties::Geometry(self.geometry(signatures)?),
            Stage::Hull => Properties::Hull(self.hull()?),
            Stage::Domain => Properties::Domain {
                domain: self.choice(attribute::DOMAIN)?,
                input_points: self.number(attribute::INPUT_POINTS)?,
            },
            Stage::Mesh => Properties::Mesh(self.mesh()?),
            Stage::Amplification => {
                self.required(attribute::THREADS, "", |_| Some(()))?;
                let payload_size = self.number_or(attribute::PAYLOAD_SIZE, 0)?;
                Properties::Amplification { payload_size }
            }
            Stage::Node => Properties::Node(nodes::read(self.function)?.into()),
            _ => Properties::None,
        })
    }
}

/// The stage that a function's attribute names.
pub fn stage(name: String) -> Result<Stage, Problem> {
    let expected = "a stage such as \"compute\"".into();
    Stage::parse(&name).ok_or(Problem::Invalid { key: attribute::STAGE, found: name, expected })
}

pub fn read(function: Function, stage: Stage, signatures: Signatures) -> Result<Entry, Problem> {
    let attributes = Attributes { function, stage };
    let properties = match attributes.properties(&signatures) {
        // Metadata and listings can do without.
        Err(Problem::Missing(_, key)) => Properties::Missing(key),
        properties => properties?,
    };
    Ok(Entry {
        threads: attributes.numbers(attribute::THREADS)?,
        wave_size: attributes.numbers(attribute::WAVE_SIZE)?,
        properties,
        signatures,
        ..Entry::new(&function.name(), stage)
    })
}
