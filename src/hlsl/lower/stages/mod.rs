//! Entry points: their parameters and results become signatures, and their attributes settings.

mod elements;
mod parameters;
mod semantics;
mod settings;
mod signatures;

use rustc_hash::FxHashMap;

pub use self::elements::Element;
use self::{elements::Origins, signatures::Signatures};
use super::{FunctionState, Lowering, places::Place};
use crate::{
    dxil::{
        numbered::Numbered,
        shader_model::Stage,
        stage::{Partitioning, attribute},
    },
    error::{Result, fail},
    input::Location,
    ir::{Value, quoted},
    program::{Function, FunctionId},
    root_signature,
};

/// What is known of the entry point whose code is being written.
#[derive(Default)]
pub struct EntryState<'p> {
    pub stage: Option<Stage>,
    pub partitioning: Option<Partitioning>,
    pub origins: Origins,
    is_patch_function: bool,
    signatures: Signatures,
    /// The outputs of each stream of a geometry shader.
    streams: Vec<Place>,
    /// The attributes of the function in the IR.
    settings: FxHashMap<&'static str, String>,
    /// The last that was stored to `SV_Position`.
    position: Vec<Value>,
    function: Option<&'p Function>,
}

impl<'p> Lowering<'p> {
    /// The functions of a name that have a body. A name may be qualified.
    pub(super) fn functions_named(&self, name: &str) -> Vec<FunctionId> {
        let is_named = |function: &Function| {
            [&function.owners[..], std::slice::from_ref(&function.name)].concat().join("::") == name
        };
        let is_candidate = |it: &Function| {
            it.body.is_some()
                && !it.is_method
                && !it.is_instance
                && name.ends_with(&it.name)
                && is_named(it)
        };
        (0..self.program.functions.len())
            .filter(|&id| is_candidate(&self.program.functions[id]))
            .map(FunctionId)
            .collect()
    }

    pub(super) fn shader(&mut self, stage: Stage) -> Result {
        let name = &self.options.entry;
        match self.functions_named(name)[..] {
            [id] => self.entry_point(id, stage, name),
            [] => fail!(Location::default(), "the entry point '{name}' is not defined"),
            [_, second, ..] => fail!(
                self.program.functions[second.0].annotations.location,
                "the entry point '{name}' is overloaded"
            ),
        }
    }

    pub(super) fn entry_point(&mut self, id: FunctionId, stage: Stage, name: &str) -> Result {
        let function = &self.program.functions[id.0];
        self.location = function.annotations.location;
        let partitioning = function
            .attribute("partitioning")
            .and_then(|it| Partitioning::from_name(&it.arguments[0].text()));
        self.function.entry = EntryState {
            stage: Some(stage),
            partitioning,
            function: Some(function),
            ..EntryState::default()
        };
        self.read_settings(function, stage)?;
        let symbol = self.b.module.symbol('@', name);
        self.stage_function(id)?;
        let mut entry = std::mem::take(&mut self.function.entry);
        if stage == Stage::Hull {
            let code = self.b.take_function();
            entry = self.patch_function(function, entry)?;
            entry.settings.entry(attribute::INPUT_POINTS).or_insert("1".into());
            self.b.resume_function(code);
        }
        self.add_signatures(symbol, stage, &entry.signatures)?;
        self.add_root_signature(function, symbol)?;
        let mut settings: Vec<String> = entry
            .settings
            .iter()
            .map(|(key, value)| format!(" \"{key}\"={}", quoted(value)))
            .collect();
        settings.sort();
        self.finish_function(&format!(
            "void {symbol}() \"{}\"=\"{stage}\"{}",
            attribute::STAGE,
            settings.concat()
        ));
        Ok(())
    }

    /// It shares the hull shader's signatures. Of several overloads it is the last that gives factors.
    fn patch_function(&mut self, hull: &Function, entry: EntryState<'p>) -> Result<EntryState<'p>> {
        let Some(named) = hull.attribute("patchconstantfunc") else {
            fail!(self.location, "a hull shader needs the attribute 'patchconstantfunc'")
        };
        let name = named.arguments[0].text();
        let is_own = |id: &FunctionId| !std::ptr::eq(&self.program.functions[id.0], hull);
        let in_namespace = self
            .functions_named(&[&hull.owners[..], std::slice::from_ref(&name)].concat().join("::"));
        let mut candidates: Vec<FunctionId> =
            self.functions_named(&name).into_iter().chain(in_namespace).filter(is_own).collect();
        candidates.sort_by_key(|id| semantics::gives_factors(&self.program.functions[id.0]));
        let Some(&id) = candidates.last() else {
            fail!(named.location, "the patch constant function '{name}' is not defined")
        };
        self.function = FunctionState {
            entry: EntryState { is_patch_function: true, ..entry },
            ..Default::default()
        };
        self.stage_function(id)?;
        let (mut entry, symbol) =
            (std::mem::take(&mut self.function.entry), self.b.module.symbol('@', &name));
        entry.settings.insert(attribute::PATCH_FUNCTION, symbol.trim_matches(['@', '"']).into());
        self.finish_function(&format!("void {symbol}()"));
        Ok(entry)
    }

    fn add_root_signature(&mut self, function: &Function, symbol: &str) -> Result {
        let own =
            function.attribute("rootsignature").map(|it| (it.arguments[0].text(), it.location));
        let Some((text, location)) =
            self.options.root_signature.clone().map(|text| (text, Location::default())).or(own)
        else {
            return Ok(());
        };
        let version = self.options.root_signature_version;
        match root_signature::parse(&text, version) {
            Ok(signature) => {
                let (elements, number) =
                    (root_signature::metadata(&signature), root_signature::version_number(version));
                self.b.module.list(
                    "dx.rootsignatures",
                    format_args!("ptr {symbol}, {elements}, i32 {number}"),
                );
                Ok(())
            }
            Err(error) => fail!(location, "in the root signature: {error}"),
        }
    }
}
