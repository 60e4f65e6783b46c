//! Arithmetic on an integer that is a list of words, lowest first. Several words are `i32`.

use crate::llvm::{Builder, IntPredicate, Opcode, Value};

pub fn compare(b: &Builder, predicate: IntPredicate, x: &[Value], y: &[Value]) -> Value {
    use IntPredicate::*;
    let unsigned = match predicate {
        SLT => ULT,
        SLE => ULE,
        SGT => UGT,
        SGE => UGE,
        _ => predicate,
    };
    let at = |i: usize| b.icmp(if i + 1 == x.len() { predicate } else { unsigned }, x[i], y[i]);
    // The highest words that differ decide.
    (1..x.len()).fold(at(0), |lower, i| b.select(b.icmp(EQ, x[i], y[i]), lower, at(i)))
}

/// `None` for a division of several words.
pub fn binary(b: &Builder, opcode: Opcode, x: Vec<Value>, y: &[Value]) -> Option<Vec<Value>> {
    use Opcode::*;
    let (zero, one) = (b.cx.i32(0), b.cx.i32(1));
    Some(match opcode {
        _ if x.len() == 1 || matches!(opcode, And | Or | Xor) => {
            x.iter().zip(y).map(|(&x, &y)| bitwise(b, opcode, x, y)).collect()
        }
        Add => add_product(b, &x, y, one, zero),
        Sub => add_product(b, &x, &y.iter().map(|&y| b.not(y)).collect::<Vec<_>>(), one, one),
        Mul => (0..y.len()).fold(vec![zero; x.len()], |sum, i| {
            [&sum[..i], &add_product(b, &sum[i..], &x, y[i], zero)].concat()
        }),
        Shl | LShr | AShr => shift(b, opcode, x, y[0]),
        _ => return None,
    })
}

/// Packing and unpacking words makes many operations with zero, which are skipped here.
fn bitwise(b: &Builder, opcode: Opcode, x: Value, y: Value) -> Value {
    match opcode {
        Opcode::Or if x.is_zero() => y,
        Opcode::Or if y.is_zero() => x,
        _ => b.binary(opcode, x, y),
    }
}

/// `x + y * factor + carry`.
fn add_product(b: &Builder, x: &[Value], y: &[Value], factor: Value, carry: Value) -> Vec<Value> {
    let long = |word| b.zext(word, b.cx.int(64));
    let mut carry = long(carry);
    let step = |(&x, &y): (&Value, &Value)| {
        let sum = b.add(b.add(long(x), b.mul(long(y), long(factor))), carry);
        carry = b.lshr(sum, sum.ty().const_int(32));
        b.trunc(sum, x.ty())
    };
    x.iter().zip(y).map(step).collect()
}

fn shift(b: &Builder, opcode: Opcode, mut x: Vec<Value>, amount: Value) -> Vec<Value> {
    let number = |n: u32| b.cx.i32(n);
    let fill = if opcode == Opcode::AShr { b.ashr(x[x.len() - 1], number(31)) } else { number(0) };
    // With the words reversed, a left shift moves them as a right shift does.
    let (mut near, mut far) = (Opcode::LShr, Opcode::Shl);
    if opcode == Opcode::Shl {
        x.reverse();
        (near, far) = (far, near);
    }
    let word = |x: &[Value], at: usize| x.get(at).copied().unwrap_or(fill);
    for by in (0..=x.len().ilog2()).map(|power| 1 << power) {
        let moves = b.icmp(IntPredicate::NE, b.and(amount, number(by as u32 * 32)), number(0));
        let pick = |at| match moves.as_uint() {
            Some(moves) => word(&x, at + by * moves as usize),
            None => b.select(moves, word(&x, at + by), x[at]),
        };
        x = (0..x.len()).map(pick).collect();
    }
    let bits = b.and(amount, number(31));
    if !bits.is_zero() {
        let rest = b.sub(number(31), bits);
        let spill = |at| b.binary(far, b.binary(far, word(&x, at + 1), number(1)), rest);
        x = (0..x.len())
            .map(|at| bitwise(b, Opcode::Or, b.binary(near, x[at], bits), spill(at)))
            .collect();
    }
    if opcode == Opcode::Shl {
        x.reverse();
    }
    x
}
