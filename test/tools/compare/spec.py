"""Writes a pipeline for dxil-run that gives a shader seeded resources."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from .data import Data, float_of
from .layout import WORD, Content
from .resources import HEAP, UNBOUNDED, Resource

SIDE = 16
ELEMENTS = 256
RAW_WORDS = 4096
MOST_STRUCTURED_WORDS = 16384
MOST_SLOTS = 8
TRIANGLES = 16

# The shape of each kind of texture. Read-only ones that are not multisampled also get mips.
PLANE = {"Width": SIDE, "Height": SIDE}
SMALL = {"Width": SIDE // 2, "Height": SIDE // 2}
SHAPES = {
    "Texture1D": {"Width": SIDE},
    "Texture1DArray": {"Width": SIDE, "ArraySlices": 4},
    "Texture2D": PLANE,
    "Texture2DArray": {**PLANE, "ArraySlices": 4},
    "Texture2DMS": {**PLANE, "Samples": 4},
    "Texture2DMSArray": {**PLANE, "Samples": 4, "ArraySlices": 4},
    "Texture3D": {**SMALL, "Depth": SIDE // 2},
    "TextureCube": {**SMALL, "ArraySlices": 6},
    "TextureCubeArray": {**SMALL, "ArraySlices": 12},
}
MIPS = 3


@dataclass
class Output:
    """A buffer that the shader can write."""

    name: str
    before: list[int]
    # What each word holds, or None for one whose value is undefined.
    contents: list[Content | None]


def content_of(format: str) -> Content:
    return Content.FLOAT if format in ("Float32", "Depth32") else Content.INTEGER


def texel_count(shape: dict[str, int]) -> int:
    sides = [shape.get(key, 1) for key in ("Width", "Height", "Depth")]
    mips = range(shape.get("MipLevels", 1))
    in_layer = sum(math.prod(max(side >> mip, 1) for side in sides) for mip in mips)
    return in_layer * shape.get("ArraySlices", 1)


class Spec:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.outputs: list[Output] = []
        self.lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.bindings: dict[str, Any] = {}
        self.dispatch: dict[str, Any] = {}

    def text(self) -> str:
        """JSON, which is also YAML."""
        lists = self.lists
        document = {
            "Buffers": lists["Buffers"],
            "Samplers": lists["Samplers"],
            "AccelerationStructures": {"BLAS": lists["BLAS"], "TLAS": lists["TLAS"]},
            "DescriptorSets": [{"Resources": lists["Resources"]}],
            "Bindings": self.bindings,
            "DispatchParameters": self.dispatch,
        }
        return json.dumps(document)

    def add_buffer(
        self, name: str, format: str, slots: list[list[int]], **more: Any
    ) -> None:
        is_float = content_of(format) == Content.FLOAT
        values = (
            [[float_of(it) for it in slot] for slot in slots] if is_float else slots
        )
        self.lists["Buffers"].append(
            {"Name": name, "Format": format, "Data": values, **more}
        )

    def add_output(
        self, name: str, format: str, contents: list[Content | None], **more: Any
    ) -> None:
        before = [self.data.word(content_of(format)) for _ in contents]
        self.add_buffer(name, format, [before], **more)
        self.outputs.append(Output(name, before, contents))

    def bind(self, resource: Resource) -> None:
        is_many = resource.count == UNBOUNDED or resource.count > MOST_SLOTS
        slots = MOST_SLOTS if is_many else resource.count
        if resource.kind == "Sampler":
            for slot in range(slots):
                self.add_sampler(f"{resource.name}.{slot}", resource.compares)
                self.add_binding(f"{resource.name}.{slot}", resource, slot)
        elif resource.kind == "AccelerationStructure":
            self.add_scene(resource.name, slots)
            self.add_binding(resource.name, resource, 0)
        else:
            self.add_data(resource, slots)
            binding = self.add_binding(resource.name, resource, 0)
            if resource.has_counter:
                binding["Counter"] = f"{resource.name}.counter"
                self.add_counter(binding["Counter"])

    def add_binding(self, name: str, resource: Resource, slot: int) -> dict[str, Any]:
        prefix = "RW" if resource.register_class == "u" else ""
        binding: dict[str, Any] = {"Name": name, "Kind": prefix + resource.kind}
        if resource.space == HEAP:
            binding["HeapIndex"] = slot
        else:
            register = resource.register + slot
            binding["DirectXBinding"] = {"Register": register, "Space": resource.space}
        self.lists["Resources"].append(binding)
        return binding

    def add_data(self, resource: Resource, slot_count: int) -> None:
        more: dict[str, Any] = {}
        if resource.kind == "Buffer" or resource.kind in SHAPES:
            format, texels = resource.format, ELEMENTS
            if shape := SHAPES.get(resource.kind):
                has_mips = resource.register_class == "t" and "Samples" not in shape
                more["OutputProps"] = {**shape, "MipLevels": MIPS if has_mips else 1}
                texels = texel_count(more["OutputProps"])
            more["Channels"] = resource.channels
            seen = [{content_of(format)}] * (texels * resource.channels)
        else:
            format, seen = "Hex32", resource.layout.contents(word_count(resource))
        is_constant = resource.kind == "ConstantBuffer"
        slots = [self.data.words(seen, is_constant) for _ in range(slot_count)]
        self.add_buffer(resource.name, format, slots, **more)
        if resource.register_class == "u":
            contents = [
                next(iter(it)) if len(it) == 1 else Content.FLOAT for it in seen
            ]
            before = [word for slot in slots for word in slot]
            self.outputs.append(Output(resource.name, before, [*contents] * slot_count))

    def add_counter(self, name: str) -> None:
        """It starts inside the buffer, so that it can go either way."""
        before = [ELEMENTS // 4]
        self.add_buffer(name, "UInt32", [before])
        self.outputs.append(Output(name, before, [Content.INTEGER]))

    def add_sampler(self, name: str, compares: bool) -> None:
        """Samplers differ, so that it shows when a shader takes the wrong one."""
        self.lists["Samplers"].append(
            {
                "Name": name,
                "Kind": "SamplerComparison" if compares else "Sampler",
                "Address": self.data.random.choice(["Repeat", "Mirror", "Clamp"]),
                "MipFilter": "Linear",
                "MipLODBias": self.data.random.random() / 4,
            }
        )

    def add_scene(self, name: str, slot_count: int) -> None:
        corners = [self.data.random.uniform(-4, 4) for _ in range(TRIANGLES * 3 * 3)]
        self.lists["Buffers"].append(
            {"Name": name, "Format": "Float32", "Data": corners}
        )
        triangles = {
            "VertexBuffer": name,
            "VertexStride": 3 * WORD,
            "VertexCount": 3 * TRIANGLES,
        }
        self.lists["BLAS"].append({"Name": name, "Triangles": [triangles]})
        scenes = [[{"BLAS": name, "InstanceID": slot}] for slot in range(slot_count)]
        self.lists["TLAS"].append({"Name": name, "Instances": scenes})


def word_count(resource: Resource) -> int:
    """Of a constant, structured or raw buffer."""
    words = math.ceil(resource.size / WORD)
    if resource.kind == "ConstantBuffer":
        return max(words, 1)
    if resource.kind == "StructuredBuffer":
        return min(ELEMENTS, MOST_STRUCTURED_WORDS // words) * words
    return RAW_WORDS
