"""Compiles shaders on many contexts at once, and compares with compiling them one by one."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from oracle import llvm


def compile_text(text):
    with llvm.Module(text) as module:
        try:
            return module.emit()
        except llvm.Refused as refusal:
            return str(refusal)


shared, *shaders = (Path(name).read_text() for name in sys.argv[1:])
texts = [shader + shared for shader in shaders]
texts += [texts[0].replace("  ret void", "  call void @main()\n  ret void")]
alone = [compile_text(text) for text in texts]
assert [type(result) for result in alone] == [bytes] * len(shaders) + [str], alone
# The oracle's machines are cached, and a thread must have its own.
llvm.target_machine = llvm.target_machine.__wrapped__
with ThreadPoolExecutor(8) as pool:
    assert list(pool.map(compile_text, texts * 12)) == alone * 12
