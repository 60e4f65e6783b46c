"""Integers of widths that DXIL lacks, and variables that are read as other types at any byte."""

from .code import Code, Val, lanes, literal, width
from .expressions import pick

WIDTHS = [1, 3, 8, 16, 24, 32, 33, 48, 64, 65, 96, 128, 130]
WIDEST_DIVISION = 64
ACCESSED = ["i8", "i16", "i24", "i32", "i64", "i96"]
ACCESSED += ["<3 x i8>", "<2 x i16>", "<3 x i32>", "<2 x i64>"]
# An access starts in the first half of a variable, and is at most half as long.
VARIABLE_BYTES = 32
REACH = VARIABLE_BYTES // 2
DECLARED = [
    "[8 x i32]",
    "[4 x i64]",
    "[32 x i8]",
    "[2 x <4 x i32>]",
    "[4 x { i32, i16, i16 }]",
]


def bits_of(ty: str) -> str:
    """The integer type of the same size."""
    return f"i{width(ty) * (lanes(ty) or 1)}"


class OddIntegers:
    """A run of straight code, in which each step may use the results of the ones before."""

    def __init__(self, code: Code, threads: int, thread: Val) -> None:
        self.c, self.threads, self.thread = code, threads, thread
        self.results = [
            self.resize(code.value("i32"), f"i{max(WIDTHS)}") for _ in range(3)
        ]
        # Two variables in one address space, made when they are first needed.
        self.variables: list[Val] = []

    def step(self) -> Val:
        """Emits one more step, and gives a word that depends on each bit of its result."""
        c = self.c
        result = self.move() if c.chance(0.3) else self.compute()
        self.results.append(result)
        digest = literal("i32", 0)
        for shift in range(0, width(result.ty), 32):
            word = self.resize(c.binary("lshr", result, shift), "i32")
            digest = c.binary("add", c.binary("mul", digest, 31), word)
        return digest

    def resize(self, value: Val, ty: str) -> Val:
        narrows = width(ty) < width(value.ty)
        return self.c.cast("trunc" if narrows else pick(self.c, "zext sext"), value, ty)

    def value(self, ty: str) -> Val:
        if self.c.chance(0.2):
            return self.c.constant(ty)
        return self.resize(self.c.random.choice(self.results), ty)

    def below(self, limit: int) -> Val:
        """A word that is less than `limit`, and as often a constant as not."""
        if self.c.chance(0.5):
            return literal("i32", self.c.random.randrange(limit))
        return self.c.binary("urem", self.value("i32"), limit)

    def compute(self) -> Val:
        c, bits = self.c, self.c.random.choice(WIDTHS)
        ty = f"i{bits}"
        x, y = self.value(ty), self.value(ty)
        divisions = " udiv sdiv srem" if 2 < bits <= WIDEST_DIVISION else ""
        match op := pick(c, "add sub mul xor or shl lshr ashr icmp" + divisions):
            case "icmp":
                test = c.binary("icmp " + pick(c, "eq ne ult uge slt sge sgt"), x, y)
                return c.select(test, x, self.value(ty))
            case "shl" | "lshr" | "ashr":
                y = self.resize(self.below(bits), ty)
            case "udiv" | "sdiv" | "srem":
                # Neither 0 nor -1.
                y = c.binary("and", c.binary("or", y, 1), ~2)
        return c.binary(op, x, y)

    def variable(self, kind: str) -> Val:
        """Declares a variable, and fills this thread's part of it."""
        c, ty = self.c, self.c.random.choice(DECLARED)
        place = Val("ptr", c.name("%bytes" if kind == "local" else "@bytes"))
        if kind == "local":
            c.entry.append(f"  {place.name} = alloca {ty}")
        elif kind == "static":
            c.head.append(f"{place.name} = internal global {ty} zeroinitializer")
        else:
            array, whole = (
                f"[{self.threads} x {ty}]",
                Val("ptr addrspace(3)", place.name),
            )
            c.head.append(f"{whole.name} = internal addrspace(3) global {array} undef")
            place = c.op(whole.ty, f"getelementptr {ty}, {whole}, {self.thread}")
        if c.chance(0.5):
            c.call(
                "void",
                "memset",
                place,
                c.constant("i8"),
                f"i32 {VARIABLE_BYTES}",
                "i1 false",
            )
        elif kind != "static":
            c.emit(f"store {ty} zeroinitializer, {place}")
        return place

    def pointer(self) -> Val:
        c = self.c
        if not self.variables:
            kinds = c.random.choice([("local", "static"), ("shared", "shared")])
            self.variables = [self.variable(kind) for kind in kinds]
        base = c.random.choice(self.variables)
        if c.chance(0.1):
            base = c.select(self.value("i1"), *self.variables)
        stride = c.random.choice([1, 2, 4, 4, 8])
        return c.op(
            base.ty,
            f"getelementptr i{8 * stride}, {base}, {self.below(REACH // stride)}",
        )

    def move(self) -> Val:
        """Stores one type, at times copies some bytes, and loads another type."""
        c = self.c
        stored, loaded = c.random.choices(ACCESSED, k=2)
        value = c.cast("bitcast", self.value(bits_of(stored)), stored)
        c.emit(f"store {value}, {self.pointer()}, align 1")
        if c.chance(0.3):
            length = self.below(REACH)
            if c.chance(0.25):
                length = c.binary("and", length, ~3)
            c.call(
                "void", "memmove", self.pointer(), self.pointer(), length, "i1 false"
            )
        value = c.op(loaded, f"load {loaded}, {self.pointer()}, align 1")
        return c.cast("bitcast", value, bits_of(loaded))
