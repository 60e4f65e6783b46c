//! A checked shader: what the checker makes, and lowering reads.

mod expr;
mod operators;

use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

pub use self::{
    expr::{Argument, Expr, ExprKind},
    operators::{BinaryOperator, UnaryOperator},
};
use crate::{
    dxil::resource::Class,
    input::Location,
    types::{Annotations, Modifiers, Number, Struct, Type},
};

#[derive(Default)]
pub struct Program {
    pub functions: Vec<Function>,
    /// The variables outside functions, in the order of their declarations.
    pub globals: Vec<Rc<Variable>>,
    /// The first is `$Globals`.
    pub buffers: Vec<Buffer>,
    pub subobjects: Vec<Subobject>,
    pub ray_payloads: Vec<Rc<Struct>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionId(pub usize);

pub struct Function {
    pub name: String,
    /// The namespaces and structs that it is in, from the outermost.
    pub owners: Vec<String>,
    /// A method's first one is `this`.
    pub parameters: Vec<Rc<Variable>>,
    pub is_method: bool,
    pub is_instance: bool,
    pub result: Type,
    /// The result's semantic, and the modifiers before the function.
    pub annotations: Annotations,
    pub attributes: Vec<Attribute>,
    pub body: Option<Vec<Statement>>,
}

#[derive(Clone)]
pub struct Attribute {
    /// In lower case.
    pub name: &'static str,
    pub arguments: Vec<Literal>,
    pub location: Location,
}

#[derive(Clone)]
pub enum Literal {
    Number(Number),
    String(Rc<str>),
    /// A plane of `clipplanes`.
    Expr(Expr),
}

pub struct Variable {
    pub id: usize,
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    pub annotations: Annotations,
    /// Whether anything may write it after its initializer.
    pub is_assigned: Cell<bool>,
    /// That of a static variable, or of a constant.
    pub initializer: OnceCell<Expr>,
}

pub enum Storage {
    Local,
    Parameter,
    Static,
    GroupShared,
    /// Its numbers are in a constant buffer, and its resources have registers.
    Uniform {
        buffer: usize,
        offset: Option<u32>,
        registers: Vec<Register>,
    },
}

#[derive(Clone, Copy)]
pub struct Register {
    /// `None` if only the space is given.
    pub slot: Option<(Class, u32)>,
    pub space: u32,
}

/// A `cbuffer` or a `tbuffer`.
pub struct Buffer {
    pub name: String,
    pub is_texture: bool,
    pub registers: Vec<Register>,
    pub variables: Vec<Rc<Variable>>,
    /// Its place among the variables, as [`Variable::id`] counts them.
    pub order: usize,
}

pub struct Subobject {
    pub name: String,
    pub type_name: String,
    pub members: Vec<Literal>,
    pub location: Location,
}

pub enum Statement {
    Expr(Expr),
    Declare(Rc<Variable>, Option<Expr>),
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
        hint: Option<BranchHint>,
    },
    Switch {
        value: Expr,
        labels: Vec<Option<i64>>,
        body: Vec<Statement>,
        hint: Option<BranchHint>,
    },
    /// One of the nearest switch's labels, by its position.
    Label(usize),
    Loop(Box<Loop>),
    Break,
    Continue,
    Discard(Location),
    Return(Option<Expr>),
}

/// Numbered as in the IR.
#[derive(Clone, Copy)]
pub enum BranchHint {
    Branch = 1,
    Flatten = 2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LoopHint {
    Keep,
    /// With a count, the loop ends after that many rounds at the latest.
    Unroll(Option<u32>),
}

pub struct Loop {
    /// It declares the variable that the condition tests, if there is one.
    pub before_condition: Vec<Statement>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Vec<Statement>,
    pub tests_last: bool,
    pub hint: Option<LoopHint>,
    pub location: Location,
}

impl Variable {
    pub fn has(&self, modifier: Modifiers) -> bool {
        self.annotations.modifiers.contains(modifier)
    }
}

impl Function {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().rfind(|attribute| attribute.name == name)
    }
}

impl Literal {
    /// A number is written in decimal.
    pub fn text(&self) -> String {
        match self {
            Literal::Number(Number::Int(value)) => value.to_string(),
            Literal::Number(Number::Float(value)) => value.to_string(),
            Literal::String(text) => text.to_string(),
            Literal::Expr(_) => String::new(),
        }
    }
}
