"""Compares what two runs left in their outputs."""

import math
import statistics
import struct
from dataclasses import dataclass

from .layout import Content
from .spec import Output

Buffers = dict[str, list[int]]

SMALLEST_NORMAL = 2.0**-126

# A half has 11 bits, so two roundings of nearly equal numbers can be this far apart.
HALF_TOLERANCE = 2.0**-9


@dataclass
class Tally:
    # The words that the first shader changed, but not to NaN or infinity, which show little.
    written: int = 0
    different: int = 0
    first_difference: str = ""


def numbers_in(word: int, content: Content) -> tuple[float, ...]:
    layout = {Content.FLOAT: "<f", Content.HALVES: "<2e", Content.INTEGER: "<I"}
    return struct.unpack(layout[content], word.to_bytes(4, "little"))


def is_close(x: float, y: float, tolerance: float, scale: float) -> bool:
    if math.isnan(x) or math.isnan(y):
        return math.isnan(x) and math.isnan(y)
    # Two denormals are more likely small integers in a word whose layout was not found.
    if all(0 < abs(it) < SMALLEST_NORMAL for it in (x, y)):
        return x == y
    return math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance * scale)


def agree(x: int, y: int, content: Content, tolerance: float, scale: float) -> bool:
    if x == y or content == Content.INTEGER:
        return x == y
    if content == Content.HALVES:
        tolerance = max(tolerance, HALF_TOLERANCE)
    pairs = zip(numbers_in(x, content), numbers_in(y, content), strict=True)
    return all(is_close(a, b, tolerance, scale) for a, b in pairs)


def show(word: int, content: Content) -> str:
    return "/".join(f"{it:.10g}" for it in numbers_in(word, content)) + f" ({word:#x})"


def tally(
    outputs: list[Output], first: Buffers, second: Buffers, tolerance: float
) -> Tally:
    result = Tally()
    for output in outputs:
        rows = zip(
            output.contents,
            output.before,
            first[output.name],
            second[output.name],
            strict=True,
        )
        words = {
            i: (content, *rest) for i, (content, *rest) in enumerate(rows) if content
        }
        sizes = []
        for content, before, x, _ in words.values():
            if x != before and math.isfinite(number := numbers_in(x, content)[0]):
                result.written += 1
                if content != Content.INTEGER and number:
                    sizes.append(abs(number))
        # A sum that cancels is as inexact as its terms, for which the usual value stands in.
        scale = statistics.median(sizes) if sizes else 0.0
        for index, (content, _, x, y) in words.items():
            if not agree(x, y, content, tolerance, scale):
                result.different += 1
                how = f"{output.name}[{index}] is {show(x, content)} against {show(y, content)}"
                result.first_difference = result.first_difference or how
    return result
