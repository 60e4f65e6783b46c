//! The inputs, outputs and system values of the graphics stages.

use super::terms::*;

const STREAM: Slot = Constant(I8, "stream", 3);

const VERTEX: Stages = Stages::of(&[Stage::Vertex]);
const HULL: Stages = Stages::of(&[Stage::Hull]);
const TESSELLATION: Stages = Stages::of(&[Stage::Hull, Stage::Domain]);
const GEOMETRY: Stages = Stages::of(&[Stage::Geometry]);
const MESH: Stages = Stages::of(&[Stage::Mesh]);
const WITH_VIEWS: Stages = Stages::of(&[
    Stage::Vertex,
    Stage::Hull,
    Stage::Domain,
    Stage::Geometry,
    Stage::Pixel,
    Stage::Mesh,
]);

rows! {
    LOAD_INPUT = Op::new(4, "LoadInput", class("loadInput", Overload, &[Element, ElementRow, Column, Vertex], Pure), Scalars(TEXELS))
        .also_lowers(&[packed("dx.load.input", &[Unused, Element, ElementRow, Column, Vertex])]);
    STORE_OUTPUT = Op::new(5, "StoreOutput", class("storeOutput", Void, &[Element, ElementRow, Column, Overload], Any), Scalars(TEXELS))
        .also_lowers(&[packed("dx.store.output", &[Unused, Element, ElementRow, Column, Unused, Overload])]);
    VIEW_ID = Op::new(138, "ViewID", system_value("viewID"), ONLY_INT).since(1).only(WITH_VIEWS).sets(Flags::VIEW_ID);
    PRIMITIVE_ID = Op::new(108, "PrimitiveID", system_value("primitiveID"), ONLY_INT).only(TESSELLATION.union(GEOMETRY));
    START_VERTEX_LOCATION = Op::new(256, "StartVertexLocation", system_value("startVertexLocation"), ONLY_INT)
        .since(8).only(VERTEX).sets(Flags::EXTENDED_COMMAND_INFO);
    START_INSTANCE_LOCATION = Op::new(257, "StartInstanceLocation", system_value("startInstanceLocation"), ONLY_INT)
        .since(8).only(VERTEX).sets(Flags::EXTENDED_COMMAND_INFO);
    DISCARD = Op::new(82, "Discard", class("discard", Void, &[BOOL], Any), ONE_TYPE).only(Stages::PIXEL);
    EVAL_SNAPPED = Op::new(87, "EvalSnapped", class("evalSnapped", Overload, &[Element, ElementRow, Column, INT, INT], Pure), Scalars(FLOATS))
        .only(Stages::PIXEL);
    EVAL_SAMPLE_INDEX = Op::new(88, "EvalSampleIndex", class("evalSampleIndex", Overload, &[Element, ElementRow, Column, INT], Pure), Scalars(FLOATS))
        .only(Stages::PIXEL);
    EVAL_CENTROID = Op::new(89, "EvalCentroid", class("evalCentroid", Overload, &[Element, ElementRow, Column], Pure), Scalars(FLOATS))
        .only(Stages::PIXEL);
    SAMPLE_INDEX = Op::new(90, "SampleIndex", system_value("sampleIndex"), ONLY_INT).only(Stages::PIXEL);
    COVERAGE = Op::new(91, "Coverage", system_value("coverage"), ONLY_INT).only(Stages::PIXEL);
    INNER_COVERAGE = Op::new(92, "InnerCoverage", system_value("innerCoverage"), ONLY_INT)
        .only(Stages::PIXEL).sets(Flags::INNER_COVERAGE);
    ATTRIBUTE_AT_VERTEX = Op::new(137, "AttributeAtVertex", class("attributeAtVertex", Overload, &[Element, ElementRow, Column, Constant(I8, "vertex", 2)], Pure), Scalars(TEXELS))
        .since(1).only(Stages::PIXEL).sets(Flags::BARYCENTRICS);
    EMIT_STREAM = Op::new(97, "EmitStream", class("emitStream", Void, &[STREAM], Any), ONE_TYPE).only(GEOMETRY);
    CUT_STREAM = Op::new(98, "CutStream", class("cutStream", Void, &[STREAM], Any), ONE_TYPE).only(GEOMETRY);
    EMIT_THEN_CUT_STREAM = Op::new(99, "EmitThenCutStream", class("emitThenCutStream", Void, &[STREAM], Any), ONE_TYPE).only(GEOMETRY);
    GS_INSTANCE_ID = Op::new(100, "GSInstanceID", system_value("gsInstanceID"), ONLY_INT).only(GEOMETRY);
    LOAD_OUTPUT_CONTROL_POINT = Op::new(103, "LoadOutputControlPoint", class("loadOutputControlPoint", Overload, &[Element, ElementRow, Column, INT], Pure), Scalars(TEXELS))
        .only(TESSELLATION);
    LOAD_PATCH_CONSTANT = Op::new(104, "LoadPatchConstant", class("loadPatchConstant", Overload, &[Element, ElementRow, Column], Pure), Scalars(TEXELS))
        .only(TESSELLATION);
    DOMAIN_LOCATION = Op::new(105, "DomainLocation", class("domainLocation", Overload, &[AXIS], Pure), ONLY_FLOAT)
        .only(Stages::of(&[Stage::Domain]));
    STORE_PATCH_CONSTANT = Op::new(106, "StorePatchConstant", class("storePatchConstant", Void, &[Element, ElementRow, Column, Overload], Any), Scalars(TEXELS))
        .only(HULL);
    OUTPUT_CONTROL_POINT_ID = Op::new(107, "OutputControlPointID", system_value("outputControlPointID"), ONLY_INT).only(HULL);
    SET_MESH_OUTPUT_COUNTS = Op::new(168, "SetMeshOutputCounts", class("setMeshOutputCounts", Void, &[INT, INT], Any), ONE_TYPE)
        .since(5).only(MESH).convergent();
    EMIT_INDICES = Op::new(169, "EmitIndices", class("emitIndices", Void, &[INT; 4], Any), ONE_TYPE).since(5).only(MESH);
    GET_MESH_PAYLOAD = Op::new(170, "GetMeshPayload", class("getMeshPayload", Record(0), &[], Reads), Structs)
        .since(5).only(MESH).convergent();
    STORE_VERTEX_OUTPUT = Op::new(171, "StoreVertexOutput", class("storeVertexOutput", Void, &[Element, ElementRow, Column, Overload, INT], Any), Scalars(TEXELS))
        .since(5).only(MESH);
    STORE_PRIMITIVE_OUTPUT = Op::new(172, "StorePrimitiveOutput", class("storePrimitiveOutput", Void, &[Element, ElementRow, Column, Overload, INT], Any), Scalars(TEXELS))
        .since(5).only(MESH);
    DISPATCH_MESH = Op::new(173, "DispatchMesh", class("dispatchMesh", Void, &[INT, INT, INT, Record(0)], Any), Structs)
        .since(5).only(Stages::of(&[Stage::Amplification])).convergent();
}
