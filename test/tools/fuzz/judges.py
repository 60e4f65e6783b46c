"""The judges of a container: Microsoft's validator, the oracle, and lavapipe. All stay loaded."""

import ctypes
import functools
import os
import select
import struct
import subprocess
import tempfile
import uuid
from ctypes import byref, c_int, c_void_p
from pathlib import Path
from typing import Any

from oracle.case import execute
from oracle.llvm import Module
from oracle.refusals import Failure
from oracle.values import Value

PATIENCE_SECONDS = 20


def method(instance: c_void_p, slot: int, *arguments: Any) -> int:
    """Calls a COM method by its place in the interface."""
    table = ctypes.cast(instance, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
    prototype = ctypes.CFUNCTYPE(ctypes.c_size_t, *[c_void_p] * (len(arguments) + 1))
    return int(prototype(table[slot])(instance, *arguments))


@functools.cache
def create(class_id: str, interface: str) -> c_void_p:
    """An object of the library behind the program that `$DXV` names."""
    library = ctypes.CDLL(
        str(Path(os.environ["DXV"]).resolve().parents[1] / "lib/libdxcompiler.so")
    )
    made = c_void_p()
    if library.DxcCreateInstance(
        uuid.UUID(class_id).bytes_le, uuid.UUID(interface).bytes_le, byref(made)
    ):
        raise OSError(f"libdxcompiler.so has no class {class_id}")
    return made


def validate(container: bytes) -> None:
    blobs = create(
        "6245d6af-66e0-48fd-80b4-4d271796748c", "e5204dc7-d18c-4c3c-bdfb-851673980fe7"
    )
    validator = create(
        "8ca3e215-f728-4cf3-8cdd-88af917587a1", "a6e82bd2-1fd7-4826-9811-2857e797f49a"
    )
    blob, result, errors, status = c_void_p(), c_void_p(), c_void_p(), c_int()
    method(
        blobs, 7, container, len(container), 0, byref(blob)
    )  # CreateBlobWithEncodingOnHeapCopy
    method(validator, 3, blob, 0, byref(result))  # Validate
    if not result:
        raise Failure("invalid: the validator gave no result")
    method(result, 3, byref(status))  # GetStatus
    method(result, 5, byref(errors))  # GetErrorBuffer
    text = ctypes.string_at(method(errors, 3), method(errors, 4)) if errors else b""
    for instance in filter(None, (errors, result, blob)):
        method(instance, 2)  # Release
    if status:
        raise Failure("invalid: " + text.decode(errors="replace").strip("\0\n"))


def part(container: bytes, tag: bytes) -> bytes:
    """The bytes from the start of a part's data on."""
    starts = struct.unpack_from(f"<{container[28]}I", container, 32)
    return next(
        (container[at + 8 :] for at in starts if container.startswith(tag, at)), b""
    )


def read_back(container: bytes, text: str) -> dict[str, list[Value]]:
    """Runs the container's bitcode, as LLVM reads it, on the CPU."""
    code = part(container, b"DXIL")
    offset, size = struct.unpack_from("<2I", code, 16)
    with Module(code[8 + offset :][:size]) as module:
        return execute(module, text, device=True)


class Lavapipe:
    """`dxil-run --batch`, started again when it dies."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[str] | None = None

    def run(self, text: str, container: bytes) -> dict[str, list[Value]]:
        if not self.process or self.process.poll() is not None:
            # Compiling dominates for shaders this small, so lavapipe should not optimise.
            environment = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0", **os.environ}
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                ["dxil-run", "--batch"],
                stdin=pipe,
                stdout=pipe,
                text=True,
                env=environment,
            )
        assert self.process.stdin and self.process.stdout
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "spec").write_text(text)
            Path(folder, "dxil").write_bytes(container)
            print(f"{folder}/spec\t{folder}/dxil", file=self.process.stdin, flush=True)
            if not select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]:
                self.process.kill()
            answer = self.process.stdout.readline()
        if not answer.startswith("ok"):
            raise Failure(
                f"lavapipe: {answer or f'died with status {self.process.wait()}'}"
            )
        pairs = (word.split("=") for word in answer.split()[1:])
        return {name: list(bytes.fromhex(data)) for name, data in pairs}
