//! What each name stands for, and where.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Checker, templates::TemplateId};
use crate::{
    error::{Error, Result, fail},
    program::{Expr, FunctionId, Variable},
    syntax::tree::{Name, Path, Segment},
    types::Type,
};

pub type ScopeId = usize;

pub const GLOBAL: ScopeId = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Callable {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone)]
pub enum Symbol {
    Variable(Rc<Variable>),
    /// An enumerator, or a template's argument.
    Constant(Expr),
    /// A member of the struct that has this scope.
    Field(ScopeId),
    Functions(Vec<Callable>),
    Type(Type),
    /// A typedef of a `const` type.
    ConstType(Type),
    TypeTemplate(TemplateId),
    VariableTemplate(TemplateId),
    Namespace(ScopeId),
    /// Its declaration had an error.
    Broken,
}

#[derive(Default)]
struct Scope<'s> {
    parent: Option<ScopeId>,
    /// That of its namespace or struct, or empty.
    name: String,
    symbols: FxHashMap<&'s str, Symbol>,
    /// Base classes, and namespaces that are used.
    included: Vec<ScopeId>,
}

pub struct Scopes<'s>(Vec<Scope<'s>>);

impl Default for Scopes<'_> {
    fn default() -> Self {
        Scopes(vec![Scope::default()])
    }
}

impl<'s> Scopes<'s> {
    pub fn open(&mut self, parent: ScopeId, name: &str) -> ScopeId {
        self.0.push(Scope { parent: Some(parent), name: name.into(), ..Scope::default() });
        self.0.len() - 1
    }

    pub fn include(&mut self, scope: ScopeId, other: ScopeId) {
        self.0[scope].included.push(other);
    }

    pub fn set(&mut self, scope: ScopeId, name: &'s str, symbol: Symbol) {
        self.0[scope].symbols.insert(name, symbol);
    }

    pub fn own(&self, scope: ScopeId, name: &str) -> Option<&Symbol> {
        self.0[scope].symbols.get(name)
    }

    pub fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self.0[inner].parent)
    }

    /// The names of the namespaces and structs around a scope, from the outermost.
    pub fn owners(&self, scope: ScopeId) -> Vec<String> {
        let names = self.outward(scope).map(|it| self.0[it].name.clone());
        let mut owners: Vec<String> = names.filter(|name| !name.is_empty()).collect();
        owners.reverse();
        owners
    }

    /// The functions of one name in included scopes are gathered, and those of a struct hide its bases'.
    pub fn find_in(&self, scope: ScopeId, name: &str, is_struct: bool) -> Option<Symbol> {
        let own = self.own(scope, name);
        if self.0[scope].included.is_empty() || is_struct && own.is_some() {
            return own.cloned();
        }
        let (mut work, mut seen, mut functions) = (vec![scope], FxHashSet::default(), Vec::new());
        while let Some(next) = work.pop() {
            match self.own(next, name) {
                Some(Symbol::Functions(more)) => functions.extend(more),
                Some(other) if functions.is_empty() => return Some(other.clone()),
                _ => {}
            }
            work.extend(self.0[next].included.iter().filter(|&&other| seen.insert(other)));
        }
        (!functions.is_empty()).then_some(Symbol::Functions(functions))
    }

    pub fn find(&self, scope: ScopeId, name: &str) -> Option<Symbol> {
        self.outward(scope).find_map(|scope| self.find_in(scope, name, false))
    }
}

impl<'s> Checker<'s, '_> {
    /// A variable or a function may take the name of a struct, and hide it.
    pub(super) fn declare(&mut self, name: Name<'s>, symbol: Symbol) -> Result {
        let is_free = match (self.scopes.own(self.context.scope, name.text), &symbol) {
            (None | Some(Symbol::Broken), _) => true,
            (
                Some(Symbol::Type(old) | Symbol::ConstType(old)),
                Symbol::Type(new) | Symbol::ConstType(new),
            ) => old == new,
            (Some(Symbol::Type(Type::Struct(_) | Type::Enum(_))), _) => true,
            _ => name.text.is_empty(),
        };
        if !is_free {
            fail!(name.location, "'{}' is already declared in this scope", name.text);
        }
        self.scopes.set(self.context.scope, name.text, symbol);
        Ok(())
    }

    /// The scope that a path's last name is looked up in, if the path names one.
    pub(super) fn qualifier(&mut self, path: &'s Path<'s>) -> Result<Option<ScopeId>> {
        let mut within = path.is_global.then_some(GLOBAL);
        for segment in &path.scopes {
            within = Some(self.scope_named(within, segment)?);
        }
        Ok(within)
    }

    fn scope_named(
        &mut self,
        within: Option<ScopeId>,
        segment: &'s Segment<'s>,
    ) -> Result<ScopeId> {
        let name = segment.name;
        let names_scope = |symbol: &Symbol| {
            !matches!(symbol, Symbol::Variable(_) | Symbol::Field(_) | Symbol::Functions(_))
        };
        let mut around = self.scopes.outward(within.unwrap_or(self.context.scope));
        let found = around
            .find_map(|scope| self.scopes.find_in(scope, name.text, false).filter(names_scope));
        drop(around);
        match found {
            Some(Symbol::Namespace(scope)) => Ok(scope),
            None if name.text == "hlsl" => Ok(GLOBAL),
            None => fail!(name.location, "there is no namespace, struct or enum '{}'", name.text),
            found => match self.type_of_symbol(found, segment)? {
                Type::Struct(record) => Ok(record.scope),
                Type::Enum(declared) => Ok(declared.scope),
                other => fail!(name.location, "'{other}' has no members"),
            },
        }
    }

    /// `None` if the shader does not declare it. It may then be built in.
    pub(super) fn look_up(&mut self, path: &'s Path<'s>) -> Result<Option<Symbol>> {
        let name = path.name();
        let found = match self.qualifier(path)? {
            None => self.scopes.find(self.context.scope, name.text),
            Some(GLOBAL) => self.scopes.find_in(GLOBAL, name.text, false),
            Some(scope) => match self.scopes.find_in(scope, name.text, false) {
                None => fail!(
                    name.location,
                    "'{}' has no member '{}'",
                    self.scopes.owners(scope).join("::"),
                    name.text
                ),
                found => found,
            },
        };
        if matches!(found, Some(Symbol::Broken)) { Err(Error::Reported) } else { Ok(found) }
    }
}
