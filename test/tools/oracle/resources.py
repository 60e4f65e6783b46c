"""Buffers, as the `llvm.dx.resource.*` intrinsics and the `dx.op.*` operations reach them."""

from enum import IntEnum

from . import arithmetic
from .llvm import Type
from .values import (
    Memory,
    Pointer,
    Undefined,
    Value,
    decode,
    encode,
    extent,
    grain,
    signed,
)

Buffers = dict[str, Memory]
INTRINSICS = (
    "handlefrombinding annotatecoherence getpointer getbasepointer load store atomic "
    "updatecounter getdimensions"
)
NAMES = {f"dx.resource.{name}" for name in INTRINSICS.split()}
ATOMICS = ["add", "and", "or", "xor", "smin", "smax", "umin", "umax", "xchg"]
TYPED, BYTES = "Buffer", "ByteAddressBuffer"
STRUCTURED, CONSTANT = "StructuredBuffer", "ConstantBuffer"
# By the low byte of a handle's properties.
KINDS = {10: TYPED, 11: BYTES, 12: STRUCTURED, 13: CONSTANT}


class Op(IntEnum):
    """The DXIL operations on resources and memory."""

    CREATE_HANDLE = 57
    CBUFFER_LOAD_LEGACY = 59
    BUFFER_LOAD = 68
    BUFFER_STORE = 69
    BUFFER_UPDATE_COUNTER = 70
    CHECK_ACCESS_FULLY_MAPPED = 71
    GET_DIMENSIONS = 72
    ATOMIC_BIN_OP = 78
    ATOMIC_COMPARE_EXCHANGE = 79
    BARRIER = 80
    RAW_BUFFER_LOAD = 139
    RAW_BUFFER_STORE = 140
    ANNOTATE_HANDLE = 216
    CREATE_HANDLE_FROM_BINDING = 217
    BARRIER_BY_MEMORY_TYPE = 244
    BARRIER_BY_MEMORY_HANDLE = 245


BARRIERS = {Op.BARRIER, Op.BARRIER_BY_MEMORY_TYPE, Op.BARRIER_BY_MEMORY_HANDLE}


def bound(buffers: Buffers, letter: str, space: int, register: int) -> Memory:
    name = f"{letter}{register}" + (f" space={space}" if space else "")
    if name not in buffers:
        raise Undefined(f"nothing is bound at {name}")
    return buffers[name]


def declared(buffer: Memory, kind: str, stride: int) -> Memory:
    """The shader must declare a buffer as it is bound."""
    if buffer.kind.removeprefix("RW") != kind or (
        kind == STRUCTURED and stride != buffer.stride
    ):
        raise Undefined(f"{buffer.name} is declared as a {kind} of stride {stride}")
    return buffer


def address(buffer: Memory, index: Value, offset: Value = 0) -> Pointer:
    if buffer is None or index is None or (offset is None and buffer.stride):
        raise Undefined("an address is poison")
    if not buffer.stride:
        return Pointer(buffer, index)
    start = index * buffer.stride
    return Pointer(
        buffer, start + (offset if "Structured" in buffer.kind else 0), start
    )


def count(buffer: Memory, step: int) -> int:
    before = buffer.counter
    buffer.counter = (before + signed(step, 8)) % 2**32
    return before if step == 1 else buffer.counter


def length(buffer: Memory) -> int:
    return len(buffer.cells) // (buffer.stride or 1)


def intrinsic(
    buffers: Buffers, name: str, result: Type, types: list[Type], values: list[Value]
) -> Value:
    if values[0] is None:
        raise Undefined("a handle is poison")
    match name.split(".")[3:5], values:
        case ["handlefrombinding", *_], [space, first, size, index, _]:
            if index is None or index >= size or not result.element:
                raise Undefined("an index is outside its array of resources")
            if "dx.CBuffer" in result.text:
                buffer = bound(buffers, "b", space, first + index)
                # What lies past the declared size is not the shader's to read.
                past = slice(result.element.size, None)
                buffer.cells[past] = [None] * len(buffer.cells[past])
                return declared(buffer, CONSTANT, 0)
            writable = (
                result.text.rsplit(", ", 3 if "dx.Typed" in result.text else 2)[1]
                != "0"
            )
            kind = (
                TYPED
                if "dx.Typed" in result.text
                else BYTES
                if result.element.text == "i8"
                else STRUCTURED
            )
            buffer = bound(buffers, "tu"[writable], space, first + index)
            if kind == TYPED and extent(result.element) != buffer.stride:
                raise Undefined(f"{buffer.name} is declared with another format")
            return declared(buffer, kind, result.element.size)
        case ["getpointer" | "getbasepointer", *_], [buffer, *index]:
            return address(buffer, *index or [0])
        case ["load", "cbufferrow"], [buffer, row]:
            return decode(
                address(buffer, None if row is None else row * 16).read(16), result
            )
        case ["load", "rawbuffer" | "typedbuffer"], [buffer, *place]:
            ty = result.members[0][1]
            return [
                decode(address(buffer, *place).aligned(grain(ty)).read(extent(ty)), ty),
                None,
            ]
        case ["store", _], [buffer, *place, value]:
            return (
                address(buffer, *place)
                .aligned(grain(types[-1]))
                .write(encode(value, types[-1]))
            )
        case ["annotatecoherence", *_], [buffer, _]:
            return buffer
        case ["atomic", "binop"], (
            [buffer, which, index, offset, _, operand]
            | [buffer, index, offset, which, operand]
        ):
            if which not in range(len(ATOMICS)):
                raise Undefined(f"there is no atomic operation {which}")
            return atomic(
                address(buffer, index, offset), result, ATOMICS[which], operand
            )
        case ["atomic", "compare" | "cmpxchg"], [
            buffer,
            index,
            offset,
            *_,
            expected,
            new,
        ]:
            if expected is None:
                raise Undefined("a comparison with poison")
            return atomic(address(buffer, index, offset), result, "xchg", new, expected)
        case ["updatecounter", *_], [buffer, step]:
            return count(buffer, step)
        case ["getdimensions", "x"], [buffer]:
            return length(buffer)
    raise NotImplementedError(name)


def width(ty: Type) -> int:
    return ty.bits // 8


def lane_of(place: Pointer, ty: Type, lane: int) -> Pointer:
    if width(ty) < place.memory.unit:
        raise Undefined(
            f"{ty.text} has 32 bits in a buffer, unless 16-bit types are native"
        )
    return place.aligned(width(ty)).plus(lane * width(ty))


def load(place: Pointer, ty: Type, lanes: int, mask: int) -> list[Value]:
    """Reading past the end of a buffer gives zeros."""
    values: list[Value] = [None] * lanes
    for lane in range(lanes):
        at = lane_of(place, ty, lane)
        if mask >> lane & 1 and (
            at.element is None or at.offset - at.element < at.memory.stride
        ):
            inside = 0 <= at.offset <= len(at.memory.cells) - width(ty)
            values[lane] = decode(at.read(width(ty)), ty) if inside else 0
    return values


def store(place: Pointer, ty: Type, values: list[Value], mask: int) -> None:
    if place.memory.kind == "RWBuffer":
        if mask != 15:
            raise Undefined("a store to a typed buffer must write all four channels")
        mask = (1 << place.memory.stride // width(ty)) - 1
    if mask not in (1, 3, 7, 15):
        raise Undefined(f"a store with mask {mask}")
    for lane in range(mask.bit_length()):
        lane_of(place, ty, lane).write(encode(values[lane], ty))


def atomic(
    place: Pointer, ty: Type, name: str, operand: Value, expected: Value = None
) -> Value:
    """With `expected`, nothing changes unless that is what the memory holds."""
    old = decode(place.aligned(width(ty)).read(width(ty)), ty)
    if expected is None or old == expected:
        place.write(
            encode(arithmetic.compute(name, ty, [ty, ty], [old, operand], False), ty)
        )
    return old


def operation(
    buffers: Buffers,
    ranges: dict[tuple[int, int], list[int]],
    result: Type,
    types: list[Type],
    values: list[Value],
) -> Value:
    """`ranges` has the space, first register and size of each class and id, from the metadata."""
    ty = result.members[0][1] if result.members else result
    match values:
        case [Op.CREATE_HANDLE, kind, number, register, _]:
            # Before the metadata is written, nothing says which space it is.
            space, first, size = ranges[kind, number] if ranges else (0, 0, 2**32)
            return operation(
                buffers,
                ranges,
                result,
                types,
                [
                    Op.CREATE_HANDLE_FROM_BINDING,
                    [first, first + size - 1, space, kind],
                    register,
                    0,
                ],
            )
        case [Op.CREATE_HANDLE_FROM_BINDING, [first, last, space, kind], register, _]:
            if not first <= register <= last:
                raise Undefined(f"register {register} is outside {first} to {last}")
            return bound(buffers, "tubs"[kind], space, register)
        case [Op.ANNOTATE_HANDLE, buffer, [properties, stride]]:
            return declared(buffer, KINDS.get(properties & 255, "texture"), stride)
        case [Op.CBUFFER_LOAD_LEGACY, buffer, row]:
            return load(address(buffer, row * 16), ty, len(result.members), 255)
        case [Op.BUFFER_LOAD, buffer, index, offset]:
            return [*load(address(buffer, index, offset), ty, 4, 15), None]
        case [Op.RAW_BUFFER_LOAD, buffer, index, offset, mask, _]:
            return [*load(address(buffer, index, offset), ty, 4, mask), None]
        case [
            Op.BUFFER_STORE | Op.RAW_BUFFER_STORE,
            buffer,
            index,
            offset,
            x,
            y,
            z,
            w,
            mask,
            *_,
        ]:
            return store(address(buffer, index, offset), types[4], [x, y, z, w], mask)
        case [Op.ATOMIC_BIN_OP, buffer, which, index, offset, _, operand]:
            return atomic(address(buffer, index, offset), ty, ATOMICS[which], operand)
        case [Op.ATOMIC_COMPARE_EXCHANGE, buffer, index, offset, _, expected, new]:
            return atomic(address(buffer, index, offset), ty, "xchg", new, expected)
        case [Op.BUFFER_UPDATE_COUNTER, buffer, step]:
            return count(buffer, step)
        case [Op.CHECK_ACCESS_FULLY_MAPPED, _]:
            return 1
        case [Op.GET_DIMENSIONS, buffer, _]:
            return [length(buffer), None, None, None]
        case [opcode, *_] if opcode in BARRIERS:
            return None
    raise NotImplementedError(f"DXIL operation {values[0]}")
