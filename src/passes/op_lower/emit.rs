//! Makes calls to ops, checked against the table.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Problem, Result, mismatch};
use crate::{
    dxil::{
        op::{Effects, Op, Scalar, Slot},
        ops,
        shader_model::ShaderModel,
    },
    llvm::{AttributeSite, Builder, Context, Function, Module, Type, Value},
};

/// The `memory` attribute's value for reading: two bits for each kind of location.
pub const READS_ALL: u64 = 0x555;

fn scalar_type(cx: Context, scalar: Scalar) -> Type {
    if scalar.is_float() { cx.float(scalar.bits()) } else { cx.int(scalar.bits()) }
}

fn slot_type(cx: Context, slot: Slot, overload: Scalar) -> Type {
    let of = |scalar| scalar_type(cx, scalar);
    let named = |name: &str, fields: &[Type]| cx.named_struct(&format!("dx.types.{name}"), fields);
    let lane = of(overload);
    match slot {
        Slot::Void => cx.void(),
        Slot::Overload => lane,
        Slot::Is(scalar) => of(scalar),
        Slot::Vector(scalar, lanes) => of(scalar).vector(lanes),
        Slot::Handle => named("Handle", &[cx.pointer(0)]),
        Slot::Struct(name, fields) => {
            named(name, &fields.iter().copied().map(of).collect::<Vec<_>>())
        }
        Slot::Fetched => {
            named(&format!("ResRet.{overload}"), &[lane, lane, lane, lane, cx.int(32)])
        }
        Slot::Row => {
            let lanes = 128 / overload.bits() as usize;
            let name = format!("CBufRet.{overload}{}", if lanes == 8 { ".8" } else { "" });
            named(&name, &vec![lane; lanes])
        }
    }
}

struct Declaration {
    function: Function,
    opcode: Value,
    parameters: Vec<Type>,
    has_call_attributes: bool,
}

pub struct Emitter {
    pub model: ShaderModel,
    declarations: FxHashMap<(*const Op, Option<Type>), Declaration>,
    arguments: Vec<Value>,
    handle_structs: Option<[Type; 2]>,
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn declare(module: &Module, op: &Op, overload: Option<Type>, minor: u32) -> Result<Declaration> {
    let cx = module.context();
    if minor < op.since.0 {
        return Err(Problem::Version { op: op.name, minor, since: op.since.0 });
    }
    let (mut name, mut scalar) = (format!("dx.op.{}", op.class.name), Scalar::I32);
    if let Some(found) = overload {
        let allowed = op.overloads_in(minor);
        let types = || allowed.iter().map(|&scalar| scalar_type(cx, scalar));
        let wrong = || Problem::Overload { op: op.name, found, allowed: list(types()) };
        scalar = allowed[types().position(|ty| ty == found).ok_or_else(wrong)?];
        name = format!("{name}.{scalar}");
    }
    let slots = [Slot::Is(Scalar::I32)].iter().chain(op.class.parameters);
    let parameters: Vec<Type> = slots.map(|&slot| slot_type(cx, slot, scalar)).collect();
    let ty = slot_type(cx, op.class.result, scalar).function(&parameters);
    let function = module.find_function(&name).unwrap_or_else(|| module.add_function(&name, ty));
    if function.function_type() != ty || !function.is_declaration() {
        return Err(mismatch(format!("the module's own {name}"), format!("a declaration of {ty}")));
    }
    let add =
        |name, value| function.add_attribute(AttributeSite::Function, cx.attribute(name, value));
    add("nounwind", 0);
    match op.class.effects {
        Effects::Pure => add("memory", 0),
        Effects::Reads => add("memory", READS_ALL),
        Effects::Synchronizes => add("noduplicate", 0),
        Effects::Any => {}
    }
    let has_call_attributes = matches!(op.class.effects, Effects::Pure | Effects::Reads);
    Ok(Declaration { function, opcode: cx.i32(op.code), parameters, has_call_attributes })
}

impl Emitter {
    pub fn new(model: ShaderModel) -> Emitter {
        Emitter {
            model,
            declarations: FxHashMap::default(),
            arguments: Vec::new(),
            handle_structs: None,
        }
    }

    /// The types of a binding and of a resource's properties.
    pub fn handle_structs(&mut self, cx: Context) -> [Type; 2] {
        let make = || [ops::BINDING, ops::PROPERTIES].map(|slot| slot_type(cx, slot, Scalar::I32));
        *self.handle_structs.get_or_insert_with(make)
    }

    pub fn call(
        &mut self,
        b: &Builder,
        op: &Op,
        overload: Option<Type>,
        given: &[Value],
    ) -> Result<Value> {
        if !op.stages.contains(self.model) {
            return Err(Problem::Stage { op: op.name, model: self.model, allowed: op.stages });
        }
        let declaration = match self.declarations.entry((op, overload)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(declare(b.module, op, overload, self.model.minor)?),
        };
        let (found, expected) =
            (given.iter().map(|value| value.ty()), &declaration.parameters[1..]);
        if !found.clone().eq(expected.iter().copied()) {
            return Err(mismatch(format!("({})", list(found)), format!("({})", list(expected))));
        }
        self.arguments.clear();
        self.arguments.push(declaration.opcode);
        self.arguments.extend(given);
        let call = b.call(declaration.function, &self.arguments);
        if declaration.has_call_attributes {
            call.copy_callee_attributes();
        }
        Ok(call)
    }
}
