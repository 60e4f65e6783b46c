"""Prints a shader in IR from a short description.

usage: shader.py STAGE [WORD]...

  KEY=VALUE           an attribute, without "hlsl."; with no value, the default one is left out
  in:, out:, third:   an element: NAME,KIND,TYPE,COLUMNS and any of rows=, index=, mode=, at=ROW.COLUMN,
                      stream=
  main:, patch:       a line of the entry point, or of the patch constant function
"""

import re
import sys

TYPES = {"bool": 1, "int": 4, "uint": 5, "half": 8, "float": 9, "double": 10}
THREADS = "numthreads=1,1,1 "
DEFAULTS = {
    "compute": THREADS,
    "amplification": THREADS,
    "mesh": THREADS + "maxvertexcount=3 maxprimitivecount=1 outputtopology=line",
    "geometry": "inputprimitive=line outputtopology=line maxvertexcount=2",
    "domain": "domain=quad inputcontrolpoints=4",
    "hull": "domain=isoline inputcontrolpoints=2 outputcontrolpoints=2 "
    "partitioning=pow2 outputtopology=line patchconstantfunc=patch",
}


def element(number, text):
    name, kind, scalar, columns, *rest = text.split(",")
    extra = dict(item.split("=") for item in rest)
    rows, first = int(extra.get("rows", 1)), int(extra.get("index", 0))
    indices = ", ".join(f"i32 {first + row}" for row in range(rows))
    row, column = extra.get("at", "-1.-1").split(".")
    return (
        f'!{{i32 {number}, !"{name}", i32 {TYPES[scalar]}, i32 {kind}, !{{{indices}}}, '
        f"i32 {extra.get('mode', 0)}, i32 {rows}, i8 {columns}, i32 {row}, i8 {column}, "
        f"i8 0, i8 0, i32 {extra.get('stream', 0)}}}"
    )


stage, *words = sys.argv[1:]
lists = {key: [] for key in ("in", "out", "third", "main", "patch")}
attributes = {"shader": stage}
for word in DEFAULTS.get(stage, "").split() + words:
    key, _, rest = word.partition(":")
    if key in lists:
        lists[key].append(rest)
    else:
        key, _, attributes[key] = word.partition("=")

print(f'target triple = "dxil-pc-shadermodel6.6-{stage}"')
print("%Payload = type { i32 }")
calls = re.findall(r"call (\w+) (@llvm\.dx[\w.]+)\(([^)]*)\)", " ".join(words))
for result, name, arguments in {call[1]: call for call in calls}.values():
    if name not in ("@llvm.dx.load.input", "@llvm.dx.store.output"):
        types = ", ".join(part.split()[0] for part in arguments.split(",") if part)
        print(f"declare {result} {name}({types})")
settings = [f'"hlsl.{key}"="{value}"' for key, value in attributes.items() if value]
print("define void @main()", *settings, "{", *lists["main"], "ret void }")
print("define void @patch() {", *lists["patch"], "ret void }")
sides = [
    "!{" + ", ".join(element(*pair) for pair in enumerate(lists[side])) + "}"
    for side in ("in", "out", "third")
]
print("!dx.semantic.signatures = !{!0}")
print("!0 = !{ptr @main,", ", ".join(sides), "}")
