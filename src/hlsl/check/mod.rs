//! Resolves names, gives each expression its type, and folds constants.
//!
//! Every rule of the language is decided here, so that lowering decides none.

mod arguments;
mod attributes;
mod built_ins;
mod calls;
mod conversions;
mod declarations;
mod deduction;
mod expressions;
mod fold;
mod functions;
mod initializers;
mod instances;
mod members;
mod operators;
mod ranking;
mod records;
mod scopes;
mod statements;
mod templates;
mod type_names;
mod variables;

use std::{collections::VecDeque, rc::Rc};

use rustc_hash::FxHashMap;

use self::{
    functions::{Body, Signature},
    scopes::{GLOBAL, ScopeId, Scopes},
    templates::{Given, Template, TemplateId},
};
use crate::{
    error::Messages,
    input::Options,
    program::{Buffer, FunctionId, Program},
    syntax::tree::Declaration,
    types::{Struct, Type},
};

/// What a declaration is inside of.
#[derive(Clone, Default)]
struct Context {
    scope: ScopeId,
    /// The struct whose members or methods are being checked.
    owner: Option<Rc<Struct>>,
    /// The constant buffer that takes global variables.
    buffer: usize,
    /// How many instantiations of templates led here.
    template_depth: u32,
}

struct Checker<'s, 'm> {
    program: Program,
    scopes: Scopes<'s>,
    context: Context,
    /// The function whose statements are being checked.
    body: Option<Body>,
    /// One for each function of the program.
    signatures: Vec<Signature<'s>>,
    /// The functions whose bodies are checked when the current declaration ends.
    pending: VecDeque<FunctionId>,
    templates: Vec<Template<'s>>,
    instance_count: usize,
    /// The template and the arguments that made a struct, by the struct's scope.
    origins: FxHashMap<ScopeId, (TemplateId, Vec<Given>)>,
    built_in_structs: FxHashMap<&'s str, Type>,
    variable_count: usize,
    options: &'m Options,
    messages: &'m mut Messages,
}

pub fn check<'s>(
    declarations: &'s [Declaration<'s>],
    options: &Options,
    messages: &mut Messages,
) -> Program {
    let globals = Buffer {
        name: "$Globals".into(),
        is_texture: false,
        registers: Vec::new(),
        variables: Vec::new(),
        order: 0,
    };
    let mut checker = Checker {
        program: Program { buffers: vec![globals], ..Program::default() },
        scopes: Scopes::default(),
        context: Context { scope: GLOBAL, ..Context::default() },
        body: None,
        signatures: Vec::new(),
        pending: VecDeque::new(),
        templates: Vec::new(),
        instance_count: 0,
        origins: FxHashMap::default(),
        built_in_structs: FxHashMap::default(),
        variable_count: 0,
        options,
        messages,
    };
    checker.declare_all(declarations);
    checker.program
}

impl Checker<'_, '_> {
    /// Runs a step somewhere else in the source, outside any function.
    fn elsewhere<T>(&mut self, context: Context, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.context, context), self.body.take());
        let result = step(self);
        (self.context, self.body) = outer;
        result
    }

    fn in_scope<T>(&mut self, scope: ScopeId, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.scope, scope);
        let result = step(self);
        self.context.scope = outer;
        result
    }

    fn in_new_scope<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.open(self.context.scope, "");
        self.in_scope(scope, step)
    }
}
