//! The source as it is written.

use crate::{
    input::Location,
    program::{BinaryOperator, UnaryOperator},
    types::{Modifiers, Number, Scalar},
};

#[derive(Clone, Copy)]
pub struct Name<'s> {
    pub text: &'s str,
    pub location: Location,
}

/// A name such as `a`, `::a` or `a<int>::b`.
pub struct Path<'s> {
    pub is_global: bool,
    pub scopes: Vec<Segment<'s>>,
    pub last: Segment<'s>,
}

pub struct Segment<'s> {
    pub name: Name<'s>,
    pub arguments: Option<Vec<TemplateArgument<'s>>>,
}

pub enum TemplateArgument<'s> {
    Type(TypeName<'s>),
    Value(Expr<'s>),
}

pub struct TypeName<'s> {
    pub modifiers: Modifiers,
    /// The order that `#pragma pack_matrix` gives here, if any.
    pub packing: Modifiers,
    pub base: BaseType<'s>,
    /// As in the cast `(float[2])`.
    pub lengths: Vec<Option<Expr<'s>>>,
    pub location: Location,
}

pub enum BaseType<'s> {
    Named(Path<'s>),
    Struct(Box<Struct<'s>>),
    Enum(Box<Enum<'s>>),
    /// `__decltype`.
    Of(Expr<'s>),
}

pub struct Struct<'s> {
    /// Its arguments are those of a specialisation.
    pub name: Option<Segment<'s>>,
    pub attributes: Vec<Attribute<'s>>,
    pub bases: Vec<Path<'s>>,
    pub members: Option<Vec<Declaration<'s>>>,
    pub location: Location,
}

pub struct Enum<'s> {
    pub name: Option<Name<'s>>,
    pub is_scoped: bool,
    pub underlying: Option<TypeName<'s>>,
    pub members: Vec<(Name<'s>, Option<Expr<'s>>)>,
}

pub struct Attribute<'s> {
    pub name: Name<'s>,
    pub arguments: Vec<Expr<'s>>,
}

/// `register(t3, space1)`. Either part may be missing.
#[derive(Clone, Copy)]
pub struct Register {
    pub slot: Option<(char, u32)>,
    pub space: u32,
    pub location: Location,
}

/// All that follows a declared name after colons.
#[derive(Default)]
pub struct Suffixes<'s> {
    pub semantic: Option<Name<'s>>,
    pub registers: Vec<Register>,
    /// In bytes.
    pub pack_offset: Option<u32>,
    pub payload_access: String,
    pub bit_width: Option<Expr<'s>>,
}

pub struct Declarator<'s> {
    /// Its text is empty for a parameter or a bit-field that has no name.
    pub path: Path<'s>,
    pub lengths: Vec<Option<Expr<'s>>>,
    pub suffixes: Suffixes<'s>,
    pub initializer: Option<Expr<'s>>,
}

pub struct Parameter<'s> {
    pub ty: TypeName<'s>,
    pub declarator: Declarator<'s>,
}

pub struct Function<'s> {
    pub attributes: Vec<Attribute<'s>>,
    pub result: TypeName<'s>,
    pub declarator: Declarator<'s>,
    pub parameters: Vec<Parameter<'s>>,
    pub is_const: bool,
    pub body: Option<Vec<Statement<'s>>>,
}

pub struct TemplateParameter<'s> {
    pub name: Name<'s>,
    /// `None` if it stands for a type.
    pub value_type: Option<TypeName<'s>>,
    pub default: Option<TemplateArgument<'s>>,
}

pub struct Buffer<'s> {
    pub is_texture: bool,
    pub name: Name<'s>,
    pub registers: Vec<Register>,
    pub members: Vec<Declaration<'s>>,
}

pub enum Declaration<'s> {
    /// Variables, fields or typedefs. A struct or an enum may stand alone.
    Variables(TypeName<'s>, Vec<Declarator<'s>>),
    Function(Box<Function<'s>>),
    Buffer(Buffer<'s>),
    Namespace(Option<Name<'s>>, Vec<Declaration<'s>>),
    Template(Vec<TemplateParameter<'s>>, Box<Declaration<'s>>),
    Alias(Name<'s>, TypeName<'s>),
    Using(Path<'s>),
    UsingNamespace(Path<'s>),
    StaticAssert(Expr<'s>, String),
}

pub struct Statement<'s> {
    pub attributes: Vec<Attribute<'s>>,
    pub kind: StatementKind<'s>,
    pub location: Location,
}

/// A value, or a variable that is declared and tested at once.
pub enum Condition<'s> {
    Value(Expr<'s>),
    Variable(Box<Declaration<'s>>, Name<'s>),
}

pub enum StatementKind<'s> {
    Declaration(Box<Declaration<'s>>),
    Expr(Expr<'s>),
    Block(Vec<Statement<'s>>),
    If(Condition<'s>, Box<Statement<'s>>, Option<Box<Statement<'s>>>),
    Switch(Condition<'s>, Box<Statement<'s>>),
    Loop(Box<Loop<'s>>),
    /// `case` with its value, or `default`.
    Label(Option<Expr<'s>>),
    Break,
    Continue,
    Discard,
    Return(Option<Expr<'s>>),
}

pub struct Loop<'s> {
    pub start: Option<Statement<'s>>,
    pub condition: Option<Condition<'s>>,
    pub step: Option<Expr<'s>>,
    pub body: Statement<'s>,
    /// `do`.
    pub tests_last: bool,
}

pub struct Expr<'s> {
    pub kind: Box<ExprKind<'s>>,
    pub location: Location,
}

pub enum ExprKind<'s> {
    Number(Number, Scalar),
    String(String),
    Path(Path<'s>),
    This,
    Unary(UnaryOperator, Expr<'s>),
    /// `++` with `Add`, `--` with `Subtract`.
    Step {
        operator: BinaryOperator,
        operand: Expr<'s>,
        is_postfix: bool,
    },
    Binary(BinaryOperator, Expr<'s>, Expr<'s>),
    Assign(Option<BinaryOperator>, Expr<'s>, Expr<'s>),
    Conditional(Expr<'s>, Expr<'s>, Expr<'s>),
    Comma(Expr<'s>, Expr<'s>),
    Member(Expr<'s>, Path<'s>),
    Index(Expr<'s>, Expr<'s>),
    Call(Expr<'s>, Vec<Expr<'s>>),
    Cast(TypeName<'s>, Expr<'s>),
    Construct(TypeName<'s>, Vec<Expr<'s>>),
    List(Vec<Expr<'s>>),
    SizeOf(TemplateArgument<'s>),
}

impl<'s> Path<'s> {
    pub fn plain(name: Name<'s>) -> Path<'s> {
        Path { is_global: false, scopes: Vec::new(), last: Segment { name, arguments: None } }
    }

    pub fn name(&self) -> Name<'s> {
        self.last.name
    }

    pub fn is_qualified(&self) -> bool {
        self.is_global || !self.scopes.is_empty()
    }
}
