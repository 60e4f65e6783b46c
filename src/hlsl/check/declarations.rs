//! Hands each kind of declaration to what checks it.

use super::{Checker, Context, scopes::Symbol, variables::registers};
use crate::{
    error::{Result, fail},
    program::{Buffer, Statement},
    syntax::tree::{self, Declaration, Name, Path},
};

impl<'s> Checker<'s, '_> {
    /// The declarations of the file, a namespace or a buffer.
    pub(super) fn declare_all(&mut self, declarations: &'s [Declaration<'s>]) {
        for declaration in declarations {
            let declared = self.declaration(declaration);
            self.messages.recover(declared);
            self.check_pending_bodies();
        }
    }

    /// Gives the statements that a declaration is inside a function.
    pub(super) fn declaration(
        &mut self,
        declaration: &'s Declaration<'s>,
    ) -> Result<Vec<Statement>> {
        match declaration {
            Declaration::Variables(ty, declarators) => {
                return self.declare_variables(ty, declarators);
            }
            Declaration::Function(function) => self.declare_function(function)?,
            Declaration::Buffer(buffer) => self.declare_buffer(buffer)?,
            Declaration::Namespace(name, members) => self.declare_namespace(*name, members)?,
            Declaration::Template(parameters, inner) => self.declare_template(parameters, inner)?,
            Declaration::Alias(name, ty) => {
                let ty = self.type_named(ty)?;
                self.declare(*name, Symbol::Type(ty))?;
            }
            Declaration::Using(path) => self.using(path)?,
            Declaration::UsingNamespace(path) => match self.look_up(path)? {
                Some(Symbol::Namespace(scope)) => self.scopes.include(self.context.scope, scope),
                None if path.name().text == "hlsl" => {}
                _ => fail!(path.name().location, "'{}' is not a namespace", path.name().text),
            },
            Declaration::StaticAssert(condition, message) => {
                if self.constant_integer(condition)? == 0 {
                    fail!(condition.location, "static_assert failed: {message}");
                }
            }
        }
        Ok(Vec::new())
    }

    fn require_outside_functions(&self, name: Name) -> Result {
        if self.body.is_some() {
            fail!(name.location, "'{}' cannot be declared inside a function", name.text);
        }
        Ok(())
    }

    fn declare_namespace(
        &mut self,
        name: Option<Name<'s>>,
        members: &'s [Declaration<'s>],
    ) -> Result {
        let mut scope = self.context.scope;
        if let Some(name) = name {
            self.require_outside_functions(name)?;
            scope = match self.scopes.own(scope, name.text) {
                Some(&Symbol::Namespace(known)) => known,
                _ => {
                    let new = self.scopes.open(scope, name.text);
                    self.declare(name, Symbol::Namespace(new)).map(|()| new)?
                }
            };
        }
        self.in_scope(scope, |checker| checker.declare_all(members));
        Ok(())
    }

    fn declare_buffer(&mut self, declared: &'s tree::Buffer<'s>) -> Result {
        self.require_outside_functions(declared.name)?;
        let letter = if declared.is_texture { 't' } else { 'b' };
        let mut written = declared.registers.iter();
        if let Some(wrong) = written.find(|it| it.slot.is_some_and(|(found, _)| found != letter)) {
            fail!(wrong.location, "'{}' takes a '{letter}' register", declared.name.text);
        }
        self.variable_count += 1;
        self.program.buffers.push(Buffer {
            name: declared.name.text.into(),
            is_texture: declared.is_texture,
            registers: registers(&declared.registers),
            variables: Vec::new(),
            order: self.variable_count,
        });
        let context = Context { buffer: self.program.buffers.len() - 1, ..self.context.clone() };
        self.elsewhere(context, |checker| checker.declare_all(&declared.members));
        Ok(())
    }

    fn using(&mut self, path: &'s Path<'s>) -> Result {
        let name = path.name();
        match self.look_up(path)? {
            Some(Symbol::Functions(all)) => {
                all.into_iter().try_for_each(|one| self.add_callable(name, one))
            }
            Some(symbol) => self.declare(name, symbol),
            None => fail!(name.location, "'{}' is not declared", name.text),
        }
    }
}
