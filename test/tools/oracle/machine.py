"""An interpreter for one thread group of a compute shader, before or after lowering."""

import contextlib
import ctypes
import itertools
from collections.abc import Generator

from . import arithmetic, intrinsics, resources
from .instructions import (
    DXIL,
    IGNORED,
    OPCODES,
    TRAPS,
    Instruction,
    operands,
    stem,
    waits_for_group,
)
from .llvm import Module, Type, api, chain, message
from .moves import access, rearrange
from .values import (
    JUNK,
    Memory,
    Pointer,
    Undefined,
    Value,
    concrete,
    decode,
    encode,
    fill,
    signed,
)

STEPS = 200_000
Thread = Generator[None, None, Value]


class Trapped(Exception):
    """The thread ends, however deep in calls it is."""


class Machine:
    """As a `device` it computes what a GPU might, and otherwise only what the source fixes."""

    def __init__(
        self, module: Module, buffers: resources.Buffers, device: bool
    ) -> None:
        self.module, self.buffers, self.device = module, buffers, device
        self.blank = JUNK if device else None
        self.blocks: dict[int, list[Instruction]] = {}
        self.shared: dict[int, Value] = {}
        self.private: dict[int, Value] = {}
        self.position, self.flat, self.steps = (0, 0, 0), 0, 0
        self.ranges: dict[tuple[int, int], list[int]] = {}
        for table in self.metadata(b"dx.resources"):
            for kind, records in enumerate(table):
                for number, _, _, space, first, size, *_ in records or []:
                    self.ranges[kind, self.get(number)] = [
                        self.get(v) for v in (space, first, size)
                    ]
        self.constant_buffers = self.metadata(b"hlsl.cbs")

    def metadata(self, name: bytes) -> list[Value]:
        def unfold(ref: int | None) -> Value:
            node = ref and api.IsAMDNode(ref) and not api.IsAValueAsMetadata(ref)
            return [unfold(item) for item in operands(ref or 0)] if node else ref

        nodes = (
            ctypes.c_void_p * api.GetNamedMetadataNumOperands(self.module.module, name)
        )()
        api.GetNamedMetadataOperands(self.module.module, name, nodes)
        return [unfold(node) for node in nodes]

    def run(self) -> None:
        """Threads take turns, each running to its next barrier."""
        entry, sizes = self.entry()
        positions = [
            (x, y, z) for z, y, x in itertools.product(*map(range, reversed(sizes)))
        ]
        waiting: list[Value] = [
            (i, at, {}, self.thread(entry)) for i, at in enumerate(positions)
        ]
        while waiting:
            turn, waiting = waiting, []
            for state in turn:
                self.flat, self.position, self.private, thread = state
                if next(thread, "finished") is None:
                    waiting.append(state)

    def thread(self, entry: int) -> Thread:
        with contextlib.suppress(Trapped):
            yield from self.call(entry, [])

    def entry(self) -> tuple[int, list[int]]:
        for function, _, _, _, properties in self.metadata(b"dx.entryPoints"):
            tags = zip((properties or [])[::2], (properties or [])[1::2], strict=True)
            for tag, sizes in tags:
                if self.get(tag) == 4:
                    return function, [self.get(size) for size in sizes]
        for function in chain(
            api.GetFirstFunction(self.module.module), api.GetNextFunction
        ):
            if found := api.GetStringAttributeAtIndex(
                function, 2**32 - 1, b"hlsl.numthreads", 15
            ):
                text = api.GetStringAttributeValue(found, ctypes.byref(ctypes.c_uint()))
                return function, [int(size) for size in text.split(b",")]
        raise Undefined("there is no compute entry point")

    def type_of(self, ref: int) -> Type:
        return self.module.type(api.TypeOf(ref))

    def get(self, ref: int) -> Value:
        """The value of a constant."""
        if ref in self.private:
            return self.private[ref]
        ty, value = self.type_of(ref), None
        match api.GetValueKind(ref):
            case 8:
                value = self.variable(ref)
            case 10:
                instruction = self.read(ref, api.GetConstOpcode(ref))
                value = self.execute(
                    instruction, [self.get(v) for v in instruction.operands]
                )
            case _ if api.IsUndef(ref):  # or poison
                value = fill(ty, None)
            case _ if ty.members:
                value = [
                    self.get(api.GetAggregateElement(ref, i))
                    for i in range(len(ty.members))
                ]
            case 18 if ty.bits > 64:
                value = int(message(api.PrintValueToString(ref)).split()[1]) % (
                    1 << ty.bits
                )
            case 18:
                value = api.ConstIntGetZExtValue(ref)
            case _ if ty.kind in ("int", "float"):  # a float, or one of LLVM 23's bytes
                as_integer = api.ConstBitCast(
                    ref, api.IntTypeInContext(self.module.context, ty.bits)
                )
                value = api.ConstIntGetZExtValue(as_integer)
        self.private[ref] = concrete(value, ty) if self.device else value
        return self.private[ref]

    def variable(self, ref: int) -> Value:
        for handle, *members in self.constant_buffers:
            if ref in members:
                ty = self.module.type(api.GlobalGetValueType(handle))
                fields = ty.element.members if ty.element else ()
                offsets = [
                    offset
                    for offset, field in fields
                    if "dx.Padding" not in field.text[:20]
                ]
                return resources.address(
                    decode(self.get(handle).read(ty.size), ty),
                    offsets[members.index(ref)],
                )
        if ref in self.shared:
            return self.shared[ref]
        ty = self.module.type(api.GlobalGetValueType(ref))
        pointer = Pointer(
            Memory(api.GetValueName(ref).decode(), [self.blank] * ty.size), 0
        )
        self.private[ref] = pointer
        if "addrspace(3)" in self.type_of(ref).text:
            self.shared[ref] = pointer
        elif initializer := api.GetInitializer(ref):
            pointer.write(encode(self.get(initializer), ty))
        pointer.memory.is_constant = bool(api.IsGlobalConstant(ref))
        return pointer

    def read(self, ref: int, opcode: int) -> Instruction:
        op, used = OPCODES.get(opcode, f"opcode {opcode}"), operands(ref)
        if op == "icmp":
            op += str(api.GetICmpPredicate(ref))
        elif op == "fcmp":
            op += str(api.GetFCmpPredicate(ref))
        elif op == "call" and (name := api.GetValueName(used[-1]).decode()).startswith(
            ("llvm.", "dx.op.")
        ):
            op = stem(name) if name[0] == "l" else "dx.op"
            # After the arguments come operand bundles and the callee.
            used = used[: api.GetNumArgOperands(ref)]
        elif op in ("br", "switch"):
            used = [value for value in used[:1] if api.GetValueKind(value) != 1]
        return Instruction(
            ref, op, self.type_of(ref), used, [self.type_of(v) for v in used]
        )

    def block(self, ref: int) -> list[Instruction]:
        if ref not in self.blocks:
            instructions = chain(api.GetFirstInstruction(ref), api.GetNextInstruction)
            self.blocks[ref] = [
                self.read(i, api.GetInstructionOpcode(i)) for i in instructions
            ]
        self.steps += len(self.blocks[ref])
        if self.steps > STEPS:
            raise Undefined(f"the shader runs for more than {STEPS} steps")
        return self.blocks[ref]

    def call(self, function: int, arguments: list[Value]) -> Thread:
        if not api.IsAFunction(function) or not (
            block := api.GetFirstBasicBlock(function)
        ):
            raise NotImplementedError(
                f"a call of {api.GetValueName(function).decode()}"
            )
        known = dict(
            zip(
                chain(api.GetFirstParam(function), api.GetNextParam),
                arguments,
                strict=False,
            )
        )
        previous = None
        while True:
            instructions, merged = self.block(block), {}
            for phi in itertools.takewhile(lambda i: i.op == "phi", instructions):
                v = next(
                    v
                    for i, v in enumerate(phi.operands)
                    if api.GetIncomingBlock(phi.ref, i) == previous
                )
                merged[phi.ref] = known[v] if v in known else self.get(v)
            known |= merged
            for it in instructions[len(merged) :]:
                values = [known[v] if v in known else self.get(v) for v in it.operands]
                try:
                    if it.op in ("br", "switch"):
                        previous, block = block, self.successor(it, values)
                    elif it.op == "ret":
                        return values[0] if values else None
                    elif it.op == "call":
                        known[it.ref] = yield from self.call(
                            it.operands[-1], values[:-1]
                        )
                    elif it.op in TRAPS:
                        raise Trapped
                    elif waits_for_group(it.op, values):
                        yield
                    else:
                        value = self.execute(it, values)
                        known[it.ref] = (
                            concrete(value, it.result)
                            if self.device and type(value) is not int
                            else value
                        )
                except Undefined as error:
                    raise Undefined(
                        f"{error}\n{message(api.PrintValueToString(it.ref))}"
                    ) from None

    def successor(self, it: Instruction, values: list[Value]) -> int:
        if None in values:
            raise Undefined("a branch on poison")
        if it.op == "br":
            return int(api.GetSuccessor(it.ref, 1 - values[0] if values else 0))
        cases = range(1, api.GetNumSuccessors(it.ref))
        taken = next(
            (
                i
                for i in cases
                if self.get(api.GetSwitchCaseValue(it.ref, i)) == values[0]
            ),
            0,
        )
        return int(api.GetSuccessor(it.ref, taken))

    def execute(self, it: Instruction, values: list[Value]) -> Value:
        op, types = it.op, it.types
        if op == "dx.op":
            if values[0] not in DXIL:
                return resources.operation(
                    self.buffers, self.ranges, it.result, types, values
                )
            op, types, values = DXIL[values[0]], types[1:], values[1:]
        if op in arithmetic.NAMES or op in intrinsics.NAMES:
            if (
                op in ("udiv", "urem", "sdiv", "srem")
                and not self.device
                and type(values[1]) is not list
                and not values[1]
            ):
                raise Undefined("a division by zero or poison")
            return intrinsics.evaluate(op, it.result, types, values, self.device)
        if op in resources.NAMES:
            name = api.GetValueName(api.GetCalledValue(it.ref)).decode()
            return resources.intrinsic(self.buffers, name, it.result, types, values)
        match op:
            case "alloca":
                ty = self.module.type(api.GetAllocatedType(it.ref))
                if values[0] is None or ty.size * values[0] > 1 << 20:
                    raise Undefined("a local variable is too large")
                return Pointer(
                    Memory("a local variable", [self.blank] * (ty.size * values[0])), 0
                )
            case "getelementptr":
                return self.element(it, values)
            case (
                "load"
                | "store"
                | "atomicrmw"
                | "cmpxchg"
                | "memcpy"
                | "memmove"
                | "memset"
            ):
                return access(it, values, self.device)
            case "dx.thread.id" | "dx.thread.id.in.group" | "dx.group.id":
                if values[0] not in range(3):
                    raise Undefined("there are three dimensions")
                return 0 if op == "dx.group.id" else self.position[values[0]]
            case "dx.flattened.thread.id.in.group":
                return self.flat
            case "assume" | "unreachable" if values[:1] != [1]:
                raise Undefined("what cannot happen did")
        return None if op in IGNORED else rearrange(it, values)

    def element(self, it: Instruction, values: list[Value]) -> Value:
        if it.result.kind != "ptr":
            raise NotImplementedError("vectors of pointers")
        if None in values:
            return None
        ty = self.module.type(api.GetGEPSourceElementType(it.ref))
        first, *rest = [
            signed(v, t.bits) for v, t in zip(values[1:], it.types[1:], strict=True)
        ] or [0]
        distance = first * ty.size
        for index in rest:
            if ty.kind == "vector":
                if not ty.element.bits:
                    raise NotImplementedError(f"the lanes of {ty.text}")
                # A step is a lane's own bytes, without the padding of its type.
                offset, ty = index * ((ty.element.bits + 7) // 8), ty.element
            elif ty.element:
                offset, ty = index * ty.element.size, ty.element
            else:
                offset, ty = ty.members[index]
            distance += offset
        return values[0].plus(distance)
