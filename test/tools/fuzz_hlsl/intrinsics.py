"""Calls to those of HLSL's functions whose results are exact."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import exact
from .exact import Value
from .types import BOOL, DOUBLE, INT, UINT, Numeric

if TYPE_CHECKING:
    from .expressions import Expressions

# Functions that take and give one type, and make no value longer, with their counts of operands.
FOR_NUMBERS = {"abs": 1, "min": 2, "max": 2}
FOR_FLOATS = {"floor": 1, "ceil": 1, "trunc": 1, "round": 1, "saturate": 1, "step": 2}
FOR_WORDS = ["countbits", "reversebits", "firstbitlow", "firstbithigh"]


def call(make: Expressions, wanted: Numeric, depth: int) -> Value | None:
    if wanted.scalar == BOOL:
        rules = [reduce, transpose]
    else:
        rules = [lanewise, lanewise, product, transpose, of_bits]
    return make.random.choice(rules)(make, wanted, depth)


def text(name: str, *arguments: Value) -> str:
    return f"{name}({', '.join(map(str, arguments))})"


def reduce(make: Expressions, wanted: Numeric, depth: int) -> Value | None:
    if wanted.shape:
        return None
    operand = make.of(make.world.numeric(), depth)
    return exact.stored(text(make.random.choice(["any", "all"]), operand), wanted)


def lanewise(make: Expressions, wanted: Numeric, depth: int) -> Value:
    has_all = wanted.scalar.is_float and wanted.scalar != DOUBLE
    name, count = make.random.choice(
        [*(FOR_NUMBERS | FOR_FLOATS if has_all else FOR_NUMBERS).items()]
    )
    operands = [make.of(wanted, depth) for _ in range(count)]
    return exact.made_from(text(name, *operands), wanted, *operands)


def transpose(make: Expressions, wanted: Numeric, depth: int) -> Value | None:
    if len(wanted.shape) != 2:
        return None
    operand = make.of(Numeric(wanted.scalar, wanted.shape[::-1]), depth)
    return exact.made_from(text("transpose", operand), wanted, operand)


def product(make: Expressions, wanted: Numeric, depth: int) -> Value | None:
    if wanted.scalar == DOUBLE or 1 in wanted.shape:
        return None
    inner = make.random.randint(2, 4)
    match wanted.shape:
        case (rows, columns):
            forms = [("mul", [(rows, inner), (inner, columns)])]
        case (lanes,):
            forms = [
                ("mul", [(lanes, inner), (inner,)]),
                ("mul", [(inner,), (inner, lanes)]),
            ]
        case _:
            forms = [("dot", [(inner,), (inner,)]), ("mul", [(inner,), (inner,)])]
    name, shapes = make.random.choice([*forms, ("mad", [wanted.shape] * 3)])
    operands = [make.of(Numeric(wanted.scalar, shape), depth) for shape in shapes]
    operands = [exact.fit_to_store(wanted.scalar, operand) for operand in operands]
    return exact.sum_of_products(text(name, *operands), wanted)


def of_bits(make: Expressions, wanted: Numeric, depth: int) -> Value | None:
    if wanted.scalar == UINT:
        name, source = make.random.choice(
            [("asuint", INT), *((it, UINT) for it in FOR_WORDS)]
        )
    elif wanted.scalar == INT:
        name, source = make.random.choice([("asint", UINT), ("sign", INT)])
    else:
        return None
    return Value(text(name, make.of(Numeric(source, wanted.shape), depth)), wanted)
