"""Turns a valid shader into an odd one. The caller discards what LLVM's verifier rejects."""

import re
from random import Random
from typing import Any

NUMBERS = [
    0,
    1,
    2,
    3,
    4,
    7,
    8,
    15,
    16,
    31,
    32,
    33,
    64,
    255,
    4096,
    65536,
    2**31 - 1,
    -(2**31),
    -1,
    -2,
    -16,
]
TYPE = r"(?:<\d+ x \w+>|\bi\d+|\bhalf|\bfloat|\bdouble|\bptr(?: addrspace\(\d\))?)"
# A word may become any other of its family.
FAMILIES = [
    line.split()
    for line in """add sub mul udiv sdiv urem srem and or xor shl lshr ashr
        fadd fsub fmul fdiv frem
        i1 i8 i16 i24 i32 i64 i128 half bfloat float double fp128
        zext sext trunc bitcast fptosi fptoui sitofp uitofp fpext fptrunc
        internal private external weak linkonce_odr
        global constant
        monotonic acquire seq_cst
        min max umin umax xchg nand uinc_wrap usub_sat
        compute compute pixel vertex library mesh amplification geometry hull domain
        raygeneration intersection anyhit closesthit miss callable node
        SV_Position SV_Target SV_Depth SV_ClipDistance SV_PrimitiveID SV_TessFactor TEXCOORD
        RawBuffer TypedBuffer CBuffer
        Texture MSTexture FeedbackTexture
        memcpy memmove
        sin cos tan sqrt exp10 log round fabs canonicalize floor
        ctpop bswap bitreverse""".splitlines()
]
REWRITES = [
    (r"= load ", "= load volatile "),
    (r"  store ", "  store volatile "),
    (r"= load (.*), align", r"= load atomic \1 monotonic, align"),
    (r"  store (.*), align", r"  store atomic \1 seq_cst, align"),
    (r"= alloca ([^,\n]*)$", r"= alloca \1, i32 3"),
    (r"= (fadd|fsub|fmul|fdiv) ", r"= \1 nnan ninf arcp "),
    (r"= call ", "= tail call "),
    (r"i1 false\)", "i1 true)"),
    (r"  br .*", "  unreachable"),
    (r"  br .*", "  ret void"),
    (r"  ret void", "  unreachable"),
    (r"  ret void", "  call void @main()\n  ret void"),
    (r"  ret void", "  fence seq_cst\n  ret void"),
    (r"  ret void", "  call void @llvm.trap()\n  ret void"),
    (r"  ret void", "  br label %spin\nspin:\n  br label %spin"),
    (r"  ret void", "  ret void\ndead:\n  %self = add i32 %self, 1\n  br label %dead"),
    (r"#0 = \{", "#0 = { noinline optnone"),
    (r'"hlsl\.\w+"="[^"]*"', ""),
    (r"addrspace\(\d\)", "addrspace(1)"),
    (r"internal global", "internal thread_local global"),
    (r"^!(dx|llvm|hlsl)\..*", ""),
]
# Instructions that give back the value V of type T, or a part of it, as R.
DETOURS = [
    "R = freeze T V",
    "R = select i1 poison, T V, T V",
    "R = bitcast T V to T",
    "R.p = alloca T\nstore T V, ptr R.p\nR = load T, ptr R.p",
    "R.s = insertvalue { i8, [2 x T] } undef, T V, 1, 1\nR = extractvalue { i8, [2 x T] } R.s, 1, 1",
    "R.v = insertelement <1 x T> poison, T V, i64 0\nR = extractelement <1 x T> R.v, i8 0",
    "R.i = ptrtoint T V to i32\nR = inttoptr i32 R.i to T",
    "R.a = addrspacecast T V to ptr addrspace(5)\nR = addrspacecast ptr addrspace(5) R.a to T",
    "R.w = zext T V to i128\nR = trunc i128 R.w to T",
    "R = getelementptr i8, T V, i32 2",
    "R = getelementptr [0 x {}], T V, i64 1, i16 -1",
    "R = call T @same(T V)",
]


def mutate(text: str, random: Random) -> str:
    def once(pattern: str, replacement: Any) -> str:
        if not (found := list(re.finditer(pattern, text, re.MULTILINE))):
            return text
        match = random.choice(found)
        new = (
            match.expand(replacement)
            if isinstance(replacement, str)
            else replacement(match)
        )
        return text[: match.start()] + str(new) + text[match.end() :]

    def earlier(match: re.Match[str]) -> str:
        names = re.findall(
            re.escape(match[1]) + r" ([%@][\w.]+)", text[: match.start()]
        )
        return f"{match[1]} {random.choice([*names[-8:], 'undef', 'poison', 'zeroinitializer'])}"

    kind = random.randrange(12)
    if kind < 2:
        return once(r"(?<=[ (\[<\",])-?\d+\b(?![.:])", lambda _: random.choice(NUMBERS))
    if kind < 4:
        return once(rf"({TYPE}) %[\w.]+", earlier)
    if kind < 7:
        family = random.choice([*FAMILIES, FAMILIES[2], FAMILIES[2]])
        words, new = rf"\b({'|'.join(family)})\b", random.choice(family)
        if kind == 4:
            return once(words, new)
        return re.sub(
            rf"\b{random.choice(re.findall(words, text) or family)}\b", new, text
        )
    if kind == 7:
        return once(*random.choice(REWRITES))
    if kind == 8:
        name, detour = f"%odd{random.getrandbits(20)}", random.choice(DETOURS)

        def divert(match: re.Match[str]) -> str:
            parts = {"R": name, "T": match[2], "V": match[3]}
            return (
                re.sub("[RTV]", lambda m: parts[m[0]], detour)
                + f"\n{match[1]}{match[2]} {name}"
            )

        changed = once(rf"^(  .*?)({TYPE}) (%[\w.]+)(?!.*\bphi\b)", divert)
        if helper := re.search(r"call (.*) @same", changed):
            changed += f"\ndefine internal {helper[1]} @same({helper[1]} %x) {{ ret {helper[1]} %x }}\n"
        return changed
    labels = re.findall(r"label %[\w.]+", text) or [""]
    everywhere = [
        (r"shadermodel6\.\d", f"shadermodel6.{random.randrange(10)}"),
        (rf"<{random.randint(2, 4)} x ", f"<{random.choice([1, 2, 3, 4, 5, 16])} x "),
        (rf"\[{random.randint(1, 3)} x ", f"[{random.choice([0, 1, 5, 100])} x "),
        (r"(?<!<)\{ ([^{}\n\"]*) \}(?!>)", r"<{ \1 }>"),
        (r"align \d+", f"align {random.choice([1, 2, 16, 1024])}"),
    ]
    if kind == 9:
        return re.sub(*random.choice(everywhere), text)
    if kind == 10:
        return once(r"label %[\w.]+", random.choice(labels))
    return once(r"^(  .*\n)(  .*\n)", random.choice([r"\2", r"\2\1", r"\1\1\2"]))


def root_signature(random: Random) -> str:
    """Metadata for `@main` that covers its registers, with a few faults put in."""
    table = [[f'!"{kind}"', 64, 0, 0, -1, 0] for kind in ("SRV", "UAV", "CBV")]
    elements: list[Any] = [
        ['!"RootFlags"', 0],
        ['!"DescriptorTable"', 0, *table],
        ['!"DescriptorTable"', 0, ['!"Sampler"', 2, 1, 0, 0, 0]],
        ['!"RootConstants"', 0, 0, 1, 4],
        *([f'!"Root{kind}"', 0, 1, 1, 0] for kind in ("CBV", "SRV", "UAV")),
        [
            '!"StaticSampler"',
            85,
            1,
            1,
            1,
            "float 0.0",
            16,
            4,
            2,
            "float 0.0",
            "float 9.0",
            0,
            0,
            0,
            0,
        ],
    ]
    top: list[Any] = [["ptr @main", elements, random.randint(1, 3)]]
    odd: list[Any] = [
        "null",
        '!""',
        '!"SRV"',
        '!"RootCBV"',
        "i64 4294967296",
        "i1 true",
        "i32 undef",
        "ptr null",
    ]
    odd += [
        "ptr @main",
        "float 0x7FF8000000000000",
        "float -99.0",
        "double 1.0",
        "!{}",
        "!9000",
    ]

    def lists(node: list[Any]) -> list[list[Any]]:
        return [
            node,
            *(
                inner
                for item in node
                if isinstance(item, list)
                for inner in lists(item)
            ),
        ]

    def show(node: Any) -> str:
        if isinstance(node, list):
            return "!{" + ", ".join(map(show, node)) + "}"
        return f"i32 {node}" if isinstance(node, int) else str(node)

    for _ in range(random.randint(1, 2)):
        node = random.choice([node for node in lists(top) if node] or [[0]])
        at, number = random.randrange(len(node)), [random.choice(NUMBERS)]
        node[at : at + 1] = random.choice(
            [number, number, number, [random.choice(odd)], [], [node[at]] * 2]
        )
    names = [f"!{9001 + i}" for i in range(len(top))]
    nodes = [
        f"{name} = {show(node if isinstance(node, list) else [node])}"
        for name, node in zip(names, top, strict=True)
    ]
    return "\n".join(
        [
            "",
            f"!dx.rootsignatures = {show(names)}",
            "!9000 = distinct !{!9000}",
            *nodes,
            "",
        ]
    )
