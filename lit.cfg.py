"""Configures lit for the tests in test/. `%opt` and `%llc` load the plugin."""

import os
import shlex
import shutil
import site
from importlib import import_module
from pathlib import Path
from typing import Any

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

root = Path(__file__).resolve().parent
plugin = Path(os.environ.get("DXIL_PLUGIN", root / "target/release/libdxil.so"))
plugin = plugin.resolve()
if not plugin.is_file():
    lit_config.fatal(f"{plugin} is missing: run `cargo build --release` first")
prefix = os.environ.get("LLVM_SYS_221_PREFIX", "/usr/lib/llvm-22")
tools = Path(prefix) / "bin"
if not shutil.which("FileCheck", path=tools):
    lit_config.fatal(f"no FileCheck in {tools}: set LLVM_SYS_221_PREFIX to LLVM 22")

config.name = "dxil"
site.addsitedir(str(root / "test/tools"))
config.test_format = import_module("validated").ValidatedTest(execute_external=False)
config.suffixes = [".ll", ".hlsl", ".test"]
config.excludes = ["Inputs", "target"]
config.test_source_root = str(root)
config.test_exec_root = str(root / "target/lit")
config.environment["PATH"] = os.pathsep.join(
    [str(tools), str(plugin.parent), os.environ["PATH"]]
)
for name in ("HOME", "DXV", "DXIL_PLUGIN", "LLVM_SYS_221_PREFIX"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
if "DXV" in os.environ:
    config.available_features.add("dxv")

library = shlex.quote(str(plugin))
config.substitutions += [
    ("%opt-legacy", f"opt -load={library}"),
    ("%opt", f"opt -load-pass-plugin={library}"),
    ("%llc", f"llc -load={library}"),
    ("%decode", shlex.quote(str(root / "test/tools/decode"))),
    ("%plugin", library),
    ("%root", shlex.quote(str(root))),
    ("%built", shlex.quote(str(plugin.parent))),
    ("%config", shlex.quote(str(plugin.parent / "dxil.cfg"))),
    (r"(?<!\S)%?oracle(?!\S)", shlex.quote(str(root / "scripts/oracle"))),
]
