"""The three kinds of trial: how each is made from a seed, and how it is judged."""

import contextlib
import functools
import os
import re
from random import Random

from fuzz_hlsl.graphics import GraphicsProgram
from oracle.case import PASSES, check, compare, execute
from oracle.llvm import Module, Refused
from oracle.refusals import CRASH, Failure
from oracle.values import Undefined, Value

from .converters import from_container, from_hlsl
from .judges import Lavapipe, part, read_back, validate
from .mutate import mutate, root_signature
from .program import Program

KINDS = ("lowered", "programs", "mutants")
# Mutants come in families, each from one program.
FAMILY = 20
GRAPHICS_SHARE = 0.2
ROUND_TRIP_SHARE = 0.1
# A trial with this word in its first line is also raised, optimised and compiled again.
ROUND_TRIP = "round-trip"
# Op lowering refuses a `memcpy` between variables, so those are split first.
LOWERING = PASSES.replace(
    "function(scalarizer)", "function(scalarizer),dxil-split-values"
)
# This is invalid, but LLVM's parser may rename the intrinsic and so hide it from the verifier.
INTRINSIC_ADDRESS = re.compile(r"@llvm\.dx\.[\w.]+(?![\w.(])")
lavapipe = Lavapipe()
# More shaders to mutate.
corpus: list[str] = []


class Disputed(Exception):
    """LLVM's optimiser, dxil-spirv or lavapipe is shown to be at fault."""


def comments(text: str) -> str:
    return "".join(re.findall(r"^; (?:BUFFER|TRIAL) .*\n", text, re.MULTILINE))


def add_to_corpus(text: str) -> None:
    """Takes each valid module with an entry point from a test, or from a page of the manual."""
    for piece in re.split(r"^(?:;--- |```).*", text, flags=re.MULTILINE):
        if 'triple = "dxil' in piece and '"hlsl.shader"' in piece:
            with contextlib.suppress(ValueError), Module(piece):
                corpus.append(piece)


@functools.lru_cache(1)
def ancestor(seed: str) -> tuple[str, str]:
    """The buffers and the code. Only what means something to the backend is left to mutate."""
    code = text = str(Program(seed, 2))
    random = Random(seed)
    if corpus and random.random() < 0.5:
        code = text = random.choice(corpus)
    elif random.random() < GRAPHICS_SHARE:
        code = text = from_hlsl(GraphicsProgram(seed).text())
    elif random.random() < 0.3:
        with Module(text) as module:
            module.run("default<O2>")
            # The optimiser makes phis of handles, which the verifier refuses.
            code = text if module.fault() else str(module)
    return comments(text), re.sub(
        r"(;|^target datalayout|^source_filename).*", "", code, flags=re.MULTILINE
    )


def generate(kind: str, seed: int, number: int) -> str:
    """The first line says how to judge the shader."""
    random = Random(f"{kind} {seed} {number}")
    way = ROUND_TRIP if random.random() < ROUND_TRIP_SHARE else "direct"
    if kind != "mutants":
        text = str(Program(f"{kind} {seed} {number}", random.randint(3, 9)))
        return f"; TRIAL {kind} O{number % 4 * (kind == 'programs')} {way}\n{text}"
    buffers, original = ancestor(f"{kind} {seed} {number // FAMILY}")
    if number % 5 == 0 and "@main(" in original and "dx.rootsignatures" not in original:
        return f"; TRIAL mutants O0 {way}\n{buffers}{original}{root_signature(random)}"
    text, wanted = original, random.choice([1, 1, 2, 3])
    while wanted:
        changed = mutate(text, random)
        if changed not in (text, original) and not INTRINSIC_ADDRESS.search(changed):
            with contextlib.suppress(ValueError), Module(changed):
                text, wanted = changed, wanted - 1
    return f"; TRIAL mutants O0 {way}\n{buffers}{text}"


def judge(text: str) -> str:
    """Raises `Failure` for a finding, and otherwise says how far the shader got."""
    _, _, kind, level = text.split(maxsplit=4)[:4]
    try:
        if kind == "lowered":
            check(text, LOWERING)
            return "agreed"
        with Module(text) as module:
            return (
                mutant(module, text)
                if kind == "mutants"
                else program(module, text, level)
            )
    except Undefined:
        return "undefined"


def container_of(module: Module) -> bytes:
    container = module.emit()
    # The validator cannot read version 1.2 of root signatures, which has the number 3.
    if "DXV" in os.environ and part(container, b"RTS0")[:1] != b"\3":
        validate(container)
    return container


def recompiled(raised: str, passes: str) -> bytes:
    with Module(raised) as module:
        module.run(passes)
        return container_of(module)


def final_container(first: bytes, text: str, is_defined: bool) -> bytes:
    """Our container is never refused on its round trip, unless the optimiser finds it undefined."""
    if ROUND_TRIP not in text.partition("\n")[0]:
        return first
    raised = from_container(first)
    try:
        try:
            return recompiled(raised, "default<O2>")
        except Refused as error:
            if is_defined or CRASH.search(str(error)):
                raise
            return recompiled(raised, "verify")
    except (Refused, ValueError) as error:
        raise Failure(f"on the round trip: {error}") from None


def misoptimised(text: str, level: str, expected: dict[str, list[Value]]) -> bool:
    """Whether some byte is fixed at another value before the backend has run."""
    with Module(text) as module, contextlib.suppress(Undefined, NotImplementedError):
        module.run(f"default<{level}>")
        found = execute(module, text, device=False)
        pairs = (pair for name in found for pair in zip(expected[name], found[name]))
        return any(type(x) is type(y) is int and x != y for x, y in pairs)
    return False


def program(module: Module, text: str, level: str) -> str:
    expected = execute(module, text, device=False)
    try:
        module.run(f"default<{level}>")
        container = final_container(container_of(module), text, is_defined=True)
    except Refused as error:
        raise Failure(f"refused: {error}") from None
    try:
        compare(expected, lavapipe.run(text, container), "lavapipe")
    except Failure as failure:
        if misoptimised(text, level, expected):
            raise Disputed(f"LLVM's optimiser changed the values\n{failure}") from None
        compare(expected, read_back(container, text), "the oracle")
        raise Disputed(failure) from None
    return "agreed"


def defined_values(text: str) -> dict[str, list[Value]] | None:
    if "dx.rootsignatures" in text or '-compute"' not in text:
        return None
    with Module(text) as source, contextlib.suppress(Undefined, NotImplementedError):
        return execute(source, text, device=False)
    return None


def mutant(module: Module, text: str) -> str:
    """It may be refused. If not, it must be valid, and keep whatever meaning it had."""
    try:
        container = container_of(module)
    except Refused as error:
        if CRASH.search(str(error)):
            raise Failure(str(error)) from None
        return "refused"
    expected = defined_values(text)
    container = final_container(container, text, is_defined=expected is not None)
    if expected is None:
        return "compiled"
    compare(expected, read_back(container, text), "the oracle")
    return "agreed"
