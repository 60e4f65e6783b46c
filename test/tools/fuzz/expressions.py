"""Random arithmetic. Operands are guarded, so that nearly every result is defined."""

from .code import Code, Val, floating, lanes, like, scalar, vector, width


def any_type(c: Code) -> str:
    return vector(c.random.choice([0, 0, 0, 0, 2, 3, 4]), c.random.choice(c.scalars))


def pick(c: Code, names: str) -> str:
    return c.random.choice(names.split())


def tame(c: Code, ty: str) -> Val:
    """A whole number from -8 to 7."""
    return c.cast("sitofp", c.binary("ashr", c.value(like(ty, "i32")), 28), ty)


def native(c: Code, ty: str) -> bool:
    """Whether HLSL has the type, and so the `llvm.dx.*` intrinsics take it."""
    return scalar(ty) in c.storable


def integer(c: Code, ty: str) -> Val:
    a, size = c.value(ty), width(ty)
    match c.random.randrange(13):
        case 0:
            return c.binary(
                pick(c, "shl lshr ashr"), a, c.binary("urem", c.value(ty), size)
            )
        case 1 if size > 2:
            divisor = c.binary("or", c.binary("and", c.value(ty), ~2), 1)
            return c.binary(pick(c, "udiv urem sdiv srem"), a, divisor)
        case 2 | 3:
            return c.call(
                ty,
                pick(c, "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat"),
                a,
                c.value(ty),
            )
        case 4:
            return c.call(ty, pick(c, "fshl fshr"), a, c.value(ty), c.value(ty))
        case 5:
            return c.call(ty, pick(c, "abs ctlz cttz"), a, "i1 false")
        case 6:
            return c.call(
                ty, pick(c, "ctpop bitreverse" + " bswap" * (size % 16 == 0)), a
            )
        case 7:
            name = pick(c, "sadd uadd ssub usub smul umul") + ".with.overflow"
            pair = c.call(f"{{ {ty}, {like(ty, 'i1')} }}", name, a, c.value(ty))
            flag = c.op(like(ty, "i1"), f"extractvalue {pair}, 1")
            return c.binary(
                "xor", c.op(ty, f"extractvalue {pair}, 0"), c.cast("sext", flag, ty)
            )
        case 8:
            return c.call(
                like(ty, pick(c, "i8 i32")), pick(c, "scmp ucmp"), a, c.value(ty)
            )
        case 9 if native(c, ty):
            return c.call(
                like(ty, "i32"),
                "dx." + pick(c, "sign firstbitlow firstbituhigh firstbitshigh"),
                a,
            )
        case 10 if native(c, ty):
            return c.call(
                ty,
                "dx." + pick(c, "imad umad sclamp uclamp"),
                a,
                c.value(ty),
                c.value(ty),
            )
        case 11 if lanes(ty):
            if native(c, ty) and c.chance(0.3):
                return c.call(scalar(ty), pick(c, "dx.sdot dx.udot"), a, c.value(ty))
            return c.call(
                scalar(ty),
                "vector.reduce." + pick(c, "add mul and or xor smin smax umin umax"),
                a,
            )
    return c.binary(pick(c, "add sub mul and or xor"), a, c.value(ty))


def exact_float(c: Code, ty: str) -> Val:
    a, short = c.value(ty), width(ty) < 64
    match c.random.randrange(10):
        case 0:
            return c.op(ty, f"fneg {a}") if c.chance(0.5) else c.call(ty, "fabs", a)
        case 1 if short:
            return c.call(
                ty, pick(c, "floor ceil trunc roundeven round rint nearbyint"), a
            )
        case 2 | 3:
            return c.call(
                ty, pick(c, "minimum maximum minimumnum maximumnum"), a, c.value(ty)
            )
        case 4:
            return c.call(
                like(ty, "i1"),
                "is.fpclass",
                a,
                f"i32 {c.random.getrandbits(8) << 2 | 3 * c.chance(0.5)}",
            )
        case 5 if short:
            return c.call(like(ty, "i1"), pick(c, "dx.isnan dx.isinf"), a)
        case 6:
            return c.call(like(ty, "i32"), "dx.sign", a)
        case 7 if short:
            return c.call(ty, "dx.step", a, c.value(ty))
    return c.binary(pick(c, "fadd fsub fmul"), a, c.value(ty))


def inexact_float(c: Code, ty: str) -> Val:
    """A result that may be stored, but is too loosely defined to compute with."""
    short, count = width(ty) < 64, lanes(ty)
    match c.random.randrange(13):
        case 0 if short:
            return c.call(ty, pick(c, "sin cos atan sinh cosh tanh"), tame(c, ty))
        case 1 if short:
            return c.call(
                ty, pick(c, "exp exp2 exp10 log log2 log10 sqrt dx.rsqrt"), c.value(ty)
            )
        case 2 if short:
            return c.call(ty, "atan2", c.value(ty), c.value(ty))
        case 3 if short:
            return c.call(ty, "powi", tame(c, ty), c.binary("ashr", c.value("i32"), 29))
        case 4 if short:
            return c.call(
                ty,
                "ldexp",
                c.value(ty),
                c.binary(
                    "ashr", c.value(like(ty, "i32")), c.random.choice([0, 23, 27])
                ),
            )
        case 5:
            return c.call(
                ty,
                pick(c, "dx.lerp fmuladd" if short else "fmuladd fma"),
                tame(c, ty),
                tame(c, ty),
                tame(c, ty),
            )
        case 6 if count and short:
            name = pick(c, "dx.fdot dx.cross" if count == 3 else "dx.fdot")
            return c.call(
                ty if name == "dx.cross" else scalar(ty), name, tame(c, ty), tame(c, ty)
            )
        case 7 if count:
            name = pick(c, "fadd fmul fmin fmax fminimum fmaximum")
            start = [c.value(scalar(ty))] if name in ("fadd", "fmul") else []
            return c.call(scalar(ty), f"vector.reduce.{name}", *start, c.value(ty))
        case 8:
            # Lavapipe gives 0 for a double 0 / 0.
            divisor = c.binary("fadd", tame(c, ty), 0.5)
            return c.binary(pick(c, "fdiv" + " frem" * short), tame(c, ty), divisor)
        case 9:
            return c.call(
                ty,
                pick(
                    c,
                    "dx.saturate dx.frac dx.degrees dx.radians"
                    if short
                    else "dx.saturate",
                ),
                c.value(ty),
            )
        case 10:
            return c.call(ty, "dx.nclamp", c.value(ty), c.value(ty), c.value(ty))
        case 11 if short:
            return c.call(ty, "pow", c.call(ty, "fabs", tame(c, ty)), tame(c, ty))
    return c.call(ty, pick(c, "minnum maxnum copysign"), c.value(ty), c.value(ty))


def movement(c: Code, ty: str) -> Val:
    a, count = c.value(ty), lanes(ty)
    match c.random.randrange(9):
        case 0 if count:
            return c.op(scalar(ty), f"extractelement {a}, {c.index(count)}")
        case 1 if count:
            return c.op(
                ty, f"insertelement {a}, {c.value(scalar(ty))}, {c.index(count)}"
            )
        case 2 if count:
            mask = [
                f"i32 {c.random.randrange(2 * count)}"
                for _ in range(c.random.randint(2, 4))
            ]
            text = f"shufflevector {a}, {c.value(ty)}, <{len(mask)} x i32> <{', '.join(mask)}>"
            return c.op(vector(len(mask), scalar(ty)), text)
        case 3 if not floating(ty):
            total = width(ty) * (count or 1)
            if sizes := [
                n for n in (1, 8, 16, 32, 64) if total % n == 0 and total <= 8 * n
            ]:
                size = c.random.choice(sizes)
                return c.cast(
                    "bitcast", a, vector(total // size * (total > size), f"i{size}")
                )
        case 4 if count and native(c, ty):
            return c.call("i1", pick(c, "dx.all dx.any"), a)
        case 5:
            return c.op(ty, f"freeze {a}")
        case 6:
            return c.convert(a, like(ty, c.random.choice(c.scalars)))
        case 7:
            helper = c.name("@choose")
            body = f"%r = select i1 %c, {ty} %a, {ty} %b\n  ret {ty} %r"
            c.head.append(
                f"define internal {ty} {helper}(i1 %c, {ty} %a, {ty} %b) {{\n  {body}\n}}"
            )
            return c.op(ty, f"call {ty} {helper}({c.value('i1')}, {a}, {c.value(ty)})")
    return c.select(c.value(c.random.choice(["i1", like(ty, "i1")])), a, c.value(ty))


def expression(c: Code) -> Val:
    ty = any_type(c)
    if floating(ty) and c.chance(0.5):
        return inexact_float(c, ty)
    made = (
        movement(c, ty)
        if c.chance(0.3)
        else exact_float(c, ty)
        if floating(ty)
        else integer(c, ty)
    )
    c.values.append(made)
    return made
