//! Declarations of functions. A body is checked once the declaration around it has ended.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{
    Checker, Context,
    attributes::Target,
    records::annotations,
    scopes::{Callable, Symbol},
    statements::Enclosing,
};
use crate::{
    error::{Result, fail},
    input::{Location, Severity},
    program::{Function, FunctionId, Storage, Variable},
    syntax::tree::{self, Name},
    types::{Annotations, Modifiers, Struct, Type},
};

/// Where a piece of syntax stands.
pub type Source<'s, T> = (&'s T, Context);

/// What the checker keeps of a function beside the program.
pub struct Signature<'s> {
    pub definition: Option<Source<'s, tree::Function<'s>>>,
    /// For each parameter after `this`.
    pub defaults: Vec<Option<Source<'s, tree::Expr<'s>>>>,
    pub is_const: bool,
    /// The struct that it is declared in.
    pub owner: Option<Rc<Struct>>,
    /// Whether its body has been checked, or is waiting for that.
    is_requested: bool,
    /// The first call of a template's instance.
    requested_at: Option<Location>,
}

/// The state of the function whose statements are being checked.
pub struct Body {
    pub this: Option<Rc<Variable>>,
    pub result: Type,
    pub enclosing: Vec<Enclosing>,
    pub has_return: bool,
    /// Before HLSL 2021 these outlive their `for`, and may be declared again.
    pub loop_variables: FxHashSet<usize>,
    pub is_in_loop_start: bool,
}

impl Function {
    /// The parameters that a call lists.
    pub(super) fn listed_parameters(&self) -> &[Rc<Variable>] {
        &self.parameters[usize::from(self.is_method)..]
    }

    /// `out` and `inout` make overloads of their own.
    pub(super) fn has_parameters_of(&self, other: &Function) -> bool {
        let (own, others) = (self.listed_parameters(), other.listed_parameters());
        let is_alike = |(a, b): (&Rc<Variable>, &Rc<Variable>)| {
            a.ty == b.ty && a.has(Modifiers::OUT) == b.has(Modifiers::OUT)
        };
        own.len() == others.len() && own.iter().zip(others).all(is_alike)
    }
}

impl<'s> Checker<'s, '_> {
    fn parameter(&mut self, written: &'s tree::Parameter<'s>) -> Result<Rc<Variable>> {
        let (name, base) = (written.declarator.path.name(), self.type_named(&written.ty)?);
        let ty = self.with_lengths(base, &written.declarator.lengths, name.location)?;
        let mut modifiers = self.modifiers_of(&written.ty);
        if let Some(word) =
            (modifiers & (Modifiers::STATIC | Modifiers::EXTERN | Modifiers::TYPEDEF)).first_word()
        {
            fail!(written.ty.location, "a parameter cannot be '{word}'");
        }
        if ty == Type::Void {
            fail!(written.ty.location, "a parameter cannot be 'void'");
        }
        if modifiers.contains(Modifiers::GROUP_SHARED) {
            modifiers |= Modifiers::IN | Modifiers::OUT;
        }
        if !modifiers.contains(Modifiers::OUT) {
            modifiers |= Modifiers::IN;
        }
        Ok(self.new_variable(
            name.text,
            ty,
            Storage::Parameter,
            annotations(modifiers, &written.declarator),
        ))
    }

    /// Checks all but the body, and declares nothing.
    pub(super) fn function_head(&mut self, written: &'s tree::Function<'s>) -> Result<Function> {
        let name = written.declarator.path.name();
        let result = self.type_named(&written.result)?;
        let result = self.with_lengths(result, &written.declarator.lengths, name.location)?;
        let parameters =
            written.parameters.iter().map(|it| self.parameter(it)).collect::<Result<_>>()?;
        let mut function = Function {
            name: name.text.into(),
            owners: self.scopes.owners(self.context.scope),
            parameters,
            is_method: false,
            is_instance: self.context.template_depth > 0,
            result,
            annotations: annotations(written.result.modifiers, &written.declarator),
            attributes: self.attributes(&written.attributes, Target::Function)?,
            body: None,
        };
        if let Some(owner) = self
            .context
            .owner
            .clone()
            .filter(|_| !written.result.modifiers.contains(Modifiers::STATIC))
        {
            let modifiers =
                if written.is_const { Modifiers::CONST } else { Modifiers::IN | Modifiers::OUT };
            let annotations =
                Annotations { modifiers, location: name.location, ..Annotations::default() };
            function.parameters.insert(
                0,
                self.new_variable("this", Type::Struct(owner), Storage::Parameter, annotations),
            );
            function.is_method = true;
        }
        Ok(function)
    }

    pub(super) fn add_function(
        &mut self,
        function: Function,
        written: &'s tree::Function<'s>,
    ) -> FunctionId {
        let defaults = vec![None; written.parameters.len()];
        self.signatures.push(Signature {
            definition: None,
            defaults,
            is_const: written.is_const,
            owner: self.context.owner.clone(),
            is_requested: false,
            requested_at: None,
        });
        self.program.functions.push(function);
        let id = FunctionId(self.program.functions.len() - 1);
        self.note_declaration(id, written);
        id
    }

    /// Takes the default arguments and the body that one of a function's declarations gives.
    pub(super) fn note_declaration(&mut self, id: FunctionId, written: &'s tree::Function<'s>) {
        let signature = &mut self.signatures[id.0];
        for (default, parameter) in signature.defaults.iter_mut().zip(&written.parameters) {
            if let Some(value) = &parameter.declarator.initializer {
                *default = Some((value, self.context.clone()));
            }
        }
        if written.body.is_some() {
            signature.definition = Some((written, self.context.clone()));
        }
    }

    /// A later declaration names the parameters, and adds to the attributes.
    pub(super) fn redeclare(
        &mut self,
        id: FunctionId,
        mut new: Function,
        written: &'s tree::Function<'s>,
    ) {
        let old = &mut self.program.functions[id.0];
        old.attributes.append(&mut new.attributes);
        if written.body.is_some() {
            old.parameters.truncate(usize::from(old.is_method));
            old.parameters.extend_from_slice(new.listed_parameters());
            new.annotations.modifiers |= old.annotations.modifiers;
            old.annotations = new.annotations;
        }
        self.note_declaration(id, written);
    }

    pub(super) fn callables(&self, name: &str) -> Vec<Callable> {
        match self.scopes.own(self.context.scope, name) {
            Some(Symbol::Functions(callables)) => callables.clone(),
            _ => Vec::new(),
        }
    }

    pub(super) fn add_callable(&mut self, name: Name<'s>, callable: Callable) -> Result {
        let mut callables = self.callables(name.text);
        if callables.is_empty() {
            return self.declare(name, Symbol::Functions(vec![callable]));
        }
        callables.push(callable);
        self.scopes.set(self.context.scope, name.text, Symbol::Functions(callables));
        Ok(())
    }

    pub(super) fn declare_function(&mut self, written: &'s tree::Function<'s>) -> Result {
        let name = written.declarator.path.name();
        if self.body.is_some() && written.body.is_some() {
            fail!(name.location, "a function cannot be defined inside another");
        }
        match self.qualifier(&written.declarator.path)? {
            Some(scope) => self.in_scope(scope, |checker| checker.declare_function_here(written)),
            None => self.declare_function_here(written),
        }
    }

    pub(super) fn declare_function_here(&mut self, written: &'s tree::Function<'s>) -> Result {
        let (name, function) = (written.declarator.path.name(), self.function_head(written)?);
        let earlier = self.callables(name.text).into_iter().find_map(|callable| match callable {
            Callable::Function(id) if self.signatures[id.0].is_const == written.is_const => {
                self.program.functions[id.0].has_parameters_of(&function).then_some(id)
            }
            _ => None,
        });
        let id = match earlier {
            Some(id) if self.program.functions[id.0].result != function.result => {
                fail!(
                    name.location,
                    "'{}' is already declared with these parameters and another result",
                    name.text
                )
            }
            Some(id) if written.body.is_some() && self.signatures[id.0].definition.is_some() => {
                fail!(name.location, "'{}' is already defined with these parameters", name.text)
            }
            Some(id) => {
                self.redeclare(id, function, written);
                id
            }
            None if written.declarator.path.is_qualified() => {
                fail!(name.location, "'{}' is not declared there with these parameters", name.text)
            }
            None => {
                let id = self.add_function(function, written);
                self.add_callable(name, Callable::Function(id)).map(|()| id)?
            }
        };
        // The methods of a template are checked only if they are called.
        if written.body.is_some() && self.context.template_depth == 0 {
            self.request_body(id, None);
        }
        Ok(())
    }

    pub(super) fn request_body(&mut self, id: FunctionId, call: Option<Location>) {
        let signature = &mut self.signatures[id.0];
        if signature.definition.is_some() && !std::mem::replace(&mut signature.is_requested, true) {
            signature.requested_at = call;
            self.pending.push_back(id);
        }
    }

    pub(super) fn check_pending_bodies(&mut self) {
        while let Some(id) = self.pending.pop_front() {
            let Some((written, context)) = self.signatures[id.0].definition.clone() else {
                continue;
            };
            let errors = self.messages.errors;
            self.elsewhere(context, |checker| {
                checker.in_new_scope(|checker| checker.check_body(id, written))
            });
            if let Some(call) =
                self.signatures[id.0].requested_at.filter(|_| self.messages.errors > errors)
            {
                let note =
                    format!("'{}' is instantiated by this call", self.program.functions[id.0].name);
                self.messages.add(Severity::Note, call, note);
            }
        }
    }

    fn check_body(&mut self, id: FunctionId, written: &'s tree::Function<'s>) {
        let function = &self.program.functions[id.0];
        let (this, result) = (
            function.parameters.first().filter(|_| function.is_method).cloned(),
            function.result.clone(),
        );
        let (errors, needs_return) = (self.messages.errors, result != Type::Void);
        for (variable, parameter) in
            function.listed_parameters().to_vec().into_iter().zip(&written.parameters)
        {
            let declared =
                self.declare(parameter.declarator.path.name(), Symbol::Variable(variable));
            self.messages.recover(declared);
        }
        self.body = Some(Body {
            this,
            result,
            enclosing: Vec::new(),
            has_return: false,
            loop_variables: FxHashSet::default(),
            is_in_loop_start: false,
        });
        let statements = self.statements(written.body.as_deref().unwrap_or_default());
        if needs_return
            && self.messages.errors == errors
            && self.body.as_ref().is_some_and(|body| !body.has_return)
        {
            let name = written.declarator.path.name();
            self.messages.add(
                Severity::Error,
                name.location,
                format!("'{}' must return a value", name.text),
            );
        }
        self.program.functions[id.0].body = Some(statements);
    }
}
