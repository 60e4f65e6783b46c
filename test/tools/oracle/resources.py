"""Buffers, as the `llvm.dx.resource.*` intrinsics and the `dx.op.*` operations reach them."""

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
    "handlefrombinding getpointer getbasepointer load store updatecounter getdimensions"
)
NAMES = {f"dx.resource.{name}" for name in INTRINSICS.split()}
ATOMICS = ["add", "and", "or", "xor", "smin", "smax", "umin", "umax", "xchg"]
KINDS = {
    10: "Buffer",
    11: "ByteAddressBuffer",
    12: "StructuredBuffer",
    13: "ConstantBuffer",
}


def bound(buffers: Buffers, letter: str, space: int, register: int) -> Memory:
    name = f"{letter}{register}" + (f" space={space}" if space else "")
    if name not in buffers:
        raise Undefined(f"nothing is bound at {name}")
    return buffers[name]


def declared(buffer: Memory, kind: str, stride: int) -> Memory:
    """The shader must declare a buffer as it is bound."""
    if buffer.kind.removeprefix("RW") != kind or (
        kind == KINDS[12] and stride != buffer.stride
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
                return declared(buffer, KINDS[13], 0)
            writable = (
                result.text.rsplit(", ", 3 if "dx.Typed" in result.text else 2)[1]
                != "0"
            )
            kind = (
                10
                if "dx.Typed" in result.text
                else 11
                if result.element.text == "i8"
                else 12
            )
            buffer = bound(buffers, "tu"[writable], space, first + index)
            if kind == 10 and extent(result.element) != buffer.stride:
                raise Undefined(f"{buffer.name} is declared with another format")
            return declared(buffer, KINDS[kind], result.element.size)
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
        case [57, kind, number, register, _]:
            # Before the metadata is written, nothing says which space it is.
            space, first, size = ranges[kind, number] if ranges else (0, 0, 2**32)
            return operation(
                buffers,
                ranges,
                result,
                types,
                [217, [first, first + size - 1, space, kind], register, 0],
            )
        case [217, [first, last, space, kind], register, _]:
            if not first <= register <= last:
                raise Undefined(f"register {register} is outside {first} to {last}")
            return bound(buffers, "tubs"[kind], space, register)
        case [216, buffer, [properties, stride]]:
            return declared(buffer, KINDS.get(properties & 255, "texture"), stride)
        case [59, buffer, row]:
            return load(address(buffer, row * 16), ty, len(result.members), 255)
        case [68, buffer, index, offset]:
            return [*load(address(buffer, index, offset), ty, 4, 15), None]
        case [139, buffer, index, offset, mask, _]:
            return [*load(address(buffer, index, offset), ty, 4, mask), None]
        case [69 | 140, buffer, index, offset, x, y, z, w, mask, *_]:
            return store(address(buffer, index, offset), types[4], [x, y, z, w], mask)
        case [78, buffer, which, index, offset, _, operand]:
            return atomic(address(buffer, index, offset), ty, ATOMICS[which], operand)
        case [79, buffer, index, offset, _, expected, new]:
            return atomic(address(buffer, index, offset), ty, "xchg", new, expected)
        case [70, buffer, step]:
            return count(buffer, step)
        case [71, _]:
            return 1
        case [72, buffer, _]:
            return [length(buffer), None, None, None]
    raise NotImplementedError(f"DXIL operation {values[0]}")
