"""What the words of a constant, structured or raw buffer hold.

DXIL does not say, but its loads and stores show it. It matters, because a random float that is
read as an integer is a loop count of a billion, and a small integer that is read as a float is 0.
"""

from collections import defaultdict
from enum import Enum

WORD = 4


class Content(Enum):
    FLOAT = "float"
    INTEGER = "integer"
    HALVES = "two halves"


class Layout:
    def __init__(self) -> None:
        # By period and word: every `period` words, this word holds that. A period of 0 is once.
        self.seen: dict[tuple[int, int], set[Content]] = defaultdict(set)

    def note(self, period: int, word: int, content: Content) -> None:
        self.seen[period, word % period if period else word].add(content)

    def contents(self, length: int) -> list[set[Content]]:
        """For each word, what the most specific accesses take it for."""
        periods = sorted({period for period, _ in self.seen if period}, reverse=True)

        def of(word: int) -> set[Content]:
            keys = [(0, word), *((period, word % period) for period in periods)]
            return next((self.seen[key] for key in keys if key in self.seen), set())

        return [of(word) for word in range(length)]
