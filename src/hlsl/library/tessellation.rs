//! The functions that make a patch's tessellation factors fit its partitioning.

use super::{
    math,
    row::{Action::Factors, Call, Row, row},
};
use crate::{
    dxil::stage::{GREATEST_FACTOR, Partitioning},
    ir::{Builder, F32, Value},
    types::Scalar,
};

pub const ROWS: &[Row] = &[
    row(
        "void ProcessIsolineTessFactors(float detail, float density, out float new_detail, out float new_density)",
        Factors(isoline),
    ),
    row(
        "void ProcessTriTessFactorsAvg|ProcessTriTessFactorsMax|ProcessTriTessFactorsMin(float3 edges, float scale, out float3 new_edges, out float inside, out float unrounded)",
        Factors(patch),
    ),
    row(
        "void ProcessQuadTessFactorsAvg|ProcessQuadTessFactorsMax|ProcessQuadTessFactorsMin(float4 edges, float scale, out float4 new_edges, out float2 inside, out float2 unrounded)",
        Factors(patch),
    ),
    row(
        "void Process2DQuadTessFactorsAvg|Process2DQuadTessFactorsMax|Process2DQuadTessFactorsMin(float4 edges, float2 scale, out float4 new_edges, out float2 inside, out float2 unrounded)",
        Factors(patch),
    ),
];

/// With odd partitioning, scaling takes an inside factor no lower than this.
const LEAST_SCALED_ODD: f64 = 3.0;

fn clamp(b: &mut Builder, factor: Value, least: f64, most: f64) -> Value {
    math::clamp(b, Scalar::Float, &[factor, F32.float(least), F32.float(most)])
}

fn in_range(b: &mut Builder, factor: Value, partitioning: Partitioning) -> Value {
    let most = f64::from(GREATEST_FACTOR);
    match partitioning {
        Partitioning::FractionalEven => clamp(b, factor, 2.0, most),
        Partitioning::FractionalOdd => clamp(b, factor, 1.0, most - 1.0),
        _ => clamp(b, factor, 1.0, most),
    }
}

fn rounded(b: &mut Builder, factor: Value, partitioning: Partitioning) -> Value {
    let factor = in_range(b, factor, partitioning);
    match partitioning {
        Partitioning::Integer => b.math("ceil", &[factor]),
        Partitioning::PowerOfTwo => {
            ["log2", "ceil", "exp2"].into_iter().fold(factor, |value, name| b.math(name, &[value]))
        }
        _ => factor,
    }
}

fn round_into(call: &mut Call, input: Vec<Value>, output: &str, partitioning: Partitioning) {
    let factors = input.into_iter().map(|factor| rounded(call.b, factor, partitioning)).collect();
    call.give(output, factors);
}

fn isoline(call: &mut Call, partitioning: Partitioning) {
    round_into(call, call.get("detail"), "new_detail", partitioning);
    round_into(call, call.get("density"), "new_density", partitioning);
}

/// The average, the greatest or the least, as the function's name ends.
fn combine(call: &mut Call, edges: &[Value]) -> Value {
    let (b, name) = (&mut *call.b, call.name);
    let edges: Vec<Value> =
        edges.iter().map(|&edge| b.math("maxnum", &[edge, F32.int(1)])).collect();
    let combined =
        edges[1..].iter().fold(edges[0], |so_far, &edge| match &name[name.len() - "Avg".len()..] {
            "Avg" => b.add(so_far, edge),
            "Max" => b.math("maxnum", &[so_far, edge]),
            _ => b.math("minnum", &[so_far, edge]),
        });
    if name.ends_with("Avg") {
        math::scaled(b, combined, 1.0 / edges.len() as f64)
    } else {
        combined
    }
}

/// Each scale has its share of the edges.
fn patch(call: &mut Call, partitioning: Partitioning) {
    let [edges, scales] = call.first();
    let mut inside = Vec::new();
    for (&scale, share) in scales.iter().zip(edges.chunks(edges.len() / scales.len())) {
        let unscaled = combine(call, share);
        let b = &mut *call.b;
        let scale = clamp(b, scale, 0.0, 1.0);
        let scaled = b.multiply(unscaled, scale);
        let mut factor = in_range(b, scaled, partitioning);
        if partitioning == Partitioning::FractionalOdd {
            let floor = clamp(b, unscaled, 1.0, LEAST_SCALED_ODD);
            factor = b.math("maxnum", &[factor, floor]);
        }
        inside.push(factor);
    }
    inside.resize(edges.len() / 2, inside[0]);
    round_into(call, edges, "new_edges", partitioning);
    round_into(call, inside.clone(), "inside", partitioning);
    call.give("unrounded", inside);
}
