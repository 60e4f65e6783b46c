"""Shrinks a program by taking out its lines and blocks."""

from collections.abc import Callable


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def end_of_statement(lines: list[str], start: int) -> int:
    """The line after those that are indented under `start`, or close it."""
    depth, end = indentation(lines[start]), start + 1
    while end < len(lines) and (
        indentation(lines[end]) > depth or closes(lines[end], depth)
    ):
        end += 1
    return end


def closes(line: str, depth: int) -> bool:
    return indentation(line) == depth and line.lstrip().startswith(("}", "return "))


def reduce(text: str, still_fails: Callable[[str], bool]) -> str:
    lines = text.splitlines(keepends=True)
    # Uses come after declarations, so one sweep from the end is enough.
    for start in reversed(range(len(lines))):
        line = lines[start]
        if line.startswith("//") or closes(line, indentation(line)):
            continue
        shorter = lines[:start] + lines[end_of_statement(lines, start) :]
        if still_fails("".join(shorter)):
            lines = shorter
    return "".join(lines)
