"""Compiles one shader as a user would, and holds the result against its comments."""

import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from oracle.refusals import CRASH, Causes, Failure, check_refusal, stated_causes

HANG_SECONDS = 120
# The status with which LLVM's tools report an error.
REFUSED = 1


class Refused(Exception):
    """A tool reported an error, and ended in good order."""


def run(command: list[str | Path], stdin: bytes = b"") -> tuple[int, str]:
    """The exit status, and all that the command printed."""
    try:
        done = subprocess.run(
            command, input=stdin, capture_output=True, timeout=HANG_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]} hung") from None
    return done.returncode, (done.stdout + done.stderr).decode(errors="replace").strip()


def transform(tool: str, flags: list[str], source: bytes, output: Path) -> bytes:
    """Runs one of LLVM's tools. The source is piped, so a file's name cannot pass for a cause."""
    program = Path(os.environ["LLVM_BIN"], tool)
    return outcome(tool, *run([program, *flags, "-o", output], source), output)


def outcome(tool: str, status: int, said: str, output: Path) -> bytes:
    """What a tool wrote, unless it refused or crashed."""
    if status not in (0, REFUSED) or CRASH.search(said):
        raise Failure(f"{tool} crashed with status {status}: {said}")
    if status == 0:
        return output.read_bytes()
    if output.exists():
        raise Failure(f"{tool} refused, but left an output file: {said}")
    raise Refused(said)


def compile_to(container: Path, source: bytes, opt_flag: str | None) -> None:
    plugin = os.environ["DXIL_PLUGIN"]
    if opt_flag:
        flags = [f"-load-pass-plugin={plugin}", opt_flag]
        source = transform("opt", flags, source, container.with_suffix(".bc"))
    written = transform("llc", [f"-load={plugin}", "--filetype=obj"], source, container)
    if not written.startswith(b"DXBC"):
        raise Failure("llc wrote no container")


def compile_hlsl(container: Path, path: Path, text: str, level: str) -> None:
    line = re.search(r"^// RUN: (-.*)", text, re.MULTILINE)
    if not line:
        raise Failure("it has no RUN comment with its flags")
    program = Path(os.environ["DXIL_PLUGIN"]).with_name("dxil-clang")
    shader = path.absolute()
    status, said = run(
        [program, *shlex.split(line[1]), level, shader, "-Fo", container]
    )
    outcome(program.name, status, said.replace(str(shader), "shader"), container)


def require(judge: str, command: list[str | Path]) -> None:
    status, said = run(command)
    if status:
        raise Failure(f"{judge}: {said or f'status {status}'}")


def judge(path: Path, opt_flag: str | None, causes: Causes) -> None:
    """Raises `Failure` unless the comments hold.

    For IR, `opt` runs with any `opt_flag` before `llc`. For HLSL, that is the level.
    """
    source = path.read_bytes()
    text = source.decode("utf-8-sig", errors="replace")
    refusal = stated_causes(text)
    claims = set(re.findall(r"^(?:;|//) (EXPECT|VALID)\b", text, re.MULTILINE))
    if bool(refusal) == bool(claims):
        raise Failure("it must state either EXPECT or VALID, or else ERROR")
    with tempfile.TemporaryDirectory() as folder:
        container = Path(folder, "shader.dxil")
        try:
            if path.suffix == ".hlsl":
                compile_hlsl(container, path, text, opt_flag or "-O3")
            else:
                compile_to(container, source, opt_flag)
        except Refused as error:
            if refusal:
                return check_refusal(refusal, str(error), causes)
            raise Failure(f"refused: {error}") from None
        if refusal:
            raise Failure("accepted, but it must be refused")
        if validator := os.environ.get("DXV"):
            require("the validator", [validator, container])
        if "EXPECT" in claims:
            require("lavapipe", ["dxil-run", path.absolute(), container])
