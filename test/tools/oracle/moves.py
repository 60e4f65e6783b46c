"""The instructions that move values, and compute nothing."""

import ctypes
import functools

from . import resources
from .instructions import ATOMICS, Instruction
from .llvm import Type, api
from .values import (
    JUNK,
    Pointer,
    Undefined,
    Value,
    Whole,
    decode,
    encode,
    extent,
    fill,
    grain,
    is_bits,
)


def claimed(call: Instruction, argument: int) -> int:
    """The alignment that a call promises for a pointer."""
    kind = api.GetEnumAttributeKindForName(b"align", 5)
    found = api.GetCallSiteEnumAttribute(call.ref, argument + 1, kind)
    return int(api.GetEnumAttributeValue(found)) if found else 1


def access(it: Instruction, values: list[Value], device: bool) -> Value:
    """An instruction that reads or writes memory."""
    if it.op in ("load", "store") and type(values[-1]) is Pointer:
        # Buffers promise the alignment of a scalar, whatever the access claims. Bits have none.
        ty = it.result if it.op == "load" else it.types[0]
        claim = min(api.GetAlignment(it.ref), 8)
        promised = min(claim, 4) if is_bits(ty) else grain(ty)
        values[-1].aligned(promised if values[-1].memory.kind else claim)
    elif it.op.startswith("mem"):
        for number, place in enumerate(values):
            if type(place) is Pointer:
                place.aligned(place.memory.unit).aligned(min(claimed(it, number), 4))
    match it.op, values:
        case "load", [Pointer() as place]:
            cells = place.read(extent(it.result))
            if it.result.bits == 1 and all(cell is None for cell in cells[1:]):
                # A `bool` that was stored outside a resource.
                cells = cells[:1]
            if device and Whole not in map(type, cells):
                cells = [JUNK if cell is None else cell for cell in cells]
            return decode(cells, it.result)
        case "store", [value, Pointer() as place]:
            cells = encode(value, it.types[0])
            if it.types[0].bits == 1 and not place.memory.kind:
                # Only in a resource does a `bool` fix its whole word.
                cells[1:] = [None] * (len(cells) - 1)
            return place.write(cells)
        case "atomicrmw", [Pointer() as place, operand] if (
            api.GetAtomicRMWBinOp(it.ref) in ATOMICS
        ):
            return resources.atomic(
                place, it.result, ATOMICS[api.GetAtomicRMWBinOp(it.ref)], operand
            )
        case "cmpxchg", [Pointer() as place, int(expected), new]:
            if (
                old := resources.atomic(place, it.types[1], "xchg", new, expected)
            ) is not None:
                return [old, int(old == expected)]
        case "memset", [Pointer() as place, byte, int(size), _] if size < 1 << 20:
            return place.write([byte] * size)
        case "memcpy" | "memmove", [
            Pointer() as place,
            Pointer() as source,
            int(size),
            _,
        ]:
            if (
                it.op == "memmove"
                or place.memory is not source.memory
                or not 0 < abs(place.offset - source.offset) < size
            ):
                return place.write(source.read(size))
    raise Undefined("an access through poison, or an overlapping copy")


def rearrange(it: Instruction, values: list[Value]) -> Value:
    """An instruction that only moves values about."""
    match it.op, values:
        case "freeze" | "addrspacecast" | "dx.resource.casthandle", [value]:
            return value
        case "bitcast", [value]:
            return (
                value
                if it.types[0] is it.result
                else recast(value, it.types[0], it.result)
            )
        case "select", [list(tests), xs, ys]:
            return [
                None if t is None else x if t else y
                for t, x, y in zip(tests, xs, ys, strict=True)
            ]
        case "select", [test, x, y]:
            return fill(it.result, None) if test is None else x if test else y
        case "extractelement", [vector, lane]:
            return vector[lane] if lane is not None and lane < len(vector) else None
        case "insertelement", [vector, value, lane]:
            return (
                replaced(vector, [lane], value)
                if lane is not None and lane < len(vector)
                else fill(it.result, None)
            )
        case "shufflevector", [xs, ys]:
            return [
                [*xs, *ys, None][api.GetMaskValue(it.ref, i)]
                for i in range(len(it.result.members))
            ]
        case "extractvalue" | "insertvalue", [whole, *value]:
            path = (ctypes.c_uint * api.GetNumIndices(it.ref)).from_address(
                api.GetIndices(it.ref)
            )[:]
            return (
                replaced(whole, path, value[0])
                if value
                else functools.reduce(lambda v, i: v[i], path, whole)
            )
    raise NotImplementedError(it.op)


def replaced(whole: Value, path: list[int], value: Value) -> Value:
    if not path:
        return value
    return [
        replaced(item, path[1:], value) if i == path[0] else item
        for i, item in enumerate(whole)
    ]


def recast(value: Value, source: Type, result: Type) -> Value:
    items, bits = value if type(value) is list else [value], result.scalar.bits
    if not bits or not source.scalar.bits:
        raise NotImplementedError(f"a cast to {result.text}")
    if any(type(item) is not int for item in items):
        return fill(result, None)
    whole = sum(item << (i * source.scalar.bits) for i, item in enumerate(items))
    lanes = [
        whole >> (i * bits) & ((1 << bits) - 1) for i in range(len(result.members))
    ]
    return lanes or whole
