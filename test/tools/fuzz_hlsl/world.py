"""What a program has declared so far, and the seeded choices of types."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .types import (
    FLOAT,
    INT,
    NATIVE_SCALARS,
    PLAIN_SCALARS,
    UINT,
    Array,
    Numeric,
    Scalar,
    Shape,
    Struct,
    Type,
    has_bit_fields,
    size,
)

MOST_SCALARS = 24


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    is_writable: bool = True
    is_global: bool = False


@dataclass(frozen=True)
class Parameter:
    # `in`, `out` or `inout`.
    direction: str
    type: Type
    has_default: bool = False


@dataclass(frozen=True)
class Function:
    """One with a result has no effects. One without is called only as a statement."""

    name: str
    result: Type | None
    parameters: list[Parameter]
    # The struct whose method it is.
    owner: Struct | None = None


class World:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.has_16_bits = self.chance(0.5)
        self.is_2021 = self.chance(0.75)
        self.scalars = NATIVE_SCALARS if self.has_16_bits else PLAIN_SCALARS
        # DXC crashes on many uses of a dimension of 1, so few programs have those.
        self.lengths = [1] * self.chance(0.05) + [2, 2, 3, 3, 4]
        self.structs: list[Struct] = []
        self.functions: list[Function] = []
        self.variables: list[Variable] = []
        self.enumerators: list[str] = []
        self.names = 0

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    @contextmanager
    def scope(self, *variables: Variable) -> Iterator[None]:
        outer = self.variables
        self.variables = [*outer, *variables]
        yield
        self.variables = outer

    def scalar(self, is_wanted: Callable[[Scalar], bool] = lambda _: True) -> Scalar:
        common = [INT, UINT, FLOAT]
        return self.random.choice(list(filter(is_wanted, self.scalars + common)))

    def shape(self) -> Shape:
        dimensions = self.random.choice([0, 0, 1, 1, 1, 2])
        return tuple(self.random.choice(self.lengths) for _ in range(dimensions))

    def numeric(self) -> Numeric:
        return Numeric(self.scalar(), self.shape())

    def type(self) -> Type:
        while True:
            chosen: Type = self.numeric()
            if self.structs and self.chance(0.2):
                chosen = self.random.choice(self.structs)
            while self.chance(0.2) and not has_bit_fields(chosen):
                chosen = Array(chosen, self.random.randint(1, 3))
            if size(chosen) <= MOST_SCALARS:
                return chosen
