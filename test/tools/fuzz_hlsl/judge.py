"""Compiles a program in several ways, runs each container on lavapipe, and compares the buffers."""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PLUGIN = Path(os.environ.get("DXIL_PLUGIN", ROOT / "target/release/libdxil.so"))
DRIVER = str(PLUGIN.with_name("dxil-clang"))
PATIENCE_SECONDS = 120
DIGITS_IN_WORD = 8

AGREED, DISPUTED, FAILED = "agreed", "disputed", "FAILED"


@dataclass(frozen=True)
class Verdict:
    outcome: str
    # What findings of one kind have in common, and the rest.
    kind: str = ""
    detail: str = ""


class NoValues(Exception):
    """The step that failed, and what it said."""


def step(name: str, command: list[str], given: str = "") -> str:
    # Without LLVM's optimiser, lavapipe starts sooner.
    environment = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0", **os.environ}
    try:
        done = subprocess.run(
            command,
            input=given,
            capture_output=True,
            text=True,
            errors="replace",
            env=environment,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise NoValues(f"{name} hangs", "") from None
    if done.returncode:
        error = re.search(r"error: (.*)", done.stderr)
        said = error[1] if error else done.stderr[:200]
        cause = re.sub(r"'.*?'|`.*?`|\d+", "_", said.partition("\n")[0])
        raise NoValues(f"{name} fails: {cause}", said)
    return done.stdout


def values(source: Path, compiler: str, level: str) -> str:
    """The buffers after a run, as `NAME=HEX ...`."""
    flags = source.read_text().partition("\n")[0].removeprefix("// FLAGS").split()
    name, container = f"{Path(compiler).name} {level}", str(source.with_suffix(".dxil"))
    step(name, [compiler, *flags, level, str(source), "-Fo", container])
    if compiler == DRIVER and "DXV" in os.environ:
        step(f"validating {name}", [os.environ["DXV"], container])
    answer = step(
        f"running {name}", ["dxil-run", "--batch"], f"{source}\t{container}\n"
    )
    if not answer.startswith("ok "):
        raise NoValues(f"running {name} fails", answer.strip())
    return answer.removeprefix("ok ")


def first_difference(one: str, other: str) -> str:
    for buffer, other_buffer in zip(one.split(), other.split(), strict=True):
        (name, digits), (_, other_digits) = buffer.split("="), other_buffer.split("=")
        for at in range(0, len(digits), DIGITS_IN_WORD):
            if (
                digits[at : at + DIGITS_IN_WORD]
                != other_digits[at : at + DIGITS_IN_WORD]
            ):
                return f"word {at // DIGITS_IN_WORD} of {name}"
    return ""


def against_dxc(source: Path, ours: str) -> Verdict:
    """DXC has faults too. It is trusted where its two levels agree."""
    try:
        theirs = values(source, os.environ["DXC"], "-O3")
        if theirs == ours:
            return Verdict(AGREED)
        control = values(source, os.environ["DXC"], "-Od")
    except NoValues as failure:
        return Verdict(DISPUTED, *failure.args)
    if control != theirs:
        return Verdict(
            DISPUTED, "DXC's levels differ", first_difference(control, theirs)
        )
    return Verdict(FAILED, "DXC has other values", first_difference(ours, theirs))


def judge(text: str) -> Verdict:
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "program.hlsl")).write_text(text)
        try:
            plain, optimised = (
                values(source, DRIVER, level) for level in ("-Od", "-O3")
            )
        except NoValues as failure:
            return Verdict(FAILED, *failure.args)
        if plain != optimised:
            return Verdict(
                FAILED, "-Od and -O3 differ", first_difference(plain, optimised)
            )
        return (
            against_dxc(source, optimised) if "DXC" in os.environ else Verdict(AGREED)
        )
