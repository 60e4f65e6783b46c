"""Generates HLSL programs, and compares their values at -Od and -O3, and with $DXC's if it is set.

Each program that fails is kept, and the shortest of each other kind of finding.
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from .graphics import GraphicsProgram
from .judge import AGREED, DISPUTED, FAILED, NOT_RUN, ROUND_TRIP, Verdict, judge
from .program import Program
from .reduce import reduce

# The translator gives up on a few valid switches that fall through, and changes the values of others.
MOST_NOT_RUN = 0.03
GRAPHICS_EVERY = 50
ROUND_TRIP_EVERY = 20


def generate(seed: str) -> str:
    number = int(seed.rpartition("-")[2])
    is_graphics = number % GRAPHICS_EVERY == 0
    text = (GraphicsProgram(seed) if is_graphics else Program(seed)).text()
    return text + ROUND_TRIP * (is_graphics or number % ROUND_TRIP_EVERY == 1)


def trial(seed: str) -> tuple[str, Verdict]:
    text = generate(seed)
    return text, judge(text)


def campaign(options: argparse.Namespace) -> int:
    seeds = [f"{options.seed}-{number}" for number in range(options.programs)]
    outcomes: Counter[str] = Counter()
    findings: dict[str, list[tuple[int, str, str, Verdict]]] = {}
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, (text, verdict) in zip(seeds, pool.map(trial, seeds), strict=True):
            outcomes[verdict.outcome] += 1
            if verdict.outcome != AGREED:
                findings.setdefault(verdict.kind, []).append(
                    (len(text), seed, text, verdict)
                )
    for kind, found in findings.items():
        found.sort()
        outcome = found[0][-1].outcome
        print(f"{outcome}, {len(found)} times: {kind}")
        options.out.mkdir(parents=True, exist_ok=True)
        for _, seed, text, verdict in found if outcome == FAILED else found[:1]:
            (path := options.out / f"{seed}.hlsl").write_text(text)
            print(f"  {path}: {verdict.detail}")
    if "DXC" not in os.environ:
        print("fuzz-hlsl: DXC is not set, so only -Od and -O3 are compared")
    if outcomes[DISPUTED]:
        print(f"fuzz-hlsl: DXC could not judge {outcomes[DISPUTED]} programs")
    if outcomes[NOT_RUN]:
        print(f"fuzz-hlsl: lavapipe could not run {outcomes[NOT_RUN]} programs")
    if outcomes[NOT_RUN] > options.programs * MOST_NOT_RUN:
        outcomes[FAILED] += outcomes[NOT_RUN]
    print(f"fuzz-hlsl: {outcomes[AGREED]} passed, {outcomes[FAILED]} failed")
    return int(outcomes[FAILED] > 0 or outcomes[AGREED] == 0)


def shrink(path: Path) -> int:
    text = path.read_text()
    if (verdict := judge(text)).outcome == AGREED:
        sys.exit(f"{path} does not fail")
    shorter = reduce(text, lambda candidate: judge(candidate).kind == verdict.kind)
    (out := path.with_suffix(".min.hlsl")).write_text(shorter)
    print(out)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser("scripts/fuzz-hlsl", description=__doc__)
    add = parser.add_argument
    add("--programs", type=int, default=100, help="how many (%(default)s)")
    add("--seed", type=int, default=0)
    add("--jobs", type=int, default=os.cpu_count())
    add("--out", type=Path, default=Path("target/fuzz"), help="the folder for findings")
    add("--print", metavar="SEED-NUMBER", help="print one program, such as 0-17")
    add("--replay", type=Path, metavar="FILE", help="judge a finding again")
    add("--reduce", type=Path, metavar="FILE", help="shrink one to FILE.min.hlsl")
    options = parser.parse_args()
    if options.print:
        print(generate(options.print), end="")
        return 0
    if options.replay:
        verdict = judge(options.replay.read_text())
        print(verdict.outcome, verdict.kind, verdict.detail)
        return int(verdict.outcome == FAILED)
    return shrink(options.reduce) if options.reduce else campaign(options)


if __name__ == "__main__":
    sys.exit(main())
