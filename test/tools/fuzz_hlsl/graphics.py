"""A vertex or pixel shader with random signatures, which reads random textures.

Its inputs are not exact, so it only adds values up, and is judged within a tolerance.
"""

import random
from dataclasses import dataclass

from .types import FLOAT, INT, UINT, Array, Numeric, Type, declaration, leaves

MODES = ["", "", "linear ", "centroid ", "noperspective ", "nointerpolation "]
SYSTEM_INPUTS = {
    "vs": ["uint {} : SV_VertexID", "uint {} : SV_InstanceID"],
    "ps": ["bool {} : SV_IsFrontFace"],
}


@dataclass(frozen=True)
class Texture:
    kind: str
    coordinates: int
    # Those that are no array's slice.
    axes: int


TEXTURES = [
    Texture("Texture1D", 1, 1),
    Texture("Texture1DArray", 2, 1),
    Texture("Texture2D", 2, 2),
    Texture("Texture2DArray", 3, 2),
    Texture("Texture3D", 3, 3),
    Texture("TextureCube", 3, 3),
]


class GraphicsProgram:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.stage = self.random.choice(["vs", "ps"])
        self.lines: list[str] = ["SamplerState Filter;"]
        # Expressions for the scalars that are at hand, and those of them that are floats.
        self.scalars: list[str] = []
        self.floats: list[str] = []

    def member_type(self) -> tuple[str, Type]:
        """With the modifiers before it."""
        scalar = self.random.choice([FLOAT, FLOAT, FLOAT, INT, UINT])
        lanes = self.random.randint(1, 4)
        mode = self.random.choice(MODES) if scalar == FLOAT else "nointerpolation "
        member = Numeric(scalar, (lanes,) if lanes > 1 else ())
        if self.random.random() < 0.15:
            order = self.random.choice(["", "row_major "])
            return mode + order, Numeric(scalar, (2, max(lanes, 2)))
        return mode, Array(member, 2) if self.random.random() < 0.15 else member

    def members(self, prefix: str) -> tuple[str, list[tuple[str, bool]]]:
        """The fields of a struct, and the path to each scalar with whether it is a float."""
        fields, paths = [], []
        for letter in "ABCDE"[: self.random.randint(1, 5)]:
            modifiers, member = self.member_type()
            name = f"{prefix}{letter}"
            fields.append(f"{modifiers}{declaration(member, name)} : {name.upper()};")
            paths += [(path, it.is_float) for path, it in leaves(member, f".{name}")]
        return " ".join(fields), paths

    def inputs(self) -> None:
        fields, paths = self.members("in")
        self.scalars += [f"given{path}" for path, _ in paths] + ["given.place.x"]
        self.floats += [f"given{path}" for path, is_float in paths if is_float]
        self.floats += ["given.place.x", "given.place.y"]
        system = self.random.choice(SYSTEM_INPUTS[self.stage]).format("system")
        self.scalars.append("given.system")
        self.lines.append(f"struct In {{ float2 place : PLACE; {fields} {system}; }};")

    def vector(self, scalar: str, lanes: int) -> str:
        texts = (
            self.random.choices(self.floats, k=lanes)
            if scalar == "float"
            else [str(self.random.randint(0, 1)) for _ in range(lanes)]
        )
        return f"{scalar}{lanes if lanes > 1 else ''}({', '.join(texts)})"

    def texture_call(self, name: str) -> str:
        texture = self.random.choice(TEXTURES)
        self.lines.append(f"{texture.kind}<float4> {name};")
        start = f"Filter, {self.vector('float', texture.coordinates)}"
        is_cube = texture.kind == "TextureCube"
        offset = (
            ""
            if is_cube
            else self.random.choice(["", f", {self.vector('int', texture.axes)}"])
        )
        slopes = [self.vector("float", texture.axes) for _ in "xy"]
        calls = [
            f".SampleLevel({start}, {self.random.randint(0, 1)}{offset})",
            f".SampleGrad({start}, {', '.join(slopes)}{offset})",
        ]
        if self.stage == "ps":
            calls += [f".Sample({start}{offset})", f".SampleBias({start}, 0.5{offset})"]
        if texture.axes == 2:
            channel = self.random.choice(["", "Red", "Green", "Blue", "Alpha"])
            calls.append(f".Gather{channel}({start}{offset})")
        if not is_cube:
            place = self.vector("int", texture.coordinates)
            loaded = self.vector("int", texture.coordinates + 1)
            calls += [f"[{place}]", f".mips[1][{place}]", f".Load({loaded}{offset})"]
        return name + self.random.choice(calls)

    def outputs(self) -> list[tuple[str, bool]]:
        if self.stage == "vs":
            fields, paths = self.members("out")
            fields += " float4 position : SV_Position;"
            paths += [(f".position.{lane}", True) for lane in "xyzw"]
        else:
            count = self.random.randint(1, 3)
            fields = f"float4 targets[{count}] : SV_Target;"
            targets = Array(Numeric(FLOAT, (4,)), count)
            paths = [(path, True) for path, _ in leaves(targets, ".targets")]
        self.lines.append(f"struct Out {{ {fields} }};")
        return paths

    def text(self) -> str:
        self.inputs()
        body = ["Out result;"]
        for number in range(self.random.randint(0, 3)):
            body.append(
                f"float4 texel{number} = {self.texture_call(f'Image{number}')};"
            )
            self.scalars += [f"texel{number}.{lane}" for lane in "xyzw"]
        for path, is_float in self.outputs():
            terms = self.random.sample(self.scalars, 2)
            total = " + ".join(f"abs((float){term})" for term in terms)
            body.append(f"result{path} = {total if is_float else 'given.system + 1'};")
        flags = f"-T {self.stage}_6_{self.random.choice([0, 6])}"
        flags += self.random.choice(["", "", " -Zpr", " -pack-optimized"])
        lines = [f"// FLAGS {flags}", *self.lines, "Out main(In given) {"]
        return "\n".join(
            [*lines, *(f"  {it}" for it in body), "  return result;", "}", ""]
        )
