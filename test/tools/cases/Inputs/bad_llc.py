"""Judges a shader that must be refused, with stand-ins for llc that all name the right cause."""

import os
import sys
import tempfile
from pathlib import Path

from cases.judge import judge
from oracle.refusals import Failure

SCRIPTS = [
    "echo any cause; kill -KILL $$",
    "echo internal error: any cause; exit 1",
    'echo any cause; touch "${@: -1}"; exit 1',
    "echo any cause; exit 1",
]

with tempfile.TemporaryDirectory() as folder:
    os.environ |= {"LLVM_BIN": folder, "DXIL_PLUGIN": "unused"}
    llc = Path(folder, "llc")
    for script in SCRIPTS:
        llc.write_text(f"#!/usr/bin/env bash\n{script}\n")
        llc.chmod(0o700)
        try:
            judge(Path(sys.argv[1]), None, {})
            print("passed")
        except Failure as failure:
            print(failure)
