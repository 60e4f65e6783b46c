//! The `dx.op.*` functions: their names, types and attributes, as the table of ops gives them.

use crate::{
    dxil::{
        op::{Effects, Op},
        slot::{Scalar, Slot},
    },
    llvm::{AttributeSite, Context, Function, Type, TypeKind},
};

/// Values of the `memory` attribute, which has a read and a write bit for each kind of location.
const NO_MEMORY: u64 = 0;
const READS_ALL: u64 = 0x555;
const ARGUMENT_MEMORY: u64 = 0x3;

/// The size of a row of a constant buffer.
pub const ROW_BITS: u32 = 128;

pub fn scalar_type(cx: Context, scalar: Scalar) -> Type {
    if scalar.is_float() { cx.float(scalar.bits()) } else { cx.int(scalar.bits()) }
}

/// An overload as it is spelled in names: `f32`, `v4i16`, or a struct's name.
pub fn suffix(overload: Type) -> String {
    match overload.kind() {
        TypeKind::Struct => overload.name(),
        TypeKind::Vector(lane, lanes) => format!("v{lanes}{}", suffix(lane)),
        _ => format!("{}{}", if overload.is_float() { 'f' } else { 'i' }, overload.bits()),
    }
}

/// The type of each operand in a slot. An op with no overloads may be given any.
pub fn slot_type(slot: Slot, overload: Type) -> Type {
    let cx = overload.context();
    let named = |name: &str, fields: &[Type]| cx.named_struct(&format!("dx.types.{name}"), fields);
    match slot {
        Slot::Overload | Slot::Values | Slot::Expected => overload,
        Slot::Lane => overload.scalar(),
        Slot::PerLane(scalar) => overload.with_scalar(scalar_type(cx, scalar)),
        Slot::Record(address_space) => cx.pointer(address_space),
        Slot::Handle(_) | Slot::Writable(_) => named("Handle", &[cx.pointer(0)]),
        Slot::Opaque(name) => named(name, &[cx.pointer(0)]),
        Slot::Struct(name, fields) => {
            named(name, &fields.iter().map(|&field| scalar_type(cx, field)).collect::<Vec<_>>())
        }
        Slot::Four => named(&format!("four{}", suffix(overload)), &[overload; 4]),
        Slot::Fetched => {
            let mut fields = vec![overload; if overload.is_vector() { 1 } else { 4 }];
            fields.push(cx.int(32));
            named(&format!("ResRet.{}", suffix(overload)), &fields)
        }
        Slot::Row => {
            let lanes = (ROW_BITS / overload.bits()) as usize;
            let name =
                format!("CBufRet.{}{}", suffix(overload), if lanes == 8 { ".8" } else { "" });
            named(&name, &vec![overload; lanes])
        }
        other => other.scalar().map_or(cx.void(), |scalar| scalar_type(cx, scalar)),
    }
}

pub fn name(op: &Op, overload: Option<Type>) -> String {
    let ending = overload.map(|ty| format!(".{}", suffix(ty))).unwrap_or_default();
    format!("dx.op.{}{ending}", op.class.name)
}

pub fn function_type(cx: Context, op: &Op, overload: Option<Type>) -> Type {
    let (opcode, overload) = (cx.int(32), overload.unwrap_or(cx.int(32)));
    let operands = op.class.operands().map(|slot| slot_type(slot, overload));
    let parameters: Vec<Type> = [opcode].into_iter().chain(operands).collect();
    slot_type(op.class.result, overload).function(&parameters)
}

/// Says on a declaration what its op may do.
pub fn add_attributes(function: Function, effects: Effects) {
    let cx = function.ty().context();
    let add =
        |name, value| function.add_attribute(AttributeSite::Function, cx.attribute(name, value));
    add("nounwind", 0);
    match effects {
        Effects::Pure => add("memory", NO_MEMORY),
        Effects::Reads => add("memory", READS_ALL),
        Effects::Arguments => add("memory", ARGUMENT_MEMORY),
        Effects::Synchronizes => add("noduplicate", 0),
        Effects::NoReturn => add("noreturn", 0),
        Effects::Any => {}
    }
}
