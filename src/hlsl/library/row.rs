//! What describes a built-in function or method, and what its row is given to compute with.

use std::rc::Rc;

use crate::{
    dxil::stage::Partitioning,
    ir::{Builder, Ty, VOID, Value},
    types::{Object, Scalar, Shape, Type},
};

/// What `T` may be. Another type is converted, where that makes sense.
#[derive(Clone, Copy, PartialEq)]
pub enum Elements {
    /// DXIL has no such ops on doubles, which are computed as floats.
    HalfOrFloat,
    Floats,
    Numbers,
    Integers,
    All,
    /// Numbers of exactly this many bits.
    Bits(u32),
    /// Integers of 32 or 64 bits.
    Atomic,
    Float,
}

/// What works on places, or on the entry point. Lowering has the code for these.
#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    Atomic,
    LoadBytes,
    StoreBytes,
    LoadElement,
    Append,
    Consume,
    Emit,
    /// An op that takes an input's element, row and column, and then the other arguments.
    Evaluate(&'static str),
    /// An op that takes all the arguments, and last a pointer to a struct.
    WithRecord(&'static str),
    IsHelperLane,
    Clip,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// An intrinsic for each lane of the result. A scalar argument goes to each.
    Op(&'static str),
    /// The same, with one each for floats, signed and unsigned integers.
    Ops([&'static str; 3]),
    /// One intrinsic, which takes the lanes of all arguments and gives those of the result.
    Flat(&'static str),
    /// Computes a lane of the result. The scalar is that of the first argument.
    Lanewise(fn(&mut Builder, Scalar, &[Value]) -> Value),
    Whole(fn(&mut Call) -> Vec<Value>),
    /// Gives `out` arguments, by the hull shader's partitioning.
    Factors(fn(&mut Call, Partitioning)),
    Special(Special),
}

/// Some kinds of object, and what the manual calls them.
#[derive(Clone, Copy)]
pub struct Receivers(
    #[cfg_attr(not(test), expect(dead_code))] pub &'static str,
    pub fn(&Object) -> bool,
);

pub struct Row {
    pub prototype: &'static str,
    pub action: Action,
    pub elements: Elements,
    /// `None` for a function.
    pub receivers: Option<Receivers>,
    /// Computes a lane from literals.
    pub fold: Option<fn(&[f64]) -> f64>,
}

pub const fn row(prototype: &'static str, action: Action) -> Row {
    Row { prototype, action, elements: Elements::HalfOrFloat, receivers: None, fold: None }
}

impl Row {
    pub const fn of(self, elements: Elements) -> Row {
        Row { elements, ..self }
    }

    pub const fn on(self, receivers: Receivers) -> Row {
        Row { receivers: Some(receivers), ..self }
    }

    pub const fn folds(self, fold: fn(&[f64]) -> f64) -> Row {
        Row { fold: Some(fold), ..self }
    }
}

impl Elements {
    /// The `T` for arguments of this type.
    pub fn choose(self, given: Scalar) -> Option<Scalar> {
        let is_narrow = given.is_minimum_precision() || given.is_literal() || given == Scalar::Bool;
        let given = given.concrete();
        Some(match self {
            Elements::HalfOrFloat if given.is_float() && given != Scalar::Double => given,
            Elements::Floats if given.is_float() => given,
            Elements::HalfOrFloat | Elements::Floats | Elements::Float => Scalar::Float,
            Elements::Numbers if given == Scalar::Bool => Scalar::Int,
            Elements::Numbers | Elements::All => given,
            Elements::Integers if given.is_integer() => given,
            Elements::Atomic if given.is_integer() && given.bits() >= 32 => given,
            Elements::Integers | Elements::Atomic => Scalar::Uint,
            Elements::Bits(bits) if given.bits() == bits => given,
            Elements::Bits(32) if is_narrow => given.stored(),
            Elements::Bits(16) if is_narrow => {
                given.choose([Scalar::Float16, Scalar::Int16, Scalar::Uint16])
            }
            Elements::Bits(_) => return None,
        })
    }
}

pub struct Operand {
    pub name: &'static str,
    pub ty: Type,
    /// Those of an `out` argument are given by the row.
    pub values: Vec<Value>,
}

pub struct Call<'a> {
    pub b: &'a mut Builder,
    /// Which of the row's names was called.
    pub name: &'static str,
    /// A method's first is its object.
    pub operands: Vec<Operand>,
    pub result: &'a Type,
}

impl Call<'_> {
    pub fn find(&self, name: &str) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.name == name)
    }

    /// Empty if the argument is left out.
    pub fn get(&self, name: &str) -> Vec<Value> {
        self.find(name).map(|operand| operand.values.clone()).unwrap_or_default()
    }

    /// The lanes of the first arguments.
    pub fn first<const N: usize>(&self) -> [Vec<Value>; N] {
        std::array::from_fn(|position| self.operands[position].values.clone())
    }

    pub fn all_lanes(&self) -> Vec<Value> {
        self.operands.iter().flat_map(|operand| operand.values.iter().copied()).collect()
    }

    /// Sets an `out` argument, unless it is left out.
    pub fn give(&mut self, name: &str, values: Vec<Value>) {
        if let Some(operand) = self.operands.iter_mut().find(|operand| operand.name == name) {
            operand.values = values;
        }
    }

    /// That of the first argument.
    pub fn scalar(&self) -> Scalar {
        self.operands.first().and_then(|first| first.ty.scalar()).unwrap_or(Scalar::Uint)
    }

    pub fn shape(&self, position: usize) -> Shape {
        self.operands[position].ty.numeric().map_or(Shape::Scalar, |numeric| numeric.shape)
    }

    pub fn object(&self) -> Option<Rc<Object>> {
        self.operands.first()?.ty.object().cloned()
    }

    pub fn result_lane(&self) -> Ty {
        self.result.scalar().map_or(VOID, Ty::from)
    }

    pub fn lanewise(
        &mut self,
        compute: impl Fn(&mut Builder, Scalar, &[Value]) -> Value,
    ) -> Vec<Value> {
        let scalar = self.scalar();
        let lane = |lane: usize| {
            let inputs =
                self.operands.iter().filter_map(|it| it.values.get(lane).or(it.values.first()));
            compute(self.b, scalar, &inputs.copied().collect::<Vec<_>>())
        };
        (0..self.result.leaf_count()).map(lane).collect()
    }

    pub fn flat(&mut self, name: &'static str, arguments: &[Value]) -> Vec<Value> {
        let (lane, count) = (self.result_lane(), self.result.leaf_count());
        match count {
            0 | 1 => [self.b.call(name, lane, arguments)][..count].to_vec(),
            _ => self.b.call_for_fields(name, &vec![lane; count], arguments),
        }
    }

    /// `None` for an action that needs more than the arguments.
    pub fn run(&mut self, action: Action) -> Option<Vec<Value>> {
        let lane = self.result_lane();
        Some(match action {
            Action::Op(name) => self.lanewise(|b, _, inputs| b.call(name, lane, inputs)),
            Action::Ops(names) => {
                self.lanewise(|b, scalar, inputs| b.call(scalar.choose(names), lane, inputs))
            }
            Action::Flat(name) => self.flat(name, &self.all_lanes()),
            Action::Lanewise(compute) => self.lanewise(compute),
            Action::Whole(compute) => compute(self),
            Action::Factors(_) | Action::Special(_) => return None,
        })
    }
}
