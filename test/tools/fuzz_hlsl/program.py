"""A whole compute shader, with its flags and its buffers in comments."""

from .expressions import EDGES, INPUTS, Expressions
from .layouts import Layouts
from .statements import DEPTH, Context, Lines, Statements, indented, show
from .types import (
    INT,
    UINT,
    WIDE_HALF,
    Array,
    Field,
    Numeric,
    Scalar,
    Struct,
    declaration,
    has_bit_fields,
    size,
)
from .world import MOST_SCALARS, Function, Parameter, Variable, World

THREADS = 4
STATEMENTS = 4
# A result for each statement, then for the variables and for the layouts.
RESULTS = STATEMENTS + 2


def see(number: int, scalar: Scalar) -> str:
    """Adds a value, and the number of its type, to the hash."""
    if scalar == WIDE_HALF:
        # DXC makes a `float` of such a `half` in many functions, and no value shows that.
        number += 1
    if scalar.is_float:
        words = ["(int)((float)x * 1024)"]
    else:
        words = ["(uint)x", "(uint)(x >> 32)"][: 1 + (scalar.bits == 64)]
    steps = " ".join(f"hash = hash * 31 + {word};" for word in [number, *words])
    return f"void see({scalar.name} x) {{ {steps} }}"


class Program:
    def __init__(self, seed: str) -> None:
        self.world = World(seed)
        self.random = self.world.random
        self.make = Expressions(self.world)
        self.statements = Statements(self.make)

    def flags(self) -> str:
        flags = ["-T", self.random.choice(["cs_6_3", "cs_6_6"])]
        flags += ["-HV", "2021" if self.world.is_2021 else "2018"]
        flags += ["-enable-16bit-types"] * self.world.has_16_bits
        return " ".join(flags + ["-Zpr"] * self.world.chance(0.25))

    def enum(self) -> str:
        name, first = self.world.name("Enum"), self.random.randint(-3, 9)
        self.world.enumerators = [f"{name}::A", f"{name}::B", f"{name}::C"]
        return f"enum class {name} {{ A = {first}, B, C = 1 << 4 }};"

    def bit_fields(self) -> Lines:
        held = Numeric(self.random.choice([INT, UINT]))
        fields = [
            Field(self.world.name("m"), held, self.random.randint(2, 20))
            for _ in range(3)
        ]
        self.world.structs.append(
            struct := Struct(self.world.name("Bits"), tuple(fields))
        )
        body = " ".join(f"{held} {field.name} : {field.bits};" for field in fields)
        return [f"struct {struct} {{ {body} }};"]

    def struct(self) -> Lines:
        bases = [it for it in self.world.structs if size(it) < MOST_SCALARS / 2]
        base = self.random.choice(bases) if bases and self.world.chance(0.4) else None
        count = self.random.randint(1, 3)
        own = [Field(self.world.name("m"), self.world.type()) for _ in range(count)]
        struct = Struct(
            self.world.name("Struct"), (*(base.fields if base else ()), *own)
        )
        body = [f"{declaration(field.type, field.name)};" for field in own]
        fields = [Variable(it.name, it.type, is_writable=False) for it in struct.fields]
        with self.world.scope(*fields):
            body += self.function(has_result=True, owner=struct)
        self.world.structs.append(struct)
        head = f"struct {struct} : {base} {{" if base else f"struct {struct} {{"
        return [head, *indented(body), "};"]

    def function(self, has_result: bool, owner: Struct | None = None) -> Lines:
        world, make = self.world, self.make
        result = world.numeric() if has_result else None
        parameters, texts, variables, first_writes = [], [], [], ""
        for _ in range(self.random.randint(1, 3)):
            direction = "in" if result else self.random.choice(["in", "out", "inout"])
            variables.append(variable := Variable(world.name("p"), world.type()))
            parameters.append(Parameter(direction, variable.type))
            texts.append(f"{direction} {declaration(variable.type, variable.name)}")
            if direction == "out":
                first = declaration(variable.type, "first")
                value = make.initializer(variable.type, 0)
                first_writes += f" {{ {first} = {value}; {variable.name} = first; }}"
        if result and world.chance(0.3):
            variables.append(variable := Variable(world.name("p"), Numeric(INT)))
            parameters.append(Parameter("in", variable.type, has_default=True))
            texts.append(f"int {variable.name} = {self.random.randint(-9, 9)}")
        name = world.name("f")
        with world.scope(*variables):
            context = Context(result, nesting=2)
            body = [
                line for _ in range(2) for line in self.statements.statement(context)
            ]
            end = f"return {make.into(result, DEPTH)}; }}" if result else "}"
        lines = [f"{result or 'void'} {name}({', '.join(texts)}) {{{first_writes}"]
        lines += [*indented(body), end]
        if not owner and world.chance(0.2):
            space = world.name("space")
            lines[0], lines[-1] = f"namespace {space} {{ {lines[0]}", lines[-1] + " }"
            name = f"{space}::{name}"
        world.functions.append(Function(name, result, parameters, owner))
        return lines

    def templates(self) -> Lines:
        """A function template with a specialisation, and a struct with operators."""
        held = Numeric(self.world.scalar(lambda it: it.is_integer), self.world.shape())
        parameters = [Parameter("in", held)] * 2
        self.world.functions.append(Function(f"blend<{held}, 3>", held, parameters))
        return [
            "template <typename T> struct Box {",
            "  T held;",
            "  Box operator+(Box other) { Box sum = { held + other.held }; return sum; }",
            "  T operator[](int factor) { return held * factor; }",
            "};",
            "template <typename T, int N> T blend(T a, T b) { Box<T> x = { a }, y = { b }; return (x + y)[N]; }",
            "template <> uint blend<uint, 3>(uint a, uint b) { return a ^ b; }",
        ]

    def globals(self) -> tuple[Lines, Lines]:
        """Their declarations, and the statements that fill them."""
        lines, fills = [], []
        for storage in ["static", "groupshared"]:
            name, held = self.world.name("g"), self.world.type()
            if has_bit_fields(held):
                continue
            value = self.make.initializer(held, 0)
            if storage == "static":
                lines.append(f"static {declaration(held, name)};")
            else:
                lines.append(f"groupshared {declaration(Array(held, THREADS), name)};")
                name += "[thread]"
            fills.append(
                f"{{ {declaration(held, 'first')} = {value}; {name} = first; }}"
            )
            self.world.variables.append(Variable(name, held, is_global=True))
        return lines, fills

    def main(self, fills: Lines, layouts: Layouts) -> Lines:
        parts = [self.statements.statement(Context()) for _ in range(STATEMENTS)]
        parts.append([show(variable) for variable in self.world.variables])
        parts.append(layouts.reads() + layouts.writes())
        body = []
        for number, lines in enumerate(parts):
            body += [*lines, f"results[{number} * {THREADS} + thread] = hash;"]
        head = f"[numthreads({THREADS}, 1, 1)] void main(uint id : SV_GroupIndex) {{"
        return [" ".join([head, "thread = id;", *fills]), *indented(body), "}"]

    def text(self) -> str:
        world = self.world
        inputs = [
            self.random.choice(EDGES)
            if world.chance(0.3)
            else self.random.getrandbits(32)
            for _ in range(INPUTS + THREADS)
        ]
        layouts = Layouts(self.make)
        lines = [
            f"// FLAGS {self.flags()}",
            f"// BUFFER t0 StructuredBuffer hex32: {' '.join(map(hex, inputs))}",
            f"// BUFFER u0 RWStructuredBuffer count={RESULTS * THREADS} hex32: 0",
            *layouts.comments(),
            "StructuredBuffer<uint> inputs : register(t0);",
            "RWStructuredBuffer<uint> results : register(u0);",
            "static uint thread, hash;",
            # On one line, because taking one out would change what the others get.
            " ".join(
                see(number, scalar) for number, scalar in enumerate(world.scalars)
            ),
            self.enum(),
            *layouts.declarations,
        ]
        for _ in range(self.random.randint(0, 2)):
            lines += self.struct()
        if world.is_2021 and world.chance(0.5):
            lines += self.bit_fields() + self.templates()
        declarations, fills = self.globals()
        lines += (
            declarations
            + self.function(has_result=True)
            + self.function(has_result=False)
        )
        return "\n".join(lines + self.main(fills, layouts)) + "\n"
