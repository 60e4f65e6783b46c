//! Tests for classes of floats, on their bits. Masks are those of `llvm.is.fpclass`.

use super::{Site, float};
use crate::{
    dxil::ops,
    llvm::{IntPredicate::*, Value},
};

pub const NAN: u64 = 0x003;
pub const INFINITE: u64 = 0x204;
const FINITE: u64 = 0x1f8;
const NORMAL: u64 = 0x108;
const NEGATIVE_ZERO: u64 = 0x020;

/// Drivers have the tests for halves from this shader model.
const HALF_TESTS_SINCE: u32 = 9;

pub fn test(s: &Site, x: Value, mask: u64) -> Value {
    let (width, mantissa) = (x.ty().bits(), float::mantissa_bits(x));
    let has_op = width == 32 || width == 16 && s.model.minor >= HALF_TESTS_SINCE;
    if has_op && ops::float_class_test(mask).is_some() {
        return s.call;
    }
    let bits = float::to_bits(s, x);
    let number = |value: u64| bits.ty().const_int(value as i64);
    let is = |predicate, value, constant| s.icmp(predicate, value, number(constant));
    let (sign, smallest_normal) = (1u64 << (width - 1), 1u64 << mantissa);
    let infinity = sign - smallest_normal;
    let exponent = || s.and(bits, number(infinity));
    match mask {
        NEGATIVE_ZERO => is(EQ, bits, sign),
        INFINITE => s.or(is(EQ, bits, infinity), is(EQ, bits, sign | infinity)),
        FINITE => is(NE, exponent(), infinity),
        NAN => {
            s.and(is(EQ, exponent(), infinity), is(NE, s.and(bits, number(smallest_normal - 1)), 0))
        }
        NORMAL => {
            let exponent = exponent();
            s.and(is(NE, exponent, 0), is(NE, exponent, infinity))
        }
        _ => {
            // With its sign, each class is one range of bit patterns. Here are the mask's bits
            // for the positive and the negative range, and where the ranges start.
            let quiet = infinity | smallest_normal >> 1;
            let starts = [0, 1, smallest_normal, infinity, infinity + 1, quiet, sign];
            let classes = [(6, 5), (7, 4), (8, 3), (9, 2), (0, 0), (1, 1)];
            let ranges =
                classes.into_iter().zip(starts.windows(2)).flat_map(|((plus, minus), range)| {
                    [(plus, range[0]), (minus, sign | range[0])]
                        .map(|(bit, start)| (bit, start, range[1] - range[0]))
                });
            let wanted = ranges.filter(|(bit, ..)| mask >> bit & 1 == 1);
            let tests =
                wanted.map(|(_, start, length)| is(ULT, s.sub(bits, number(start)), length));
            tests.reduce(|all, next| s.or(all, next)).unwrap_or(s.ints(x.ty(), 1).zero())
        }
    }
}
