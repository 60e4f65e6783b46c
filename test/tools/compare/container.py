"""Reads a container's stage, signatures and code. Shares nothing with the plugin."""

import os
import struct
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

STAGES = (
    *("pixel", "vertex", "geometry", "hull", "domain", "compute", "library"),
    *("ray generation", "intersection", "any hit", "closest hit", "miss", "callable"),
    *("mesh", "amplification", "node"),
)
SIGNATURE_FORMATS = {1: "UInt32", 2: "Int32", 4: "UInt32", 5: "Int32"}
PART_COUNT_AT = 28
BITCODE_HEADER_AT = 8


class CannotJudge(Exception):
    """Why there is no verdict."""


@dataclass(frozen=True)
class Element:
    """One row of a signature."""

    semantic: str
    index: int
    is_system_value: bool
    format: str
    register: int
    mask: int
    # Of an output, the columns that the code never writes.
    unwritten: int = field(compare=False)

    @property
    def name(self) -> str:
        return f"{self.semantic}{self.index}"

    def written_columns(self) -> list[int]:
        written = self.mask & ~self.unwritten
        return [column for column in range(4) if written & (1 << column)]


class Container:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            parts = read_parts(path.read_bytes())
            program = parts[b"DXIL"]
            _version, kind = struct.unpack_from("<2H", program)
            self.stage = STAGES[kind]
            self.inputs = read_signature(parts.get(b"ISG1", b""))
            self.outputs = read_signature(parts.get(b"OSG1", b""))
            header = program[BITCODE_HEADER_AT:]
            _magic, _version, start, size = struct.unpack_from("<4I", header)
        except OSError as error:
            raise CannotJudge(f"cannot read {path}: {error.strerror}") from None
        except (struct.error, LookupError):
            raise CannotJudge(f"{path} is not a whole DXIL container") from None
        self.listing = disassemble(header[start : start + size], path)


def read_parts(data: bytes) -> dict[bytes, bytes]:
    if not data.startswith(b"DXBC"):
        return {}
    (count,) = struct.unpack_from("<I", data, PART_COUNT_AT)
    parts = {}
    for start in struct.unpack_from(f"<{count}I", data, PART_COUNT_AT + 4):
        tag, size = struct.unpack_from("<4sI", data, start)
        (parts[tag],) = struct.unpack_from(f"8x{size}s", data, start)
    return parts


def read_signature(part: bytes) -> list[Element]:
    count, start = struct.unpack_from("<2I", part) if part else (0, 0)
    row = struct.Struct("<6I2B6x")
    elements = []
    for fields in row.iter_unpack(part[start : start + count * row.size]):
        _stream, name_at, index, system_value, kind, register, mask, unwritten = fields
        semantic = part[name_at:].split(b"\0")[0].decode(errors="replace").upper()
        format = SIGNATURE_FORMATS.get(kind, "Float32")
        is_system_value = system_value != 0
        elements.append(
            Element(semantic, index, is_system_value, format, register, mask, unwritten)
        )
    return elements


def disassemble(bitcode: bytes, path: Path) -> str:
    """Stock LLVM reads DXIL, once another data layout takes the place of its own."""
    opt = Path(os.environ["LLVM_BIN"], "opt")
    command = [str(opt), "-S", "--data-layout=e", "--disable-verify"]
    done = subprocess.run(command, input=bitcode, capture_output=True, check=False)
    if done.returncode:
        raise CannotJudge(f"LLVM cannot read the code of {path}")
    return done.stdout.decode(errors="replace")
