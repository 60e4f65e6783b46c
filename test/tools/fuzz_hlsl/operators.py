"""HLSL's operators, on operands of mixed types and shapes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from . import exact
from .exact import Value
from .types import BOOL, DOUBLE, INT, Family, Numeric

if TYPE_CHECKING:
    from .expressions import Expressions

    # Makes an expression of a type from operands of a depth, if it can.
    Rule = Callable[[Expressions, Numeric, int], Value | None]


# DXC does not mask the count where it shifts a matrix.
MATRIX_SHIFTS = 15


def rules_for(wanted: Numeric) -> list[Rule]:
    if wanted.scalar == BOOL:
        return [compare, compare, compare, logic, invert, choose]
    numbers = [add, multiply, divide, sign, choose, sequence]
    return numbers if wanted.scalar.is_float else [*numbers, bitwise, bitwise, shift]


def operands(
    make: Expressions, common: Numeric, depth: int, allows_literal: bool = True
) -> tuple[Value, Value]:
    """Two values whose usual conversions lead to this type."""
    world = make.world
    lower = world.scalars[: world.scalars.index(common.scalar) + 1]
    # With one lane, the left operand's shape would win.
    has_one_lane = bool(common.shape) and common.count == 1
    if (
        allows_literal
        and not has_one_lane
        and common.scalar != BOOL
        and world.chance(0.2)
    ):
        pair = [make.of(common, depth), make.literal(common.scalar)]
    else:
        scalars = [common.scalar, make.random.choice([common.scalar, *lower])]
        if common.scalar == INT and world.chance(0.1):
            scalars = [BOOL, BOOL]
        shapes = [
            common.shape,
            common.shape if has_one_lane else make.shape_for(common.shape),
        ]
        make.random.shuffle(shapes)
        types = map(Numeric, scalars, shapes)
        pair = [exact.fit_for(common.scalar, make.of(it, depth)) for it in types]
    make.random.shuffle(pair)
    return pair[0], pair[1]


def add(make: Expressions, wanted: Numeric, depth: int) -> Value:
    return exact.add(make.random.choice("+-"), wanted, *operands(make, wanted, depth))


def multiply(make: Expressions, wanted: Numeric, depth: int) -> Value:
    return exact.multiply(wanted, *operands(make, wanted, depth))


def divisor(make: Expressions, integer: Value) -> str:
    """Neither 0 nor -1."""
    return f"{make.random.choice(['', '-'])}(({integer} & 7) + 2)"


def divide(make: Expressions, wanted: Numeric, depth: int) -> Value:
    operator = "/" if wanted.scalar == DOUBLE else make.random.choice("/%")
    if wanted.scalar.is_integer:
        left, right = operands(make, wanted, depth, allows_literal=False)
        return Value(f"({left} {operator} {divisor(make, right)})", wanted)
    left = exact.small(make.of(wanted, depth))
    power = make.random.choice(["2", "4.0", "-2.0"])
    return Value(f"({left} {operator} {power})", wanted, left.whole, left.fraction + 2)


def bitwise(make: Expressions, wanted: Numeric, depth: int) -> Value:
    if make.world.chance(0.2):
        return Value(f"(~{make.of(wanted, depth)})", wanted)
    left, right = operands(make, wanted, depth)
    return Value(f"({left} {make.random.choice('&|^')} {right})", wanted)


def shift(make: Expressions, wanted: Numeric, depth: int) -> Value:
    """HLSL masks the count, so any will do."""
    is_promoted = wanted.scalar == INT and make.world.chance(0.2)
    left = make.of(Numeric(BOOL, wanted.shape) if is_promoted else wanted, depth)
    counter = make.world.scalar(lambda scalar: not scalar.is_float)
    count = make.of(Numeric(counter, make.random.choice([wanted.shape, ()])), depth)
    right: object = make.random.choice([count, make.random.randrange(70)])
    if len(wanted.shape) == 2:
        right = f"({right} & {MATRIX_SHIFTS})"
    return Value(f"({left} {make.random.choice(['<<', '>>'])} {right})", wanted)


def sign(make: Expressions, wanted: Numeric, depth: int) -> Value:
    value = make.of(wanted, depth)
    return replace(value, text=f"({make.random.choice('--+')}{value})")


def sequence(make: Expressions, wanted: Numeric, depth: int) -> Value:
    value = make.of(wanted, depth)
    return replace(value, text=f"({make.leaf(Numeric(INT))}, {value})")


def compare(make: Expressions, wanted: Numeric, depth: int) -> Value:
    left, right = operands(make, Numeric(make.world.scalar(), wanted.shape), depth)
    operator = make.random.choice(["<", "<=", ">", ">=", "==", "!="])
    return exact.stored(f"({left} {operator} {right})", wanted)


def truth(make: Expressions, wanted: Numeric, depth: int) -> Value:
    """A value of any scalar type that stands for a bool."""
    scalar = BOOL if make.world.chance(0.7) else make.world.scalar()
    return make.of(Numeric(scalar, wanted.shape), depth)


def logic(make: Expressions, wanted: Numeric, depth: int) -> Value:
    left, right = truth(make, wanted, depth), truth(make, wanted, depth)
    operator, function = make.random.choice([("&&", "and"), ("||", "or")])
    if wanted.shape and make.world.is_2021:
        return exact.stored(f"{function}({left}, {right})", wanted)
    return exact.stored(f"({left} {operator} {right})", wanted)


def invert(make: Expressions, wanted: Numeric, depth: int) -> Value:
    return exact.stored(f"(!{truth(make, wanted, depth)})", wanted)


def choose(make: Expressions, wanted: Numeric, depth: int) -> Value:
    is_lanewise = bool(wanted.shape) and make.world.chance(0.5)
    test = truth(make, wanted if is_lanewise else Numeric(BOOL), depth)
    if (
        is_lanewise
        or wanted.count == 1
        and wanted.shape
        or wanted.scalar.family == Family.SIGNED
    ):
        yes, no = make.of(wanted, depth), make.of(wanted, depth)
    else:
        yes, no = operands(make, wanted, depth, allows_literal=False)
    if is_lanewise and make.world.is_2021:
        return exact.made_from(f"select({test}, {yes}, {no})", wanted, yes, no)
    return exact.made_from(f"({test} ? {yes} : {no})", wanted, yes, no)
