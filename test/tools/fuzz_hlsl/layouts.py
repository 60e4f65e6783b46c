"""Buffers of random layouts. Reading and writing their members shows where each one lies."""

from .expressions import Expressions
from .statements import Lines
from .types import (
    BOOL,
    DOUBLE,
    MIN_FLOAT,
    UINT,
    Array,
    Field,
    Numeric,
    Scalar,
    Struct,
    Type,
    declaration,
    has_matrices,
    leaves,
)

WORDS = 2048
READS = 5
# Halves of words from this range make ordinary floats of every width.
ORDINARY_HALVES = range(0x3C00, 0x4400)
# The data repeats after this many words. It is a prime, so that no stride hides in it.
PERIOD = 127


def show_bits(path: str, scalar: Scalar) -> str:
    if scalar == DOUBLE:
        # DXC crashes on asuint of a double from a constant buffer.
        return f"see(asuint((float){path}));"
    if scalar.is_float:
        return f"see({'asuint16' if scalar.bits == 16 else 'asuint'}({path}));"
    return f"see({path});"


class Layouts:
    def __init__(self, make: Expressions) -> None:
        self.make, self.world, self.random = make, make.world, make.random
        self.declarations: Lines = []
        self.structs: list[Struct] = []
        for _ in range(2):
            name, (fields, text) = self.world.name("Record"), self.fields()
            self.structs.append(Struct(name, fields))
            self.declarations.append(f"struct {name} {{ {text} }};")
        self.record = self.structs[-1]
        self.constants, text = self.fields()
        self.declarations += [
            f"cbuffer Loose : register(b0) {{ {text} }}",
            f"ConstantBuffer<{self.record}> whole : register(b1);",
            f"StructuredBuffer<{self.record}> records : register(t1);",
            "ByteAddressBuffer bytes : register(t2);",
            f"RWStructuredBuffer<{self.record}> written : register(u1);",
        ]

    def fields(self) -> tuple[tuple[Field, ...], str]:
        fields, texts = [], []
        for _ in range(self.random.randint(2, 4)):
            scalar = self.world.scalar(lambda scalar: scalar != MIN_FLOAT)
            # DXC reads the wrong lanes of a matrix of one row or column, or of other than words.
            shape = tuple(max(length, 2) for length in self.world.shape())
            shape = shape if scalar.bits == 32 and scalar != BOOL else shape[:1]
            member: Type = Numeric(scalar, shape)
            order = ""
            if self.structs and self.world.chance(0.2):
                member = self.structs[0]
            elif len(shape) == 2:
                order = self.random.choice(["", "row_major ", "column_major "])
            if self.world.chance(0.25):
                member = Array(member, self.random.randint(1, 2))
            fields.append(field := Field(self.world.name("m"), member))
            texts.append(f"{order}{declaration(member, field.name)};")
        return tuple(fields), " ".join(texts)

    def comments(self) -> Lines:
        """The buffers' contents, for the runner."""

        def word() -> int:
            high, low = self.random.choices(ORDINARY_HALVES, k=2)
            return 0 if self.world.chance(0.1) else high << 16 | low

        data = f"count={WORDS} hex32: " + " ".join(hex(word()) for _ in range(PERIOD))
        kinds = ["b0 ConstantBuffer", "b1 ConstantBuffer", "t1 StructuredBuffer"]
        lines = [
            f"// BUFFER {kind} {data}" for kind in [*kinds, "t2 ByteAddressBuffer"]
        ]
        return [*lines, f"// BUFFER u1 RWStructuredBuffer count={WORDS} hex32: 0"]

    def reads(self) -> Lines:
        element = f"records[{self.make.index(2)}]"
        loaded = f"bytes.Load<{self.record}>({self.make.index(4)} * 8)"
        sources = [(field.name, field.type) for field in self.constants]
        sources += [
            ("whole", self.record),
            (element, self.record),
        ]
        # DXC reads other bytes than it writes, for a matrix in a byte-address buffer.
        sources += [] if has_matrices(self.record) else [(loaded, self.record)]
        lines = [f"see((uint)sizeof({self.record}));"]
        for source, held in self.random.choices(sources, k=READS):
            path, scalar = self.random.choice(list(leaves(held)))
            if path.count("[0]") and self.world.chance(0.5):
                path = path.replace("[0]", f"[{self.make.index(1)}]", 1)
            # DXC forgets the order of the matrices in an aggregate that it copies.
            if self.world.chance(0.3) and (
                isinstance(held, Numeric) or not has_matrices(held)
            ):
                copy = f"{declaration(held, 'copy')} = {source};"
                lines.append(f"{{ {copy} {show_bits('copy' + path, scalar)} }}")
            else:
                lines.append(show_bits(source + path, scalar))
        return lines

    def writes(self) -> Lines:
        """Only the first two threads write, so that their elements fit in the buffer."""
        every = list(leaves(self.record))
        stores = []
        for path, scalar in self.random.sample(every, min(len(every), 3)):
            value = self.make.leaf(Numeric(BOOL if scalar == BOOL else UINT))
            stores.append((path, f"{value} % 8" if scalar.is_float else value))
        (first_path, first), *others = stores
        return [
            f"{self.record} record = ({self.record})1;",
            *(f"record{path} = {value};" for path, value in others),
            "if (thread < 2) written[thread] = record;",
            f"if (thread < 2) written[thread]{first_path} = {first};",
        ]
