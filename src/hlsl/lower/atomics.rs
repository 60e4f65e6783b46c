//! The `Interlocked` functions and methods.

use super::{
    Lowering,
    built_ins::Arguments,
    places::{Part, Place, Storage},
};
use crate::{
    error::{Error, Result, fail},
    ir::{I1, I32, SHARED_POINTER, Ty, Value, word},
    types::Scalar,
};

/// The start of a name after `Interlocked`, and for signed and unsigned numbers LLVM's name for the
/// operation and DXIL's number.
const OPERATIONS: [(&str, [(&str, u32); 2]); 7] = [
    ("Add", [("add", 0); 2]),
    ("And", [("and", 1); 2]),
    ("Or", [("or", 2); 2]),
    ("Xor", [("xor", 3); 2]),
    ("Min", [("min", 4), ("umin", 6)]),
    ("Max", [("max", 5), ("umax", 7)]),
    ("Exchange", [("xchg", 8); 2]),
];

enum Target {
    GroupShared(Value),
    /// A handle, and three coordinates.
    Resource(Vec<Value>),
}

impl Lowering<'_> {
    fn atomic_target(&mut self, place: &Place) -> Result<Target> {
        let selection = place.selected().filter(|_| place.bits.is_none()).ok_or_else(|| {
            Error::At(self.location, "an atomic cannot work on a bit-field".into())
        })?;
        let (whole, lane) = (selection.whole, selection.lanes[0]);
        let pointer = match &place.storage {
            Storage::Buffer(address, _) if address.is_writable => {
                let [index, offset] =
                    address.of_lane(&mut self.b, whole, lane).operands(&mut self.b);
                return Ok(Target::Resource(vec![address.handle, index, offset, I32.undefined()]));
            }
            Storage::Texel(texel) if whole.lanes() == 1 => {
                return Ok(Target::Resource([vec![texel.handle], texel.padded_place()].concat()));
            }
            Storage::Texel(_) => fail!(
                self.location,
                "an atomic on a typed resource needs one whose elements are scalars"
            ),
            Storage::Record(record) => Some(record.lane_address(&mut self.b, whole, lane)),
            Storage::Parts(parts) => match parts.part() {
                Part::Memory(memory) => self
                    .cells(parts.index, &selection)
                    .pop()
                    .map(|cell| memory.address(&mut self.b, cell)),
                _ => None,
            },
            _ => None,
        };
        match pointer.filter(|pointer| pointer.ty == SHARED_POINTER) {
            Some(pointer) => Ok(Target::GroupShared(pointer)),
            None => fail!(
                self.location,
                "an atomic works on group-shared memory or a writable resource"
            ),
        }
    }

    /// Floats go as their bits.
    pub(super) fn atomic(&mut self, arguments: &mut Arguments) -> Result {
        let target = match &arguments.place {
            Some(place) => self.atomic_target(place)?,
            None => {
                let address = arguments.bytes()?;
                Target::Resource(
                    [&[address.handle][..], &address.operands(&mut self.b), &[I32.undefined()]]
                        .concat(),
                )
            }
        };
        let scalar =
            arguments.get("value").and_then(|value| value.ty.scalar()).unwrap_or(Scalar::Uint);
        let ty = Ty::Int(scalar.bits());
        let value = self.b.reinterpret(arguments.lane("value")?, ty);
        let operation = OPERATIONS
            .iter()
            .find(|(name, _)| arguments.name["Interlocked".len()..].starts_with(name));
        let old = match (
            operation.map(|(_, by_sign)| by_sign[usize::from(scalar.is_unsigned())]),
            target,
        ) {
            (Some((name, _)), Target::GroupShared(pointer)) => self.b.instruction(
                ty,
                "atomicrmw",
                format_args!("{name} {pointer}, {value} monotonic"),
                &[],
            ),
            (Some((_, number)), Target::Resource(place)) => self.b.call(
                "dx.resource.atomic.binop",
                ty,
                &[&[place[0], word(number)], &place[1..], &[value]].concat(),
            ),
            (None, target) => {
                let expected = self.b.reinterpret(arguments.lane("expected")?, ty);
                self.compare_exchange(target, expected, value)
            }
        };
        if let Some(wanted) = arguments.get("old").and_then(|old| old.ty.scalar()) {
            let old = if scalar.is_float() { self.b.reinterpret(old, scalar.into()) } else { old };
            arguments.give("old", vec![self.b.convert(old, scalar, wanted)]);
        }
        Ok(())
    }

    fn compare_exchange(&mut self, target: Target, expected: Value, value: Value) -> Value {
        match target {
            Target::Resource(place) => self.b.call(
                "dx.atomic.compare.exchange",
                value.ty,
                &[place, vec![expected, value]].concat(),
            ),
            Target::GroupShared(pointer) => {
                let ty = self.b.module.structure(&[value.ty, I1]);
                let pair = self.b.instruction(
                    ty,
                    "cmpxchg",
                    format_args!("{pointer}, {expected}, {value} monotonic monotonic"),
                    &[],
                );
                self.b.extract(pair, value.ty, &[0])
            }
        }
    }
}
