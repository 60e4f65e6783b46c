"""Checks that passes keep the meaning of shaders that have BUFFER, EXPECT or ERROR comments."""

import argparse
import sys
from pathlib import Path

from .case import PASSES, check
from .refusals import Failure, read_causes
from .values import Undefined


def main() -> int:
    parser = argparse.ArgumentParser(prog="oracle", description=__doc__)
    parser.add_argument(
        "-passes", "--passes", default=PASSES, help="default: %(default)s"
    )
    parser.add_argument(
        "--causes",
        type=read_causes,
        metavar="TABLE",
        help="our words for causes that ERROR comments give in other words",
    )
    parser.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()
    failed = 0
    for path in options.files:
        try:
            check(path.read_text(), options.passes, options.causes)
        except (Failure, Undefined, NotImplementedError, ValueError, OSError) as error:
            print(f"FAIL {path}: {type(error).__name__}: {error}", flush=True)
            failed += 1
    print(f"oracle: {len(options.files) - failed} passed, {failed} failed")
    return int(failed > 0)


sys.exit(main())
