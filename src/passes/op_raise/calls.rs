//! Replaces a call to an op with the first intrinsic in its row that can say all that it does.

use super::{Problem, Raising, Result, declarations::Intrinsic, packed};
use crate::{
    analysis::{op_calls, records},
    dxil::{
        op::{Form, Op, Overloads},
        ops,
        slot::Slot,
    },
    ir::{self, fast_math, op_functions},
    llvm::{Builder, Opcode, Type, TypeKind, Value},
    validate::ops::Resource,
};

/// A call to an op, with typed handles among its operands.
pub struct Call {
    pub op: &'static Op,
    pub old: Value,
    pub operands: Vec<Value>,
    /// That of each handle, in order.
    pub resources: Vec<Resource>,
    /// The number type or vector that it is overloaded on.
    pub overload: Option<Type>,
}

fn overload_of(op: &Op, call: Value) -> Option<Type> {
    if op.overloads.lanes().is_empty() {
        return None;
    }
    let mut operands = op.class.operands().zip(op_calls::operands(call));
    Some(match operands.find(|(slot, _)| slot.is_overloaded()) {
        Some((_, operand)) => operand.ty(),
        None if call.ty().is_aggregate() => call.ty().member(0).unwrap_or(call.ty()),
        None => call.ty(),
    })
}

/// The op of a call to a `dx.op.*` function, if the call has the types that its row gives.
pub fn checked_op(call: Value) -> Result<&'static Op> {
    let Some(op) = op_calls::op_of(call) else {
        let opcode = call.arguments().first().and_then(|opcode| opcode.as_uint());
        return Err(Problem::UnknownOp(opcode.map_or("this".into(), |it| format!("opcode {it}"))));
    };
    let cx = call.ty().context();
    let is_number = |ty: &Type| {
        op.overloads.lanes().iter().any(|&lane| op_functions::scalar_type(cx, lane) == ty.scalar())
    };
    let overload = match op == &ops::HANDLE_FOR_LIBRARY {
        true => Some(call.operand(1).ty()),
        false => match overload_of(op, call) {
            Some(odd) if !is_number(&odd) => return Err(Problem::Overload(op.name, odd)),
            number => number,
        },
    };
    let found = call.ty().function(&call.arguments().iter().map(|it| it.ty()).collect::<Vec<_>>());
    let expected = op_functions::function_type(cx, op, overload);
    // The names of structs differ between compilers, and a row of minimum precision has four fields.
    let agrees = |(x, y): (Type, Type)| {
        let is_narrow_row =
            op.class.result == Slot::Row && x.fields() == y.fields()[..y.fields().len().min(4)];
        x == y
            || x.is_pointer() && y.is_pointer()
            || x.kind() == TypeKind::Struct
                && y.is_aggregate()
                && (x.fields() == y.fields() || is_narrow_row)
    };
    let types = |function: Type| [function.signature().0].into_iter().chain(function.signature().1);
    match found == expected || types(found).zip(types(expected)).all(agrees) {
        true => Ok(op),
        false => Err(Problem::Signature { op: op.name, found, expected }),
    }
}

impl Call {
    pub fn in_slot(&self, slot: Slot) -> &[Value] {
        op_calls::in_slot(self.op, &self.operands, slot)
    }

    /// Each `extractvalue` that takes the result apart, with its field.
    pub fn extracts(&self) -> Result<Vec<(Value, u32)>> {
        let with_field =
            |user: Value| user.is(Opcode::ExtractValue).then(|| (user, user.indices()[0]));
        let extracts = self.old.users().into_iter().map(with_field);
        extracts.collect::<Option<_>>().ok_or(Problem::StructUsed(self.op.name))
    }

    /// The result of an intrinsic that gives what the op gives.
    fn plain_result(&self) -> Type {
        let ty = self.old.ty();
        match self.op.class.result {
            // The count has the width of what is counted.
            _ if self.op == &ops::COUNT_BITS => self.operands[0].ty(),
            Slot::Opaque(_) => ty,
            _ if ty.is_aggregate() => ty.context().literal_struct(&ty.fields(), false),
            _ => ty,
        }
    }

    /// The arguments of a plain spelling, if the last operands are its constants.
    fn arguments_before(&self, constants: &[u8]) -> Option<Vec<Value>> {
        let (arguments, rest) = self.operands.split_at(self.operands.len() - constants.len());
        let agree =
            rest.iter().zip(constants).all(|(it, &constant)| it.as_uint() == Some(constant.into()));
        agree.then(|| arguments.to_vec())
    }
}

fn make(cx: &mut Raising, b: &Builder, call: &Call, intrinsic: &Intrinsic) -> Value {
    let new = cx.declarations.call_op(b, call.op, intrinsic);
    let is_precise = call.old.attachment(b.cx.metadata_kind(fast_math::PRECISE)).is_some();
    if !is_precise && call.op.computes() {
        new.with_fast_math(fast_math::WHILE_OPTIMISING);
    }
    if call.op.overloads == Overloads::Structs
        && let Some(record) = records::struct_of_op(cx.module, call.old)
    {
        ir::records::name_struct(cx.module, new, record);
    }
    if new.ty().is_void() { new } else { new.take_name(call.old) }
}

fn raise_plain(
    cx: &mut Raising,
    b: &Builder,
    call: &Call,
    name: &str,
    arguments: Vec<Value>,
) -> Result {
    let (old, result) = (call.old, call.plain_result());
    let extracts =
        if result.is_aggregate() && result != old.ty() { call.extracts()? } else { Vec::new() };
    let new = make(cx, b, call, &Intrinsic { name, result, arguments, overload: call.overload });
    extracts.into_iter().for_each(|(extract, _)| extract.set_operand(0, new));
    if old.is_used() {
        old.replace_uses(if result == old.ty() { new } else { b.resize(new, old.ty(), false) });
    }
    Ok(())
}

/// A row of a constant buffer has as many values as fit, and 16 bits of minimum precision take 32.
fn raise_row(cx: &mut Raising, b: &Builder, call: &Call) -> Result {
    let fields = call.old.ty().fields();
    let (lane, name) = (fields[0], format!("dx.resource.load.cbufferrow.{}", fields.len()));
    if lane.bits() as usize * fields.len() == op_functions::ROW_BITS as usize {
        return raise_plain(cx, b, call, &name, call.operands.clone());
    }
    let (word, narrowing) = match lane.is_float() {
        true => (b.cx.float(32), Opcode::FPTrunc),
        false => (b.cx.int(32), Opcode::Trunc),
    };
    let (result, extracts) = (b.cx.literal_struct(&[word; 4], false), call.extracts()?);
    let row = make(
        cx,
        b,
        call,
        &Intrinsic { name: &name, result, arguments: call.operands.clone(), overload: Some(word) },
    );
    for (extract, field) in extracts {
        extract.replace_and_erase(b.cast(narrowing, b.extract_value(row, field), lane));
    }
    Ok(())
}

fn raise_by_row(cx: &mut Raising, b: &Builder, call: &Call) -> Result {
    if call.op.class.result == Slot::Row {
        return raise_row(cx, b, call);
    }
    if let Some(&(mask, _)) =
        ops::FLOAT_CLASS_TESTS.iter().find(|(_, op)| *op == call.op && op.spellings.is_empty())
    {
        return raise_plain(
            cx,
            b,
            call,
            "is.fpclass",
            vec![call.operands[0], b.cx.i32(mask as u32)],
        );
    }
    for spelling in packed::spellings(cx, call) {
        match spelling.form {
            Form::Plain(constants) => {
                if let Some(arguments) = call.arguments_before(constants) {
                    return raise_plain(cx, b, call, spelling.name, arguments);
                }
            }
            Form::Packed(slots) if packed::fits(cx, call, slots)? => {
                let intrinsic = packed::intrinsic(b, call, spelling.name, slots)?;
                return packed::replace_result(b, call, make(cx, b, call, &intrinsic));
            }
            Form::Packed(_) => {}
        }
    }
    let name = call.op.own_intrinsic().ok_or(Problem::NoSpelling(call.op.name))?;
    raise_plain(cx, b, call, &name, call.operands.clone())
}

pub fn raise(cx: &mut Raising, op: &'static Op, old: Value) -> Result {
    let (mut operands, mut resources) = (op_calls::operands(old), Vec::new());
    for (_, operand) in op.class.operands().zip(&mut operands).filter(|(slot, _)| slot.is_handle())
    {
        let resource = cx.typed(*operand, old)?;
        *operand = resource.handle;
        resources.push(resource);
    }
    let call = Call { op, old, operands, resources, overload: overload_of(op, old) };
    raise_by_row(cx, &cx.module.before(old), &call)?;
    old.erase();
    Ok(())
}
