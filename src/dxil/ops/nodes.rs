//! Work graphs.

use super::terms::*;

pub const NODE_HANDLE: Slot = Opaque("NodeHandle");
pub const RECORD_HANDLE: Slot = Opaque("NodeRecordHandle");
pub const NODE_INFO: Slot = Struct("NodeInfo", &[I32; 2]);
pub const RECORD_INFO: Slot = Struct("NodeRecordInfo", &[I32; 2]);
/// The address space of records.
pub const RECORD_SPACE: u32 = 6;

const PER_THREAD: Slot = Constant(I1, "scope", 1);
const PORT: Slot = Constant(I32, "input or output", u32::MAX);
const NODE: Stages = Stages::of(&[Stage::Node]);

rows! {
    ALLOCATE_NODE_OUTPUT_RECORDS = Op::new(238, "AllocateNodeOutputRecords", class("allocateNodeOutputRecords", RECORD_HANDLE, &[NODE_HANDLE, INT, PER_THREAD], Any), ONE_TYPE)
        .since(8).only(NODE).convergent();
    GET_NODE_RECORD_PTR = Op::new(239, "GetNodeRecordPtr", class("getNodeRecordPtr", Record(RECORD_SPACE), &[RECORD_HANDLE, INT], Pure), Structs)
        .since(8).only(NODE);
    INCREMENT_OUTPUT_COUNT = Op::new(240, "IncrementOutputCount", class("incrementOutputCount", Void, &[NODE_HANDLE, INT, PER_THREAD], Any), ONE_TYPE)
        .since(8).only(NODE).convergent();
    OUTPUT_COMPLETE = Op::new(241, "OutputComplete", class("outputComplete", Void, &[RECORD_HANDLE], Any), ONE_TYPE)
        .since(8).only(NODE).convergent();
    GET_INPUT_RECORD_COUNT = Op::new(242, "GetInputRecordCount", class("getInputRecordCount", INT, &[RECORD_HANDLE], Reads), ONE_TYPE)
        .since(8).only(NODE);
    FINISHED_CROSS_GROUP_SHARING = Op::new(243, "FinishedCrossGroupSharing", class("finishedCrossGroupSharing", BOOL, &[RECORD_HANDLE], Any), ONE_TYPE)
        .since(8).only(NODE).convergent();
    BARRIER_BY_RECORD = Op::new(246, "BarrierByNodeRecordHandle", class("barrierByNodeRecordHandle", Void, &[RECORD_HANDLE, super::BARRIER_SEMANTICS], Synchronizes), ONE_TYPE)
        .since(8).only(NODE);
    CREATE_NODE_OUTPUT_HANDLE = Op::new(247, "CreateNodeOutputHandle", class("createNodeOutputHandle", NODE_HANDLE, &[PORT], Pure), ONE_TYPE)
        .since(8).only(NODE);
    INDEX_NODE_HANDLE = Op::new(248, "IndexNodeHandle", class("indexNodeHandle", NODE_HANDLE, &[NODE_HANDLE, INT], Pure), ONE_TYPE)
        .since(8).only(NODE);
    ANNOTATE_NODE_HANDLE = Op::new(249, "AnnotateNodeHandle", class("annotateNodeHandle", NODE_HANDLE, &[NODE_HANDLE, NODE_INFO], Pure), ONE_TYPE)
        .since(8).only(NODE).for_handles();
    CREATE_NODE_INPUT_RECORD_HANDLE = Op::new(250, "CreateNodeInputRecordHandle", class("createNodeInputRecordHandle", RECORD_HANDLE, &[PORT], Pure), ONE_TYPE)
        .since(8).only(NODE);
    ANNOTATE_NODE_RECORD_HANDLE = Op::new(251, "AnnotateNodeRecordHandle", class("annotateNodeRecordHandle", RECORD_HANDLE, &[RECORD_HANDLE, RECORD_INFO], Pure), ONE_TYPE)
        .since(8).only(NODE).for_handles();
    NODE_OUTPUT_IS_VALID = Op::new(252, "NodeOutputIsValid", class("nodeOutputIsValid", BOOL, &[NODE_HANDLE], Reads), ONE_TYPE)
        .since(8).only(NODE);
    GET_REMAINING_RECURSION_LEVELS = Op::new(253, "GetRemainingRecursionLevels", class("getRemainingRecursionLevels", INT, &[], Reads), ONE_TYPE)
        .since(8).only(NODE);
}
