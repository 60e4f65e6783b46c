"""What each scalar operation computes, by the name of its instruction or intrinsic."""

import ctypes
import math
import operator
from collections.abc import Callable
from fractions import Fraction

from .llvm import Type
from .values import Near, Pointer, Value, pattern, real, signed

Function = Callable[..., Value]


def libm(name: str, count: int = 1) -> Function:
    double = ctypes.c_double
    return ctypes.CFUNCTYPE(double, *[double] * count)((name, ctypes.CDLL("libm.so.6")))


def with_signs(function: Function) -> Function:
    return lambda n, *values: function(n, *(signed(value, n) for value in values))


def overflowing(function: Function, low: int) -> Function:
    """`low` is -1 for signed numbers, and 0 for unsigned ones."""
    return lambda n, a, b: (
        function(a, b),
        not low << (n - 1) <= function(a, b) < 1 << (n + low),
    )


def saturating(function: Function, low: int) -> Function:
    return lambda n, a, b: max(
        low << (n - 1), min(function(a, b), (1 << (n + low)) - 1)
    )


def quotient(n: int, a: int, b: int) -> int | None:
    return int(Fraction(a, b)) if b and (a, b) != (-1 << (n - 1), -1) else None


def packed_dot(total: int, a: int, b: int, sign: bool) -> int:
    xs, ys = (
        [signed(x, 8) if sign else x for x in v.to_bytes(4, "little")] for v in (a, b)
    )
    return total + sum(x * y for x, y in zip(xs, ys, strict=True))


# Each takes the width and the unsigned operands. The result is cut to its type.
INTEGER: dict[str, Function] = {
    "add": lambda n, a, b: a + b,
    "sub": lambda n, a, b: a - b,
    "mul": lambda n, a, b: a * b,
    "udiv": lambda n, a, b: a // b if b else None,
    "urem": lambda n, a, b: a % b if b else None,
    "sdiv": with_signs(quotient),
    "srem": with_signs(
        lambda n, a, b: None if (q := quotient(n, a, b)) is None else a - q * b
    ),
    "and": lambda n, a, b: a & b,
    "nand": lambda n, a, b: ~(a & b),
    "or": lambda n, a, b: a | b,
    "xor": lambda n, a, b: a ^ b,
    "shl": lambda n, a, b: a << b if b < n else None,
    "lshr": lambda n, a, b: a >> b if b < n else None,
    "ashr": lambda n, a, b: signed(a, n) >> b if b < n else None,
    "xchg": lambda n, a, b: b,
    "trunc": lambda n, a: a,
    "zext": lambda n, a: a,
    "sext": lambda n, a: signed(a, n),
    "umin": lambda n, a, b: min(a, b),
    "umax": lambda n, a, b: max(a, b),
    "smin": with_signs(lambda n, a, b: min(a, b)),
    "smax": with_signs(lambda n, a, b: max(a, b)),
    "ucmp": lambda n, a, b: (a > b) - (a < b),
    "scmp": with_signs(lambda n, a, b: (a > b) - (a < b)),
    "abs": lambda n, a, poison: (
        None if poison and a == 1 << (n - 1) else abs(signed(a, n))
    ),
    "fshl": lambda n, a, b, c: (a << n | b) << (c % n) >> n,
    "fshr": lambda n, a, b, c: (a << n | b) >> (c % n),
    "ctpop": lambda n, a: a.bit_count(),
    "ctlz": lambda n, a, poison: n - a.bit_length() if a or not poison else None,
    "cttz": lambda n, a, poison: (
        (a & -a).bit_length() - 1 if a else None if poison else n
    ),
    "bswap": lambda n, a: int.from_bytes(a.to_bytes(n // 8, "little"), "big"),
    "bitreverse": lambda n, a: int(f"{a:0{n}b}"[::-1], 2),
    "ushl.sat": lambda n, a, b: min(a << b, (1 << n) - 1) if b < n else None,
    "sshl.sat": lambda n, a, b: (
        saturating(operator.lshift, -1)(n, signed(a, n), b) if b < n else None
    ),
    "expect": lambda n, a, b: a,
    "dx.resource.nonuniformindex": lambda n, a: a,
    "dx.imad": lambda n, a, b, c: a * b + c,
    "dx.umad": lambda n, a, b, c: a * b + c,
    "dx.uclamp": lambda n, a, low, high: min(max(a, low), high),
    "dx.sclamp": with_signs(lambda n, a, low, high: min(max(a, low), high)),
    "dx.sign": with_signs(lambda n, a: (a > 0) - (a < 0)),
    "dx.firstbitlow": lambda n, a: (a & -a).bit_length() - 1,
    "dx.firstbituhigh": lambda n, a: n - a.bit_length() if a else -1,
    "dx.firstbitshigh": with_signs(
        lambda n, a: n - max(a, ~a).bit_length() if max(a, ~a) else -1
    ),
    "dx.dot4add.i8packed": lambda n, total, a, b: packed_dot(total, a, b, True),
    "dx.dot4add.u8packed": lambda n, total, a, b: packed_dot(total, a, b, False),
    "dx.asdouble": lambda n, low, high: high << 32 | low,
    "dx.legacyf16tof32": lambda n, a: pattern(real(a & 0xFFFF, 16), 32),
    "dx.imul": with_signs(lambda n, a, b: (a * b >> n, a * b)),
    "dx.umul": lambda n, a, b: (a * b >> n, a * b),
}
for name in ("add", "sub", "mul"):
    INTEGER[f"u{name}.with.overflow"] = overflowing(getattr(operator, name), 0)
    INTEGER[f"s{name}.with.overflow"] = with_signs(
        overflowing(getattr(operator, name), -1)
    )
    INTEGER[f"u{name}.sat"] = saturating(getattr(operator, name), 0)
    INTEGER[f"s{name}.sat"] = with_signs(saturating(getattr(operator, name), -1))
for number, name in enumerate(["eq", "ne", *["gt", "ge", "lt", "le"] * 2], 32):
    compare: Function = lambda n, a, b, name=name: getattr(operator, name)(a, b)
    INTEGER[f"icmp{number}"] = with_signs(compare) if number >= 38 else compare


def float_class(n: int, value: int, mask: int) -> int:
    digits = {16: 10, 32: 23, 64: 52}[n]
    size, infinity = value % (1 << (n - 1)), pattern(math.inf, n)
    if size > infinity:
        return mask >> (size >> (digits - 1) & 1) & 1
    rank = (size > 0) + (size >> digits > 0) + (size == infinity)
    return mask >> (5 - rank if value >> (n - 1) else 6 + rank) & 1


# Operations on the bits of floats.
BITWISE: dict[str, Function] = {
    "is.fpclass": float_class,
    "copysign": lambda n, a, b: a % (1 << (n - 1)) | b & 1 << (n - 1),
    "dx.splitdouble": lambda n, a: (a, a >> 32),
    "dx.isnormal": lambda n, a: float_class(n, a, 0x108),
}


def extreme(pick: Function, number: bool) -> Function:
    """-0 is below +0. With `number`, a NaN loses, and otherwise it wins."""

    def choose(a: float, b: float) -> Value:
        if math.isnan(a) or math.isnan(b):
            return (b if math.isnan(a) else a) if number else math.nan
        return pick(a, b, key=lambda x: (x, math.copysign(1, x)))

    return choose


def loose(choose: Function) -> Function:
    """Either zero may come out of +0 and -0. This gives the first."""
    return lambda a, b: a if a == b else choose(a, b)


def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def dot(*values: float) -> float:
    return sum(a * b for a, b in zip(values, values[len(values) // 2 :], strict=False))


minnum, maxnum = loose(extreme(min, True)), loose(extreme(max, True))
floor, exp2, power, sqrt = libm("floor"), libm("exp2"), libm("pow", 2), libm("sqrt")

# Each takes numbers. These are rounded correctly on any device.
EXACT: dict[str, Function] = {
    "fadd": operator.add,
    "fsub": operator.sub,
    "fmul": operator.mul,
    "fneg": operator.neg,
    "fabs": abs,
    "fpext": float,
    "fptrunc": float,
    "sitofp": float,
    "uitofp": float,
    "fptosi": lambda a: int(a) if math.isfinite(a) else None,
    "fptoui": lambda a: int(a) if math.isfinite(a) else None,
    "frem": libm("fmod", 2),
    "ldexp": lambda a, e: ctypes.CFUNCTYPE(
        ctypes.c_double, ctypes.c_double, ctypes.c_int
    )(("ldexp", ctypes.CDLL("libm.so.6")))(a, max(-9999, min(e, 9999))),
    "minnum": minnum,
    "maxnum": maxnum,
    "minimum": extreme(min, False),
    "maximum": extreme(max, False),
    "minimumnum": extreme(min, True),
    "maximumnum": extreme(max, True),
    **{
        name: libm(name)
        for name in ("floor", "ceil", "trunc", "round", "rint", "nearbyint")
    },
    "roundeven": libm("rint"),
    "dx.frac": lambda a: a - floor(a),
    "dx.saturate": lambda a: min(a, 1.0) if a > 0 else 0.0,
    "dx.nclamp": lambda a, low, high: minnum(maxnum(a, low), high),
    "dx.step": lambda edge, a: 0.0 if a < edge else 1.0,
    "dx.sign": lambda a: (a > 0) - (a < 0),
    "dx.isnan": math.isnan,
    "dx.isinf": math.isinf,
    "dx.isfinite": math.isfinite,
    "dx.legacyf32tof16": lambda a: pattern(a, 16),
}
for number in range(
    16
):  # The predicate's bits stand for equal, greater, less and unordered.
    EXACT[f"fcmp{number}"] = lambda a, b, p=number: (
        p >> (0 if a == b else 1 if a > b else 2 if a < b else 3) & 1
    )

# A device may fuse or reorder these, so they are fixed only for small, round operands.
FUSABLE: dict[str, Function] = {
    "fmuladd": lambda a, b, c: a * b + c,
    "fma": libm("fma", 3),
    "dx.lerp": lambda a, b, t: a + t * (b - a),
    "dx.dot2add": lambda total, *values: total + dot(*values),
    **dict.fromkeys(("dx.dot2", "dx.dot3", "dx.dot4"), dot),
}

APPROXIMATE: dict[str, Function] = {
    "fdiv": divide,
    "pow": power,
    "powi": power,
    "atan2": libm("atan2", 2),
    "dx.rsqrt": lambda a: divide(1, sqrt(a)),
    "dx.rcp": lambda a: divide(1, a),
    "dx.degrees": math.degrees,
    "dx.radians": math.radians,
    **{
        name: libm(name)
        for name in ("sqrt", "exp", "exp2", "exp10", "log", "log2", "log10")
    },
    **{
        name: libm(name)
        for f in ("sin", "cos", "tan")
        for name in (f, f"a{f}", f"{f}h")
    },
}
NAMES = {*INTEGER, *BITWISE, *EXACT, *FUSABLE, *APPROXIMATE}
TOLERANCE = {16: 0.03, 32: 0.001, 64: 1e-9}
SIGN_OF_ZERO_OPEN = {
    "minnum",
    "maxnum",
    "dx.nclamp",
    "dx.saturate",
    "dx.frac",
    "frem",
    *FUSABLE,
}


def tiny(number: float, bits: int) -> bool:
    """A device may flush 32-bit denormals."""
    return bits == 32 and 0 < abs(number) < 2**-126


def cut(value: Value, ty: Type) -> Value:
    if type(value) is tuple:
        return [
            cut(item, member.scalar)
            for item, (_, member) in zip(value, ty.members, strict=True)
        ]
    return None if value is None else value & ((1 << ty.bits) - 1)


def compute(
    name: str, result: Type, types: list[Type], values: list[Value], device: bool
) -> Value:
    """One lane. A `device` gives a plain result where the source leaves it open."""
    bits = types[0].bits
    table = BITWISE if types[0].kind == "float" else INTEGER
    if name in table:
        if device and name in ("shl", "lshr", "ashr"):
            values = [values[0], values[1] % bits]
        if (
            all(type(v) is Pointer for v in values)
            and values[0].memory is values[1].memory
        ):
            values = [pointer.offset for pointer in values]
        if any(type(value) is not int for value in values):
            return None
        return cut(table[name](bits, *values), result)

    numbers: list[float] = []
    for value, ty in zip(values, types, strict=True):
        if type(value) is Near:
            if math.isfinite(value.number):
                return value if name == "fpext" else None
            numbers.append(value.number)
        elif type(value) is not int:
            return None
        elif ty.kind == "int":
            numbers.append(value if name == "uitofp" else signed(value, ty.bits))
        elif tiny(number := real(value, ty.bits), ty.bits):
            if not device:
                return None
            numbers.append(number * 0)
        else:
            numbers.append(number)
    if name in ("sitofp", "uitofp") and result.bits < 64 and bits > 53:
        numbers = [sticky(int(numbers[0]))]
    function = EXACT.get(name) or FUSABLE.get(name) or APPROXIMATE.get(name)
    if not function:
        raise NotImplementedError(f"{name} of {types[0].text}")
    answer = function(*numbers)
    if result.kind == "int":
        low = {"fptosi": -1 << (result.bits - 1), "fptoui": 0}.get(name)
        fits = answer is None or low is None or low <= answer < low + (1 << result.bits)
        return cut(answer, result) if fits else None
    return rounded(name, answer, result.bits, numbers, device)


def sticky(number: int) -> int:
    """Shortens an integer so that rounding it to a double first does no harm."""
    size = abs(number)
    spare = max(size.bit_length() - 53, 0)
    kept = (size >> spare | (size % (1 << spare) > 0)) << spare
    return kept if number > 0 else -kept


def rounded(
    name: str, answer: float, bits: int, operands: list[float], device: bool
) -> Value:
    if tiny(answer, bits):
        return pattern(answer * 0, bits) if device else None
    value = pattern(answer, bits)
    if device:
        return value
    if name in FUSABLE and not all(abs(x) <= 8 and x * 2 % 1 == 0 for x in operands):
        return None
    if math.isnan(answer):
        return Near(math.nan)
    if name in APPROXIMATE:
        # Near the ends of the range, an approximation may overflow or not.
        extreme = (
            math.isfinite(answer) and abs(answer) > {16: 6e4, 32: 1e37, 64: 1e300}[bits]
        )
        return None if extreme else Near(answer, TOLERANCE[bits])
    if (
        answer == 0
        and name in SIGN_OF_ZERO_OPEN
        and (name in FUSABLE or operands.count(0) != 1 or name[:2] == "dx")
    ):
        return Near(0.0)
    return value
