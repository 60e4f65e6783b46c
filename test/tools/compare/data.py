"""Seeded values for resources and inputs."""

import random
import struct
from dataclasses import dataclass

from .layout import Content


@dataclass(frozen=True)
class Ranges:
    floats: tuple[float, float]
    # Constants are often loop counts, so they stay small.
    largest_constant: int
    largest_integer: int


# Rounds take these in turn: tame values, then both signs, then all the bits of packed data.
RANGES = (
    Ranges((0.05, 1.0), 3, 7),
    Ranges((-1.0, 1.0), 24, 63),
    Ranges((0.25, 4.0), 7, 2**32 - 1),
)


class Data:
    def __init__(self, seed: int, round: int) -> None:
        self.random = random.Random(f"{seed} {round}")
        self.ranges = RANGES[round % len(RANGES)]

    def real(self) -> float:
        return self.random.uniform(*self.ranges.floats)

    def word(self, content: Content, is_constant: bool = False) -> int:
        if content == Content.INTEGER:
            ranges = self.ranges
            largest = ranges.largest_constant if is_constant else ranges.largest_integer
            return self.random.randint(0, largest)
        if content == Content.HALVES:
            return int.from_bytes(
                struct.pack("<2e", self.real(), self.real()), "little"
            )
        return bits_of(self.real())

    def words(self, contents: list[set[Content]], is_constant: bool) -> list[int]:
        """Words that are read in several ways all suit one of those ways."""
        preference = self.random.sample(list(Content), len(Content))
        chosen = (min(it or {Content.FLOAT}, key=preference.index) for it in contents)
        return [self.word(content, is_constant) for content in chosen]


def bits_of(number: float) -> int:
    return int.from_bytes(struct.pack("<f", number), "little")


def float_of(bits: int) -> float:
    return float(struct.unpack("<f", bits.to_bytes(4, "little"))[0])
