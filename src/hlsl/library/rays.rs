//! The functions of ray tracing, and the methods of ray queries.

use super::row::{
    Action::{Flat, Special, Whole},
    Call, Receivers, Row,
    Special::WithRecord,
    row,
};
use crate::{
    dxil::ops,
    ir::{Value, byte, word},
    types::{ObjectKind, Shape},
};

const QUERIES: Receivers = Receivers("ray queries", |it| it.kind == ObjectKind::RayQuery);

pub const ROWS: &[Row] = &[
    row("void TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask, uint group, uint stride, uint miss, RayDesc ray, inout Struct payload)", Special(WithRecord("dx.trace.ray"))),
    row("bool ReportHit(float t, uint kind, Struct attributes)", Special(WithRecord("dx.report.hit"))),
    row("void CallShader(uint index, inout Struct parameter)", Special(WithRecord("dx.call.shader"))),
    row("void IgnoreHit()", Whole(|call| end_shader(call, "dx.ignore.hit"))),
    row("void AcceptHitAndEndSearch()", Whole(|call| end_shader(call, "dx.accept.hit.and.end.search"))),
    row("uint3 DispatchRaysIndex|DispatchRaysDimensions()", Whole(ask)),
    row("float3 WorldRayOrigin|WorldRayDirection|ObjectRayOrigin|ObjectRayDirection()", Whole(ask)),
    row("float RayTMin|RayTCurrent()", Whole(ask)),
    row("uint PrimitiveIndex|InstanceID|InstanceIndex|GeometryIndex|HitKind|RayFlags()", Whole(ask)),
    row("float3x4 ObjectToWorld|WorldToObject|ObjectToWorld3x4|WorldToObject3x4()", Whole(ask)),
    row("float4x3 ObjectToWorld4x3|WorldToObject4x3()", Whole(ask)),
    row("void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)", Flat("dx.ray.query.trace.ray.inline")).on(QUERIES),
    row("void Abort|CommitNonOpaqueTriangleHit()", Whole(ask)).on(QUERIES),
    row("void CommitProceduralPrimitiveHit(float t)", Whole(ask)).on(QUERIES),
    row("bool Proceed|CandidateProceduralPrimitiveNonOpaque|CandidateTriangleFrontFace|CommittedTriangleFrontFace()", Whole(ask)).on(QUERIES),
    row("uint RayFlags|CandidateType|CommittedStatus()", Whole(ask)).on(QUERIES),
    row("uint CandidateInstanceIndex|CandidateInstanceID|CandidateGeometryIndex|CandidatePrimitiveIndex|CandidateInstanceContributionToHitGroupIndex()", Whole(ask)).on(QUERIES),
    row("uint CommittedInstanceIndex|CommittedInstanceID|CommittedGeometryIndex|CommittedPrimitiveIndex|CommittedInstanceContributionToHitGroupIndex()", Whole(ask)).on(QUERIES),
    row("float RayTMin|CandidateTriangleRayT|CommittedRayT()", Whole(ask)).on(QUERIES),
    row("float2 CandidateTriangleBarycentrics|CommittedTriangleBarycentrics()", Whole(ask)).on(QUERIES),
    row("float3 WorldRayOrigin|WorldRayDirection|CandidateObjectRayOrigin|CandidateObjectRayDirection|CommittedObjectRayOrigin|CommittedObjectRayDirection()", Whole(ask)).on(QUERIES),
    row("float3x4 CandidateObjectToWorld3x4|CandidateWorldToObject3x4|CommittedObjectToWorld3x4|CommittedWorldToObject3x4()", Whole(ask)).on(QUERIES),
    row("float4x3 CandidateObjectToWorld4x3|CandidateWorldToObject4x3|CommittedObjectToWorld4x3|CommittedWorldToObject4x3()", Whole(ask)).on(QUERIES),
];

fn end_shader(call: &mut Call, name: &'static str) -> Vec<Value> {
    call.flat(name, &[]);
    call.b.terminate(format_args!("unreachable"));
    Vec::new()
}

/// The intrinsic of the op that has the function's name. Only a query's ops end in their shape.
fn intrinsic(call: &mut Call) -> &'static str {
    let stem = call.name.trim_end_matches("3x4").trim_end_matches("4x3");
    let is_transform = call.result.numeric().is_some_and(|numeric| numeric.shape.is_matrix());
    let name = match call.object() {
        Some(_) => format!("RayQuery{stem}{}", if is_transform { "3x4" } else { "" }),
        None => stem.into(),
    };
    let op = ops::all().find(|op| op.name == name);
    call.b.module.intern(op.and_then(|op| op.own_intrinsic()).unwrap_or(name))
}

/// The ops give one lane at a time. A transform has three rows, and its 4x3 form is the transpose.
fn ask(call: &mut Call) -> Vec<Value> {
    let (name, given, lane) = (intrinsic(call), call.all_lanes(), call.result_lane());
    let selectors: Vec<Vec<Value>> = match call.result.numeric().map(|numeric| numeric.shape) {
        Some(Shape::Vector(lanes)) => (0..lanes).map(|lane| vec![byte(lane)]).collect(),
        Some(Shape::Matrix { rows, columns }) => {
            let pairs = (0..rows * columns).map(|lane| (lane / columns, lane % columns));
            pairs
                .map(|(row, column)| {
                    if rows == 3 {
                        vec![word(row), byte(column)]
                    } else {
                        vec![word(column), byte(row)]
                    }
                })
                .collect()
        }
        _ => return call.flat(name, &given),
    };
    selectors
        .into_iter()
        .map(|selector| call.b.call(name, lane, &[given.clone(), selector].concat()))
        .collect()
}
