//! Statements.

use rustc_hash::FxHashSet;

use super::{Checker, attributes::Target, functions::Body, scopes::Symbol};
use crate::{
    error::{Error, Result, fail},
    input::{Location, Version},
    program::{Attribute, BranchHint, Expr, ExprKind, Literal, Loop, LoopHint, Statement},
    syntax::tree::{self, Condition, Name, StatementKind},
    types::{Number, Scalar, Type},
};

/// A statement that `break` leaves.
pub enum Enclosing {
    Loop,
    Switch { ty: Scalar, labels: Vec<Option<i64>>, seen: FxHashSet<Option<i64>> },
}

fn branch_hint(attributes: &[Attribute]) -> Option<BranchHint> {
    attributes.iter().find_map(|attribute| match attribute.name {
        "branch" => Some(BranchHint::Branch),
        "flatten" => Some(BranchHint::Flatten),
        _ => None,
    })
}

fn loop_hint(attributes: &[Attribute]) -> Result<Option<LoopHint>> {
    let Some(attribute) = attributes.iter().find(|it| ["unroll", "loop"].contains(&it.name)) else {
        return Ok(None);
    };
    Ok(Some(match attribute.arguments.first() {
        _ if attribute.name == "loop" => LoopHint::Keep,
        Some(Literal::Number(Number::Int(count))) => match u32::try_from(*count) {
            Ok(count) => LoopHint::Unroll(Some(count).filter(|&count| count > 0)),
            Err(_) => {
                fail!(attribute.location, "a loop cannot be unrolled {} times", count)
            }
        },
        _ => LoopHint::Unroll(None),
    }))
}

impl<'s> Checker<'s, '_> {
    fn body(&mut self) -> Result<&mut Body> {
        self.body.as_mut().ok_or(Error::Reported)
    }

    pub(super) fn statements(&mut self, written: &'s [tree::Statement<'s>]) -> Vec<Statement> {
        let mut checked = Vec::new();
        for statement in written {
            let added = self.statement(statement, &mut checked);
            self.messages.recover(added);
        }
        checked
    }

    fn inner_statement(&mut self, written: &'s tree::Statement<'s>) -> Vec<Statement> {
        self.in_new_scope(|checker| checker.statements(std::slice::from_ref(written)))
    }

    fn statement(
        &mut self,
        written: &'s tree::Statement<'s>,
        checked: &mut Vec<Statement>,
    ) -> Result {
        let location = written.location;
        let target = match written.kind {
            StatementKind::Loop(_) => Target::Loop,
            StatementKind::If(..) | StatementKind::Switch(..) => Target::Branch,
            _ => Target::OtherStatement,
        };
        let attributes = self.attributes(&written.attributes, target)?;
        let statement = match &written.kind {
            StatementKind::Declaration(declaration) => {
                return self.declaration(declaration).map(|more| checked.extend(more));
            }
            StatementKind::Block(inner) => {
                checked.extend(self.in_new_scope(|checker| checker.statements(inner)));
                return Ok(());
            }
            StatementKind::Expr(value) => Statement::Expr(self.concrete_expr(value)?),
            StatementKind::If(condition, then, otherwise) => self.in_new_scope(|checker| {
                let condition = checker.test(condition, checked);
                let then = checker.inner_statement(then);
                let otherwise =
                    otherwise.as_ref().map(|it| checker.inner_statement(it)).unwrap_or_default();
                Ok(Statement::If {
                    condition: condition?,
                    then,
                    otherwise,
                    hint: branch_hint(&attributes),
                })
            })?,
            StatementKind::Switch(value, body) => {
                self.in_new_scope(|checker| checker.switch(value, body, &attributes, checked))?
            }
            StatementKind::Loop(repeated) => {
                let hint = loop_hint(&attributes)?;
                match self.options.version >= Version::V2021 || repeated.start.is_none() {
                    true => self.in_new_scope(|checker| {
                        checker.repeat(repeated, hint, location, checked)
                    })?,
                    false => self.repeat(repeated, hint, location, checked)?,
                }
            }
            StatementKind::Label(value) => self.label(value.as_ref(), location)?,
            StatementKind::Break if self.body()?.enclosing.is_empty() => {
                fail!(location, "'break' is outside any loop or switch")
            }
            StatementKind::Break => Statement::Break,
            StatementKind::Continue
                if self.body()?.enclosing.iter().any(|it| matches!(it, Enclosing::Loop)) =>
            {
                Statement::Continue
            }
            StatementKind::Continue => fail!(location, "'continue' is outside any loop"),
            StatementKind::Discard => Statement::Discard(location),
            StatementKind::Return(value) => self.return_statement(value.as_ref(), location)?,
        };
        checked.push(statement);
        Ok(())
    }

    /// A variable that it declares is added to the statements before it.
    fn condition(
        &mut self,
        written: &'s Condition<'s>,
        before: &mut Vec<Statement>,
    ) -> Result<Expr> {
        let (declaration, name) = match written {
            Condition::Value(value) => return self.expr(value),
            Condition::Variable(declaration, name) => (declaration, name),
        };
        before.extend(self.declaration(declaration)?);
        match self.scopes.find(self.context.scope, name.text) {
            Some(Symbol::Variable(variable)) => Ok(self.variable(variable, name.location)),
            _ => Err(Error::Reported),
        }
    }

    fn test(&mut self, written: &'s Condition<'s>, before: &mut Vec<Statement>) -> Result<Expr> {
        let value = self.condition(written, before)?;
        if value.ty.numeric().is_none_or(|numeric| numeric.lanes() > 1) {
            fail!(value.location, "a condition is a scalar, not '{}'", value.ty);
        }
        self.cast(value, &Scalar::Bool.into())
    }

    fn enclosed(
        &mut self,
        enclosing: Enclosing,
        body: &'s tree::Statement<'s>,
    ) -> Result<(Vec<Statement>, Option<Enclosing>)> {
        self.body()?.enclosing.push(enclosing);
        let statements = self.inner_statement(body);
        Ok((statements, self.body()?.enclosing.pop()))
    }

    /// Before HLSL 2021, a name that a `for` has declared may be declared again.
    pub(super) fn replace_loop_variable(&mut self, name: Name<'s>) {
        let (scope, Some(body)) = (self.context.scope, &self.body) else { return };
        if let Some(Symbol::Variable(old)) = self.scopes.own(scope, name.text)
            && (body.is_in_loop_start || body.loop_variables.contains(&old.id))
        {
            self.scopes.set(scope, name.text, Symbol::Broken);
        }
    }

    fn repeat(
        &mut self,
        written: &'s tree::Loop<'s>,
        hint: Option<LoopHint>,
        location: Location,
        before: &mut Vec<Statement>,
    ) -> Result<Statement> {
        let outlives_loop = self.options.version < Version::V2021;
        self.body()?.is_in_loop_start = outlives_loop;
        let start = self.statements(written.start.as_slice());
        let body = self.body()?;
        body.is_in_loop_start = false;
        for statement in &start {
            if let Statement::Declare(variable, _) = statement
                && outlives_loop
            {
                body.loop_variables.insert(variable.id);
            }
        }
        before.extend(start);
        let mut before_condition = Vec::new();
        let condition =
            written.condition.as_ref().map(|it| self.test(it, &mut before_condition)).transpose();
        let step = written.step.as_ref().map(|step| self.concrete_expr(step)).transpose();
        let (body, _) = self.enclosed(Enclosing::Loop, &written.body)?;
        let tests_last = written.tests_last;
        Ok(Statement::Loop(Box::new(Loop {
            before_condition,
            condition: condition?,
            step: step?,
            body,
            tests_last,
            hint,
            location,
        })))
    }

    fn switch(
        &mut self,
        value: &'s Condition<'s>,
        body: &'s tree::Statement<'s>,
        attributes: &[Attribute],
        before: &mut Vec<Statement>,
    ) -> Result<Statement> {
        let value = self.condition(value, before)?;
        let ty = match value.ty.numeric().filter(|numeric| numeric.lanes() == 1) {
            Some(numeric) if numeric.scalar.is_integer() && numeric.scalar.bits() >= 32 => {
                numeric.scalar.concrete()
            }
            Some(_) => Scalar::Int,
            None => fail!(value.location, "a switch takes an integer, not '{}'", value.ty),
        };
        let value = self.cast(value, &ty.into())?;
        let (body, enclosing) = self.enclosed(
            Enclosing::Switch { ty, labels: Vec::new(), seen: FxHashSet::default() },
            body,
        )?;
        let Some(Enclosing::Switch { labels, .. }) = enclosing else { return Err(Error::Reported) };
        for statement in &body {
            // A label can skip the declaration, so the variable is more than its first value.
            if let Statement::Declare(variable, _) = statement {
                variable.is_assigned.set(true);
            }
        }
        Ok(Statement::Switch { value, labels, body, hint: branch_hint(attributes) })
    }

    fn label(
        &mut self,
        value: Option<&'s tree::Expr<'s>>,
        location: Location,
    ) -> Result<Statement> {
        let value = value.map(|value| self.constant_integer(value)).transpose()?;
        let Some(Enclosing::Switch { ty, labels, seen }) = self.body()?.enclosing.last_mut() else {
            fail!(location, "this label is not directly inside a switch");
        };
        let value = value.map(|value| Number::int(value, *ty).as_int());
        if !seen.insert(value) {
            fail!(location, "the switch has this label already");
        }
        labels.push(value);
        Ok(Statement::Label(labels.len() - 1))
    }

    fn return_statement(
        &mut self,
        value: Option<&'s tree::Expr<'s>>,
        location: Location,
    ) -> Result<Statement> {
        let body = self.body()?;
        body.has_return = true;
        let result = body.result.clone();
        let Some(value) = value else {
            if result != Type::Void {
                fail!(location, "the function must return a '{result}'");
            }
            return Ok(Statement::Return(None));
        };
        let value = self.initial_value(value, &result)?;
        if matches!(*value.kind, ExprKind::String(_)) {
            fail!(location, "a function cannot return a string");
        }
        Ok(Statement::Return(Some(value)))
    }
}
