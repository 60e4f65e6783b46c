//! Expressions with their types. Every conversion is a node.

use std::{ops::Range, rc::Rc};

use super::{BinaryOperator, FunctionId, UnaryOperator, Variable};
use crate::{
    input::Location,
    library::Callee,
    types::{Number, Type},
};

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub kind: Box<ExprKind>,
    pub location: Location,
}

#[derive(Clone)]
pub enum ExprKind {
    /// A number for each leaf.
    Constant(Rc<[Number]>),
    String(Rc<str>),
    Variable(Rc<Variable>),
    /// One of the values that an [`ExprKind::Update`] or an [`Argument::Copied`] has in hand.
    Held(usize),

    Field(Expr, usize),
    BitField(Expr, Range<u32>),
    /// An element of an array or a vector, or a row of a matrix.
    Index(Expr, Expr),
    /// A swizzle, a splat or a cut. The lanes of a matrix are counted row by row.
    Lanes(Expr, Vec<u32>),
    /// An element of a resource, or all that a constant buffer holds.
    Element {
        resource: Expr,
        index: Option<Expr>,
        level: Option<Expr>,
    },
    /// A slot of a descriptor heap, by its number.
    HeapSlot(Expr),

    /// Converts the operand's leaves to as many as this type has. One leaf fills them all.
    Convert(Expr),
    /// Converts the slots of all the operands to those of this type.
    List(Vec<Expr>),
    Unary(UnaryOperator, Expr),
    /// Lane by lane. Both operands are evaluated, and have one type.
    Binary(BinaryOperator, Expr, Expr),
    /// Evaluates all three, and chooses lane by lane.
    Select(Expr, Expr, Expr),
    /// Evaluates the operand that a scalar chooses.
    Conditional(Expr, Expr, Expr),
    Comma(Expr, Expr),
    Assign(Expr, Expr),
    /// Stores a value that is computed from two held ones: the place's, and the operand.
    Update {
        place: Expr,
        operand: Expr,
        value: Expr,
        gives_old: bool,
    },
    Call(FunctionId, Vec<Argument>),
    /// A method's first argument is its object.
    BuiltIn(Callee, Vec<(&'static str, Argument)>),
    /// A value whose ray queries have not started, and whose numbers are zero.
    NewRayQuery,
}

#[derive(Clone)]
pub enum Argument {
    Value(Expr),
    /// The callee works on the place itself.
    Place(Expr),
    /// For `out` and `inout`. The two conversions start from [`ExprKind::Held`], and `inward` is
    /// missing where the parameter starts with no value.
    Copied {
        place: Expr,
        inward: Option<Expr>,
        outward: Expr,
        parameter: Type,
    },
}

impl Expr {
    pub fn new(ty: Type, location: Location, kind: ExprKind) -> Expr {
        Expr { ty, kind: Box::new(kind), location }
    }

    pub fn constant(&self) -> Option<&Rc<[Number]>> {
        if let ExprKind::Constant(numbers) = &*self.kind { Some(numbers) } else { None }
    }

    /// What it is a part of, if it is a member, an element or a swizzle.
    pub fn whole(&self) -> Option<&Expr> {
        use ExprKind::*;
        match &*self.kind {
            Field(whole, _) | BitField(whole, _) | Index(whole, _) | Lanes(whole, _) => Some(whole),
            _ => None,
        }
    }

    /// The variable, the resource's element or the value that it is a part of, at any depth.
    pub fn root(&self) -> &Expr {
        self.whole().map_or(self, Expr::root)
    }

    pub fn root_variable(&self) -> Option<&Rc<Variable>> {
        if let ExprKind::Variable(variable) = &*self.root().kind { Some(variable) } else { None }
    }
}

impl Argument {
    pub fn expr(&self) -> &Expr {
        match self {
            Argument::Value(expr)
            | Argument::Place(expr)
            | Argument::Copied { place: expr, .. } => expr,
        }
    }
}
