//! Statements.

use super::{
    Parser,
    tree::{Condition, Declaration, Expr, Loop, Statement, StatementKind},
};
use crate::{
    error::{Result, fail},
    input::Version,
};

impl<'s> Parser<'s, '_> {
    pub(super) fn block(&mut self) -> Result<Vec<Statement<'s>>> {
        self.nested(|parser| {
            parser.names.open();
            parser.braced(Self::open_statement)
        })
    }

    /// A statement whose declarations outlive it.
    fn open_statement(&mut self) -> Result<Statement<'s>> {
        let (attributes, location) = (self.attributes()?, self.location());
        Ok(Statement { attributes, kind: self.statement_kind()?, location })
    }

    /// The body of an `if` or a loop. A label belongs to the statement after it.
    fn body(&mut self) -> Result<Statement<'s>> {
        self.nested(|parser| {
            parser.names.open();
            let first = parser.open_statement()?;
            if !matches!(first.kind, StatementKind::Label(_)) {
                return Ok(first);
            }
            let location = first.location;
            let kind = StatementKind::Block(vec![first, parser.body()?]);
            Ok(Statement { attributes: Vec::new(), kind, location })
        })
    }

    fn statement_kind(&mut self) -> Result<StatementKind<'s>> {
        let word = self.peek(0).text;
        if word == "{" {
            return Ok(StatementKind::Block(self.block()?));
        }
        if self.is_at_declaration() {
            let declared = self.declaration(false)?.map(Box::new);
            return Ok(
                declared.map_or(StatementKind::Block(Vec::new()), StatementKind::Declaration)
            );
        }
        let start = self.position;
        self.advance();
        let (kind, end) = match word {
            "if" => return self.if_statement(),
            "for" => return self.for_statement(),
            "switch" => {
                return Ok(StatementKind::Switch(
                    self.condition_in_parentheses()?,
                    Box::new(self.body()?),
                ));
            }
            "while" => {
                let (condition, body) = (Some(self.condition_in_parentheses()?), self.body()?);
                let repeated = Loop { start: None, condition, step: None, body, tests_last: false };
                return Ok(StatementKind::Loop(Box::new(repeated)));
            }
            "do" => {
                let body = self.body()?;
                self.expect("while")?;
                let condition = Some(self.condition_in_parentheses()?);
                let repeated = Loop { start: None, condition, step: None, body, tests_last: true };
                (StatementKind::Loop(Box::new(repeated)), ";")
            }
            ";" => return Ok(StatementKind::Block(Vec::new())),
            "case" => (StatementKind::Label(Some(self.conditional()?)), ":"),
            "default" => (StatementKind::Label(None), ":"),
            "break" => (StatementKind::Break, ";"),
            "continue" => (StatementKind::Continue, ";"),
            "discard" => (StatementKind::Discard, ";"),
            "return" if self.is_at("{") => (StatementKind::Return(Some(self.assignment()?)), ";"),
            "return" => (StatementKind::Return(self.expression_unless_at(";")?), ";"),
            "goto" => fail!(self.token_at(start).location, "HLSL has no goto"),
            _ => {
                self.position = start;
                (StatementKind::Expr(self.expression()?), ";")
            }
        };
        self.expect(end)?;
        Ok(kind)
    }

    fn expression_unless_at(&mut self, end: &str) -> Result<Option<Expr<'s>>> {
        (!self.is_at(end)).then(|| self.expression()).transpose()
    }

    fn condition(&mut self) -> Result<Condition<'s>> {
        if !self.is_at_declaration() {
            return Ok(Condition::Value(self.expression()?));
        }
        let (ty, _) = self.type_name()?;
        let declarator = self.variable_declarator(&ty, None, false)?;
        let name = declarator.path.name();
        Ok(Condition::Variable(Box::new(Declaration::Variables(ty, vec![declarator])), name))
    }

    fn condition_in_parentheses(&mut self) -> Result<Condition<'s>> {
        self.expect("(")?;
        let condition = self.condition()?;
        self.expect(")")?;
        Ok(condition)
    }

    fn if_statement(&mut self) -> Result<StatementKind<'s>> {
        let (condition, then) = (self.condition_in_parentheses()?, self.body()?);
        let otherwise = self.accept("else").then(|| self.body()).transpose()?;
        Ok(StatementKind::If(condition, Box::new(then), otherwise.map(Box::new)))
    }

    fn for_statement(&mut self) -> Result<StatementKind<'s>> {
        self.nested(|parser| {
            if parser.options.version >= Version::V2021 {
                parser.names.open();
            }
            parser.expect("(")?;
            let start = Some(parser.open_statement()?);
            let condition = (!parser.is_at(";")).then(|| parser.condition()).transpose()?;
            parser.expect(";")?;
            let step = parser.expression_unless_at(")")?;
            parser.expect(")")?;
            let body = parser.body()?;
            Ok(StatementKind::Loop(Box::new(Loop {
                start,
                condition,
                step,
                body,
                tests_last: false,
            })))
        })
    }
}
