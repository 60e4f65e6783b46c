"""The names that the interpreter knows instructions, intrinsics and DXIL operations by."""

import functools
from dataclasses import dataclass

from . import arithmetic, intrinsics, resources
from .llvm import Type, api
from .resources import BARRIERS
from .values import Value


def numbered(*runs: tuple[int, str]) -> dict[int, str]:
    return {
        n: name for first, names in runs for n, name in enumerate(names.split(), first)
    }


OPCODES = numbered(
    (1, "ret br switch"),
    (7, "unreachable add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr"),
    (23, "and or xor alloca load store getelementptr trunc zext sext fptoui fptosi uitofp sitofp"),
    (37, "fptrunc fpext ptrtoint inttoptr bitcast icmp fcmp phi call select"),
    (50, "extractelement insertelement shufflevector extractvalue insertvalue fence cmpxchg"),
    (57, "atomicrmw"), (60, "addrspacecast"), (66, "fneg"), (68, "freeze"),
    (70, "br br"),  # LLVM 23 has one without a condition and one with.
)  # fmt: skip
ATOMICS = numbered(
    (0, "xchg add sub and nand or xor smax smin umax umin fadd fsub maxnum minnum")
)
# The DXIL operations that compute what an instruction or intrinsic does.
DXIL = numbered(
    (6, "fabs dx.saturate dx.isnan dx.isinf dx.isfinite dx.isnormal cos sin tan acos asin atan"),
    (18, "cosh sinh tanh exp2 dx.frac log2 sqrt dx.rsqrt roundeven floor ceil trunc bitreverse"),
    (31, "ctpop dx.firstbitlow dx.firstbituhigh dx.firstbitshigh maxnum minnum smax smin umax"),
    (40, "umin dx.imul dx.umul"), (44, "uadd.with.overflow usub.with.overflow fmuladd fma dx.imad"),
    (49, "dx.umad"), (54, "dx.dot2 dx.dot3 dx.dot4"), (101, "dx.asdouble dx.splitdouble"),
    (93, "dx.thread.id dx.group.id dx.thread.id.in.group dx.flattened.thread.id.in.group"),
    (130, "dx.legacyf32tof16 dx.legacyf16tof32"),
    (162, "dx.dot2add dx.dot4add.i8packed dx.dot4add.u8packed"),
)  # fmt: skip
# Threads take turns and all writes are seen at once, so fences and tokens have nothing to do.
IGNORED = {"assume", "lifetime", "experimental.noalias.scope.decl", "dbg", "donothing"}
IGNORED |= {"fence", "experimental.convergence"}
TRAPS = {"trap", "ubsantrap"}
# A bit of the last operand of each DXIL barrier.
GROUP_SYNC = 1
CALLS = {
    *arithmetic.NAMES,
    *intrinsics.NAMES,
    *resources.NAMES,
    *DXIL.values(),
    *IGNORED,
    *TRAPS,
}
CALLS |= {"memcpy", "memmove", "memset", "dx.resource.casthandle"}


@functools.cache
def stem(name: str) -> str:
    """The intrinsic's name without `llvm.` and its types."""
    if "memory.barrier" in name:
        return "group.sync" if name.endswith("with.group.sync") else "fence"
    parts = name.split(".")[1:]
    prefixes = (".".join(parts[:n]) for n in range(len(parts), 0, -1))
    return next((prefix for prefix in prefixes if prefix in CALLS), name)


@dataclass(slots=True)
class Instruction:
    ref: int
    op: str
    result: Type
    operands: list[int]
    types: list[Type]


def operands(ref: int) -> list[int]:
    return [api.GetOperand(ref, i) for i in range(api.GetNumOperands(ref))]


def waits_for_group(op: str, values: list[Value]) -> bool:
    """Whether a thread stops here until the others arrive. Other barriers only order memory."""
    if op == "dx.op" and values[0] in BARRIERS:
        return bool(values[-1] & GROUP_SYNC)
    return op == "group.sync"
