//! The methods of structured and byte-address buffers.

use super::row::{
    Action::{self, Whole},
    Call,
    Elements::Atomic,
    Receivers, Row, Special, row,
};
use crate::{
    dxil::resource::Kind,
    ir::{I32, Value, byte, word},
    types::{Access, ObjectKind::Resource, layout::Layout},
};

const BYTES: Receivers =
    Receivers("byte-address buffers", |it| it.resource_kind() == Some(Kind::RawBuffer));
const WRITABLE_BYTES: Receivers =
    Receivers("writable byte-address buffers", |it| BYTES.1(it) && it.is_writable());
const STRUCTURED: Receivers =
    Receivers("structured buffers", |it| it.resource_kind() == Some(Kind::StructuredBuffer));
const INDEXED: Receivers = Receivers("structured buffers with a subscript", |it| {
    STRUCTURED.1(it) && !APPENDING.1(it) && !CONSUMING.1(it)
});
const COUNTED: Receivers =
    Receivers("writable structured buffers", |it| INDEXED.1(it) && it.is_writable());
const APPENDING: Receivers =
    Receivers("append buffers", |it| matches!(it.kind, Resource(_, Access::Append)));
const CONSUMING: Receivers =
    Receivers("consume buffers", |it| matches!(it.kind, Resource(_, Access::Consume)));

const LOAD: Action = Action::Special(Special::LoadBytes);
const STORE: Action = Action::Special(Special::StoreBytes);
const ATOMIC: Action = Action::Special(Special::Atomic);

pub const ROWS: &[Row] = &[
    row("Stored Load(uint address, out uint status?)", LOAD).on(BYTES),
    row("uint2 Load2(uint address, out uint status?)", LOAD).on(BYTES),
    row("uint3 Load3(uint address, out uint status?)", LOAD).on(BYTES),
    row("uint4 Load4(uint address, out uint status?)", LOAD).on(BYTES),
    row("void Store(uint address, Stored value)", STORE).on(WRITABLE_BYTES),
    row("void Store2(uint address, uint2 value)", STORE).on(WRITABLE_BYTES),
    row("void Store3(uint address, uint3 value)", STORE).on(WRITABLE_BYTES),
    row("void Store4(uint address, uint4 value)", STORE).on(WRITABLE_BYTES),
    row("void GetDimensions(out uint count)", Whole(dimensions)).on(BYTES),
    row("void InterlockedAdd|InterlockedAnd|InterlockedOr|InterlockedXor(uint address, uint value, out uint old?)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedMin|InterlockedMax(uint address, T value, out uint old?)", ATOMIC).of(Atomic).on(WRITABLE_BYTES),
    row("void InterlockedExchange(uint address, uint value, out uint old)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedCompareStore(uint address, uint expected, uint value)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedCompareExchange(uint address, uint expected, uint value, out uint old)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedAdd64|InterlockedAnd64|InterlockedOr64|InterlockedXor64(uint address, uint64_t value, out uint64_t old?)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedMin64|InterlockedMax64(uint address, uint64_t value, out uint64_t old?)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedMin64|InterlockedMax64(uint address, int64_t value, out int64_t old?)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedExchange64(uint address, uint64_t value, out uint64_t old)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedCompareStore64(uint address, uint64_t expected, uint64_t value)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedCompareExchange64(uint address, uint64_t expected, uint64_t value, out uint64_t old)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedExchangeFloat(uint address, float value, out float old)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedCompareStoreFloatBitwise(uint address, float expected, float value)", ATOMIC).on(WRITABLE_BYTES),
    row("void InterlockedCompareExchangeFloatBitwise(uint address, float expected, float value, out float old)", ATOMIC).on(WRITABLE_BYTES),
    row("Element Load(int index, out uint status?)", Action::Special(Special::LoadElement)).on(INDEXED),
    row("void GetDimensions(out uint count, out uint stride)", Whole(dimensions)).on(STRUCTURED),
    row("uint IncrementCounter()", Whole(|call| count(call, 1))).on(COUNTED),
    row("uint DecrementCounter()", Whole(|call| count(call, -1))).on(COUNTED),
    row("void Append(Element value)", Action::Special(Special::Append)).on(APPENDING),
    row("Element Consume()", Action::Special(Special::Consume)).on(CONSUMING),
];

fn dimensions(call: &mut Call) -> Vec<Value> {
    let [handle] = call.first();
    let sizes =
        call.b.call_for_fields("dx.get.dimensions", &[I32; 4], &[handle[0], I32.undefined()]);
    call.give("count", vec![sizes[0]]);
    let stride =
        call.object().and_then(|it| it.element.as_ref().map(|element| Layout::Raw.size(element)));
    call.give("stride", stride.map(word).into_iter().collect());
    Vec::new()
}

fn count(call: &mut Call, change: i8) -> Vec<Value> {
    call.flat("dx.resource.updatecounter", &[call.all_lanes(), vec![byte(change)]].concat())
}
