//! Arithmetic and conversions, with HLSL's meaning. Integers wrap.

use std::ops::Range;

use super::{Builder, I1, I32, Ty, Value};
use crate::types::Scalar;

impl Builder {
    pub fn binary(&mut self, opcode: &str, a: Value, b: Value) -> Value {
        self.instruction(a.ty, opcode, format_args!("{a}, {}", b.operand), &[a, b])
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        match (a.as_int(), b.as_int()) {
            (Some(x), Some(y)) => a.ty.int(x.wrapping_add(y)),
            (Some(0), _) => b,
            (_, Some(0)) => a,
            _ => self.binary(if a.ty.is_float() { "fadd" } else { "add" }, a, b),
        }
    }

    pub fn subtract(&mut self, a: Value, b: Value) -> Value {
        self.binary(if a.ty.is_float() { "fsub" } else { "sub" }, a, b)
    }

    pub fn multiply(&mut self, a: Value, b: Value) -> Value {
        match (a.as_int(), b.as_int()) {
            (Some(x), Some(y)) => a.ty.int(x.wrapping_mul(y)),
            (_, Some(1)) => a,
            _ => self.binary(if a.ty.is_float() { "fmul" } else { "mul" }, a, b),
        }
    }

    /// `index * stride + offset`.
    pub fn step(&mut self, index: Value, stride: u32, offset: Value) -> Value {
        let scaled = self.multiply(index, index.ty.int(stride.into()));
        self.add(scaled, offset)
    }

    /// `a * b + c`, as one op.
    pub fn multiply_add(&mut self, scalar: Scalar, [a, b, c]: [Value; 3]) -> Value {
        self.call(scalar.choose(["fmuladd", "dx.imad", "dx.umad"]), a.ty, &[a, b, c])
    }

    pub fn negate(&mut self, value: Value) -> Value {
        match value.ty.is_float() {
            true => self.instruction(value.ty, "fneg", format_args!("{value}"), &[value]),
            false => self.subtract(value.ty.int(0), value),
        }
    }

    /// LLVM's instructions promise that the divisor is neither 0 nor, when signed, -1.
    fn division(&mut self, name: &'static str, a: Value, b: Value) -> Value {
        match name.strip_prefix("dx.") {
            Some(_) if b.as_int().is_none_or(|divisor| divisor == 0 || divisor == -1) => {
                self.call(name, a.ty, &[a, b])
            }
            opcode => self.binary(opcode.unwrap_or(name), a, b),
        }
    }

    pub fn divide(&mut self, scalar: Scalar, a: Value, b: Value) -> Value {
        self.division(scalar.choose(["fdiv", "dx.sdiv", "dx.udiv"]), a, b)
    }

    pub fn remainder(&mut self, scalar: Scalar, a: Value, b: Value) -> Value {
        self.division(scalar.choose(["frem", "dx.srem", "dx.urem"]), a, b)
    }

    /// Only the low bits of the count matter.
    pub fn shift(&mut self, opcode: &str, value: Value, count: Value) -> Value {
        let mask = i64::from(value.ty.bits() - 1);
        let count = match count.as_int() {
            Some(known) => count.ty.int(known & mask),
            None => self.binary("and", count, count.ty.int(mask)),
        };
        self.binary(opcode, value, count)
    }

    /// The predicate is LLVM's.
    pub fn compare(&mut self, predicate: &str, a: Value, b: Value) -> Value {
        let opcode = if a.ty.is_float() { "fcmp" } else { "icmp" };
        self.instruction(I1, opcode, format_args!("{predicate} {a}, {}", b.operand), &[a, b])
    }

    pub fn less(&mut self, scalar: Scalar, a: Value, b: Value) -> Value {
        self.compare(scalar.choose(["olt", "slt", "ult"]), a, b)
    }

    pub fn is_nonzero(&mut self, value: Value) -> Value {
        match value.ty {
            I1 => value,
            ty => self.compare(if ty.is_float() { "une" } else { "ne" }, value, ty.int(0)),
        }
    }

    pub fn select(&mut self, test: Value, chosen: Value, other: Value) -> Value {
        match test.as_int() {
            _ if chosen == other => chosen,
            Some(0) => other,
            Some(_) => chosen,
            None => self.instruction(
                chosen.ty,
                "select",
                format_args!("{test}, {chosen}, {other}"),
                &[test, chosen, other],
            ),
        }
    }

    pub fn is_index(&mut self, index: Value, position: usize) -> Value {
        match index.as_int() {
            Some(known) => I1.int((known == position as i64).into()),
            None => self.compare("eq", index, index.ty.int(position as i64)),
        }
    }

    /// One of several values, by an index. The first if that is out of range.
    pub fn pick(&mut self, values: &[Value], index: Value) -> Value {
        values.iter().enumerate().skip(1).fold(values[0], |picked, (position, &value)| {
            let is_this = self.is_index(index, position);
            self.select(is_this, value, picked)
        })
    }

    pub fn cast(&mut self, opcode: &str, value: Value, ty: Ty) -> Value {
        if value.ty == ty {
            value
        } else {
            self.instruction(ty, opcode, format_args!("{value} to {ty}"), &[value])
        }
    }

    pub fn reinterpret(&mut self, value: Value, ty: Ty) -> Value {
        self.cast("bitcast", value, ty)
    }

    pub fn convert(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        if let Some(number) = value.as_number(from) {
            return Ty::from(to).constant(number.convert(from, to));
        }
        let opcode = match (from.is_float(), to.is_float()) {
            _ if to == Scalar::Bool => return self.is_nonzero(value),
            (true, true) if from.bits() < to.bits() => "fpext",
            (true, true) => "fptrunc",
            (true, false) if to.is_signed() => "fptosi",
            (true, false) => "fptoui",
            (false, true) if from.is_signed() => "sitofp",
            (false, true) => "uitofp",
            (false, false) if from.bits() > to.bits() => "trunc",
            (false, false) if from.is_signed() => "sext",
            (false, false) => "zext",
        };
        self.cast(opcode, value, to.into())
    }

    /// An intrinsic whose result has the type of its operands.
    pub fn math(&mut self, name: &'static str, operands: &[Value]) -> Value {
        self.call(name, operands[0].ty, operands)
    }

    /// Makes a 64-bit number of its low and its high word.
    pub fn join_words(&mut self, scalar: Scalar, low: Value, high: Value) -> Value {
        if scalar.is_float() {
            return self.call("dx.asdouble", scalar.into(), &[low, high]);
        }
        let [low, high] = [low, high].map(|half| self.cast("zext", half, scalar.into()));
        let high = self.binary("shl", high, high.ty.int(32));
        self.binary("or", low, high)
    }

    pub fn split_words(&mut self, value: Value) -> Vec<Value> {
        if value.ty.is_float() {
            return self.call_for_fields("dx.splitdouble", &[I32; 2], &[value]);
        }
        let high = self.binary("lshr", value, value.ty.int(32));
        [value, high].map(|half| self.cast("trunc", half, I32)).into()
    }

    /// The scalar is that of the word, but with the sign of the bit-field.
    pub fn read_bits(&mut self, whole: Value, bits: &Range<u32>, scalar: Scalar) -> Value {
        let width = whole.ty.bits();
        let raised = self.binary("shl", whole, whole.ty.int((width - bits.end).into()));
        let spare = whole.ty.int((width - (bits.end - bits.start)).into());
        self.binary(if scalar.is_signed() { "ashr" } else { "lshr" }, raised, spare)
    }

    pub fn write_bits(&mut self, whole: Value, bits: &Range<u32>, value: Value) -> Value {
        let mask = (((1_u128 << bits.len()) - 1) << bits.start) as i64;
        let shifted = self.binary("shl", value, whole.ty.int(bits.start.into()));
        let (new, kept) = (
            self.binary("and", shifted, whole.ty.int(mask)),
            self.binary("and", whole, whole.ty.int(!mask)),
        );
        self.binary("or", kept, new)
    }
}
