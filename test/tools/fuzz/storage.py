"""Random types, the buffers and variables that hold them, and ways to point into those."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from oracle.llvm import Module, Type, api
from oracle.values import Value, encode, extent, real

from .code import Code, Val, floating, lanes, literal, scalar, vector, width

# The elements of a buffer that each thread owns.
OWN = 2
Path = tuple[int, ...]


@dataclass
class Store:
    """A buffer or variable. `locate` emits a pointer to a value of type `ty` in it."""

    kind: str
    ty: Type
    writable: bool
    locate: Callable[[], Val]
    # For a buffer: emits its handle, and the index or byte offset of an element.
    element: Callable[[], tuple[Val, Val]] | None = None


def padding(ty: Type) -> bool:
    return "dx.Padding" in ty.text


def nodes(ty: Type, path: Path = ()) -> Iterator[tuple[Path, Type]]:
    """Each part of a type that has no explicit padding, with the indices that lead to it."""
    if not padding(ty):
        yield path, ty
    for index, (_, member) in enumerate(ty.members[:1] if ty.element else ty.members):
        yield from nodes(member, (*path, index))


class Storage:
    def __init__(self, code: Code, threads: int, thread: Val) -> None:
        self.c, self.threads, self.thread = code, threads, thread
        self.comments: list[str] = []
        self.metadata: list[str] = []
        self.registers = {"t": 0, "u": 0, "b": 0}

    def layout(self, text: str) -> Type:
        with Module(f"declare void @f({text})") as module:
            return module.type(
                api.TypeOf(api.GetFirstParam(api.GetFirstFunction(module.module)))
            )

    def shape(self, scalars: list[str], depth: int) -> str:
        r = self.c.random
        match r.randrange(2, 5) if depth > 1 else r.randrange(5 if depth else 2):
            case 0:
                return r.choice([*scalars, "i1"])
            case 1:
                return vector(
                    r.choice([0, 2, 2, 3, 3, 4, 8]),
                    r.choice([s for s in scalars if width(s) in (8, 16, 32, 64)]),
                )
            case 2:
                return f"[{r.randint(1, 3)} x {self.shape(scalars, depth - 1)}]"
        return f"{{ {', '.join(self.shape(scalars, depth - 1) for _ in range(r.randint(1, 3)))} }}"

    def small_shape(self, scalars: list[str]) -> Type:
        while (
            ty := self.layout(
                self.shape(scalars, self.c.random.choice([0, 1, 2, 2, 3]))
            )
        ).size > 96:
            pass
        return ty

    def rows(self, depth: int) -> tuple[str, int]:
        """A struct and its size under the packing rules of constant buffers."""
        r, fields, size = self.c.random, [], 0
        for _ in range(r.randint(1, 4)):
            leaf = r.choice(self.c.storable)
            text = vector(r.choice([0, 0, 2, 3, 4]), leaf)
            length, align = width(leaf) // 8 * (lanes(text) or 1), width(leaf) // 8
            if depth and r.random() < 0.3:
                (text, length), align = self.rows(depth - 1), 16
            if depth and r.random() < 0.4:
                count, gap, align = r.randint(2, 3), -length % 16, 16
                text = f'<{{ {text}, target("dx.Padding", {gap}) }}>' if gap else text
                text, length = f"[{count} x {text}]", count * (length + gap)
            gap = -size % align
            gap = -size % 16 if (size + gap) % 16 + length > 16 else gap
            fields += [f'target("dx.Padding", {gap})'] * (gap > 0) + [text]
            size += gap + length
        return f"<{{ {', '.join(fields)} }}>", size

    def contents(self, ty: Type) -> Value:
        if ty.kind in ("int", "float"):
            return self.c.bits(ty.text)
        return (
            [self.contents(member) for _, member in ty.members] if ty.members else None
        )

    def initializer(self, ty: Type) -> str:
        if ty.kind not in ("array", "struct"):
            return str(self.c.constant(ty.text))
        inner = ", ".join(self.initializer(member) for _, member in ty.members)
        return (
            f"{ty.text} [{inner}]" if ty.kind == "array" else f"{ty.text} {{ {inner} }}"
        )

    def bind(
        self, kind: str, handle: str, ty: Type, count: int, slots: int = 1
    ) -> Callable[[], Val]:
        """Adds a resource, or an array of them. The result emits a handle to it."""
        c, letter = self.c, {"RW": "u", "Co": "b"}.get(kind[:2], "t")
        first = self.registers[letter] + c.random.randrange(2)
        self.registers[letter] = first + slots
        for register in range(first, first + slots):
            cells = [
                cell
                for _ in range(count)
                for cell in (
                    *encode(self.contents(ty), ty),
                    *[None] * (ty.size - extent(ty)),
                )
            ]
            data = bytes(0x77 if cell is None else cell for cell in cells)
            self.comments.append(
                f"; BUFFER {letter}{register} {kind} {describe(kind, ty, data)}"
            )
        name = f"@{letter}{first}.name"
        c.head.append(f'{name} = private constant [4 x i8] c"{letter}{first:02}\\00"')

        def create() -> Val:
            index = c.index(slots) if slots > 1 else literal("i32", 0)
            if index.name[0] == "%":
                index = c.call("i32", "dx.resource.nonuniformindex", index)
            return c.call(
                handle,
                "dx.resource.handlefrombinding",
                "i32 0",
                f"i32 {first}",
                f"i32 {slots}",
                index,
                f"ptr {name}",
            )

        if slots > 1 or c.chance(0.2):
            return create
        once = create()
        return lambda: once

    def buffer(self, writable: bool, ty: Type | None = None) -> Store:
        c = self.c
        kind = (
            "StructuredBuffer"
            if ty
            else c.random.choice(
                ["StructuredBuffer"] * 3 + ["ByteAddressBuffer", "Buffer"]
            )
        )
        if kind == "Buffer":
            leaf = c.random.choice(c.storable)
            ty = self.layout(
                vector(
                    c.random.choice([0, 2] if width(leaf) == 64 else [0, 2, 4]), leaf
                )
            )
            handle = f'target("dx.TypedBuffer", {ty.text}, {writable:d}, 0, 0)'
        else:
            ty = ty or self.small_shape(c.storable)
            handle = f'target("dx.RawBuffer", {"i8" if kind[0] == "B" else ty.text}, {writable:d}, 0)'
        count = OWN * self.threads if writable else 3
        create = self.bind(
            "RW" * writable + kind, handle, ty, count, c.random.choice([1, 1, 1, 1, 3])
        )

        def element() -> tuple[Val, Val]:
            index = c.index(OWN if writable else count)
            if writable and self.threads > 1:
                index = c.binary("add", c.binary("mul", self.thread, OWN), index)
            return create(), c.binary("mul", index, ty.size) if kind[
                0:2
            ] == "By" else index

        return Store(
            kind,
            ty,
            writable,
            lambda: c.call("ptr", "dx.resource.getpointer", *element()),
            element,
        )

    def constants(self) -> list[Store]:
        """A constant buffer, reached through its handle or, as clang does, through globals."""
        c, ty = self.c, self.layout(self.rows(self.c.random.randint(0, 2))[0])
        name, number = c.name("%Layout"), len(self.metadata)
        handle = f'target("dx.CBuffer", {name})'
        c.head.append(f"{name} = type {ty.text}")
        create = self.bind("ConstantBuffer", handle, ty, 1)
        members = [
            (offset, member) for offset, member in ty.members if member.kind != "target"
        ]
        pointer = "ptr addrspace(2)"

        def through_handle(offset: int) -> Callable[[], Val]:
            return lambda: c.call(
                pointer, "dx.resource.getpointer", create(), f"i32 {offset}"
            )

        if number or c.chance(0.6):
            return [
                Store("ConstantBuffer", member, False, through_handle(at))
                for at, member in members
            ]
        variables = [Val(pointer, c.name("@member")) for _ in members]
        c.head.append(f"@cb = internal global {handle} poison")
        c.head += [
            f"{v.name} = external addrspace(2) global {m.text}"
            for v, (_, m) in zip(variables, members, strict=True)
        ]
        c.emit(f"store {create()}, ptr @cb")
        c.head.append(
            '@llvm.compiler.used = appending global [1 x ptr] [ptr @cb], section "llvm.metadata"'
        )
        self.metadata += [
            "!hlsl.cbs = !{!2}",
            f"!2 = !{{ptr @cb, {', '.join(map(str, variables))}}}",
        ]
        return [
            Store("ConstantBuffer", m, False, fixed(v))
            for v, (_, m) in zip(variables, members, strict=True)
        ]

    def variable(self, like: Type | None) -> Store:
        c, kind = (
            self.c,
            self.c.random.choice(
                ["local", "local", "static", "table", "shared", "shared"]
            ),
        )
        ty = like or self.small_shape(c.storable if kind == "shared" else c.scalars)
        place = Val("ptr", c.name("%local" if kind == "local" else f"@{kind}"))
        if kind == "shared":
            array = f"[{self.threads} x {ty.text}]"
            c.head.append(f"{place.name} = internal addrspace(3) global {array} undef")
            whole = Val("ptr addrspace(3)", place.name)
            place = c.op(
                whole.ty,
                f"getelementptr inbounds {array}, {whole}, i32 0, {self.thread}",
            )
            c.emit(f"store {self.initializer(ty)}, {place}")
            return Store(
                kind, ty, True, fixed(place), lambda: (whole, c.index(self.threads))
            )
        if kind == "local":
            c.entry.append(f"  {place.name} = alloca {ty.text}")
            c.emit(f"store {self.initializer(ty)}, {place}")
        else:
            c.head.append(
                f"{place.name} = internal {'constant' if kind == 'table' else 'global'} {self.initializer(ty)}"
            )
        return Store(kind, ty, kind != "table", fixed(place))

    def descend(self, pointer: Val, ty: Type, path: Path) -> Val:
        """Follows a path by GEPs of random shapes. Any element stands for the first."""
        c = self.c
        cuts = (
            [0, *(i for i in range(1, len(path)) if c.chance(0.4)), len(path)]
            if path
            else []
        )
        for start, end in pairwise(cuts):
            outer, indices = ty, []
            for field in path[start:end]:
                indices.append(
                    c.index(len(ty.members)) if ty.element else literal("i32", field)
                )
                offset, ty = ty.members[field]
            gep = "getelementptr" + c.random.choice(["", " inbounds", " inbounds nuw"])
            if end - start > 1 or c.chance(0.3):
                text = f"{outer.text}, {pointer}, i32 0, {', '.join(map(str, indices))}"
            elif not outer.element:
                text = f"i8, {pointer}, i32 {offset}"
            elif c.chance(0.5):
                text = f"{ty.text}, {pointer}, {c.cast('zext', indices[0], c.random.choice(['i32', 'i32', 'i64']))}"
            else:
                text = f"i8, {pointer}, {c.binary('mul', indices[0], ty.size)}"
            pointer = c.op(pointer.ty, f"{gep} {text}")
        return pointer


def fixed(pointer: Val) -> Callable[[], Val]:
    return lambda: pointer


def describe(kind: str, ty: Type, data: bytes) -> str:
    """The rest of a BUFFER line."""
    typed = kind in ("Buffer", "RWBuffer")
    size = ty.scalar.size if typed else 2 if len(data) % 4 else 4
    values = [
        int.from_bytes(data[at : at + size], "little")
        for at in range(0, len(data), size)
    ]
    option = (
        f"channels={lanes(ty.text) or 1} "
        if typed
        else f"stride={ty.size} " * ("Struct" in kind)
    )
    form = "float" if typed and floating(scalar(ty.text)) else "hex"
    decimal = form == "float" and size > 2
    return f"{option}{form}{size * 8}: " + " ".join(
        repr(real(v, size * 8)) if decimal else hex(v) for v in values
    )
