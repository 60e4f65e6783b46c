"""Adds to a spec what each stage needs: its inputs, and a place for its outputs."""

from collections.abc import Callable
from itertools import product

from .container import CannotJudge, Container, Element
from .data import bits_of
from .layout import WORD, Content
from .spec import PLANE, SIDE, Spec, content_of

VERTICES = 64
COLUMNS = 4

# The translator cannot capture these.
NOT_CAPTURED = ("SV_CLIPDISTANCE", "SV_CULLDISTANCE")

# Eight triangles cover the target. They lie in each quarter like this, one facing each way.
QUARTER = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 1), (1, 0))


def compute(spec: Spec, _shader: Container) -> None:
    spec.dispatch["DispatchGroupCount"] = [2, 2, 1]


def vertex(spec: Spec, shader: Container) -> None:
    add_vertices(spec, shader, [[]] * VERTICES)
    spec.bindings |= {"Topology": "PointList", "Capture": "vertices"}
    registers = max((it.register + 1 for it in shader.outputs), default=1)
    contents: list[Content | None] = [None] * (registers * COLUMNS)
    for output in shader.outputs:
        if output.semantic not in NOT_CAPTURED:
            for column in output.written_columns():
                contents[output.register * COLUMNS + column] = content_of(output.format)
    spec.add_output("vertices", "Float32", contents * VERTICES)


def pixel(spec: Spec, shader: Container) -> None:
    positions = []
    for left, bottom, (x, y) in product((-1, 0), (-1, 0), QUARTER):
        depth, w = spec.data.random.uniform(0.1, 0.9), spec.data.random.uniform(1, 2)
        positions.append([(left + x) * w, (bottom + y) * w, depth * w, w])
    add_vertices(spec, shader, positions)

    targets = {it.index: it for it in shader.outputs if it.semantic == "SV_TARGET"}
    names = [f"SV_Target{index}" for index in range(max(targets, default=-1) + 1)]
    for index, name in enumerate(names):
        target = targets.get(index)
        format = target.format if target else "Float32"
        written = target.written_columns() if target else []
        texel = [content_of(format) if it in written else None for it in range(COLUMNS)]
        spec.add_output(
            name, format, texel * SIDE**2, Channels=COLUMNS, OutputProps=PLANE
        )
    # Depth also shows which pixels were discarded.
    spec.add_output("SV_Depth", "Depth32", [Content.FLOAT] * SIDE**2, OutputProps=PLANE)
    spec.bindings |= {
        "RenderTargets": names,
        "DepthTarget": "SV_Depth",
        "DepthTest": "Always",
    }


def add_vertices(spec: Spec, shader: Container, positions: list[list[float]]) -> None:
    """Each vertex is its position, if it has one, and then four values for each input."""
    inputs: list[Element] = [it for it in shader.inputs if not it.is_system_value]
    formats = {"SV_Position": "Float32"} if positions[0] else {}
    formats |= {it.name: it.format for it in inputs}
    words = []
    for position in positions:
        words += [bits_of(number) for number in position]
        for element in inputs:
            words += [
                spec.data.word(content_of(element.format)) for _ in range(COLUMNS)
            ]
    spec.dispatch["VertexCount"] = len(positions)
    if words:
        spec.add_buffer("inputs", "Hex32", [words])
        spec.bindings["VertexBuffer"] = "inputs"
    spec.bindings["VertexAttributes"] = [
        {
            "Name": name,
            "Format": format,
            "Channels": COLUMNS,
            "Offset": i * COLUMNS * WORD,
        }
        for i, (name, format) in enumerate(formats.items())
    ]


def preparer(stage: str) -> Callable[[Spec, Container], None]:
    preparers = {"compute": compute, "vertex": vertex, "pixel": pixel}
    if stage not in preparers:
        raise CannotJudge(
            f"only compute, vertex and pixel shaders are compared, not {stage}"
        )
    return preparers[stage]
