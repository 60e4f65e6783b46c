"""Configures lit for the tests in test/. `%opt` and `%llc` load the plugin."""

import os
import shlex
import shutil
import site
import subprocess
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


def find_llvm(*flags: str) -> str:
    command = [str(root / "scripts/find-llvm"), *flags]
    found = subprocess.run(command, capture_output=True, text=True, check=False)
    if found.returncode != 0:
        lit_config.fatal(found.stderr)
    return found.stdout.strip()


prefix, major = find_llvm(), find_llvm("--major")
tools = Path(prefix) / "bin"
if not shutil.which("FileCheck", path=tools):
    lit_config.fatal(f"no FileCheck in {tools} (Debian: llvm-{major}-tools)")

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
for name in ("HOME", "XDG_CACHE_HOME", "LAVAPIPE", "DXV", "DXA", "DXC", "DXIL_PLUGIN"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.environment["LLVM_PREFIX"] = prefix
config.available_features.add(f"llvm-{major}")
for tool in ("DXV", "DXA", "DXC"):
    if tool in os.environ:
        config.available_features.add(tool.lower())
        config.substitutions.append((f"%{tool.lower()}", shlex.quote(os.environ[tool])))

library = shlex.quote(str(plugin))
config.substitutions += [
    ("%opt-legacy", f"opt -load={library}"),
    ("%opt", f"opt -load-pass-plugin={library}"),
    ("%llc", f"llc -load={library}"),
    ("%decode", shlex.quote(str(root / "test/tools/decode"))),
    ("%runtime-data", shlex.quote(str(root / "test/tools/runtime-data"))),
    ("%plugin", library),
    ("%llvm-major", major),
    ("%root", shlex.quote(str(root))),
    ("%built", shlex.quote(str(plugin.parent))),
    ("%config", shlex.quote(str(plugin.parent / "dxil.cfg"))),
    (r"(?<!\S)%?oracle(?!\S)", shlex.quote(str(root / "scripts/oracle"))),
]
