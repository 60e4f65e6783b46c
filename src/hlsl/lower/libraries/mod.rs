//! Libraries: several entry points, exported functions, and what describes ray tracing's state.

mod linkage;
mod mangle;
mod state;

use super::{
    Lowering,
    places::{Place, Record, Storage},
};
use crate::{
    dxil::{ray, shader_model::Stage, stage::attribute},
    error::{Result, fail},
    input::Location,
    ir::{Listed, POINTER},
    program::{Function, FunctionId},
    types::{Modifiers, Type},
};

/// Without `[shader]`, the first of these attributes that a function has makes it an entry point.
const IMPLIED_STAGES: [(&str, Stage); 5] = [
    ("patchconstantfunc", Stage::Hull),
    ("domain", Stage::Domain),
    ("maxvertexcount", Stage::Geometry),
    ("clipplanes", Stage::Vertex),
    ("earlydepthstencil", Stage::Pixel),
];

fn stage_of(function: &Function) -> Result<Option<Stage>> {
    let Some(attribute) = function.attribute("shader") else {
        let implied = IMPLIED_STAGES.iter().find(|(name, _)| function.attribute(name).is_some());
        return Ok(implied.map(|&(_, stage)| stage));
    };
    let name = attribute.arguments[0].text();
    match Stage::parse(&name) {
        Some(Stage::Node) => fail!(attribute.location, "work graphs are not supported"),
        None | Some(Stage::Library) => fail!(attribute.location, "'{name}' is not a stage"),
        stage => Ok(stage),
    }
}

impl Lowering<'_> {
    fn is_exported(&self, function: &Function) -> bool {
        let modifiers = function.annotations.modifiers;
        let is_internal = modifiers.intersects(Modifiers::STATIC | Modifiers::INLINE)
            || function.is_instance
            || function.is_method;
        modifiers.contains(Modifiers::EXPORT) || self.options.exports_by_default && !is_internal
    }

    /// The functions of the library, each with its stage and the name that it has there.
    fn contents(&self) -> Result<Vec<(FunctionId, Option<Stage>, String)>> {
        let (exports, mut contents) = (&self.options.exports, Vec::new());
        let patch_functions: Vec<String> = self
            .program
            .functions
            .iter()
            .filter_map(|it| Some(it.attribute("patchconstantfunc")?.arguments[0].text()))
            .collect();
        for (id, function) in
            self.program.functions.iter().enumerate().filter(|(_, it)| it.body.is_some())
        {
            let stage = stage_of(function)?;
            let is_export = self.is_exported(function)
                && !self.options.exports_only_shaders
                && !patch_functions.contains(&function.name);
            let renamed = exports.iter().filter(|it| {
                it.function == function.name
                    || it.function == mangle::name(function, &function.name)
            });
            let own = (exports.is_empty() && (stage.is_some() || is_export))
                .then(|| function.name.clone());
            contents.extend(
                renamed
                    .map(|export| export.name.clone())
                    .chain(own)
                    .map(|name| (FunctionId(id), stage, name)),
            );
        }
        if let Some(missing) =
            exports.iter().find(|export| !contents.iter().any(|(.., name)| *name == export.name))
        {
            fail!(
                Location::default(),
                "'{}' is to be exported, but is not defined",
                missing.function
            );
        }
        Ok(contents)
    }

    pub(super) fn library(&mut self) -> Result {
        let contents = self.contents()?;
        self.has_exports = contents.iter().any(|(_, stage, _)| stage.is_none());
        self.has_amplification =
            contents.iter().any(|&(_, stage, _)| stage == Some(Stage::Amplification));
        for (id, stage, name) in contents {
            self.location = self.program.functions[id.0].annotations.location;
            match stage {
                Some(stage) if ray::parameters(stage).is_some() => {
                    self.ray_entry_point(id, stage, &name)?
                }
                Some(stage) => self.entry_point(id, stage, &name)?,
                None => self.export(id, &name)?,
            }
        }
        self.add_subobjects()?;
        self.add_payloads()
    }

    fn ray_entry_point(&mut self, id: FunctionId, stage: Stage, name: &str) -> Result {
        let (function, roles) =
            (&self.program.functions[id.0], ray::parameters(stage).unwrap_or_default());
        if function.result != Type::Void || function.parameters.len() != roles.len() {
            fail!(
                self.location,
                "a {stage} shader returns nothing, and takes ({})",
                roles.join(", ")
            );
        }
        self.function.entry.stage = Some(stage);
        self.begin_function(id);
        self.initialize_statics()?;
        let (mut parameters, mut places) = (Vec::new(), Vec::new());
        for (position, (parameter, role)) in function.parameters.iter().zip(roles).enumerate() {
            let is_inout = position == 0;
            if parameter.ty.record().is_none()
                || parameter.has(Modifiers::OUT) != is_inout
                || !parameter.has(Modifiers::IN)
            {
                fail!(
                    parameter.annotations.location,
                    "{role} must be an '{}' struct",
                    if is_inout { "inout" } else { "in" }
                );
            }
            let pointer = self.b.fresh(POINTER);
            let record = Record {
                is_constant: !is_inout,
                ..Record::new(self.record_type(&parameter.ty)?, pointer)
            };
            let place = Place::new(&parameter.ty, Storage::Record(record));
            parameters.push(self.by_reference(pointer, &parameter.ty)?);
            places.push(if is_inout { place } else { self.copy_for(parameter, place)? });
        }
        self.inline(id, places)?;
        self.b.terminate(format_args!("ret void"));
        let symbol = self.b.module.symbol('@', &mangle::name(function, name));
        self.finish_function(&format!(
            "void {symbol}({}) \"{}\"=\"{stage}\"",
            Listed(&parameters),
            attribute::STAGE
        ));
        Ok(())
    }
}
