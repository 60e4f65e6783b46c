"""Operations on whole vectors, built from the scalar ones."""

import functools
import math

from . import arithmetic
from .llvm import Type
from .values import Value, real

BOOL = Type("int", "i1", 4, 1)
REDUCERS = {
    "fmin": "minnum",
    "fmax": "maxnum",
    "fminimum": "minimum",
    "fmaximum": "maximum",
}
REDUCERS |= {
    name: name
    for name in [
        "add",
        "mul",
        "and",
        "or",
        "xor",
        "smin",
        "smax",
        "umin",
        "umax",
        "fadd",
        "fmul",
    ]
}
NAMES = {f"vector.reduce.{name}" for name in REDUCERS} | {
    "matrix.multiply",
    "matrix.transpose",
}
NAMES |= {
    f"dx.{name}"
    for name in ["all", "any", "sdot", "udot", "fdot", "cross", "normalize"]
}


def lanewise(
    name: str, result: Type, types: list[Type], values: list[Value], device: bool
) -> Value:
    wide = types[0].kind == "vector"
    if not wide and result.kind != "struct":
        return arithmetic.compute(name, result, types, values, device)
    scalars = [ty.scalar for ty in types]
    count = len(values[0]) if wide else 1
    rows = zip(*(v if type(v) is list else [v] * count for v in values), strict=True)
    answers = [
        arithmetic.compute(name, result.scalar, scalars, list(row), device)
        for row in rows
    ]
    if result.kind != "struct":
        return answers
    fields = zip(*(answer or [None, None] for answer in answers), strict=True)
    return [list(field) if wide else field[0] for field in fields]


def evaluate(
    name: str, result: Type, types: list[Type], values: list[Value], device: bool
) -> Value:
    if name not in NAMES:
        return lanewise(name, result, types, values, device)
    ty = types[0].scalar
    listed: list[list[Value]] = [v if type(v) is list else [v] for v in values]
    a, b, *_ = [*listed, []]

    def apply(op: str, *operands: Value, result: Type = ty) -> Value:
        return arithmetic.compute(
            op, result, [ty] * len(operands), list(operands), device
        )

    def dot(xs: list[Value], ys: list[Value]) -> Value:
        if ty.kind == "float":
            return apply("dx.dot4", *xs, *ys)
        return fold("add", [apply("mul", x, y) for x, y in zip(xs, ys, strict=True)])

    def fold(op: str, items: list[Value]) -> Value:
        return functools.reduce(lambda x, y: apply(op, x, y), items)

    match name.split(".")[-1]:
        case "all" | "any" as which:
            test = "fcmp14" if ty.kind == "float" else "icmp33"
            truths = [apply(test, x, 0, result=BOOL) for x in a]
            return (
                None
                if None in truths
                else int(all(truths) if which == "all" else any(truths))
            )
        case "sdot" | "udot" | "fdot":
            return dot(a, b)
        case "cross":
            return [
                dot([a[i - 2], a[i - 1]], [b[i - 1], apply("fneg", b[i - 2])])
                for i in range(3)
            ]
        case "normalize":
            square = dot(a, a)
            if type(square) is not int:
                return [None] * len(a) if result.kind == "vector" else None
            length = math.sqrt(real(square, ty.bits))
            unit = [
                arithmetic.rounded(
                    "fdiv", real(x, ty.bits) / length, ty.bits, [], device
                )
                for x in a
            ]
            return unit if result.kind == "vector" else unit[0]
        case "transpose":
            return [x for row in range(values[1]) for x in a[row :: values[1]]]
        case "multiply":
            rows, inner, columns = values[2:]
            return [
                dot(a[r::rows], b[c * inner :][:inner])
                for c in range(columns)
                for r in range(rows)
            ]
        case reducer:
            return fold(REDUCERS[reducer], a + b if len(values) == 2 else a)
