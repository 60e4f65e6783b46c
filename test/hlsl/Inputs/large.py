"""Prints a shader of some size: large.py KIND COUNT."""

import sys

MAIN = "RWStructuredBuffer<int> Out; [numthreads(1, 1, 1)] void main() {{ {} }}"


def nesting(count):
    return MAIN.format(f"Out[0] = {'(' * count}Out[1]{')' * count};")


def calls(count):
    steps = (f"int f{n + 1}(int x) {{ return f{n}(x); }}" for n in range(count))
    return "\n".join(
        [
            "int f0(int x) { return x; }",
            *steps,
            MAIN.format(f"Out[0] = f{count}(Out[1]);"),
        ]
    )


def types(count):
    return MAIN.format(f"typedef int Deep{'[1]' * count}; Out[0] = sizeof(Deep);")


def templates(count):
    return (
        "template <int N> struct Sum { static const int value = N + Sum<N - 1>::value; };"
        "template <> struct Sum<0> { static const int value = 0; };"
    ) + MAIN.format(f"Out[0] = Sum<{count}>::value;")


def instances(count):
    uses = "".join(f"typedef Box<{n}> Box{n};\n" for n in range(count))
    return "template <int N> struct Box { int x; };\n" + uses + MAIN.format("")


def scalars(count):
    return MAIN.format(f"typedef int Wide[{count}]; Out[0] = sizeof(Wide);")


def values(count):
    declared = f"struct Big {{ int x[{count}]; }}; RWStructuredBuffer<int> In; RWByteAddressBuffer Bytes;"
    return declared + MAIN.format(
        "Big big = Bytes.Load<Big>(0); big.x[In[0]] = 1; Out[0] = big.x[In[1]];"
    )


def operations(count):
    """Each level doubles the code."""
    steps = (f"int f{n + 1}(int x) {{ return f{n}(f{n}(x)); }}" for n in range(count))
    return "\n".join(
        [
            "int f0(int x) { return x * x + 1; }",
            *steps,
            MAIN.format(f"Out[0] = f{count}(Out[1]);"),
        ]
    )


def lines(count):
    body = (
        f"if (x > {n}) {{ x = x * 3 + Out[{n}]; Out[x] = x; }}\n" for n in range(count)
    )
    return MAIN.format(f"int x = Out[0];\n{''.join(body)}")


def functions(count):
    """None of them is called."""
    each = (
        f"float4 f{n}(float4 a, float4x4 m) {{ return mul(m, normalize(a)) + {n}; }}\n"
        for n in range(count)
    )
    return "".join(each) + MAIN.format("Out[0] = 1;")


print(globals()[sys.argv[1]](int(sys.argv[2])))
