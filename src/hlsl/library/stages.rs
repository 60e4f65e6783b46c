//! The functions of pixel, geometry, mesh and amplification shaders.

use super::row::{
    Action::{Flat, Lanewise, Op, Special},
    Elements::Numbers,
    Receivers, Row,
    Special::{Clip, Emit, Evaluate, IsHelperLane, WithRecord},
    row,
};
use crate::{
    ir::{Builder, Value},
    types::{ObjectKind, Scalar},
};

const STREAMS: Receivers = Receivers("streams", |it| matches!(it.kind, ObjectKind::Stream(_)));

pub const ROWS: &[Row] = &[
    row("void clip(float<S> x)", Special(Clip)),
    row("bool IsHelperLane()", Special(IsHelperLane)),
    row("T<S> ddx|ddx_coarse(T<S> x)", Op("dx.ddx.coarse")),
    row("T<S> ddy|ddy_coarse(T<S> x)", Op("dx.ddy.coarse")),
    row("T<S> ddx_fine(T<S> x)", Op("dx.ddx.fine")),
    row("T<S> ddy_fine(T<S> x)", Op("dx.ddy.fine")),
    row("T<S> fwidth(T<S> x)", Lanewise(filter_width)),
    row(
        "T<S> EvaluateAttributeAtSample(T<S> input, uint sample)",
        Special(Evaluate("dx.eval.sample.index")),
    )
    .of(Numbers),
    row("T<S> EvaluateAttributeCentroid(T<S> input)", Special(Evaluate("dx.eval.centroid")))
        .of(Numbers),
    row(
        "T<S> EvaluateAttributeSnapped(T<S> input, int2 offset)",
        Special(Evaluate("dx.eval.snapped")),
    )
    .of(Numbers),
    row(
        "T<S> GetAttributeAtVertex(T<S> input, uint vertex)",
        Special(Evaluate("dx.attribute.at.vertex")),
    )
    .of(Numbers),
    row("uint GetRenderTargetSampleCount()", Op("dx.render.target.get.sample.count")),
    row(
        "float2 GetRenderTargetSamplePosition(int sample)",
        Flat("dx.render.target.get.sample.position"),
    ),
    row("void Append(Element vertex)", Special(Emit)).on(STREAMS),
    row("void RestartStrip()", Special(Emit)).on(STREAMS),
    row(
        "void SetMeshOutputCounts(uint vertices, uint primitives)",
        Flat("dx.set.mesh.output.counts"),
    ),
    row(
        "void DispatchMesh(uint x, uint y, uint z, Struct payload)",
        Special(WithRecord("dx.dispatch.mesh")),
    ),
];

fn filter_width(b: &mut Builder, _: Scalar, x: &[Value]) -> Value {
    let [across, down] = ["dx.ddx.coarse", "dx.ddy.coarse"].map(|name| {
        let slope = b.math(name, x);
        b.math("fabs", &[slope])
    });
    b.add(across, down)
}
