"""Compiles a program in several ways, runs each container on lavapipe, and compares the values."""

import argparse
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from compare.__main__ import DIFFERENT, Comparison
from compare.container import CannotJudge, Container
from compare.resources import declared
from fuzz.converters import PLUGIN
from fuzz.judges import Lavapipe, read_back, validate
from oracle.refusals import Failure
from oracle.values import Value

DRIVER = str(PLUGIN.with_name("dxil-clang"))
PATIENCE_SECONDS = 30
DEVICE = Lavapipe()
# A program with this line also goes through dxil-raise, opt -O2 and llc.
ROUND_TRIP = "// ROUND TRIP\n"

Buffers = dict[str, list[Value]]
AGREED, DISPUTED, NOT_RUN, FAILED = "agreed", "disputed", "not run", "FAILED"


@dataclass(frozen=True)
class Verdict:
    outcome: str
    # What findings of one kind have in common, and the rest.
    kind: str = ""
    detail: str = ""


class NoContainer(Exception):
    """The step that failed, and what it said."""


def step(name: str, *command: str | Path) -> None:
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
        raise NoContainer(f"{name} hangs", "") from None
    if done.returncode:
        error = re.search(r"error: (.*)", done.stderr)
        said = error[1] if error else f"status {done.returncode} {done.stderr[-200:]}"
        cause = re.sub(r"'.*?'|`.*?`|\d+", "_", said.partition("\n")[0])
        raise NoContainer(f"{name} fails: {cause}", said)


def validated(container: Path) -> Path:
    try:
        if "DXV" in os.environ:
            validate(container.read_bytes())
    except Failure as failure:
        raise NoContainer(f"{container.stem} is invalid", str(failure)) from None
    return container


def first_difference(one: Buffers, other: Buffers) -> str:
    for name, data in one.items():
        for at, pair in enumerate(zip(data, other[name], strict=True)):
            if pair[0] != pair[1]:
                return f"byte {at} of {name}"
    return ""


class Trial:
    def __init__(self, text: str, folder: Path) -> None:
        self.text, self.folder, self.source = text, folder, folder / "program.hlsl"
        self.source.write_text(text)
        self.flags = text.partition("\n")[0].removeprefix("// FLAGS").split()
        self.buffers: dict[Path, Buffers] = {}

    def compile(self, compiler: str, level: str) -> Path:
        container = self.folder / f"{Path(compiler).name} {level}.dxil"
        step(
            container.stem,
            compiler,
            *self.flags,
            level,
            "-no-warnings",
            self.source,
            "-Fo",
            container,
        )
        return validated(container) if compiler == DRIVER else container

    def round_trip(self, container: Path) -> Path:
        raised, new = self.folder / "raised.ll", self.folder / "round trip.dxil"
        tools = Path(os.environ["LLVM_BIN"])
        step("dxil-raise", PLUGIN.with_name("dxil-raise"), container, "-o", raised)
        step(
            "opt",
            tools / "opt",
            f"-load-pass-plugin={PLUGIN}",
            "-O2",
            "-S",
            raised,
            "-o",
            raised,
        )
        step(
            "llc", tools / "llc", f"-load={PLUGIN}", "--filetype=obj", raised, "-o", new
        )
        return validated(new)

    def interpreted(self, container: Path) -> Buffers:
        """What the oracle makes of our bitcode. It has no layout for DXC's."""
        if container.name.startswith("dxc "):
            return self.buffers[container]
        resources = declared(Container(container).listing).values()
        strides = {it.name: it.size for it in resources if it.size}

        def with_stride(line: re.Match[str]) -> str:
            return f"; BUFFER {line[1]} stride={strides.get(line[1], 4)}"

        text = re.sub(r"// BUFFER (\w+)", with_stride, self.text)
        try:
            return read_back(container.read_bytes(), text)
        except (Failure, NotImplementedError):
            return self.buffers[container]

    def difference_in_buffers(self, one: Path, other: Path) -> str:
        for container in {one, other} - self.buffers.keys():
            self.buffers[container] = DEVICE.run(self.text, container.read_bytes())
        difference = first_difference(self.buffers[one], self.buffers[other])
        if difference and not first_difference(*map(self.interpreted, (one, other))):
            raise Failure(f"the oracle sees no difference at {difference}")
        return difference

    def difference(self, one: Path, other: Path) -> str:
        """Empty if there is none."""
        if "// BUFFER" in self.text:
            return self.difference_in_buffers(one, other)
        options = argparse.Namespace(
            first=one,
            second=other,
            control=None,
            seed=0,
            rounds=1,
            tolerance=1e-3,
            seconds=20,
        )
        try:
            comparison = Comparison(options, self.folder)
        except CannotJudge as other_signatures:
            return str(other_signatures)
        status, line = comparison.verdict()
        return line if status == DIFFERENT else ""

    def against_dxc(self, ours: Path) -> Verdict:
        """DXC has faults too. It is trusted where its two levels agree."""
        try:
            theirs = self.compile(os.environ["DXC"], "-O3")
            if not (difference := self.difference(theirs, ours)):
                return Verdict(AGREED)
            if own := self.difference(theirs, self.compile(os.environ["DXC"], "-Od")):
                return Verdict(DISPUTED, "DXC's levels differ", own)
        except NoContainer as failure:
            return Verdict(DISPUTED, *failure.args)
        return Verdict(FAILED, "DXC has other values", difference)

    def verdict(self) -> Verdict:
        optimised, others = self.compile(DRIVER, "-O3"), [self.compile(DRIVER, "-Od")]
        if ROUND_TRIP in self.text:
            others.append(self.round_trip(optimised))
        for other in others:
            if difference := self.difference(optimised, other):
                return Verdict(FAILED, f"{other.stem} differs from -O3", difference)
        return self.against_dxc(optimised) if "DXC" in os.environ else Verdict(AGREED)


def judge(text: str) -> Verdict:
    with tempfile.TemporaryDirectory() as folder:
        try:
            return Trial(text, Path(folder)).verdict()
        except NoContainer as failure:
            return Verdict(FAILED, *failure.args)
        except (Failure, CannotJudge) as failure:
            return Verdict(NOT_RUN, "the translator or lavapipe fails", str(failure))
