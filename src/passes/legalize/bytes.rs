//! `dxil-bytes`: turns LLVM 23's byte types, such as `b32`, into the integers of their width.
//!
//! A byte type holds raw memory, and differs from an integer only in what the optimiser may assume.
//!
//! Guarantees: no value, variable or function has a byte type in its type.

use rustc_hash::FxHashMap;

use crate::{
    ir::variables,
    llvm::{Function, HAS_BYTE_TYPES, Module, Opcode, Type, TypeKind, Value, ValueKind},
    validate::limits,
};

pub fn run(module: &Module) {
    if !HAS_BYTE_TYPES || !limits::check(module) {
        return;
    }
    let mut converter = Converter { module, types: FxHashMap::default() };
    for global in module.globals() {
        if let Some(ty) = converter.changed(global.value_type()) {
            variables::retype(module, *global, ty, "", |value| converter.constant(value));
        }
    }
    for function in module.functions() {
        converter.signature(function);
    }
    for function in module.definitions() {
        function.instructions().for_each(|instruction| converter.instruction(instruction));
        // An operand may be defined further down, so only now does each have its new type.
        for cast in function.instructions().filter(|i| i.is(Opcode::BitCast)).collect::<Vec<_>>() {
            settle_cast(module, cast);
        }
    }
}

struct Converter<'m> {
    module: &'m Module,
    types: FxHashMap<Type, Type>,
}

impl Converter<'_> {
    fn ty(&mut self, old: Type) -> Type {
        if let Some(&new) = self.types.get(&old) {
            return new;
        }
        let new = match old.kind() {
            TypeKind::Vector(lane, lanes) => self.ty(lane).vector(lanes),
            TypeKind::Array(element, length) => self.ty(element).array(length),
            TypeKind::Struct => self.structure(old),
            TypeKind::Function if !old.is_variadic() => {
                let (result, parameters) = old.signature();
                self.ty(result).function(&self.all(&parameters))
            }
            _ => old.byte_width().map_or(old, |bits| old.context().int(bits)),
        };
        self.types.insert(old, new);
        new
    }

    fn all(&mut self, types: &[Type]) -> Vec<Type> {
        types.iter().map(|&ty| self.ty(ty)).collect()
    }

    fn structure(&mut self, old: Type) -> Type {
        let (cx, fields) = (old.context(), self.all(&old.fields()));
        match old.name() {
            _ if fields == old.fields() => old,
            name if name.is_empty() => cx.literal_struct(&fields, old.is_packed()),
            name => cx.new_struct(&name, &fields, old.is_packed()),
        }
    }

    /// The new type, if it is another.
    fn changed(&mut self, old: Type) -> Option<Type> {
        Some(self.ty(old)).filter(|&new| new != old)
    }

    fn constant(&mut self, old: Value) -> Value {
        let Some(ty) = self.changed(old.ty()) else { return old };
        match old.kind() {
            ValueKind::Poison => ty.poison(),
            ValueKind::Undef => ty.undef(),
            _ if old.is_zero() => ty.zero(),
            _ if ty.is_int() || old.element(0).is_none() => old.const_bitcast(ty),
            _ => {
                let count = match ty.kind() {
                    TypeKind::Vector(_, lanes) => lanes,
                    _ => u32::MAX,
                };
                let members = (0..count).map_while(|index| old.element(index));
                ty.const_aggregate(&members.map(|member| self.constant(member)).collect::<Vec<_>>())
            }
        }
    }

    fn signature(&mut self, old: Function) {
        let Some(ty) = self.changed(old.function_type()) else { return };
        let overload = self.module.intrinsic_of_type(&old.name(), ty);
        let new = overload.filter(|&new| new != old).unwrap_or_else(|| old.move_to_type(ty));
        for (old_parameter, new_parameter) in old.parameters().zip(new.parameters()) {
            old_parameter.set_type(new_parameter.ty());
            old_parameter.replace_uses(new_parameter.take_name(old_parameter));
        }
        old.replace_uses(*new);
        old.erase();
    }

    fn instruction(&mut self, instruction: Value) {
        if let Some(ty) = self.changed(instruction.ty()) {
            instruction.set_type(ty);
        }
        if let Some(ty) = instruction.spelled_type().and_then(|ty| self.changed(ty)) {
            instruction.set_spelled_type(ty);
        }
        for (index, operand) in (0..).zip(instruction.operands()) {
            if operand.is_constant() && self.changed(operand.ty()).is_some() {
                instruction.set_operand(index, self.constant(operand));
            }
        }
    }
}

/// A `bitcast` takes a byte type to and from a pointer, which it cannot do for an integer.
fn settle_cast(module: &Module, cast: Value) {
    let (value, to) = (cast.operand(0), cast.ty());
    let opcode = match (value.ty().scalar().is_pointer(), to.scalar().is_pointer()) {
        (true, false) => Opcode::PtrToInt,
        (false, true) => Opcode::IntToPtr,
        (false, false) if value.ty() == to => return cast.replace_and_erase(value),
        _ => return,
    };
    cast.replace_and_erase(module.before(cast).cast(opcode, value, to));
}
