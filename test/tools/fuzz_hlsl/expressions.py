"""Expressions of a wanted type. They have no effects, so their order does not matter."""

from dataclasses import replace

from . import exact, intrinsics, operators
from .exact import Value
from .places import Places
from .types import (
    BOOL,
    INT,
    UINT,
    Family,
    Numeric,
    Scalar,
    Shape,
    Struct,
    Type,
    has_bit_fields,
    leaves,
    size,
)
from .world import Function, World

INPUTS = 16
EDGES = [0, 1, 2, 7, 31, 32, 255, 0x7FFF, 0xFFFF, 0x7FFFFFFF, 0x9E3779B1, 0xFFFFFFFF]
SUFFIXES = {
    "uint": "u",
    "int64_t": "ll",
    "uint64_t": "ull",
    "half": "h",
    "float": "f",
    "double": "l",
}


class Expressions:
    def __init__(self, world: World) -> None:
        self.world, self.random = world, world.random
        self.places = Places(world, self.index)

    def of(self, wanted: Numeric, depth: int) -> Value:
        """An expression of just this type."""
        if depth <= 0:
            return self.leaf(wanted)
        rules = [Expressions.cast, Expressions.construct, Expressions.lanes]
        rules += [Expressions.call, intrinsics.call, *operators.rules_for(wanted)]
        while not (value := self.random.choice(rules)(self, wanted, depth - 1)):
            pass
        return value

    def into(self, target: Numeric, depth: int) -> Value:
        """An expression that a variable of this type takes by an implicit conversion."""
        if self.world.chance(0.1):
            return self.literal(target.scalar)
        scalar = self.world.scalar() if self.world.chance(0.5) else target.scalar
        source = self.of(Numeric(scalar, self.shape_for(target.shape)), depth)
        return exact.fit_to_store(target.scalar, source)

    def condition(self, depth: int) -> Value:
        scalar = BOOL if self.world.chance(0.8) else self.world.scalar()
        return self.of(Numeric(scalar), depth)

    def index(self, length: int) -> str:
        return (
            f"(inputs[{self.input_number()}] >> {self.random.randrange(24)}) % {length}"
        )

    def input_number(self) -> str:
        return f"thread + {self.random.randrange(INPUTS)}"

    def shape_for(self, shape: Shape) -> Shape:
        """That shape, a scalar to spread over it, or a larger one to cut down to it."""
        if self.world.chance(0.7):
            return shape
        if self.world.chance(0.6) or not shape or 1 in shape:
            return ()
        return tuple(self.random.randint(length, 4) for length in shape)

    def literal(self, scalar: Scalar) -> Value:
        """A number with no suffix, which takes its type from where it stands."""
        if scalar.is_float:
            return exact.stored(str(self.random.randint(0, 16) / 2), Numeric(scalar))
        if self.world.chance(0.5):
            return Value(
                str(self.random.randint(0, 8)), Numeric(INT), exact.SMALL_WHOLE
            )
        edge = self.random.choice([edge for edge in EDGES if edge < 2**scalar.bits])
        return Value(self.random.choice([str, hex])(edge), Numeric(INT))

    def constant(self, scalar: Scalar) -> Value:
        if scalar == BOOL:
            text = self.random.choice(["true", "false"])
        elif scalar == INT and self.world.chance(0.3):
            text = f"(int){self.random.choice(self.world.enumerators)}"
        elif suffix := SUFFIXES.get(scalar.name):
            text = f"{self.literal(scalar)}{suffix}"
        else:
            text = f"{scalar.name}({self.literal(scalar)})"
        return exact.stored(f"({text})", Numeric(scalar))

    def leaf(self, wanted: Numeric) -> Value:
        if self.world.chance(0.15):
            return self.convert(self.constant(wanted.scalar), wanted)
        variables = self.world.variables
        for variable in self.random.sample(variables, min(len(variables), 6)):
            text, found = self.places.numeric_within(variable)
            if (
                found.shape == wanted.shape
                or not found.shape
                and self.world.chance(0.2)
            ):
                return self.convert(exact.stored(text, found), wanted)
        words = [f"inputs[{self.input_number()}]" for _ in range(wanted.count)]
        source = Numeric(self.random.choice([INT, UINT]), wanted.shape)
        return self.convert(Value(f"{source}({', '.join(words)})", source), wanted)

    def convert(self, value: Value, wanted: Numeric) -> Value:
        if value.type == wanted:
            return value
        value = exact.fit_for(wanted.scalar, value)
        return exact.made_from(f"(({wanted}){value})", wanted, value)

    def cast(self, wanted: Numeric, depth: int) -> Value:
        shapes = [self.shape_for(wanted.shape)]
        if not wanted.shape:
            shapes.append(self.world.shape())
        elif wanted.count <= 4:
            lanes = wanted.count
            alike: list[Shape] = [(lanes,), *[(2, 2)] * (lanes == 4)]
            alike += [(1, lanes), (lanes, 1)] * (1 in self.world.lengths)
            shapes.append(
                self.random.choice(alike) if len(wanted.shape) == 1 else alike[0]
            )
        source = Numeric(self.world.scalar(), self.random.choice(shapes))
        return self.convert(self.of(source, depth), wanted)

    def pieces(self, count: int, depth: int) -> list[Value]:
        """Values of any types that have this many scalars together."""
        pieces = []
        while count:
            piece = self.world.numeric()
            if piece.count <= count:
                pieces.append(self.of(piece, depth if count <= 4 else 0))
                count -= piece.count
        return pieces

    def construct(self, wanted: Numeric, depth: int) -> Value:
        pieces = self.pieces(wanted.count, depth)
        pieces = [exact.fit_for(wanted.scalar, piece) for piece in pieces]
        text = f"{wanted}({', '.join(map(str, pieces))})"
        return exact.made_from(text, wanted, *pieces)

    def lanes(self, wanted: Numeric, depth: int) -> Value | None:
        """A swizzle, an element or a row of a value that is no variable."""
        if len(wanted.shape) == 2:
            return None
        if wanted.shape == (1,) or self.world.chance(0.3):
            length = self.random.choice(self.world.lengths)
            if length * wanted.count == 1:
                return None
            whole = self.of(Numeric(wanted.scalar, (length, *wanted.shape)), depth)
            step = f"[{self.index(length)}]"
        else:
            whole = self.of(Numeric(wanted.scalar, self.world.shape()), depth)
            step = self.places.swizzle(whole.type, wanted.count)
        return replace(whole, text=f"({whole}){step}", type=wanted)

    def call(self, wanted: Numeric, depth: int) -> Value | None:
        for function in self.random.sample(
            self.world.functions, len(self.world.functions)
        ):
            result = function.result
            if isinstance(result, Numeric) and result.shape in (wanted.shape, ()):
                text = self.call_to(function, depth)
                return (
                    self.convert(exact.stored(text, result), wanted) if text else None
                )
        return None

    def call_to(self, function: Function, depth: int) -> str | None:
        callee = function.name
        if function.owner:
            if not (receiver := self.places.of_type(function.owner)):
                return None
            callee = f"{receiver}.{callee}"
        arguments = [
            self.argument(parameter.type, depth)
            for parameter in function.parameters
            if not parameter.has_default or self.world.chance(0.5)
        ]
        if None in arguments:
            return None
        return f"{callee}({', '.join(map(str, arguments))})"

    def argument(self, wanted: Type, depth: int) -> str | None:
        """Anything that converts to a type. An array may have none."""
        if isinstance(wanted, Numeric):
            return self.into(wanted, depth).text
        if isinstance(wanted, Struct) and self.world.chance(0.3):
            return self.flat_cast(wanted)
        found = self.places.of_type(wanted)
        return found or (self.flat_cast(wanted) if isinstance(wanted, Struct) else None)

    def for_any_scalar(self, value: Value) -> Value:
        return exact.not_negative(exact.small(value))

    def flat_cast(self, wanted: Struct) -> str:
        """A cast from another aggregate, scalar by scalar, or from one scalar."""
        if has_bit_fields(wanted):
            return f"(({wanted})0)"
        for variable in self.random.sample(
            self.world.variables, len(self.world.variables)
        ):
            pairs = zip(leaves(wanted), leaves(variable.type), strict=False)
            if (
                size(variable.type) >= size(wanted)
                and not has_bit_fields(variable.type)
                and all(to.takes_any(source) for (_, to), (_, source) in pairs)
            ):
                return f"(({wanted}){variable.name})"
        scalar = self.world.scalar(lambda scalar: scalar.family != Family.BOOL)
        return f"(({wanted}){self.for_any_scalar(self.leaf(Numeric(scalar)))})"

    def initializer(self, wanted: Type, depth: int) -> str:
        if has_bit_fields(wanted):
            return f"(({wanted})0)"
        if self.world.chance(0.75) and (value := self.argument(wanted, depth)):
            return value
        texts = [
            str(self.for_any_scalar(piece)) for piece in self.pieces(size(wanted), 0)
        ]
        # Inner braces mean nothing in HLSL.
        if len(texts) > 2 and self.world.chance(0.5):
            texts[1:3] = ["{ " + ", ".join(texts[1:3]) + " }"]
        return "{ " + ", ".join(texts) + " }"
