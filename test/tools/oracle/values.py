"""Values and memory.

A scalar is its bit pattern, and a vector or aggregate is a list. `None` is a value that the source
does not fix: poison, padding, or a result that devices may differ on.
"""

import math
import struct
from dataclasses import dataclass
from typing import Any

from .llvm import Type

Value = Any
# What a device holds in a byte that nothing has set.
JUNK = 0x6B
PACKING = {16: struct.Struct("<e"), 32: struct.Struct("<f"), 64: struct.Struct("<d")}


class Undefined(Exception):
    """The shader did something that has no defined meaning."""


def signed(value: int, bits: int) -> int:
    return value - (value >> (bits - 1) << bits)


def real(value: int, bits: int) -> float:
    return float(PACKING[bits].unpack(value.to_bytes(bits // 8, "little"))[0])


def pattern(number: float, bits: int) -> int:
    """The nearest float of that width."""
    try:
        return int.from_bytes(PACKING[bits].pack(number), "little")
    except OverflowError:
        return pattern(math.copysign(math.inf, number), bits)


@dataclass(frozen=True, slots=True)
class Near:
    """A float whose bits are not fixed: a computed NaN, or an approximate result."""

    number: float
    tolerance: float = 0

    def admits(self, other: float) -> bool:
        if not math.isfinite(self.number):
            return other == self.number or (
                math.isnan(other) and math.isnan(self.number)
            )
        return abs(other - self.number) <= self.tolerance * (1 + abs(self.number))


@dataclass(frozen=True, slots=True)
class Whole:
    """The first cell of a stored value that has no bytes: a pointer, a handle or a `Near`."""

    value: Value
    size: int


class Memory:
    """Bytes. `stride` is the size of an element, which no access may leave."""

    def __init__(
        self, name: str, cells: list[Value], kind: str = "", stride: int = 0
    ) -> None:
        self.name, self.cells, self.kind, self.stride = name, cells, kind, stride
        self.counter = 0
        self.is_constant = False
        # The smallest unit that a device can address in it.
        self.unit = 1

    def span(self, start: int, size: int) -> slice:
        if start < 0 or start + size > len(self.cells):
            raise Undefined(f"bytes {start} to {start + size} are outside {self.name}")
        return slice(start, start + size)

    def read(self, start: int, size: int) -> list[Value]:
        return self.cells[self.span(start, size)]

    def write(self, start: int, cells: list[Value]) -> None:
        if self.is_constant or self.kind and not self.kind.startswith("RW"):
            raise Undefined(f"a store to {self.name}, which is read-only")
        span = self.span(start, len(cells))
        for at in range(max(start - 7, 0), start):
            if type(self.cells[at]) is Whole and at + self.cells[at].size > start:
                self.cells[at] = None
        self.cells[span] = cells


@dataclass(frozen=True, slots=True)
class Pointer:
    memory: Memory
    offset: int
    # The first byte of the buffer element that it came from.
    element: int | None = None

    def plus(self, distance: int) -> "Pointer":
        return Pointer(
            self.memory, signed((self.offset + distance) % 2**32, 32), self.element
        )

    def aligned(self, alignment: int) -> "Pointer":
        if self.offset % max(alignment, 1):
            raise Undefined(f"a misaligned access to {self.memory.name}")
        return self

    def checked(self, size: int) -> int:
        if (
            self.element is not None
            and not 0 <= self.offset - self.element <= self.memory.stride - size
        ):
            raise Undefined(f"an access leaves its element of {self.memory.name}")
        return self.offset

    def read(self, size: int) -> list[Value]:
        return self.memory.read(self.checked(size), size)

    def write(self, cells: list[Value]) -> None:
        self.memory.write(self.checked(len(cells)), cells)


def is_bits(ty: Type) -> bool:
    """Whether it is a vector of lanes of an odd width that together fill whole bytes."""
    return (
        ty.kind == "vector"
        and 0 < ty.scalar.bits < 8 * ty.scalar.size
        and not len(ty.members) * ty.scalar.bits % 8
    )


def recut(items: list[Value], old: int, new: int) -> list[Value]:
    """The same bits, in items of another width."""
    bits = [x >> i & 1 if type(x) is int else None for x in items for i in range(old)]
    groups = (bits[at : at + new] for at in range(0, len(bits), new))
    return [
        None if None in group else sum(1 << i for i, bit in enumerate(group) if bit)
        for group in groups
    ]


def extent(ty: Type) -> int:
    """The bytes that a load or store touches. A `bool` is a word."""
    if is_bits(ty):
        return len(ty.members) * ty.scalar.bits // 8
    if ty.kind == "vector":
        if ty.scalar.bits != 8 * ty.scalar.size:
            raise NotImplementedError(f"{ty.text} in memory")
        return len(ty.members) * ty.scalar.size
    return (ty.bits + 7) // 8 if ty.bits > 1 else ty.size


def grain(ty: Type) -> int:
    """The size of the largest scalar in a type."""
    if is_bits(ty):
        return 1
    return max((grain(member) for _, member in ty.members), default=min(ty.size, 8))


def encode(value: Value, ty: Type) -> list[Value]:
    size = extent(ty)
    cells: list[Value] = [None] * size
    if type(value) is int:
        return list(value.to_bytes(size, "little"))
    if type(value) is list and is_bits(ty):
        return recut(value, ty.scalar.bits, 8)
    if type(value) is list:
        for item, (offset, member) in zip(value, ty.members, strict=True):
            cells[offset : offset + extent(member)] = encode(item, member)
    elif value is not None and size:
        cells[0] = Whole(value, size)
    return cells


def decode(cells: list[Value], ty: Type) -> Value:
    if is_bits(ty):
        return recut(cells, 8, ty.scalar.bits)
    if ty.kind in ("vector", "array", "struct"):
        return [
            decode(cells[at : at + extent(member)], member) for at, member in ty.members
        ]
    if cells and type(cells[0]) is Whole:
        kinds = ("float",) if type(cells[0].value) is Near else ("ptr", "target")
        fits = cells[0].size == len(cells) == cells.count(None) + 1 and ty.kind in kinds
        return cells[0].value if fits else None
    try:
        value = int.from_bytes(bytes(cells), "little")
    except TypeError:
        return None
    return value if ty.kind in ("int", "float") and not value >> ty.bits else None


def fill(ty: Type, scalar: Value) -> Value:
    if ty.kind in ("vector", "array", "struct"):
        return [fill(member, scalar) for _, member in ty.members]
    return scalar


def concrete(value: Value, ty: Type) -> Value:
    """What a device might hold: every bit is something, and nothing unfixed is zero by luck."""
    if type(value) is list:
        return [
            concrete(item, member)
            for item, (_, member) in zip(value, ty.members, strict=True)
        ]
    if type(value) is Near:
        return pattern(value.number, ty.bits)
    if value is None and ty.kind in ("int", "float"):
        return int.from_bytes(bytes([JUNK] * ty.size)) % (1 << ty.bits)
    return value
