"""Paths into variables: fields, elements, rows and swizzles."""

from collections.abc import Callable
from dataclasses import dataclass

from .types import LANES, Array, Numeric, Struct, Type, members
from .world import Variable, World

COLOURS = "rgba"


@dataclass(frozen=True)
class Place:
    text: str
    type: Type

    def __str__(self) -> str:
        return self.text


class Places:
    def __init__(self, world: World, index: Callable[[int], str]) -> None:
        """`index` writes an expression that is less than its argument."""
        self.world, self.random, self.index = world, world.random, index

    def within(self, variable: Variable, to_write: bool = False) -> Place:
        """The variable, or any part of it."""
        place = Place(variable.name, variable.type)
        while members(place.type) and self.world.chance(0.6):
            whole, place = place, self.part(place, to_write)
            # DXC drops a store to an element of a swizzle.
            if isinstance(whole.type, Numeric) and place.text.startswith(f"{whole}."):
                break
        return place

    def numeric_within(
        self, variable: Variable, to_write: bool = False
    ) -> tuple[str, Numeric]:
        place = self.within(variable, to_write)
        while not isinstance(place.type, Numeric):
            place = self.part(place, to_write)
        return place.text, place.type

    def part(self, place: Place, to_write: bool) -> Place:
        parts = members(place.type)
        step, part = self.random.choice(parts)
        if isinstance(place.type, Numeric) and self.world.chance(0.5):
            most = min(place.type.count, 4) if to_write else 4
            lanes = self.random.randint(1, most)
            step = self.swizzle(place.type, lanes, to_write)
            part = Numeric(place.type.scalar, (lanes,) if lanes > 1 else ())
        elif not isinstance(place.type, Struct) and self.world.chance(0.4):
            step = f"[{self.index(len(parts))}]"
        return Place(place.text + step, part)

    def swizzle(self, of: Numeric, lanes: int, to_write: bool = False) -> str:
        if len(of.shape) == 2:
            prefix, first = self.random.choice([("_m", 0), ("_", 1)])
            rows, columns = (range(first, first + length) for length in of.shape)
            names = [f"{prefix}{row}{column}" for row in rows for column in columns]
        else:
            names = list(self.random.choice([LANES, LANES, COLOURS])[: of.count])
        if to_write:
            return "." + "".join(self.random.sample(names, lanes))
        return "." + "".join(self.random.choices(names, k=lanes))

    def of_type(self, wanted: Array | Struct) -> str | None:
        """A variable, or a part of one, that has this type."""
        found = []
        work = [(variable.name, variable.type) for variable in self.world.variables]
        while work:
            text, has = work.pop()
            if has == wanted:
                found.append(text)
            elif not isinstance(has, Numeric):
                work += [(text + step, part) for step, part in members(has)]
        return self.random.choice(found) if found else None
