"""A shader with `BUFFER`, `EXPECT` and `ERROR` comments, and the check on it."""

import math
import re
from collections.abc import Iterator

from .llvm import Module, Refused
from .machine import Machine
from .refusals import Causes, Failure, check_refusal, stated_causes
from .resources import Buffers
from .values import Memory, Near, Undefined, Value, Whole, pattern, real

PASSES = (
    "dxil-cbuffer-access,function(dxil-forward-handle-accesses),dxil-resource-access,"
    "dxil-intrinsic-expansion,function(scalarizer),dxil-op-lower"
)


def directives(
    text: str, word: str
) -> Iterator[tuple[list[str], dict[str, str], int, bytes]]:
    """The words, options, bytes per value, and data of each such line."""
    for head, body in re.findall(rf"^; {word} (.*?):(.*)", text, re.MULTILINE):
        words = [word for word in head.split() if "=" not in word]
        options = dict(word.split("=") for word in head.split() if "=" in word)
        if options.get("space", "0") != "0":
            words[0] += f" space={options['space']}"
        bits, items = int(words[-1][-2:]), body.split()
        items = [
            items[i % len(items)] for i in range(int(options.get("count", len(items))))
        ]
        decimal = words[-1] in ("float32", "float64")
        values = [
            pattern(float(x), bits) if decimal else int(x, 0) % (1 << bits)
            for x in items
        ]
        yield (
            words,
            options,
            bits // 8,
            b"".join(v.to_bytes(bits // 8, "little") for v in values),
        )


def bind(text: str) -> Buffers:
    buffers = {}
    native = "-enable-16bit-types" in text or (
        "module.flags" in text and re.search(r'nativelowprec", i\d+ (?!0|false)', text)
    )
    for (name, kind, _), options, size, data in directives(text, "BUFFER"):
        typed = (
            size * int(options.get("channels", 1))
            if kind in ("Buffer", "RWBuffer")
            else 0
        )
        stride = int(options.get("stride", size)) if "Structured" in kind else typed
        buffers[name] = Memory(name, list(data), kind, stride)
        buffers[name].unit = 2 if native or typed else 4
    return buffers


def execute(module: Module, text: str, device: bool) -> dict[str, list[Value]]:
    """The contents of the buffers after a run."""
    buffers = bind(text)
    given = {name: len(buffer.cells) for name, buffer in buffers.items()}
    for buffer in buffers.values():
        # A view without elements ends at a whole word, however few of its bytes are given.
        buffer.cells += [0] * (0 if buffer.stride else -len(buffer.cells) % 4)
    try:
        Machine(module, buffers, device).run()
    except Undefined as error:
        if device:
            raise Failure(f"undefined after the passes: {error}") from None
        raise
    return {name: buffer.cells[: given[name]] for name, buffer in buffers.items()}


def compare(
    expected: dict[str, list[Value]], got: dict[str, list[Value]], who: str
) -> None:
    """`got` must have all that `expected` fixes."""
    for name, cells in expected.items():
        if len(cells) != len(got[name]):
            raise Failure(
                f"{who}: {name} has {len(got[name])} bytes, expected {len(cells)}"
            )
        for at, (want, have) in enumerate(zip(cells, got[name], strict=True)):
            if type(want) is Whole and type(want.value) is Near:
                data = got[name][at : at + want.size]
                whole = all(type(byte) is int for byte in data)
                number = (
                    real(int.from_bytes(data, "little"), want.size * 8)
                    if whole
                    else None
                )
                if number is None or not want.value.admits(number):
                    raise Failure(
                        f"{who}: {name} has {number} at byte {at}, expected {want.value}"
                    )
            elif type(want) is int and want != have:
                word = slice(at - at % 4, at - at % 4 + 4)
                raise Failure(
                    f"{who}: {name} has {show(got[name][word])} at byte {word.start}, expected {show(cells[word])}"
                )


def show(cells: list[Value]) -> str:
    return "0x" + "".join(
        f"{c:02x}" if type(c) is int else "??" for c in reversed(cells)
    )


def expectations(text: str) -> dict[str, list[Value]]:
    expected = {}
    for (name, kind), options, size, data in directives(text, "EXPECT"):
        cells: list[Value] = list(data)
        for at in range(0, len(data) if kind.startswith("float") else 0, size):
            number = real(int.from_bytes(data[at : at + size], "little"), size * 8)
            if "abs" in options or math.isnan(number):
                near = Near(number, float(options.get("abs", 0)) / (1 + abs(number)))
                cells[at : at + size] = [Whole(near, size), *[None] * (size - 1)]
        expected[name] = cells
    return expected


def check(text: str, passes: str = PASSES, causes: Causes | None = None) -> None:
    """Raises `Failure` unless the passes keep the shader's meaning and its comments hold."""
    refusal = stated_causes(text)
    with Module(text) as module:
        before = {} if refusal else execute(module, text, device=False)
        try:
            module.run(passes)
        except Refused as error:
            if refusal:
                return check_refusal(refusal, str(error), causes or {})
            raise Failure(f"refused: {error}") from None
        if refusal:
            raise Failure("accepted, but it must be refused")
        if fault := module.fault():
            raise Failure(f"broken IR: {fault}")
        if not before:
            raise Failure("there is no BUFFER line")
        after = execute(module, text, device=True)
    compare(expectations(text), after, "against EXPECT")
    compare(before, after, "against the source")
