"""Writes shaders of odd integers and type-punned variables: random_shaders.py FOLDER SEED COUNT."""

import random
import sys
from pathlib import Path

WIDTHS = [1, 3, 8, 16, 24, 32, 33, 48, 64, 65, 96, 128, 130]
STORED = {"i8": 8, "i16": 16, "i24": 24, "i32": 32, "i64": 64, "i96": 96}
STORED |= {"<3 x i8>": 24, "<2 x i16>": 32, "<3 x i32>": 96, "<2 x i64>": 128}
HELD = [
    "[8 x i32]",
    "[4 x i64]",
    "[32 x i8]",
    "[2 x <4 x i32>]",
    "[4 x { i32, i16, i16 }]",
]


class Shader:
    def __init__(self, seed):
        self.rng, self.lines, self.pool = random.Random(seed), [], []
        for at in range(4):
            word = self.emit(f"call i32 @in(i32 {at})")
            self.pool.append((self.cast(word, 32, 130), 130))

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def cast(self, x, have, want):
        op = "trunc" if want < have else self.rng.choice(["zext", "sext"])
        return x if have == want else self.emit(f"{op} i{have} {x} to i{want}")

    def value(self, bits):
        if self.rng.random() < 0.2:
            return str(self.rng.getrandbits(bits))
        return self.cast(*self.rng.choice(self.pool), bits)

    def compute(self):
        bits = self.rng.choice(WIDTHS)
        ty, x, y = f"i{bits}", self.value(bits), self.value(bits)
        ops = ["add", "sub", "mul", "xor", "or", "shl", "lshr", "ashr", "icmp"]
        op = self.rng.choice(ops + ["udiv", "sdiv", "srem"] * (2 < bits <= 64))
        if op == "icmp":
            how = self.rng.choice(["eq", "ne", "ult", "uge", "slt", "sge", "sgt"])
            test = self.emit(f"icmp {how} {ty} {x}, {y}")
            return self.emit(
                f"select i1 {test}, {ty} {x}, {ty} {self.value(bits)}"
            ), bits
        if "sh" in op:
            amount = self.emit(f"urem i32 {self.value(32)}, {bits}")
            y = self.rng.choice([self.cast(amount, 32, bits), self.rng.randrange(bits)])
        elif op in ("udiv", "sdiv", "srem"):
            y = self.emit(f"and {ty} {self.emit(f'or {ty} {y}, 1')}, -3")
        return self.emit(f"{op} {ty} {x}, {y}"), bits

    def pointer(self):
        space, bases = self.rng.choice(
            [("", ["@a", "%b"]), (" addrspace(3)", ["@c", "@d"])]
        )
        ty, base = f"ptr{space}", self.rng.choice(bases)
        if self.rng.random() < 0.1:
            base = self.emit(
                f"select i1 {self.value(1)}, {ty} {bases[0]}, {ty} {bases[1]}"
            )
        step = self.rng.choice([1, 2, 4, 4, 8])
        index = self.emit(f"and i32 {self.value(32)}, {16 // step - 1}")
        index = self.rng.choice([index, self.rng.randrange(16 // step)])
        return (
            f"{ty} {self.emit(f'getelementptr i{step * 8}, {ty} {base}, i32 {index}')}"
        )

    def move(self):
        ty, bits = self.rng.choice(list(STORED.items()))
        stored = self.emit(f"bitcast i{bits} {self.value(bits)} to {ty}")
        self.lines.append(f"store {ty} {stored}, {self.pointer()}, align 1")
        if self.rng.random() < 0.3:
            length = self.emit(f"and i32 {self.value(32)}, {self.rng.choice([12, 15])}")
            length = self.rng.choice([length, self.rng.randrange(16)])
            to, source = self.pointer(), self.pointer()
            self.lines.append(
                f"call void @llvm.memmove({to}, {source}, i32 {length}, i1 false)"
            )
        ty, bits = self.rng.choice(list(STORED.items()))
        loaded = self.emit(f"load {ty}, {self.pointer()}, align 1")
        return self.emit(f"bitcast {ty} {loaded} to i{bits}"), bits

    def text(self):
        for at in range(12):
            x, bits = self.move() if self.rng.random() < 0.3 else self.compute()
            self.pool.append((x, bits))
            wide, digest = self.cast(x, bits, 160), "0"
            for shift in range(0, bits, 32):
                word = self.cast(self.emit(f"lshr i160 {wide}, {shift}"), 160, 32)
                digest = self.emit(
                    f"add i32 {self.emit(f'mul i32 {digest}, 31')}, {word}"
                )
            self.lines.append(f"call void @out(i32 {at}, i32 {digest})")
        a, b, c, d = self.rng.choices(HELD, k=4)
        return "\n".join(
            [
                "; BUFFER t0 StructuredBuffer stride=4 uint32: "
                + " ".join(str(self.rng.getrandbits(32)) for _ in range(4)),
                "; BUFFER u0 RWStructuredBuffer stride=4 count=12 uint32: 0",
                'target triple = "dxil-pc-shadermodel6.6-compute"',
                f"@a = internal global {a} zeroinitializer",
                f"@c = internal addrspace(3) global {c} undef",
                f"@d = internal addrspace(3) global {d} undef",
                f"define void @main() #0 {{\n%b = alloca {b}",
                "call void @llvm.memset(ptr %b, i8 90, i32 32, i1 false)",
                f"store {c} zeroinitializer, ptr addrspace(3) @c",
                "call void @llvm.memset(ptr addrspace(3) @d, i8 195, i32 32, i1 false)",
                *self.lines,
                "ret void }",
                (Path(__file__).parents[2] / "Inputs/io.ll").read_text(),
            ]
        )


folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
folder.mkdir(exist_ok=True)
for seed in range(first, first + count):
    (folder / f"{seed}.ll").write_text(Shader(seed).text())
