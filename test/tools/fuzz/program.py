"""A random compute shader, with its buffers. Each thread writes only to what it owns."""

from collections.abc import Callable

from oracle.llvm import LAYOUT, Type
from oracle.values import extent

from .code import Code, Val, floating, lanes, like, literal, scalar, vector, width
from .expressions import any_type, expression, pick
from .odd_integers import OddIntegers
from .storage import Storage, Store, nodes

Wanted = Callable[[Store, Type], bool]
# The bytes of results that a thread may write.
RESULTS = 512
# How deep loops and branches nest.
DEEPEST = 2


def simple(ty: Type) -> bool:
    return ty.kind not in ("array", "struct")


class Program:
    def __init__(self, seed: str, statements: int) -> None:
        self.c = c = Code(seed)
        self.threads = c.random.choice([1, 1, 3])
        name = pick(c, "thread.id thread.id.in.group flattened.thread.id.in.group")
        self.thread = c.call("i32", f"dx.{name}", *["i32 0"] * (name[0] == "t"))
        self.storage = storage = Storage(c, self.threads, self.thread)
        self.written = 0
        c.head.append('@out.name = private constant [4 x i8] c"out\\00"')
        handle = 'target("dx.RawBuffer", i8, 1, 0)'
        self.out = c.call(
            handle,
            "dx.resource.handlefrombinding",
            "i32 0, i32 40, i32 1, i32 0, ptr @out.name",
        )
        self.base = c.binary("mul", self.thread, RESULTS)
        storage.comments.append(
            f"; BUFFER u40 RWByteAddressBuffer count={RESULTS * self.threads // 4} hex32: 0x55555555"
        )

        c.values.append(self.thread)
        self.stores = [storage.buffer(False)]
        for _ in range(c.random.randint(2, 4)):
            twin = c.random.choice(self.stores).ty
            fits = (
                all(t.text in c.storable for _, t in nodes(twin) if not t.members)
                and "<{" not in twin.text
            )
            same = twin if fits and c.chance(0.4) else None
            match c.random.randrange(6):
                case 0:
                    self.stores += storage.constants()
                case 1 | 2:
                    self.stores.append(storage.variable(same))
                case kind:
                    self.stores.append(storage.buffer(kind > 3, same))
        for _ in range(2):
            self.load(lambda store, ty: store.kind[0].isupper() and simple(ty))
        for _ in range(statements):
            self.statement(0)
        for store in self.stores:
            if store.writable and store.kind[0].islower():
                self.load(lambda other, ty, store=store: other is store and simple(ty))  # type: ignore[misc]

    def __str__(self) -> str:
        c = self.c
        narrow = [
            "!llvm.module.flags = !{!1}",
            '!1 = !{i32 1, !"dx.nativelowprec", i32 1}',
        ]
        return "\n".join([
            *self.storage.comments, LAYOUT, f'target triple = "dxil-pc-shadermodel6.{c.model}-compute"',
            *c.head, "define void @main() #0 {", "entry:", *c.entry, *c.lines, "  ret void", "}",
            f'attributes #0 = {{ convergent "hlsl.numthreads"="{self.threads},1,1" "hlsl.shader"="compute" }}',
            "!dx.valver = !{!0}", "!0 = !{i32 1, i32 8}", *narrow * c.narrow, *self.storage.metadata, "",
        ])  # fmt: skip

    def observe(self, value: Val) -> None:
        """Writes a value to the next free bytes of the results."""
        c = self.c
        if not floating(value.ty) and scalar(value.ty) not in ("i32", "i64"):
            value = c.cast(
                pick(c, "zext sext"),
                value,
                like(value.ty, "i32" if width(value.ty) < 32 else "i64"),
            )
        size = (width(value.ty) * (lanes(value.ty) or 1) + 63) // 64 * 8
        if self.written + size <= RESULTS:
            place = c.call(
                "ptr",
                "dx.resource.getpointer",
                self.out,
                c.binary("add", self.base, self.written),
            )
            c.emit(f"store {value}, {place}, align {width(value.ty) // 8}")
            self.written += size

    def place(self, wanted: Wanted, merge: bool = True) -> tuple[Val, Type] | None:
        """Emits a pointer to something wanted, at times a select or phi of two."""
        c = self.c
        found = [
            (s, [node for node in nodes(s.ty) if wanted(s, node[1])])
            for s in self.stores
        ]
        if not (found := [entry for entry in found if entry[1]]):
            return None
        store, parts = c.random.choice(found)
        path, ty = c.random.choice(parts)
        if not merge or c.chance(0.8):
            return self.storage.descend(store.locate(), store.ty, path), ty

        def space(s: Store) -> str:
            return s.kind if s.kind in ("shared", "ConstantBuffer") else ""

        def again() -> Val:
            other = self.place(
                lambda s, t: (
                    wanted(s, t) and t.text == ty.text and space(s) == space(store)
                ),
                False,
            )
            assert other
            return other[0]

        return c.select(c.value("i1"), again(), again()) if c.chance(
            0.5
        ) else self.branch(again), ty

    def aligned(self, pointer: Val, ty: Type) -> str:
        """Packed structs promise no more than the alignment of a scalar."""
        return f"{pointer}, align {min(t.size for _, t in nodes(ty) if not t.members)}"

    def load(self, wanted: Wanted = lambda store, ty: True) -> None:
        c = self.c
        if found := self.place(wanted):
            pointer, ty = found
            value = c.op(ty.text, f"load {ty.text}, {self.aligned(pointer, ty)}")
            while not simple(ty):
                field = c.random.randrange(len(ty.members))
                ty = ty.members[field][1]
                value = c.op(ty.text, f"extractvalue {value}, {field}")
            c.values.append(value)
            self.observe(value)

    def store(self) -> None:
        if found := self.place(lambda store, ty: store.writable and simple(ty)):
            self.c.emit(f"store {self.c.value(found[1].text)}, {self.aligned(*found)}")

    def pun(self) -> None:
        """Moves integers as lanes of another size, as the optimiser does when it folds a cast."""
        c = self.c
        found = self.place(
            lambda store, ty: simple(ty) and ty.scalar.text in ("i16", "i32", "i64")
        )
        if not found:
            return
        (pointer, ty), total = found, 8 * extent(found[1])
        sizes = [1, 1, 8, 32] + [16] * ("i16" in c.storable)
        size = c.random.choice([n for n in sizes if total % n == 0])
        other = vector(total // size, f"i{size}")
        value = c.op(other, f"load {other}, {self.aligned(pointer, ty)}")
        lane = c.random.randrange(total // size)
        self.observe(c.op(f"i{size}", f"extractelement {value}, i32 {lane}"))
        target = self.place(lambda store, t: store.writable and t.text == ty.text)
        if target and c.chance(0.5):
            changed = c.op(
                other, f"insertelement {value}, {c.value(f'i{size}')}, i32 {lane}"
            )
            c.emit(f"store {changed}, {self.aligned(*target)}")

    def copy(self) -> None:
        c = self.c
        if not (
            found := self.place(lambda store, ty: store.writable and extent(ty) <= 48)
        ):
            return
        target, ty = found
        source = self.place(lambda _, other: other.text == ty.text)
        assert source
        size = f"i32 {extent(ty)}"
        match c.random.randrange(5):
            case 0:
                plain = any(t.kind == "float" or t.bits % 8 for _, t in nodes(ty))
                byte = literal("i8", 0) if plain else c.value("i8")
                c.call("void", "memset", target, byte, size, "i1 false")
            case 1 | 2:
                c.call(
                    "void",
                    pick(c, "memcpy memcpy memmove"),
                    target,
                    source[0],
                    size,
                    "i1 false",
                )
            case _:
                value = c.op(ty.text, f"load {ty.text}, {self.aligned(*source)}")
                if not simple(ty) and simple(first := ty.members[0][1]):
                    value = c.op(
                        ty.text, f"insertvalue {value}, {c.value(first.text)}, 0"
                    )
                c.emit(f"store {value}, {self.aligned(target, ty)}")

    def atomic(self) -> None:
        c = self.c

        def wanted(store: Store, ty: Type) -> bool:
            words = ["i32"] + ["i64"] * (c.model >= 6 and store.kind != "Buffer")
            whole = store.kind != "Buffer" or ty is store.ty
            # Shared memory takes atomics only where all of it is integers of one size.
            uniform = store.kind != "shared" or {
                t.text for _, t in nodes(store.ty) if not t.members
            } == {ty.text}
            return (
                store.writable
                and bool(store.element)
                and ty.text in words
                and whole
                and uniform
            )

        if not (found := self.place(wanted)):
            return
        pointer, ty = found[0], found[1].text
        if c.chance(0.25):
            expected = (
                c.op(ty, f"load {ty}, {pointer}") if c.chance(0.5) else c.value(ty)
            )
            pair = c.op(
                f"{{ {ty}, i1 }}",
                f"cmpxchg {pointer}, {expected}, {c.value(ty)} monotonic monotonic",
            )
            self.observe(c.op("i1", f"extractvalue {pair}, 1"))
            self.observe(c.op(ty, f"extractvalue {pair}, 0"))
        else:
            name = pick(c, "add sub and or xor min max umin umax xchg")
            self.observe(
                c.op(ty, f"atomicrmw {name} {pointer}, {c.value(ty)} monotonic")
            )

    def direct(self) -> None:
        """An access by intrinsic, without a pointer."""
        c, store = self.c, self.c.random.choice(self.stores)
        if not store.element or store.kind == "shared":
            return
        offset, ty = 0, store.ty
        while not simple(ty):
            step, ty = c.random.choice(ty.members)
            offset += step
        if ty.text == "i1" or len(ty.members) > 4:
            return
        handle, index = store.element()
        if c.chance(0.15):
            counts = (
                store.writable
                and store.kind == "StructuredBuffer"
                and self.threads == 1
            )
            name, by = (
                ("updatecounter", ["i8 1"]) if counts else ("getdimensions.x", [])
            )
            self.observe(c.call("i32", f"dx.resource.{name}", handle, *by))
        name, place = "rawbuffer", [str(index), f"i32 {offset}"]
        if store.kind == "Buffer":
            name, place = "typedbuffer", place[:1]
        elif store.kind == "ByteAddressBuffer":
            place = [str(c.binary("add", index, offset)), "i32 poison"]
        if store.writable and c.chance(0.5):
            c.call(
                "void", f"dx.resource.store.{name}", handle, *place, c.value(ty.text)
            )
        else:
            pair = c.call(
                f"{{ {ty.text}, i1 }}", f"dx.resource.load.{name}", handle, *place
            )
            self.observe(c.op(ty.text, f"extractvalue {pair}, 0"))

    def walk(self) -> None:
        """A loop in which a pointer steps through an array, until it equals the end."""
        c = self.c
        if not (
            found := self.place(
                lambda _, t: t.kind == "array" and simple(t.members[0][1])
            )
        ):
            return
        (first, array), before = found, c.block
        element, head, done = array.members[0][1], c.name("walk"), c.name("done")
        end, following = (
            c.op(first.ty, f"getelementptr {array.text}, {first}, i32 1"),
            c.name("%next"),
        )
        c.emit(f"br label %{head}")
        c.start(head)
        at = c.op(
            first.ty,
            f"phi {first.ty} [ {first.name}, %{before} ], [ {following}, %{head} ]",
        )
        self.observe(
            c.op(element.text, f"load {element.text}, {self.aligned(at, element)}")
        )
        c.emit(f"{following} = getelementptr inbounds {element.text}, {at}, i32 1")
        c.emit(
            f"br {c.op('i1', f'icmp eq {end}, {following}')}, label %{done}, label %{head}"
        )
        c.start(done)

    def exchange(self) -> None:
        """Reads another thread's shared memory, between two barriers."""
        c = self.c
        for store in self.stores:
            if store.kind == "shared" and store.element:
                c.call("void", "dx.group.memory.barrier.with.group.sync")
                array, index = store.element()
                pointer = c.op(
                    array.ty,
                    f"getelementptr inbounds {store.ty.text}, {array}, {index}",
                )
                path, ty = c.random.choice(
                    [node for node in nodes(store.ty) if simple(node[1])]
                )
                self.observe(
                    c.op(
                        ty.text,
                        f"load {ty.text}, {self.storage.descend(pointer, store.ty, path)}",
                    )
                )
                c.call("void", "dx.group.memory.barrier.with.group.sync")

    def branch(self, arm: Callable[[], Val], cases: int = 0) -> Val:
        """An `if`, or a switch with that many cases. The result is a phi of what the arms give."""
        c = self.c
        labels, join, incoming = (
            [c.name("arm") for _ in range(max(cases + 1, 2))],
            c.name("join"),
            [],
        )
        if cases:
            total = c.chance(0.3)
            targets = [
                f"i32 {n}, label %{c.random.choice(labels)}"
                for n in range(cases + 1, cases + 3)
            ]
            targets += [f"i32 {n}, label %{label}" for n, label in enumerate(labels)]
            default = c.name("never") if total else labels[0]
            c.emit(
                f"switch {c.index(cases + 4 - total)}, label %{default} [ {' '.join(targets)} ]"
            )
            c.lines += [f"{default}:", "  unreachable"] * total
        else:
            c.emit(f"br {c.value('i1')}, label %{labels[0]}, label %{labels[1]}")
        scope = len(c.values)
        for label in labels:
            c.start(label)
            incoming.append((arm(), c.block))
            c.emit(f"br label %{join}")
            del c.values[scope:]
        c.start(join)
        ty = incoming[0][0].ty
        return c.op(
            ty,
            f"phi {ty} "
            + ", ".join(f"[ {v.name}, %{block} ]" for v, block in incoming),
        )

    def loop(self, depth: int) -> Val:
        """A loop of up to four turns that carries a value, and may leave early."""
        c, ty = self.c, any_type(self.c)
        start, turns, before = c.value(ty), c.index(4), c.block
        head, rest, done = c.name("loop"), c.name("rest"), c.name("done")
        c.emit(f"br label %{head}")
        c.start(head)
        turn, carried, at = c.op("i32", "phi i32"), c.op(ty, f"phi {ty}"), len(c.lines)
        c.values += [turn, carried]
        self.statement(depth)
        c.emit(
            f"br {c.value('i1') if c.chance(0.4) else 'i1 true'}, label %{rest}, label %{done}"
        )
        early, scope = c.block, len(c.values)
        c.start(rest)
        self.statement(depth)
        after, following = (
            c.binary("fadd" if floating(ty) else "add", carried, c.value(ty)),
            c.binary("add", turn, 1),
        )
        c.emit(f"br {c.binary('icmp ult', turn, turns)}, label %{head}, label %{done}")
        c.lines[at - 2] += f" [ 0, %{before} ], [ {following.name}, %{c.block} ]"
        c.lines[at - 1] += f" [ {start.name}, %{before} ], [ {after.name}, %{c.block} ]"
        del c.values[scope:]
        last = c.block
        c.start(done)
        return c.op(
            ty, f"phi {ty} [ {carried.name}, %{early} ], [ {after.name}, %{last} ]"
        )

    def odd_integers(self) -> None:
        run = OddIntegers(self.c, self.threads, self.thread)
        for _ in range(self.c.random.randint(3, 9)):
            self.observe(run.step())

    def control_flow(self, depth: int) -> None:
        """A loop, an `if` or a switch, with statements of that depth inside."""
        c, ty = self.c, any_type(self.c)

        def arm() -> Val:
            if c.chance(0.6):
                self.statement(depth)
            return c.value(ty)

        match pick(c, "loop if switch"):
            case "loop":
                merged = self.loop(depth)
            case "if":
                merged = self.branch(arm)
            case _:
                merged = self.branch(arm, cases=c.random.randint(1, 3))
        c.values.append(merged)
        self.observe(merged)

    def statement(self, depth: int) -> None:
        # Every thread must reach a barrier, so an exchange stands outside all branches.
        weights: dict[Callable[[], None], float] = {
            lambda: self.observe(expression(self.c)): 6,
            lambda: self.control_flow(depth + 1): 3 if depth < DEEPEST else 0,
            self.load: 1.5,
            self.pun: 0.5,
            self.store: 2,
            self.copy: 2,
            self.atomic: 1,
            self.direct: 1,
            self.walk: 1 if depth else 0.3,
            self.exchange: 0 if depth else 0.7,
            self.odd_integers: 1.5,
        }
        [write] = self.c.random.choices(list(weights), list(weights.values()))
        write()
