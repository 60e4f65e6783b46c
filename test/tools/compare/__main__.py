"""Runs two containers of one compute, vertex or pixel shader on the same seeded resources and
inputs, and compares their outputs.

Prints SAME (exit status 0), DIFFERENT (1) or CANNOT JUDGE (2), with the reason.
"""

import argparse
import os
import resource
import signal
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from . import stages
from .accesses import describe
from .container import CannotJudge, Container
from .data import RANGES, Data
from .spec import Spec
from .values import Buffers, Tally, tally

SAME, DIFFERENT, CANNOT_JUDGE = 0, 1, 2

# The time limit counts processor time. A process that only waits is ended this many times later.
WAITING_FACTOR = 20


class OnlySecondFails(CannotJudge):
    """No other round makes up for this, because it may be the second container's fault."""


def run(spec: Path, container: Path, seconds: int) -> Buffers:
    # With one thread, races end the same way each time. Without LLVM's optimiser, runs are short.
    environment = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0", **os.environ}
    try:
        done = subprocess.run(
            ["dxil-run", "--batch"],
            input=b"%s\t%s\n" % (bytes(spec), bytes(container)),
            capture_output=True,
            env=environment,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2),
            timeout=seconds * WAITING_FACTOR,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise CannotJudge(f"lavapipe hangs on {container}") from None
    if done.returncode == -signal.SIGKILL:
        raise CannotJudge(f"{container} does not end in {seconds} s")
    if done.returncode < 0:
        raise CannotJudge(f"the translator or lavapipe crashes on {container}")
    word, _, rest = (done.stdout or done.stderr).decode(errors="replace").partition(" ")
    if word.strip() != "ok":
        raise CannotJudge(rest.strip())
    pairs = (pair.split("=") for pair in rest.split())
    return {
        name: [word for (word,) in struct.iter_unpack("<I", bytes.fromhex(digits))]
        for name, digits in pairs
    }


class Comparison:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments, self.folder = arguments, folder
        self.first, second = Container(arguments.first), Container(arguments.second)
        self.prepare = stages.preparer(self.first.stage)
        for what in ("stage", "inputs", "outputs"):
            if getattr(self.first, what) != getattr(second, what):
                raise CannotJudge(f"the containers differ in their {what}")
        self.resources = describe([self.first.listing, second.listing])

    def round(self, number: int) -> Tally:
        arguments = self.arguments
        spec = Spec(Data(arguments.seed, number))
        for it in self.resources:
            spec.bind(it)
        self.prepare(spec, self.first)
        path = self.folder / f"round{number}.yaml"
        path.write_text(spec.text())
        first = run(path, arguments.first, arguments.seconds)

        def against(container: Path) -> Tally:
            other = run(path, container, arguments.seconds)
            return tally(spec.outputs, first, other, arguments.tolerance)

        try:
            result = against(arguments.second)
        except CannotJudge as reason:
            raise OnlySecondFails(f"only the first can be run: {reason}") from None
        if (
            result.different
            and arguments.control
            and against(arguments.control).different
        ):
            raise CannotJudge("the control differs from the first, too")
        if not result.different and not result.written:
            raise CannotJudge("the shader writes no finite value on this data")
        return result

    def verdict(self) -> tuple[int, str]:
        written, reasons, rounds = 0, [], self.arguments.rounds
        for number in range(rounds):
            try:
                result = self.round(number)
            except OnlySecondFails:
                raise
            except CannotJudge as reason:
                reasons.append(str(reason))
                continue
            if result.different:
                count = f"{result.different} values differ in round {number}"
                return DIFFERENT, f"DIFFERENT: {count}: {result.first_difference}"
            written += result.written
        why_not = "; ".join(dict.fromkeys(reasons))
        if not written:
            raise CannotJudge(why_not)
        judged = f"{written} values in {rounds - len(reasons)} of {rounds} rounds"
        return SAME, f"SAME: {judged}" + (
            f" (in the rest, {why_not})" if reasons else ""
        )


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser("scripts/compare", description=__doc__)
    add = parser.add_argument
    add("first", type=Path, help="the container to trust")
    add("second", type=Path, help="the container to judge")
    add(
        "--control",
        type=Path,
        help="another trusted container, such as DXC's at -Od: "
        "a round in which it differs from the first does not count",
    )
    add("--seed", type=int, default=0)
    add(
        "--rounds",
        type=positive,
        default=len(RANGES),
        help="sets of data (%(default)s)",
    )
    add(
        "--tolerance",
        type=float,
        default=1e-3,
        help="relative, for floats (%(default)s)",
    )
    add("--seconds", type=positive, default=20, help="limit of each run (%(default)s)")
    add("--keep", type=Path, help="keep each round's pipeline there, for dxil-run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        try:
            status, line = Comparison(arguments, folder).verdict()
        except CannotJudge as reason:
            status, line = CANNOT_JUDGE, f"CANNOT JUDGE: {reason}"
    print(line)
    return status


if __name__ == "__main__":
    sys.exit(main())
