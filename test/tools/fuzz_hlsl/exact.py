"""Keeps every value defined and exact, so that two right compilers agree bit for bit.

Compilers may reorder float arithmetic. So each expression knows how many bits its value can need,
and none gets more than a `half` has. Integers wrap, and are cut down before they become floats.
"""

from dataclasses import dataclass, replace

from .types import BOOL, FLOAT, INT, Family, Numeric, Scalar

HALF_BITS = 10
# A float variable holds a multiple of 1/2 from -8 to 8. Such a value is called small.
SMALL_WHOLE = 3
SMALL_FRACTION = 1
SMALL_LIMIT = 2**SMALL_WHOLE
ANY_INTEGER = 64


@dataclass(frozen=True)
class Value:
    """An expression. Its size is at most 2^whole, and it is a multiple of 2^-fraction."""

    text: str
    type: Numeric
    whole: int = ANY_INTEGER
    fraction: int = 0

    def __str__(self) -> str:
        return self.text


def stored(text: str, of: Numeric) -> Value:
    """What a variable or a function's result holds."""
    if of.scalar.is_float:
        return Value(text, of, SMALL_WHOLE, SMALL_FRACTION)
    return Value(text, of, 0 if of.scalar == BOOL else ANY_INTEGER)


def made_from(text: str, of: Numeric, *parts: Value) -> Value:
    """A value whose lanes are each one of the parts' lanes."""
    if not of.scalar.is_float:
        return stored(text, of)
    whole = max(part.whole for part in parts)
    fraction = max(part.fraction for part in parts)
    value = Value(text, of, whole, fraction)
    return value if whole + fraction <= HALF_BITS else small(value)


def small(value: Value) -> Value:
    if value.fraction > SMALL_FRACTION:
        halves = f"({Numeric(INT, value.type.shape)})({value} * 2)"
        text = f"(({value.type}){halves} / 2)"
        value = replace(value, text=text, fraction=SMALL_FRACTION)
    if value.whole <= SMALL_WHOLE:
        return value
    if value.type.scalar.is_float:
        text = f"clamp({value}, -{SMALL_LIMIT}, {SMALL_LIMIT})"
    else:
        text = f"({value} % {SMALL_LIMIT})"
    return replace(value, text=text, whole=SMALL_WHOLE)


def not_negative(value: Value) -> Value:
    if value.type.scalar.family in (Family.BOOL, Family.UNSIGNED):
        return value
    return replace(value, text=f"abs({value})")


def fit_for(target: Scalar, value: Value) -> Value:
    """The value, changed so that its conversion to the target is defined and exact."""
    source = value.type.scalar
    if {target.bits, source.bits} == {16, 64} and target.is_float != source.is_float:
        # lavapipe converts these wrongly, so they go by way of 32 bits.
        step = Numeric(FLOAT if source.is_float else INT, value.type.shape)
        value = replace(value, text=f"(({step}){value})", type=step)
    if target.takes_any(source):
        return value
    return small(value) if target.is_float else not_negative(value)


def fit_to_store(target: Scalar, value: Value) -> Value:
    return small(fit_for(target, value)) if target.is_float else fit_for(target, value)


def add(operator: str, of: Numeric, left: Value, right: Value) -> Value:
    whole = max(left.whole, right.whole) + 1
    fraction = max(left.fraction, right.fraction)
    if of.scalar.is_float and whole + fraction > HALF_BITS:
        return add(operator, of, small(left), small(right))
    return result(f"({left} {operator} {right})", of, whole, fraction)


def multiply(of: Numeric, left: Value, right: Value) -> Value:
    whole, fraction = left.whole + right.whole, left.fraction + right.fraction
    if of.scalar.is_float and whole + fraction > HALF_BITS:
        return multiply(of, small(left), small(right))
    return result(f"({left} * {right})", of, whole, fraction)


def sum_of_products(text: str, of: Numeric) -> Value:
    """At most four products of small values, added up."""
    return result(text, of, 2 * SMALL_WHOLE + 2, 2 * SMALL_FRACTION)


def result(text: str, of: Numeric, whole: int, fraction: int) -> Value:
    return Value(text, of, whole, fraction) if of.scalar.is_float else stored(text, of)
