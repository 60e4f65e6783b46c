"""The two programs that give IR: `dxil-clang` from HLSL, and `dxil-raise` from a container."""

import os
import subprocess
import tempfile
from pathlib import Path

from oracle.refusals import Failure

ROOT = Path(__file__).resolve().parents[3]
PLUGIN = Path(os.environ.get("DXIL_PLUGIN", ROOT / "target/release/libdxil.so"))


def convert(program: str, source: bytes, *flags: str) -> str:
    """The last flag is the one that names the output."""
    with tempfile.TemporaryDirectory() as folder:
        given, made = Path(folder, "given"), Path(folder, "made.ll")
        given.write_bytes(source)
        command = [str(PLUGIN.with_name(program)), str(given), *flags, str(made)]
        done = subprocess.run(command, capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").replace(folder, "")
            raise Failure(f"{program}: {said}")
        return made.read_text()


def from_hlsl(text: str) -> str:
    """The first line has the flags."""
    flags = text.partition("\n")[0].removeprefix("// FLAGS").split()
    return convert("dxil-clang", text.encode(), *flags, "-fcgl", "-Fc")


def from_container(container: bytes) -> str:
    return convert("dxil-raise", container, "-o")
