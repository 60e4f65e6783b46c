//! Handles, buffers and atomics.

use super::terms::*;

pub const HANDLE: Slot = Handle(Need::Any);
pub const BINDING: Slot = Struct("ResBind", &[I32, I32, I32, I8]);
pub const PROPERTIES: Slot = Struct("ResourceProperties", &[I32; 2]);

const BUFFER: Slot = Handle(Need::Buffer);
const RW_BUFFER: Slot = Writable(Need::Buffer);
const RAW: Slot = Handle(Need::RawBuffer);
const RW_RAW: Slot = Writable(Need::RawBuffer);
const RW_VIEW: Slot = Writable(Need::View);
const CONSTANTS: Slot = Handle(Need::Constants);
const OPERATION: Slot = Constant(I32, "atomic operation", Atomic::Exchange as u32);

/// The operations of `AtomicBinOp`.
#[derive(Clone, Copy)]
pub enum Atomic {
    Add,
    And,
    Or,
    Xor,
    Min,
    Max,
    UMin,
    UMax,
    Exchange,
}

rows! {
    CREATE_HANDLE = Op::new(57, "CreateHandle", class("createHandle", HANDLE, &[Is(I8), INT, INT, BOOL], Reads), ONE_TYPE)
        .for_handles();
    HANDLE_FOR_LIBRARY = Op::new(160, "CreateHandleForLib", class("createHandleForLib", HANDLE, &[Overload], Reads), Structs)
        .for_handles().since(3).linkable_since(0);
    ANNOTATE_HANDLE = Op::new(216, "AnnotateHandle", class("annotateHandle", HANDLE, &[HANDLE, PROPERTIES], Pure), ONE_TYPE)
        .for_handles().since(6).linkable_since(0);
    HANDLE_FROM_BINDING = Op::new(217, "CreateHandleFromBinding", class("createHandleFromBinding", HANDLE, &[BINDING, INT, BOOL], Pure), ONE_TYPE)
        .for_handles().since(6).linkable_since(0);
    HANDLE_FROM_HEAP = Op::new(218, "CreateHandleFromHeap", class("createHandleFromHeap", HANDLE, &[INT, BOOL, BOOL], Pure), ONE_TYPE)
        .for_handles().since(6);
    CBUFFER_LOAD_BYTES = Op::new(58, "CBufferLoad", class("cbufferLoad", Overload, &[CONSTANTS, Index, Alignment], Reads), Scalars(NUMBERS));
    CBUFFER_LOAD = Op::new(59, "CBufferLoadLegacy", class("cbufferLoadLegacy", Row, &[CONSTANTS, Index], Reads), Scalars(NUMBERS))
        .lowers(&[plain("dx.resource.load.cbufferrow.2"), plain("dx.resource.load.cbufferrow.4"), plain("dx.resource.load.cbufferrow.8")]);
    BUFFER_LOAD = Op::new(68, "BufferLoad", class("bufferLoad", Fetched, &[BUFFER, Index, ElementOffset], Reads), Scalars(TEXELS))
        .also_lowers(&[packed("dx.resource.load.typedbuffer", &[Handle(Need::TypedBuffer), Index])]);
    BUFFER_STORE = Op::new(69, "BufferStore", class("bufferStore", Void, &[RW_BUFFER, Index, ElementOffset, Values, Mask], Any), Scalars(TEXELS))
        .also_lowers(&[packed("dx.resource.store.typedbuffer", &[Writable(Need::TypedBuffer), Index, Values])]);
    RAW_LOAD = Op::new(139, "RawBufferLoad", class("rawBufferLoad", Fetched, &[RAW, Index, ElementOffset, Mask, Alignment], Reads), Scalars(NUMBERS))
        .also_lowers(&[packed("dx.resource.load.rawbuffer", &[RAW, Index, ElementOffset])])
        .since(2).wide_since(3).linkable_since(0);
    RAW_STORE = Op::new(140, "RawBufferStore", class("rawBufferStore", Void, &[RW_RAW, Index, ElementOffset, Values, Mask, Alignment], Any), Scalars(NUMBERS))
        .also_lowers(&[packed("dx.resource.store.rawbuffer", &[RW_RAW, Index, ElementOffset, Values])])
        .since(2).wide_since(3).linkable_since(0);
    RAW_VECTOR_LOAD = Op::new(303, "RawBufferVectorLoad", class("rawBufferVectorLoad", Fetched, &[RAW, Index, ElementOffset, Alignment], Reads), Vectors(NUMBERS))
        .since(9);
    RAW_VECTOR_STORE = Op::new(304, "RawBufferVectorStore", class("rawBufferVectorStore", Void, &[RW_RAW, Index, ElementOffset, Overload, Alignment], Any), Vectors(NUMBERS))
        .since(9);
    UPDATE_COUNTER = Op::new(70, "UpdateCounter", class("bufferUpdateCounter", INT, &[HANDLE, Is(I8)], Any), ONE_TYPE)
        .lowers(&[plain("dx.resource.updatecounter")]);
    CHECK_ACCESS = Op::new(71, "CheckAccessFullyMapped", class("checkAccessFullyMapped", BOOL, &[Overload], Reads), ONLY_INT)
        .sets(Flags::TILED_RESOURCES);
    DIMENSIONS = Op::new(72, "GetDimensions", class("getDimensions", Struct("Dimensions", &[I32; 4]), &[Handle(Need::View), Level], Reads), ONE_TYPE);
    ATOMIC = Op::new(78, "AtomicBinOp", class("atomicBinOp", Overload, &[RW_VIEW, OPERATION, Place, Overload], Any), Scalars(&[I32, I64]))
        .lowers(&[
            plain("dx.resource.atomic.binop"),
            packed("dx.resource.atomic.binop", &[RW_VIEW, Index, ElementOffset, OPERATION, Overload]),
        ])
        .wide_since(6);
    COMPARE_EXCHANGE = Op::new(79, "AtomicCompareExchange", class("atomicCompareExchange", Overload, &[RW_VIEW, Place, Expected, Overload], Any), Scalars(&[I32, I64]))
        .also_lowers(&[
            packed("dx.resource.atomic.compare.exchange", &[RW_VIEW, Index, ElementOffset, Expected, Overload]),
            packed("dx.resource.atomic.cmpxchg", &[RW_VIEW, Index, ElementOffset, Expected, Overload]),
        ])
        .wide_since(6);
}
