//! Ray tracing: the stages of a pipeline, ray queries and hit objects.

use super::terms::*;

const SCENE: Slot = Handle(Need::AccelerationStructure);
const QUERY: Slot = INT;
pub const HIT_OBJECT: Slot = Opaque("HitObject");
const RAY_FLAGS_CONSTANT: Slot = Constant(I32, "ray flags", u32::MAX);
const MATRIX_COLUMN: Slot = Constant(I8, "column", 3);

const QUERY_SCALAR: Class = class("rayQuery_StateScalar", Overload, &[QUERY], Reads);
const QUERY_VECTOR: Class = class("rayQuery_StateVector", Overload, &[QUERY, AXIS], Reads);
const QUERY_MATRIX: Class =
    class("rayQuery_StateMatrix", Overload, &[QUERY, INT, MATRIX_COLUMN], Reads);
const HIT_SCALAR: Class = class("hitObject_StateScalar", Overload, &[HIT_OBJECT], Pure);
const HIT_VECTOR: Class =
    class("hitObject_StateVector", Overload, &[HIT_OBJECT, Constant(I32, "component", 2)], Pure);
const HIT_MATRIX: Class = class(
    "hitObject_StateMatrix",
    Overload,
    &[HIT_OBJECT, Constant(I32, "row", 2), Constant(I32, "column", 3)],
    Pure,
);

const ANY_HIT: Stages = Stages::of(&[Stage::AnyHit]);
const AT_HIT: Stages =
    Stages::of(&[Stage::Library, Stage::Intersection, Stage::AnyHit, Stage::ClosestHit]);
const ON_RAY: Stages = AT_HIT.union(Stages::of(&[Stage::Miss]));
const TRACING: Stages =
    Stages::of(&[Stage::Library, Stage::RayGeneration, Stage::ClosestHit, Stage::Miss]);
const CALLING: Stages = TRACING.union(Stages::of(&[Stage::Callable]));
const PIPELINE: Stages = ON_RAY.union(CALLING);

rows! {
    INSTANCE_ID = Op::new(141, "InstanceID", system_value("instanceID"), ONLY_INT).since(3).only(AT_HIT);
    INSTANCE_INDEX = Op::new(142, "InstanceIndex", system_value("instanceIndex"), ONLY_INT).since(3).only(AT_HIT);
    HIT_KIND = Op::new(143, "HitKind", system_value("hitKind"), ONLY_INT).since(3).only(AT_HIT);
    RAY_FLAGS = Op::new(144, "RayFlags", system_value("rayFlags"), ONLY_INT).since(3).only(ON_RAY);
    DISPATCH_RAYS_INDEX = Op::new(145, "DispatchRaysIndex", class("dispatchRaysIndex", Overload, &[AXIS], Pure), ONLY_INT)
        .since(3).only(PIPELINE);
    DISPATCH_RAYS_DIMENSIONS = Op::new(146, "DispatchRaysDimensions", class("dispatchRaysDimensions", Overload, &[AXIS], Pure), ONLY_INT)
        .since(3).only(PIPELINE);
    WORLD_RAY_ORIGIN = Op::new(147, "WorldRayOrigin", class("worldRayOrigin", Overload, &[AXIS], Pure), ONLY_FLOAT)
        .since(3).only(ON_RAY);
    WORLD_RAY_DIRECTION = Op::new(148, "WorldRayDirection", class("worldRayDirection", Overload, &[AXIS], Pure), ONLY_FLOAT)
        .since(3).only(ON_RAY);
    OBJECT_RAY_ORIGIN = Op::new(149, "ObjectRayOrigin", class("objectRayOrigin", Overload, &[AXIS], Pure), ONLY_FLOAT)
        .since(3).only(AT_HIT);
    OBJECT_RAY_DIRECTION = Op::new(150, "ObjectRayDirection", class("objectRayDirection", Overload, &[AXIS], Pure), ONLY_FLOAT)
        .since(3).only(AT_HIT);
    OBJECT_TO_WORLD = Op::new(151, "ObjectToWorld", class("objectToWorld", Overload, &[INT, MATRIX_COLUMN], Pure), ONLY_FLOAT)
        .since(3).only(AT_HIT);
    WORLD_TO_OBJECT = Op::new(152, "WorldToObject", class("worldToObject", Overload, &[INT, MATRIX_COLUMN], Pure), ONLY_FLOAT)
        .since(3).only(AT_HIT);
    RAY_T_MIN = Op::new(153, "RayTMin", system_value("rayTMin"), ONLY_FLOAT).since(3).only(ON_RAY);
    RAY_T_CURRENT = Op::new(154, "RayTCurrent", class("rayTCurrent", Overload, &[], Reads), ONLY_FLOAT).since(3).only(ON_RAY);
    IGNORE_HIT = Op::new(155, "IgnoreHit", class("ignoreHit", Void, &[], NoReturn), ONE_TYPE).since(3).only(ANY_HIT);
    ACCEPT_HIT_AND_END_SEARCH = Op::new(156, "AcceptHitAndEndSearch", class("acceptHitAndEndSearch", Void, &[], NoReturn), ONE_TYPE)
        .since(3).only(ANY_HIT);
    TRACE_RAY = Op::new(157, "TraceRay", class("traceRay", Void, &[SCENE, INT, INT, INT, INT, INT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, Record(0)], Any), Structs)
        .since(3).only(TRACING);
    REPORT_HIT = Op::new(158, "ReportHit", class("reportHit", BOOL, &[FLOAT, INT, Record(0)], Any), Structs)
        .since(3).only(Stages::of(&[Stage::Library, Stage::Intersection]));
    CALL_SHADER = Op::new(159, "CallShader", class("callShader", Void, &[INT, Record(0)], Any), Structs).since(3).only(CALLING);
    PRIMITIVE_INDEX = Op::new(161, "PrimitiveIndex", system_value("primitiveIndex"), ONLY_INT).since(3).only(AT_HIT);
    GEOMETRY_INDEX = Op::new(213, "GeometryIndex", system_value("geometryIndex"), ONLY_INT)
        .since(5).only(AT_HIT).sets(Flags::RAYTRACING_1_1);
    ALLOCATE_RAY_QUERY = Op::new(178, "AllocateRayQuery", class("allocateRayQuery", QUERY, &[RAY_FLAGS_CONSTANT], Any), ONE_TYPE)
        .since(5).sets(Flags::RAYTRACING_1_1);
    ALLOCATE_RAY_QUERY2 = Op::new(258, "AllocateRayQuery2", class("allocateRayQuery2", QUERY, &[RAY_FLAGS_CONSTANT, Constant(I32, "query flags", u32::MAX)], Any), ONE_TYPE)
        .since(9).sets(Flags::RAYTRACING_1_1);
    RAY_QUERY_TRACE_RAY_INLINE = Op::new(179, "RayQueryTraceRayInline", class("rayQuery_TraceRayInline", Void, &[QUERY, SCENE, INT, INT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT], Any), ONE_TYPE)
        .since(5);
    RAY_QUERY_PROCEED = Op::new(180, "RayQueryProceed", class("rayQuery_Proceed", Overload, &[QUERY], Any), ONLY_BOOL).since(5);
    RAY_QUERY_ABORT = Op::new(181, "RayQueryAbort", class("rayQuery_Abort", Void, &[QUERY], Any), ONE_TYPE).since(5);
    RAY_QUERY_COMMIT_NON_OPAQUE_TRIANGLE_HIT = Op::new(182, "RayQueryCommitNonOpaqueTriangleHit", class("rayQuery_CommitNonOpaqueTriangleHit", Void, &[QUERY], Any), ONE_TYPE)
        .since(5);
    RAY_QUERY_COMMIT_PROCEDURAL_PRIMITIVE_HIT = Op::new(183, "RayQueryCommitProceduralPrimitiveHit", class("rayQuery_CommitProceduralPrimitiveHit", Void, &[QUERY, FLOAT], Any), ONE_TYPE)
        .since(5);
    RAY_QUERY_COMMITTED_STATUS = Op::new(184, "RayQueryCommittedStatus", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_CANDIDATE_TYPE = Op::new(185, "RayQueryCandidateType", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_CANDIDATE_OBJECT_TO_WORLD = Op::new(186, "RayQueryCandidateObjectToWorld3x4", QUERY_MATRIX, ONLY_FLOAT).since(5);
    RAY_QUERY_CANDIDATE_WORLD_TO_OBJECT = Op::new(187, "RayQueryCandidateWorldToObject3x4", QUERY_MATRIX, ONLY_FLOAT).since(5);
    RAY_QUERY_COMMITTED_OBJECT_TO_WORLD = Op::new(188, "RayQueryCommittedObjectToWorld3x4", QUERY_MATRIX, ONLY_FLOAT).since(5);
    RAY_QUERY_COMMITTED_WORLD_TO_OBJECT = Op::new(189, "RayQueryCommittedWorldToObject3x4", QUERY_MATRIX, ONLY_FLOAT).since(5);
    RAY_QUERY_CANDIDATE_PROCEDURAL_PRIMITIVE_NON_OPAQUE = Op::new(190, "RayQueryCandidateProceduralPrimitiveNonOpaque", QUERY_SCALAR, ONLY_BOOL)
        .since(5);
    RAY_QUERY_CANDIDATE_TRIANGLE_FRONT_FACE = Op::new(191, "RayQueryCandidateTriangleFrontFace", QUERY_SCALAR, ONLY_BOOL).since(5);
    RAY_QUERY_COMMITTED_TRIANGLE_FRONT_FACE = Op::new(192, "RayQueryCommittedTriangleFrontFace", QUERY_SCALAR, ONLY_BOOL).since(5);
    RAY_QUERY_CANDIDATE_TRIANGLE_BARYCENTRICS = Op::new(193, "RayQueryCandidateTriangleBarycentrics", QUERY_VECTOR, ONLY_FLOAT)
        .since(5);
    RAY_QUERY_COMMITTED_TRIANGLE_BARYCENTRICS = Op::new(194, "RayQueryCommittedTriangleBarycentrics", QUERY_VECTOR, ONLY_FLOAT)
        .since(5);
    RAY_QUERY_RAY_FLAGS = Op::new(195, "RayQueryRayFlags", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_WORLD_RAY_ORIGIN = Op::new(196, "RayQueryWorldRayOrigin", QUERY_VECTOR, ONLY_FLOAT).since(5);
    RAY_QUERY_WORLD_RAY_DIRECTION = Op::new(197, "RayQueryWorldRayDirection", QUERY_VECTOR, ONLY_FLOAT).since(5);
    RAY_QUERY_RAY_T_MIN = Op::new(198, "RayQueryRayTMin", QUERY_SCALAR, ONLY_FLOAT).since(5);
    RAY_QUERY_CANDIDATE_TRIANGLE_RAY_T = Op::new(199, "RayQueryCandidateTriangleRayT", QUERY_SCALAR, ONLY_FLOAT).since(5);
    RAY_QUERY_COMMITTED_RAY_T = Op::new(200, "RayQueryCommittedRayT", QUERY_SCALAR, ONLY_FLOAT).since(5);
    RAY_QUERY_CANDIDATE_INSTANCE_INDEX = Op::new(201, "RayQueryCandidateInstanceIndex", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_CANDIDATE_INSTANCE_ID = Op::new(202, "RayQueryCandidateInstanceID", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_CANDIDATE_GEOMETRY_INDEX = Op::new(203, "RayQueryCandidateGeometryIndex", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_CANDIDATE_PRIMITIVE_INDEX = Op::new(204, "RayQueryCandidatePrimitiveIndex", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_CANDIDATE_OBJECT_RAY_ORIGIN = Op::new(205, "RayQueryCandidateObjectRayOrigin", QUERY_VECTOR, ONLY_FLOAT).since(5);
    RAY_QUERY_CANDIDATE_OBJECT_RAY_DIRECTION = Op::new(206, "RayQueryCandidateObjectRayDirection", QUERY_VECTOR, ONLY_FLOAT).since(5);
    RAY_QUERY_COMMITTED_INSTANCE_INDEX = Op::new(207, "RayQueryCommittedInstanceIndex", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_COMMITTED_INSTANCE_ID = Op::new(208, "RayQueryCommittedInstanceID", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_COMMITTED_GEOMETRY_INDEX = Op::new(209, "RayQueryCommittedGeometryIndex", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_COMMITTED_PRIMITIVE_INDEX = Op::new(210, "RayQueryCommittedPrimitiveIndex", QUERY_SCALAR, ONLY_INT).since(5);
    RAY_QUERY_COMMITTED_OBJECT_RAY_ORIGIN = Op::new(211, "RayQueryCommittedObjectRayOrigin", QUERY_VECTOR, ONLY_FLOAT).since(5);
    RAY_QUERY_COMMITTED_OBJECT_RAY_DIRECTION = Op::new(212, "RayQueryCommittedObjectRayDirection", QUERY_VECTOR, ONLY_FLOAT).since(5);
    RAY_QUERY_CANDIDATE_INSTANCE_CONTRIBUTION_TO_HIT_GROUP_INDEX = Op::new(214, "RayQueryCandidateInstanceContributionToHitGroupIndex", QUERY_SCALAR, ONLY_INT)
        .since(5);
    RAY_QUERY_COMMITTED_INSTANCE_CONTRIBUTION_TO_HIT_GROUP_INDEX = Op::new(215, "RayQueryCommittedInstanceContributionToHitGroupIndex", QUERY_SCALAR, ONLY_INT)
        .since(5);
    HIT_OBJECT_TRACE_RAY = Op::new(262, "HitObjectTraceRay", class("hitObject_TraceRay", HIT_OBJECT, &[SCENE, INT, INT, INT, INT, INT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, Record(0)], Any), Structs)
        .since(9).only(TRACING);
    HIT_OBJECT_FROM_RAY_QUERY = Op::new(263, "HitObjectFromRayQuery", class("hitObject_FromRayQuery", HIT_OBJECT, &[QUERY], Reads), ONE_TYPE)
        .since(9).only(TRACING);
    HIT_OBJECT_FROM_RAY_QUERY_WITH_ATTRS = Op::new(264, "HitObjectFromRayQueryWithAttrs", class("hitObject_FromRayQueryWithAttrs", HIT_OBJECT, &[QUERY, INT, Record(0)], Reads), Structs)
        .since(9).only(TRACING);
    HIT_OBJECT_MAKE_MISS = Op::new(265, "HitObjectMakeMiss", class("hitObject_MakeMiss", HIT_OBJECT, &[INT, INT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT], Pure), ONE_TYPE)
        .since(9).only(TRACING);
    HIT_OBJECT_MAKE_NOP = Op::new(266, "HitObjectMakeNop", class("hitObject_MakeNop", HIT_OBJECT, &[], Pure), ONE_TYPE)
        .since(9).only(TRACING);
    HIT_OBJECT_INVOKE = Op::new(267, "HitObjectInvoke", class("hitObject_Invoke", Void, &[HIT_OBJECT, Record(0)], Any), Structs)
        .since(9).only(TRACING);
    MAYBE_REORDER_THREAD = Op::new(268, "MaybeReorderThread", class("maybeReorderThread", Void, &[HIT_OBJECT, INT, INT], Any), ONE_TYPE)
        .since(9).only(Stages::of(&[Stage::Library, Stage::RayGeneration]));
    HIT_OBJECT_IS_MISS = Op::new(269, "HitObjectIsMiss", HIT_SCALAR, ONLY_BOOL).since(9).only(TRACING);
    HIT_OBJECT_IS_HIT = Op::new(270, "HitObjectIsHit", HIT_SCALAR, ONLY_BOOL).since(9).only(TRACING);
    HIT_OBJECT_IS_NOP = Op::new(271, "HitObjectIsNop", HIT_SCALAR, ONLY_BOOL).since(9).only(TRACING);
    HIT_OBJECT_RAY_FLAGS = Op::new(272, "HitObjectRayFlags", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_RAY_T_MIN = Op::new(273, "HitObjectRayTMin", HIT_SCALAR, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_RAY_T_CURRENT = Op::new(274, "HitObjectRayTCurrent", HIT_SCALAR, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_WORLD_RAY_ORIGIN = Op::new(275, "HitObjectWorldRayOrigin", HIT_VECTOR, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_WORLD_RAY_DIRECTION = Op::new(276, "HitObjectWorldRayDirection", HIT_VECTOR, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_OBJECT_RAY_ORIGIN = Op::new(277, "HitObjectObjectRayOrigin", HIT_VECTOR, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_OBJECT_RAY_DIRECTION = Op::new(278, "HitObjectObjectRayDirection", HIT_VECTOR, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_OBJECT_TO_WORLD = Op::new(279, "HitObjectObjectToWorld3x4", HIT_MATRIX, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_WORLD_TO_OBJECT = Op::new(280, "HitObjectWorldToObject3x4", HIT_MATRIX, ONLY_FLOAT).since(9).only(TRACING);
    HIT_OBJECT_GEOMETRY_INDEX = Op::new(281, "HitObjectGeometryIndex", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_INSTANCE_INDEX = Op::new(282, "HitObjectInstanceIndex", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_INSTANCE_ID = Op::new(283, "HitObjectInstanceID", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_PRIMITIVE_INDEX = Op::new(284, "HitObjectPrimitiveIndex", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_HIT_KIND = Op::new(285, "HitObjectHitKind", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_SHADER_TABLE_INDEX = Op::new(286, "HitObjectShaderTableIndex", HIT_SCALAR, ONLY_INT).since(9).only(TRACING);
    HIT_OBJECT_SET_SHADER_TABLE_INDEX = Op::new(287, "HitObjectSetShaderTableIndex", class("hitObject_SetShaderTableIndex", HIT_OBJECT, &[HIT_OBJECT, INT], Pure), ONE_TYPE)
        .since(9).only(TRACING);
    HIT_OBJECT_LOAD_LOCAL_ROOT_TABLE_CONSTANT = Op::new(288, "HitObjectLoadLocalRootTableConstant", class("hitObject_LoadLocalRootTableConstant", INT, &[HIT_OBJECT, INT], Reads), ONE_TYPE)
        .since(9).only(TRACING);
    HIT_OBJECT_ATTRIBUTES = Op::new(289, "HitObjectAttributes", class("hitObject_Attributes", Void, &[HIT_OBJECT, Record(0)], Arguments), Structs)
        .since(9).only(TRACING);
}
