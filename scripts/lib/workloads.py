"""Writes a module for scripts/bench: workloads.py KIND COUNT.

Each kind repeats one sort of work COUNT times. Every result feeds the next step or a store, so
none of it is dead code.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

Lines = Iterator[str]

VECTOR = "<4 x float>"
VECTORS = f'target("dx.TypedBuffer", {VECTOR}, 1, 0, 0)'
FLOATS = 'target("dx.RawBuffer", float, 1, 0)'
PARTICLES = 'target("dx.RawBuffer", %Particle, 1, 0)'
CONSTANTS = 'target("dx.CBuffer", %Constants)'
CONSTANT_ROWS = 256
ROW_BYTES = 16
PRELUDE = f"""\
target triple = "dxil-pc-shadermodel6.6-compute"
%Particle = type {{ float, [3 x float], {VECTOR} }}
%Constants = type <{{ [{CONSTANT_ROWS} x {VECTOR}] }}>"""
# What `main` starts with, before its steps.
ENTRY = """\
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)"""
RETURN = "  ret void\n}"


def bind(name: str, ty: str, register: int = 0) -> str:
    place = f"i32 0, i32 {register}, i32 1, i32 0, ptr null"
    return f"  {name} = call {ty} @llvm.dx.resource.handlefrombinding({place})"


def load_float(name: str, buffer: str) -> Lines:
    load = f"@llvm.dx.resource.load.rawbuffer({FLOATS} {buffer}, i32 %thread, i32 0)"
    yield f"  {name}.pair = call {{ float, i1 }} {load}"
    yield f"  {name} = extractvalue {{ float, i1 }} {name}.pair, 0"


def store_float(value: str, buffer: str) -> str:
    operands = f"{FLOATS} {buffer}, i32 %thread, i32 0, float {value}"
    return f"  call void @llvm.dx.resource.store.rawbuffer({operands})"


def pointer(name: str, handle: str, index: str, ty: str = "ptr") -> str:
    return f"  {name} = call {ty} @llvm.dx.resource.getpointer({handle}, i32 {index})"


def vector_chain(count: int, step: Callable[[int], Lines]) -> Lines:
    """Loads `%v0` from a buffer, and stores the last vector. Step n makes `%v(n+1)` from `%vn`."""
    yield ENTRY
    yield bind("%buffer", VECTORS)
    yield pointer("%place", f"{VECTORS} %buffer", "%thread")
    yield f"  %v0 = load {VECTOR}, ptr %place"
    for n in range(count):
        yield from step(n)
    yield f"  store {VECTOR} %v{count}, ptr %place"
    yield RETURN


def expand(count: int) -> Lines:
    """Calls of vector intrinsics that have no DXIL op."""
    operand_counts = [("dx.lerp", 3), ("exp", 1), ("pow", 2), ("dx.nclamp", 3)]

    def step(n: int) -> Lines:
        name, operands = operand_counts[n % len(operand_counts)]
        earlier = (f"{VECTOR} %v{max(n - back, 0)}" for back in range(operands))
        yield f"  %v{n + 1} = call {VECTOR} @llvm.{name}.v4f32({', '.join(earlier)})"

    return vector_chain(count, step)


def cbuffer(count: int) -> Lines:
    """Loads of rows of a constant buffer."""
    space = "ptr addrspace(2)"

    def step(n: int) -> Lines:
        if n == 0:
            yield bind("%constants", CONSTANTS)
        offset = n % CONSTANT_ROWS * ROW_BYTES
        yield pointer(f"%row{n}", f"{CONSTANTS} %constants", str(offset), space)
        yield f"  %term{n} = load {VECTOR}, {space} %row{n}"
        yield f"  %v{n + 1} = fadd {VECTOR} %v{n}, %term{n}"

    return vector_chain(count, step)


def access(count: int) -> Lines:
    """Loads and stores of fields of a structured buffer, through pointers."""
    yield ENTRY
    yield bind("%buffer", PARTICLES)
    for n in range(count):
        yield f"  %index{n} = add i32 %thread, {n}"
        yield pointer(f"%item{n}", f"{PARTICLES} %buffer", f"%index{n}")
        yield f"  %field{n} = getelementptr %Particle, ptr %item{n}, i32 0, i32 1, i32 {n % 3}"
        yield f"  %value{n} = load float, ptr %field{n}"
        yield f"  store float %value{n}, ptr %item{n}"
    yield RETURN


def blocks(count: int) -> Lines:
    """A chain of blocks, each of which stores to a buffer and may leave."""
    yield ENTRY
    yield bind("%buffer", FLOATS)
    yield "  br label %block0"
    for n in range(count):
        yield f"block{n}:"
        yield pointer(f"%place{n}", f"{FLOATS} %buffer", str(n))
        yield f"  store float {n % 1000}.0, ptr %place{n}"
        yield f"  %stays{n} = icmp ne i32 %thread, {n}"
        yield f"  br i1 %stays{n}, label %block{n + 1}, label %leave{n}"
        yield f"leave{n}:\n  ret void"
    yield f"block{count}:"
    yield RETURN


def float_chain(count: int, callee: Callable[[int], str]) -> Lines:
    """Takes a float from a buffer through `count` calls, and stores it."""
    yield ENTRY
    yield bind("%buffer", FLOATS)
    yield from load_float("%x0", "%buffer")
    for n in range(count):
        yield f"  %x{n + 1} = call float {callee(n)}(float %x{n})"
    yield store_float(f"%x{count}", "%buffer")
    yield RETURN


def lower(count: int) -> Lines:
    """Calls of scalar intrinsics that are one DXIL op each."""
    names = ["sin", "sqrt", "dx.frac", "exp2", "dx.saturate"]
    return float_chain(count, lambda n: f"@llvm.{names[n % len(names)]}.f32")


def functions(count: int) -> Lines:
    """Small functions, each called once."""
    for n in range(count):
        yield f"define internal float @helper{n}(float %x) {{"
        yield "  %y = call float @llvm.cos.f32(float %x)"
        yield "  ret float %y\n}"
    yield from float_chain(count, lambda n: f"@helper{n}")


def resources(count: int) -> Lines:
    """Buffers with a register each. Each takes a value from the one before."""
    yield ENTRY
    yield "  %x0 = uitofp i32 %thread to float"
    for n in range(count):
        yield bind(f"%buffer{n}", FLOATS, register=n)
        yield from load_float(f"%x{n + 1}", f"%buffer{n}")
        yield store_float(f"%x{n}", f"%buffer{n}")
    yield RETURN


class Workload(NamedTuple):
    write: Callable[[int], Lines]
    timed_pass: str


WORKLOADS = {
    "expand": Workload(expand, "dxil-intrinsic-expansion"),
    "access": Workload(access, "dxil-resource-access"),
    "cbuffer": Workload(cbuffer, "dxil-resource-access"),
    "blocks": Workload(blocks, "dxil-resource-access"),
    "lower": Workload(lower, "dxil-op-lower"),
    "resources": Workload(resources, "dxil-op-lower"),
    "functions": Workload(functions, "dxil-op-lower"),
}
# What scripts/bench reads from this file, or from another that `--workloads` names.
PASSES = {kind: workload.timed_pass for kind, workload in WORKLOADS.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=WORKLOADS)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    print(PRELUDE)
    lines = WORKLOADS[options.kind].write(options.count)
    sys.stdout.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    main()
