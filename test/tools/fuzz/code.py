"""Writes the text of a function, and keeps the values that are in scope."""

import math
import random
from dataclasses import dataclass

from oracle.values import pattern, real, signed

FLOATS = {"half": 16, "float": 32, "double": 64}
EDGES = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    3.0,
    -8.0,
    math.inf,
    -math.inf,
    math.nan,
]


def scalar(ty: str) -> str:
    return ty[1:-1].split(" x ")[1] if ty[0] == "<" else ty


def lanes(ty: str) -> int:
    """0 for a scalar."""
    return int(ty[1:].split()[0]) if ty[0] == "<" else 0


def vector(count: int, element: str) -> str:
    return f"<{count} x {element}>" if count else element


def like(ty: str, element: str) -> str:
    return vector(lanes(ty), element)


def width(ty: str) -> int:
    return FLOATS.get(scalar(ty)) or int(scalar(ty)[1:])


def floating(ty: str) -> bool:
    return scalar(ty) in FLOATS


@dataclass(frozen=True, slots=True)
class Val:
    ty: str
    name: str

    def __str__(self) -> str:
        return f"{self.ty} {self.name}"


def literal(ty: str, number: float) -> Val:
    """The same number in each lane."""
    if lanes(ty):
        return Val(ty, f"splat ({literal(scalar(ty), number)})")
    if floating(ty):
        return Val(ty, f"0x{pattern(number, 64):016X}")
    return Val(ty, str(signed(int(number) % (1 << width(ty)), width(ty))))


class Code:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.model = self.random.choice([0, 0, 2, 5, 6, 6, 8])
        self.narrow = self.model >= 2 and self.chance(0.5)
        # What buffers may hold, and what registers may hold besides.
        self.storable = ["i32", "i32", "float", "float", "i64", "double"] + [
            "i16",
            "half",
        ] * self.narrow
        self.scalars = self.storable + [
            "i8",
            "i16",
            f"i{self.random.randint(2, 63)}",
        ] * self.chance(0.5)
        self.head: list[str] = []
        self.entry: list[str] = []
        self.lines: list[str] = []
        self.values: list[Val] = []
        self.block, self.names = "entry", 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def emit(self, text: str) -> None:
        self.lines.append("  " + text)

    def op(self, ty: str, text: str) -> Val:
        made = Val(ty, self.name("%v"))
        self.emit(f"{made.name} = {text}")
        return made

    def start(self, label: str) -> None:
        self.block = label
        self.lines.append(f"{label}:")

    def call(self, ty: str, name: str, *arguments: Val | str) -> Val:
        """LLVM's parser declares the intrinsic, and adds its types to its name."""
        text = f"call {ty} @llvm.{name}({', '.join(map(str, arguments))})"
        if ty != "void":
            return self.op(ty, text)
        self.emit(text)
        return Val(ty, "")

    def binary(self, op: str, a: Val, b: Val | float) -> Val:
        ty = like(a.ty, "i1") if "cmp" in op else a.ty
        return self.op(
            ty, f"{op} {a}, {(b if isinstance(b, Val) else literal(a.ty, b)).name}"
        )

    def cast(self, op: str, value: Val, ty: str) -> Val:
        return value if value.ty == ty else self.op(ty, f"{op} {value} to {ty}")

    def select(self, test: Val, a: Val, b: Val) -> Val:
        return self.op(a.ty, f"select {test}, {a}, {b}")

    def bits(self, ty: str) -> int:
        """A scalar's bit pattern, often one at an edge."""
        size = width(ty)
        if floating(ty):
            plain = self.random.uniform(-1, 1) * self.random.choice([2, 10, 1000])
            return pattern(
                self.random.choice(EDGES) if self.chance(0.5) else plain, size
            )
        half = 1 << (size - 1)
        edges = [
            0,
            1,
            2,
            -1,
            -2,
            half,
            half - 1,
            size,
            size - 1,
            1 << self.random.randrange(size),
        ]
        return (
            self.random.choice(edges)
            if self.chance(0.6)
            else self.random.getrandbits(size)
        ) % (2 * half)

    def constant(self, ty: str) -> Val:
        if lanes(ty):
            return Val(
                ty,
                f"<{', '.join(str(self.constant(scalar(ty))) for _ in range(lanes(ty)))}>",
            )
        return literal(
            ty, real(self.bits(ty), width(ty)) if floating(ty) else self.bits(ty)
        )

    def value(self, ty: str) -> Val:
        """Some value of that type, mostly one that depends on the buffers."""
        if self.chance(0.1):
            return self.constant(ty)
        ready = [value for value in self.values if value.ty == ty]
        if ready and self.chance(0.85):
            return self.random.choice(ready[-4:])
        if lanes(ty):
            made = self.constant(ty)
            for lane in self.random.sample(range(lanes(ty)), min(2, lanes(ty))):
                made = self.op(
                    ty, f"insertelement {made}, {self.value(scalar(ty))}, i32 {lane}"
                )
        else:
            alike = [value for value in self.values if scalar(value.ty) == ty]
            made = self.random.choice(
                alike if alike and self.chance(0.7) else self.values
            )
            if lanes(made.ty):
                lane = self.random.randrange(lanes(made.ty))
                made = self.op(scalar(made.ty), f"extractelement {made}, i32 {lane}")
            made = self.convert(made, ty)
        self.values.append(made)
        return made

    def convert(self, value: Val, ty: str) -> Val:
        """A conversion that is defined for every input."""
        wider, sign = width(ty) > width(value.ty), self.random.choice("su")
        if value.ty == ty:
            return value
        if scalar(ty) == "i1":
            tests = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno"
            if not floating(value.ty):
                tests = "eq ne ugt uge ult ule sgt sge slt sle"
            op = f"{'if'[floating(value.ty)]}cmp {self.random.choice(tests.split())}"
            others = [
                other
                for other in self.values
                if other.ty == value.ty and other != value
            ]
            return self.binary(
                op, value, self.random.choice([*others, self.constant(value.ty)])
            )
        if floating(value.ty) and floating(ty):
            # Devices differ in how they round to a narrower type.
            return (
                self.cast("fpext", value, ty)
                if wider
                else self.convert(self.convert(value, like(ty, "i32")), ty)
            )
        if floating(ty):
            small = (
                self.binary("ashr", value, max(width(value.ty) - 10, 0))
                if width(value.ty) > 10
                else value
            )
            return self.cast(
                "sitofp" if width(value.ty) > 10 else sign + "itofp", small, ty
            )
        if floating(value.ty):
            size = self.call(value.ty, "fabs", value)
            fits = self.binary("fcmp olt", size, 1 << min(width(ty) - 1, 15))
            safe = self.select(
                fits, value if sign == "s" else size, literal(value.ty, 1)
            )
            return self.cast(f"fpto{sign}i", safe, ty)
        return self.cast(
            {"s": "sext", "u": "zext"}[sign] if wider else "trunc", value, ty
        )

    def index(self, count: int) -> Val:
        """A number below `count`."""
        if self.chance(0.35):
            return literal("i32", self.random.randrange(count))
        return self.binary("urem", self.value("i32"), count)
