//! Tests for classes of floats, on their bits. Masks are those of `llvm.is.fpclass`.

use super::{Site, float};
use crate::llvm::{IntPredicate::*, Value};

const SIGNALING_NAN: u64 = 0x001;
const QUIET_NAN: u64 = 0x002;
const NEGATIVE_INFINITY: u64 = 0x004;
const NEGATIVE_NORMAL: u64 = 0x008;
const NEGATIVE_SUBNORMAL: u64 = 0x010;
const NEGATIVE_ZERO: u64 = 0x020;
const POSITIVE_ZERO: u64 = 0x040;
const POSITIVE_SUBNORMAL: u64 = 0x080;
const POSITIVE_NORMAL: u64 = 0x100;
const POSITIVE_INFINITY: u64 = 0x200;

pub const NAN: u64 = SIGNALING_NAN | QUIET_NAN;
pub const INFINITE: u64 = NEGATIVE_INFINITY | POSITIVE_INFINITY;
pub const NORMAL: u64 = NEGATIVE_NORMAL | POSITIVE_NORMAL;
pub const FINITE: u64 =
    NORMAL | NEGATIVE_SUBNORMAL | NEGATIVE_ZERO | POSITIVE_ZERO | POSITIVE_SUBNORMAL;

/// Drivers have the tests for halves from this shader model.
const HALF_TESTS_SINCE: u32 = 9;

/// Whether DXIL's tests take this value.
pub fn has_ops(s: &Site, x: Value) -> bool {
    x.ty().bits() == 32 || x.ty().bits() == 16 && s.model.minor >= HALF_TESTS_SINCE
}

pub fn test(s: &Site, x: Value, mask: u64) -> Value {
    // There is an op for normal numbers too, but DXC never writes it and Proton cannot translate it.
    if has_ops(s, x) && matches!(mask, NAN | INFINITE | FINITE) {
        return s.call;
    }
    let bits = float::to_bits(s, x);
    let number = |value: u64| bits.ty().const_int(value as i64);
    let is = |predicate, value, constant| s.icmp(predicate, value, number(constant));
    let (sign, least_normal) = (1u64 << (x.ty().bits() - 1), 1u64 << float::mantissa_bits(x));
    let infinity = sign - least_normal;
    let exponent = || s.and(bits, number(infinity));
    let mantissa = || s.and(bits, number(least_normal - 1));
    match mask {
        NEGATIVE_ZERO => is(EQ, bits, sign),
        INFINITE => s.or(is(EQ, bits, infinity), is(EQ, bits, sign | infinity)),
        FINITE => is(NE, exponent(), infinity),
        NAN => s.and(is(EQ, exponent(), infinity), is(NE, mantissa(), 0)),
        NORMAL => {
            let exponent = exponent();
            s.and(is(NE, exponent, 0), is(NE, exponent, infinity))
        }
        _ => {
            // Without its sign, each class is one range of bit patterns.
            let least_quiet = infinity + least_normal / 2;
            let classes = [
                (POSITIVE_ZERO, NEGATIVE_ZERO, 0..1),
                (POSITIVE_SUBNORMAL, NEGATIVE_SUBNORMAL, 1..least_normal),
                (POSITIVE_NORMAL, NEGATIVE_NORMAL, least_normal..infinity),
                (POSITIVE_INFINITY, NEGATIVE_INFINITY, infinity..infinity + 1),
                (SIGNALING_NAN, SIGNALING_NAN, infinity + 1..least_quiet),
                (QUIET_NAN, QUIET_NAN, least_quiet..sign),
            ];
            let mut tests = Vec::new();
            for (positive, negative, range) in classes {
                for (class, start) in [(positive, range.start), (negative, sign | range.start)] {
                    if mask & class != 0 {
                        tests.push(is(ULT, s.sub(bits, number(start)), range.end - range.start));
                    }
                }
            }
            tests
                .into_iter()
                .reduce(|all, next| s.or(all, next))
                .unwrap_or(s.ints(x.ty(), 1).zero())
        }
    }
}
