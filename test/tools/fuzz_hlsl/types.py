"""HLSL's types, as far as the generator must know them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

LANES = "xyzw"


class Family(Enum):
    BOOL = auto()
    SIGNED = auto()
    UNSIGNED = auto()
    FLOAT = auto()


@dataclass(frozen=True)
class Scalar:
    name: str
    family: Family
    bits: int

    @property
    def is_float(self) -> bool:
        return self.family == Family.FLOAT

    @property
    def is_integer(self) -> bool:
        return self.family in (Family.SIGNED, Family.UNSIGNED)

    def takes_any(self, source: "Scalar") -> bool:
        """Whether it takes each value that a variable of the source type can hold."""
        if self.is_float:
            return not source.is_integer
        return self.family != Family.UNSIGNED or not source.is_float


BOOL = Scalar("bool", Family.BOOL, 32)
INT16 = Scalar("int16_t", Family.SIGNED, 16)
UINT16 = Scalar("uint16_t", Family.UNSIGNED, 16)
INT = Scalar("int", Family.SIGNED, 32)
UINT = Scalar("uint", Family.UNSIGNED, 32)
INT64 = Scalar("int64_t", Family.SIGNED, 64)
UINT64 = Scalar("uint64_t", Family.UNSIGNED, 64)
MIN_FLOAT = Scalar("min16float", Family.FLOAT, 16)
WIDE_HALF = Scalar("half", Family.FLOAT, 32)
HALF = Scalar("half", Family.FLOAT, 16)
FLOAT = Scalar("float", Family.FLOAT, 32)
DOUBLE = Scalar("double", Family.FLOAT, 64)

# The scalars without and with -enable-16bit-types. Of two operands, the later type wins.
PLAIN_SCALARS = [BOOL, INT, UINT, INT64, UINT64, MIN_FLOAT, WIDE_HALF, FLOAT, DOUBLE]
NATIVE_SCALARS = [BOOL, INT16, UINT16, INT, UINT, INT64, UINT64, HALF, FLOAT, DOUBLE]

# Empty for a scalar, the lanes of a vector, or the rows and columns of a matrix.
Shape = tuple[int, ...]


@dataclass(frozen=True)
class Numeric:
    scalar: Scalar
    shape: Shape = ()

    def __str__(self) -> str:
        return self.scalar.name + "x".join(map(str, self.shape))

    @property
    def count(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int


@dataclass(frozen=True)
class Field:
    name: str
    type: "Type"
    # The width of a bit-field, or 0.
    bits: int = 0


@dataclass(frozen=True)
class Struct:
    name: str
    # Those of its base come first.
    fields: tuple[Field, ...]

    def __str__(self) -> str:
        return self.name


Type = Numeric | Array | Struct


def declaration(of: Type, name: str) -> str:
    if isinstance(of, Array):
        return declaration(of.element, f"{name}[{of.length}]")
    return f"{of} {name}"


def has_bit_fields(of: Type) -> bool:
    if isinstance(of, Struct):
        return any(field.bits or has_bit_fields(field.type) for field in of.fields)
    return isinstance(of, Array) and has_bit_fields(of.element)


def members(of: Type) -> list[tuple[str, Type]]:
    """What to write after a value to reach each of its parts, and the part's type."""
    if isinstance(of, Struct):
        return [(f".{field.name}", field.type) for field in of.fields]
    if isinstance(of, Array):
        return [(f"[{index}]", of.element) for index in range(of.length)]
    part = Numeric(of.scalar, of.shape[1:])
    return [(f"[{index}]", part) for index in range(of.shape[0])] if of.shape else []


def leaves(of: Type, path: str = "") -> Iterator[tuple[str, Scalar]]:
    """Each scalar, in the order of an initializer list."""
    if isinstance(of, Numeric) and len(of.shape) < 2:
        # DXC crashes on some subscripts of vectors in constant buffers.
        for step in [f".{lane}" for lane in LANES[: of.count]] if of.shape else [""]:
            yield path + step, of.scalar
    else:
        for step, part in members(of):
            yield from leaves(part, path + step)


def has_matrices(of: Type) -> bool:
    if isinstance(of, Numeric):
        return len(of.shape) == 2
    return any(has_matrices(part) for _, part in members(of))


def size(of: Type) -> int:
    return sum(1 for _ in leaves(of))
