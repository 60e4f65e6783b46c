//! Expressions, as places and as values.

use super::{
    Lowering,
    places::{Address, Place, Selection, Storage},
};
use crate::{
    error::{Error, Result, fail},
    ir::{Builder, I32, Value, word},
    library::textures::Texel,
    program::{self, BinaryOperator, Expr, ExprKind, UnaryOperator},
    types::{Leaf, ObjectKind, Scalar, Type},
};

const RAY_QUERY_SINCE: u32 = 5;

fn unary(b: &mut Builder, operator: UnaryOperator, operand: Value) -> Value {
    match operator {
        UnaryOperator::Plus => operand,
        UnaryOperator::Negate => b.negate(operand),
        UnaryOperator::Not | UnaryOperator::Complement => {
            b.binary("xor", operand, operand.ty.int(-1))
        }
    }
}

fn binary(b: &mut Builder, operator: BinaryOperator, scalar: Scalar, x: Value, y: Value) -> Value {
    use BinaryOperator::*;
    match operator {
        Add => b.add(x, y),
        Subtract => b.subtract(x, y),
        Multiply => b.multiply(x, y),
        Divide => b.divide(scalar, x, y),
        Remainder => b.remainder(scalar, x, y),
        ShiftLeft => b.shift("shl", x, y),
        ShiftRight => b.shift(if scalar.is_signed() { "ashr" } else { "lshr" }, x, y),
        And | LogicalAnd => b.binary("and", x, y),
        Or | LogicalOr => b.binary("or", x, y),
        Xor => b.binary("xor", x, y),
        Less => b.less(scalar, x, y),
        Greater => b.less(scalar, y, x),
        LessOrEqual => b.compare(scalar.choose(["ole", "sle", "ule"]), x, y),
        GreaterOrEqual => b.compare(scalar.choose(["oge", "sge", "uge"]), x, y),
        Equal => b.compare(scalar.choose(["oeq", "eq", "eq"]), x, y),
        NotEqual => b.compare(scalar.choose(["une", "ne", "ne"]), x, y),
    }
}

impl Lowering<'_> {
    /// A value is a place too, which can only be read.
    pub(super) fn place(&mut self, expr: &Expr) -> Result<Place> {
        self.counted(expr.location, |lowering| match &*expr.kind {
            ExprKind::Variable(variable) => lowering.variable(variable),
            ExprKind::Field(whole, index) => {
                lowering.place(whole).map(|whole| lowering.field(&whole, *index))
            }
            ExprKind::BitField(whole, bits) => {
                let whole = lowering.place(whole)?;
                let selection = whole.ty.numeric().map(Selection::all);
                Ok(Place { ty: expr.ty.clone(), selection, bits: Some(bits.clone()), ..whole })
            }
            // As in DXC, an array's index comes before the array.
            ExprKind::Index(whole, index) if matches!(whole.ty, Type::Array(_)) => {
                let (index, whole) = (lowering.scalar(index)?, lowering.place(whole)?);
                lowering.element(&whole, &expr.ty, index)
            }
            ExprKind::Index(whole, index) => {
                let (whole, index) = (lowering.place(whole)?, lowering.scalar(index)?);
                lowering.element(&whole, &expr.ty, index)
            }
            ExprKind::Lanes(whole, lanes) => Ok(lowering.place(whole)?.lanes(&expr.ty, lanes)),
            ExprKind::Element { resource, index, level } => {
                lowering.resource_element(resource, index.as_ref(), level.as_ref(), &expr.ty)
            }
            _ => lowering.computed(expr).map(|values| Place::of_values(&expr.ty, values)),
        })
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Vec<Value>> {
        let is_place = expr.whole().is_some()
            || matches!(*expr.kind, ExprKind::Variable(_) | ExprKind::Element { .. });
        self.counted(expr.location, |lowering| match is_place {
            true => lowering.place(expr).and_then(|place| lowering.load(&place)),
            false => lowering.computed(expr),
        })
    }

    pub(super) fn scalar(&mut self, expr: &Expr) -> Result<Value> {
        self.value(expr)?.first().copied().ok_or(Error::Reported)
    }

    /// Evaluates an expression that starts from [`ExprKind::Held`].
    pub(super) fn value_from(&mut self, held: &[&[Value]], expr: &Expr) -> Result<Vec<Value>> {
        self.function.held = held.iter().map(|values| values.to_vec()).collect();
        self.value(expr)
    }

    fn resource_element(
        &mut self,
        resource: &Expr,
        index: Option<&Expr>,
        level: Option<&Expr>,
        ty: &Type,
    ) -> Result<Place> {
        let Some((object, kind)) =
            resource.ty.object().and_then(|it| Some((it, it.resource_kind()?)))
        else {
            return Err(Error::Reported);
        };
        let handle = self.scalar(resource)?;
        let level = level.map_or(Ok(word(0)), |level| self.scalar(level))?;
        let place = index.map_or(Ok(vec![word(0)]), |index| self.value(index))?;
        Ok(Place::new(
            ty,
            match kind.is_raw() || object.constants().is_some() {
                true => Storage::Buffer(
                    Address {
                        element: place[0],
                        ..Address::new(handle, kind, object.is_writable())
                    },
                    None,
                ),
                false => Storage::Texel(Texel { kind, handle, place, level }),
            },
        ))
    }

    fn computed(&mut self, expr: &Expr) -> Result<Vec<Value>> {
        self.note_scalar(expr.ty.scalar());
        Ok(match &*expr.kind {
            ExprKind::Constant(numbers) => {
                let leaves = expr.ty.leaves();
                numbers
                    .iter()
                    .zip(&leaves)
                    .map(|(&number, leaf)| self.leaf_type(leaf).constant(number))
                    .collect()
            }
            ExprKind::Held(position) => self.function.held[*position].clone(),
            ExprKind::HeapSlot(slot) => self.value(slot)?,
            ExprKind::Convert(operand) => {
                let (values, from) = (self.value(operand)?, operand.ty.leaves());
                let convert = |(at, to): (usize, &Leaf)| {
                    self.convert_leaf(
                        values[at.min(from.len() - 1)],
                        &from[at.min(from.len() - 1)],
                        to,
                    )
                };
                expr.ty.leaves().iter().enumerate().map(convert).collect()
            }
            ExprKind::List(items) => self.list(items, &expr.ty)?,
            ExprKind::Unary(operator, operand) => self
                .value(operand)?
                .into_iter()
                .map(|lane| unary(&mut self.b, *operator, lane))
                .collect(),
            ExprKind::Binary(operator, left, right) => {
                let (scalar, pairs) = (
                    left.ty.scalar().unwrap_or(Scalar::Int),
                    self.value(left)?.into_iter().zip(self.value(right)?),
                );
                pairs.map(|(x, y)| binary(&mut self.b, *operator, scalar, x, y)).collect()
            }
            ExprKind::Select(test, chosen, other) => {
                let lanes =
                    self.value(test)?.into_iter().zip(self.value(chosen)?).zip(self.value(other)?);
                lanes.map(|((test, chosen), other)| self.b.select(test, chosen, other)).collect()
            }
            ExprKind::Conditional(test, chosen, other) => {
                self.conditional(test, [chosen, other], &expr.ty)?
            }
            ExprKind::Comma(first, last) => self.place(first).and_then(|_| self.value(last))?,
            ExprKind::Assign(place, value) => {
                let (values, place) = self.sides(value, place)?;
                self.assign(&place, values)?
            }
            ExprKind::Update { place, operand, value, gives_old } => {
                self.update(place, operand, value, *gives_old)?
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments)?,
            ExprKind::BuiltIn(callee, arguments) => self.built_in(*callee, arguments, &expr.ty)?,
            ExprKind::NewRayQuery if self.options.model.minor < RAY_QUERY_SINCE => {
                fail!(expr.location, "ray queries need shader model 6.{RAY_QUERY_SINCE}")
            }
            ExprKind::NewRayQuery => {
                expr.ty.check_value_size(expr.location)?;
                let start = |leaf: &Leaf| match leaf {
                    Leaf::Object(query) if query.kind == ObjectKind::RayQuery => {
                        self.b.call("dx.allocate.ray.query", I32, &[word(query.number)])
                    }
                    other => self.leaf_type(other).int(0),
                };
                expr.ty.leaves().iter().map(start).collect()
            }
            _ => Vec::new(),
        })
    }

    /// Computes both sides of an assignment. DXC starts on the right only for a scalar or a vector.
    fn sides(&mut self, right: &Expr, left: &Expr) -> Result<(Vec<Value>, Place)> {
        if left.ty.numeric().is_some_and(|numeric| !numeric.shape.is_matrix()) {
            return Ok((self.value(right)?, self.place(left)?));
        }
        let place = self.place(left)?;
        Ok((self.value(right)?, place))
    }

    /// Gives what the place then holds.
    fn assign(&mut self, place: &Place, values: Vec<Value>) -> Result<Vec<Value>> {
        self.store(place, &values)?;
        if place.bits.is_some() { self.load(place) } else { Ok(values) }
    }

    /// The operand is evaluated before the place is read, as it may change that.
    fn update(
        &mut self,
        place: &Expr,
        operand: &Expr,
        value: &Expr,
        gives_old: bool,
    ) -> Result<Vec<Value>> {
        let (operand, place) = self.sides(operand, place)?;
        let old = self.load(&place)?;
        let new = self.value_from(&[&old, &operand], value)?;
        let stored = self.assign(&place, new)?;
        Ok(if gives_old { old } else { stored })
    }

    fn convert_leaf(&mut self, value: Value, from: &Leaf, to: &Leaf) -> Value {
        self.note_scalar(to.scalar());
        match (from, to) {
            (Leaf::Scalar(from), Leaf::Scalar(to)) => self.b.convert(value, *from, *to),
            (Leaf::Object(from), Leaf::Object(to)) if to.can_be_in(from) => {
                let ty = self.handle_type(to);
                let handle = self.b.call("dx.resource.handlefromheap", ty, &[value]);
                self.make_coherent(handle, to.coherence)
            }
            (Leaf::Object(_), Leaf::Object(_)) => value,
            _ => self.leaf_type(to).undefined(),
        }
    }

    fn list(&mut self, items: &[Expr], ty: &Type) -> Result<Vec<Value>> {
        let mut given = Vec::new();
        for item in items {
            let values = self.value(item)?;
            for slot in item.ty.slots() {
                let bits = slot.bits.as_ref().zip(slot.ty.scalar());
                given.push((
                    bits.map_or(values[slot.leaf], |(bits, scalar)| {
                        self.b.read_bits(values[slot.leaf], bits, scalar)
                    }),
                    slot.ty,
                ));
            }
        }
        let mut leaves = self.zero(ty);
        for (slot, (value, from)) in ty.slots().into_iter().zip(given) {
            let value = self.convert_leaf(value, &from, &slot.ty);
            leaves[slot.leaf] =
                slot.bits.map_or(value, |bits| self.b.write_bits(leaves[slot.leaf], &bits, value));
        }
        Ok(leaves)
    }

    fn conditional(&mut self, test: &Expr, choices: [&Expr; 2], ty: &Type) -> Result<Vec<Value>> {
        let test = self.scalar(test)?;
        if let Some(known) = test.as_int() {
            return self.value(choices[usize::from(known == 0)]);
        }
        if !ty.contents().has_objects && choices.iter().all(|choice| is_free(choice)) {
            let lanes = self.value(choices[0])?.into_iter().zip(self.value(choices[1])?);
            return Ok(lanes.map(|(chosen, other)| self.b.select(test, chosen, other)).collect());
        }
        let (result, blocks, after) =
            (self.local(ty), [self.b.block(), self.b.block()], self.b.block());
        self.b.branch(test, blocks, "");
        for (block, choice) in blocks.into_iter().zip(choices) {
            self.b.enter(block);
            let values = self.value(choice)?;
            self.store(&result, &values)?;
            self.b.jump(after, "");
        }
        self.b.enter(after);
        self.load(&result)
    }
}

/// Whether evaluating it has no effect, and next to no cost.
fn is_free(expr: &Expr) -> bool {
    match &*expr.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Variable(variable) => {
            matches!(variable.storage, program::Storage::Local) && expr.ty.numeric().is_some()
        }
        ExprKind::Lanes(whole, _) | ExprKind::Convert(whole) => is_free(whole),
        _ => false,
    }
}
