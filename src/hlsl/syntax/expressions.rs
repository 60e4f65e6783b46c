//! Expressions.

use super::{
    Parser,
    tree::{Expr, ExprKind, Name, Path, TemplateArgument},
};
use crate::{
    error::{Result, fail},
    input::{Location, TokenKind, Version},
    program::{BinaryOperator, UnaryOperator},
    types::{Number, Scalar},
};

fn expr(location: Location, kind: ExprKind) -> Expr {
    Expr { kind: Box::new(kind), location }
}

/// The greater binds tighter.
fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        LogicalOr => 1,
        LogicalAnd => 2,
        Or => 3,
        Xor => 4,
        And => 5,
        Equal | NotEqual => 6,
        Less | Greater | LessOrEqual | GreaterOrEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Add | Subtract => 9,
        Multiply | Divide | Remainder => 10,
    }
}

fn step_operator(text: &str) -> Option<BinaryOperator> {
    match text {
        "++" => Some(BinaryOperator::Add),
        "--" => Some(BinaryOperator::Subtract),
        _ => None,
    }
}

impl<'s> Parser<'s, '_> {
    pub(super) fn expression(&mut self) -> Result<Expr<'s>> {
        self.nested(|parser| {
            let mut left = parser.assignment()?;
            while parser.is_at(",") {
                parser.deepen()?;
                left = expr(parser.advance().location, ExprKind::Comma(left, parser.assignment()?));
            }
            Ok(left)
        })
    }

    /// An expression, and the bracket that closes it.
    pub(super) fn enclosed(&mut self, close: &str) -> Result<Expr<'s>> {
        let was_in_angles = std::mem::replace(&mut self.is_in_angles, false);
        let inner = self.expression()?;
        self.is_in_angles = was_in_angles;
        self.expect(close)?;
        Ok(inner)
    }

    /// An expression without a comma, or a list in braces.
    pub(super) fn assignment(&mut self) -> Result<Expr<'s>> {
        let location = self.location();
        if self.accept("{") {
            return Ok(expr(location, ExprKind::List(self.separated("}", Self::assignment)?)));
        }
        let left = self.conditional()?;
        let operator = match self.peek(0).text.strip_suffix('=') {
            Some("") => None,
            symbol => match symbol.and_then(BinaryOperator::spelled) {
                None => return Ok(left),
                operator => operator,
            },
        };
        let location = self.advance().location;
        Ok(expr(location, ExprKind::Assign(operator, left, self.nested(Self::assignment)?)))
    }

    pub(super) fn conditional(&mut self) -> Result<Expr<'s>> {
        let (condition, location) = (self.binary(0)?, self.location());
        if !self.accept("?") {
            return Ok(condition);
        }
        let chosen = self.enclosed(":")?;
        Ok(expr(location, ExprKind::Conditional(condition, chosen, self.nested(Self::assignment)?)))
    }

    /// The operator that comes next, and how many tokens it has.
    fn binary_operator(&self) -> Option<(BinaryOperator, usize)> {
        match self.peek(0).text {
            ">" if self.is_in_angles => None,
            ">" if self.peek(1).text == ">" && !self.peek(1).follows_space => {
                Some((BinaryOperator::ShiftRight, 2))
            }
            symbol => Some((BinaryOperator::spelled(symbol)?, 1)),
        }
    }

    fn binary(&mut self, looser: u8) -> Result<Expr<'s>> {
        let (mut left, depth) = (self.unary()?, self.depth);
        while let Some((operator, tokens)) = self.binary_operator()
            && precedence(operator) > looser
        {
            let location = self.location();
            self.position += tokens;
            self.deepen()?;
            left = expr(
                location,
                ExprKind::Binary(operator, left, self.binary(precedence(operator))?),
            );
        }
        self.depth = depth;
        Ok(left)
    }

    fn is_at_type_in_parentheses(&self) -> bool {
        let end = self.is_at("(").then(|| self.type_end(self.position + 1)).flatten();
        end.is_some_and(|end| [")", "[", "const"].contains(&self.token_at(end).text))
    }

    fn unary(&mut self) -> Result<Expr<'s>> {
        let (text, location) = (self.peek(0).text, self.location());
        let kind = if let Some(operator) = UnaryOperator::spelled(text) {
            self.advance();
            ExprKind::Unary(operator, self.nested(Self::unary)?)
        } else if let Some(operator) = step_operator(text) {
            self.advance();
            ExprKind::Step { operator, operand: self.nested(Self::unary)?, is_postfix: false }
        } else if self.accept("sizeof") {
            ExprKind::SizeOf(match self.is_at_type_in_parentheses() {
                true => TemplateArgument::Type(self.type_in_parentheses()?),
                false => TemplateArgument::Value(self.nested(Self::unary)?),
            })
        } else if self.is_at_type_in_parentheses() {
            ExprKind::Cast(self.type_in_parentheses()?, self.nested(Self::unary)?)
        } else if text == "*" || text == "&" {
            fail!(location, "HLSL has no pointers or references")
        } else {
            return self.postfix();
        };
        Ok(expr(location, kind))
    }

    fn type_in_parentheses(&mut self) -> Result<super::tree::TypeName<'s>> {
        self.expect("(")?;
        let ty = self.nested(Self::abstract_type)?;
        self.expect(")")?;
        Ok(ty)
    }

    fn postfix(&mut self) -> Result<Expr<'s>> {
        let (mut operand, depth) = (self.primary()?, self.depth);
        loop {
            let mut location = self.location();
            let kind = if self.accept("(") {
                location = operand.location;
                ExprKind::Call(operand, self.separated(")", Self::assignment)?)
            } else if self.accept("[") {
                ExprKind::Index(operand, self.enclosed("]")?)
            } else if self.accept(".") {
                location = self.location();
                ExprKind::Member(operand, self.member()?)
            } else if let Some(operator) = step_operator(self.peek(0).text) {
                self.advance();
                ExprKind::Step { operator, operand, is_postfix: true }
            } else {
                self.depth = depth;
                return Ok(operand);
            };
            self.deepen()?;
            operand = expr(location, kind);
        }
    }

    fn member(&mut self) -> Result<Path<'s>> {
        if self.peek(1).text == "::" {
            return Ok(self.path()?.0);
        }
        let is_marked = self.accept("template");
        let mut path = Path::plain(self.name_or_operator()?);
        let is_template = is_marked || self.names.method_templates.contains(path.name().text);
        path.last.arguments = self.arguments_if(is_template)?;
        Ok(path)
    }

    pub(super) fn name_or_operator(&mut self) -> Result<Name<'s>> {
        let location = self.location();
        if !self.accept("operator") {
            return self.name();
        }
        if self.options.version < Version::V2021 {
            fail!(location, "operators can be overloaded in HLSL 2021 and later");
        }
        let (text, tokens) = match (self.peek(0).text, self.peek(1).text, self.binary_operator()) {
            ("(", ")", _) => ("operator()", 2),
            ("[", "]", _) => ("operator[]", 2),
            (.., Some((operator, tokens))) => (operator.method_name(), tokens),
            (symbol, ..) => match UnaryOperator::spelled(symbol) {
                Some(operator) => (operator.method_name(), 1),
                None => fail!(location, "'operator {symbol}' cannot be overloaded"),
            },
        };
        self.position += tokens;
        Ok(Name { text, location })
    }

    fn primary(&mut self) -> Result<Expr<'s>> {
        let token = self.peek(0);
        let number = |(value, scalar)| ExprKind::Number(value, scalar);
        let kind = match (token.kind, token.text) {
            (TokenKind::Number, _) => number(self.number()?),
            (TokenKind::Character, _) => number(self.character()?),
            (TokenKind::String, _) => ExprKind::String(self.string()?),
            (_, "true" | "false") => {
                ExprKind::Number(Number::Int((self.advance().text == "true").into()), Scalar::Bool)
            }
            _ if self.accept("this") => ExprKind::This,
            _ if self.accept("(") => return self.enclosed(")"),
            _ if self.type_end(self.position).is_some() => {
                let (ty, _) = self.type_name()?;
                let close = if self.accept("{") { "}" } else { self.expect("(").map(|()| ")")? };
                ExprKind::Construct(ty, self.separated(close, Self::assignment)?)
            }
            _ if self.is_name_at(self.position) || self.is_at("::") || self.is_at("operator") => {
                ExprKind::Path(self.path()?.0)
            }
            _ => return self.expected("an expression"),
        };
        Ok(expr(token.location, kind))
    }
}
