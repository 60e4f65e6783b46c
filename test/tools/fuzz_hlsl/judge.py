"""Compiles a program in several ways, runs each container on lavapipe, and compares the buffers."""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from fuzz.judges import Lavapipe, validate
from oracle.refusals import Failure
from oracle.values import Value

ROOT = Path(__file__).resolve().parents[3]
PLUGIN = Path(os.environ.get("DXIL_PLUGIN", ROOT / "target/release/libdxil.so"))
DRIVER = str(PLUGIN.with_name("dxil-clang"))
PATIENCE_SECONDS = 120
DEVICE = Lavapipe()
Buffers = dict[str, list[Value]]

AGREED, DISPUTED, NOT_RUN, FAILED = "agreed", "disputed", "not run", "FAILED"


@dataclass(frozen=True)
class Verdict:
    outcome: str
    # What findings of one kind have in common, and the rest.
    kind: str = ""
    detail: str = ""


class NoValues(Exception):
    """The step that failed, and what it said."""


def compile_with(name: str, command: list[str]) -> None:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise NoValues(f"{name} hangs", "") from None
    if done.returncode:
        error = re.search(r"error: (.*)", done.stderr)
        said = error[1] if error else f"status {done.returncode} {done.stderr[-200:]}"
        cause = re.sub(r"'.*?'|`.*?`|\d+", "_", said.partition("\n")[0])
        raise NoValues(f"{name} fails: {cause}", said)


def values(source: Path, compiler: str, level: str) -> Buffers:
    text, container = source.read_text(), source.with_suffix(".dxil")
    flags = text.partition("\n")[0].removeprefix("// FLAGS").split()
    name = f"{Path(compiler).name} {level}"
    compile_with(
        name,
        [compiler, *flags, level, "-no-warnings", str(source), "-Fo", str(container)],
    )
    try:
        if compiler == DRIVER and "DXV" in os.environ:
            validate(container.read_bytes())
        return DEVICE.run(text, container.read_bytes())
    except Failure as failure:
        judge_name, _, said = str(failure).partition(": ")
        raise NoValues(f"after {name}: {judge_name}", said) from None


def first_difference(one: Buffers, other: Buffers) -> str:
    for name, data in one.items():
        for at, (byte, other_byte) in enumerate(zip(data, other[name], strict=True)):
            if byte != other_byte:
                return f"byte {at} of {name}"
    return ""


def against_dxc(source: Path, ours: Buffers) -> Verdict:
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
            is_devices = failure.args[0].endswith("lavapipe")
            return Verdict(NOT_RUN if is_devices else FAILED, *failure.args)
        if plain != optimised:
            return Verdict(
                FAILED, "-Od and -O3 differ", first_difference(plain, optimised)
            )
        return (
            against_dxc(source, optimised) if "DXC" in os.environ else Verdict(AGREED)
        )
