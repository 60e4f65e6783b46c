"""Runs the fuzzer against a backend that refuses every shader."""

import multiprocessing
import runpy

from oracle import llvm


def refuse(_):
    raise llvm.Refused("no shader is good enough")


llvm.Module.emit = refuse
# Forked workers inherit the stand-in.
multiprocessing.set_start_method("fork")
runpy.run_module("fuzz", run_name="__main__")
