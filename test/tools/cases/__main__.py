"""Checks shaders' EXPECT, VALID and ERROR comments.

IR goes through llc alone, and after opt -O2. HLSL is compiled at -Od and at -O3.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from oracle.refusals import Failure, read_causes

from .judge import judge


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/cases", description=__doc__)
    parser.add_argument(
        "-passes",
        "--passes",
        action="append",
        default=[],
        metavar="PIPELINE",
        help="run this in opt and then llc, in place of those two ways; may be repeated",
    )
    parser.add_argument(
        "--causes",
        type=read_causes,
        default={},
        metavar="TABLE",
        help="our words for causes that ERROR comments give in other words",
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("files", nargs="+", type=Path)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    opt_flags = [f"-passes={passes}" for passes in options.passes] or [None, "-O2"]
    trials: list[tuple[Path, str | None]] = [
        (path, flag)
        for path in options.files
        for flag in (["-Od", "-O3"] if path.suffix == ".hlsl" else opt_flags)
    ]

    def report(trial: tuple[Path, str | None]) -> str | None:
        path, opt_flag = trial
        try:
            judge(path, opt_flag, options.causes)
        except (Failure, OSError) as error:
            way = f"after opt {opt_flag}" if opt_flag else "through llc alone"
            way = f"at {opt_flag}" if path.suffix == ".hlsl" else way
            return f"FAIL {path}, {way}: {error}"
        return None

    failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for text in filter(None, pool.map(report, trials)):
            print(text, flush=True)
            failed += 1
    if not os.environ.get("DXV"):
        print("cases: DXV is not set, so containers are not validated")
    print(f"cases: {len(trials) - failed} passed, {failed} failed")
    return int(failed > 0)


sys.exit(main())
