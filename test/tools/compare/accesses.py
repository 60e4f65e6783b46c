"""Reads a shader's resources, and learns their layouts from its loads and stores."""

import re
from collections import defaultdict

from .layout import WORD, Content
from .resources import Call, Resource, calls_in, find_handles

ROW_WORDS = 4
LOADS = ("cbufferLoadLegacy", "bufferLoad", "rawBufferLoad", "rawBufferVectorLoad")
STORES = ("bufferStore", "rawBufferStore")
ATOMICS = ("atomicBinOp", "atomicCompareExchange")

EXTRACT = re.compile(r"(%[^ ]+) = extractvalue [^ ]+ (%[^,]+), (\d+)")
CAST_TO_FLOAT = re.compile(r"bitcast i32 (%[^ ]+) to float")
CAST_FROM_FLOAT = re.compile(r"(%[^ ]+) = bitcast float ")


def describe(listings: list[str]) -> list[Resource]:
    """All that any of the listings uses. The first to name a resource describes it."""
    resources: dict[str, Resource] = {}
    for listing in listings:
        learn_layouts(listing, find_handles(listing, resources))
    return list(resources.values())


def learn_layouts(listing: str, handles: dict[str, Resource]) -> None:
    floats = {*CAST_TO_FLOAT.findall(listing), *CAST_FROM_FLOAT.findall(listing)}
    extracted: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for value, result, lane in EXTRACT.findall(listing):
        extracted[result].append((int(lane), value))

    for call in calls_in(listing):
        if call.op not in LOADS + STORES + ATOMICS or call.operands[0] not in handles:
            continue
        if call.op in LOADS:
            lanes = extracted[call.result]
        elif call.op in STORES:
            _handle, _index, _offset, *values = call.operands
            lanes = [it for it in enumerate(values[:4]) if it[1] != "undef"]
        else:
            lanes = [(0, call.result)]
        resource = handles[call.operands[0]]
        period, start = place_of(call, resource)
        content, size = element_of(call)
        for lane, value in lanes:
            for byte in range(start + lane * size, start + (lane + 1) * size):
                seen = Content.FLOAT if value in floats else content
                resource.layout.note(period, byte // WORD, seen)


def element_of(call: Call) -> tuple[Content, int]:
    """What an access's overload is, and its size in bytes."""
    overload = re.search(r"([if])(\d+)$", call.function)
    letter, bits = overload.groups() if overload else ("i", "32")
    if letter == "i":
        return Content.INTEGER, int(bits) // 8
    return Content.HALVES if bits == "16" else Content.FLOAT, int(bits) // 8


def place_of(call: Call, resource: Resource) -> tuple[int, int]:
    """The period in words at which an access can repeat, and its first byte."""
    index, *rest = call.operands[2:] if call.op == "atomicBinOp" else call.operands[1:]
    if resource.kind == "ConstantBuffer":
        return (0, int(index) * ROW_WORDS * WORD) if index.isdigit() else (ROW_WORDS, 0)
    if resource.kind == "StructuredBuffer" and rest[0].isdigit():
        return max(resource.size // WORD, 1), int(rest[0])
    if resource.kind == "ByteAddressBuffer" and index.isdigit():
        return 0, int(index)
    return 1, 0
