"""Finds a shader's resources in its DXIL listing: in the metadata, and behind each handle."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .container import CannotJudge
from .layout import Layout

# DXIL's numbering of classes, kinds and component types.
CLASSES = "tubs"
KINDS = (
    *("", "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube"),
    *("Texture1DArray", "Texture2DArray", "Texture2DMSArray", "TextureCubeArray"),
    *("Buffer", "ByteAddressBuffer", "StructuredBuffer", "ConstantBuffer", "Sampler"),
    *("Buffer", "AccelerationStructure"),
)
SIGNED_TYPES, UNSIGNED_TYPES, WIDE_TYPES = {2, 4}, {1, 3, 5}, {6, 7, 10}
ELEMENT_TYPE_TAG, STRIDE_TAG = 0, 1

# Bits of the first word of a handle's properties.
KIND_BITS = 0xFF
IS_WRITABLE = 1 << 12
COMPARES_OR_COUNTS = 1 << 15

HEAP = -1
UNBOUNDED = -1

CALL = re.compile(r"(?:(%[^ ]+) = )?(?:tail )?call .*? @dx\.op\.([\w.]+)\((.*)\)")


@dataclass
class Resource:
    register_class: str
    space: int
    register: int
    count: int
    kind: str
    component_type: int = 0
    channels: int = 4
    # The bytes of a structured buffer's element, or of a whole constant buffer.
    size: int = 0
    has_counter: bool = False
    compares: bool = False
    layout: Layout = field(default_factory=Layout)

    @property
    def name(self) -> str:
        if self.space == HEAP:
            return f"heap.{self.register_class}.{self.kind}"
        space = f".space{self.space}" if self.space else ""
        return f"{self.register_class}{self.register}{space}"

    @property
    def format(self) -> str:
        """Of a texture or a typed buffer."""
        if self.component_type in SIGNED_TYPES:
            return "Int32"
        is_unsigned = self.component_type in UNSIGNED_TYPES | WIDE_TYPES
        return "UInt32" if is_unsigned else "Float32"


@dataclass
class Call:
    result: str
    # With its overload, as in `rawBufferLoad.f32`.
    function: str
    # Each is a value without its type. The opcode is left out.
    operands: list[str]
    # The fields of the operand that is a constant struct, if there is one.
    fields: list[int]

    @property
    def op(self) -> str:
        return self.function.split(".")[0]


def calls_in(listing: str) -> Iterator[Call]:
    for result, function, operands in CALL.findall(listing):
        struct = re.search(r"\{(.*)\}", operands)
        fields = re.findall(r"i\d+ (-?\d+)", struct[1]) if struct else ["0"] * 4
        plain = re.sub(r"\{.*\}", "struct", operands).split(", ")
        values = [operand.split()[-1] for operand in plain[1:]]
        yield Call(result, function, values, [int(number) for number in fields])


def kind_named(number: int) -> str:
    if number >= len(KINDS):
        raise CannotJudge("the runner has no feedback textures")
    return KINDS[number]


def declared(listing: str) -> dict[tuple[str, int], Resource]:
    """By class and ID."""
    nodes = dict(
        re.findall(r"^(![\w.]+) = (?:distinct )?!\{(.*)\}$", listing, re.MULTILINE)
    )

    def fields(name: str) -> list[str]:
        text = re.sub(r'!"[^"]*"', "name", nodes.get(name, ""))
        return [it.split()[-1] for it in text.split(", ") if it]

    found = {}
    for lists in fields("!dx.resources"):
        for register_class, records in zip(CLASSES, fields(lists), strict=True):
            for record in fields(records):
                id, _global, _name, space, register, count, *rest = fields(record)
                place = register_class, int(space), int(register), int(count)
                if register_class == "b":
                    resource = Resource(*place, "ConstantBuffer", size=int(rest[0]))
                elif register_class == "s":
                    resource = Resource(*place, "Sampler", compares=rest[0] == "1")
                else:
                    pairs = [int(number) for number in fields(rest[-1])]
                    tags = dict(zip(pairs[::2], pairs[1::2], strict=True))
                    resource = Resource(*place, kind_named(int(rest[0])))
                    resource.component_type = tags.get(ELEMENT_TYPE_TAG, 0)
                    resource.size = tags.get(STRIDE_TAG, 0)
                    resource.has_counter = register_class == "u" and rest[2] == "true"
                found[register_class, int(id)] = resource
    return found


def in_heap(properties: list[int]) -> Resource:
    basic, detail, *_ = properties
    kind = kind_named(basic & KIND_BITS)
    view_class = "u" if basic & IS_WRITABLE else "t"
    register_class = {"ConstantBuffer": "b", "Sampler": "s"}.get(kind, view_class)
    resource = Resource(register_class, HEAP, 0, UNBOUNDED, kind)
    if kind in ("ConstantBuffer", "StructuredBuffer"):
        resource.size = detail
    else:
        resource.component_type = detail & 0xFF
    resource.compares = kind == "Sampler" and bool(basic & COMPARES_OR_COUNTS)
    return resource


def find_handles(listing: str, resources: dict[str, Resource]) -> dict[str, Resource]:
    """The resource behind each handle. Those that are new are added to `resources`, by name."""
    by_id = {
        key: resources.setdefault(resource.name, resource)
        for key, resource in declared(listing).items()
    }
    by_place = {(it.register_class, it.space, it.register): it for it in by_id.values()}
    calls = list(calls_in(listing))
    handles = {}
    for call in calls:
        if call.op == "createHandle":
            register_class, id, *_ = call.operands
            handles[call.result] = by_id[CLASSES[int(register_class)], int(id)]
        elif call.op == "createHandleFromBinding":
            first, _last, space, class_number = call.fields
            handles[call.result] = by_place[CLASSES[class_number], space, first]
    for call in calls:
        if call.op == "annotateHandle":
            resource = handles.get(call.operands[0]) or in_heap(call.fields)
            resource = handles[call.result] = resources.setdefault(
                resource.name, resource
            )
            if resource.component_type:
                _type, channels, *_ = call.fields[1].to_bytes(4, "little")
                resource.channels = channels if channels in (1, 2) else 4
    for call in calls:
        if call.op.startswith("atomic") and call.operands[0] in handles:
            handles[call.operands[0]].channels = 1
    return handles
