//! Rewrites the calls that move 16-bit values in an untyped buffer, for a device that moves words.

use rustc_hash::FxHashSet;

use crate::{
    analysis::handle_type::HandleType,
    dxil::resource::Contents,
    ir::{intrinsics, rewrite},
    llvm::{Builder, Function, Module, Opcode, Type, Value},
};

/// Replaces and erases a call, unless its signature is wrong. That is op lowering's to report.
type Rewrite = fn(&Builder, Value) -> Option<()>;

pub fn rewrite_calls(module: &Module) {
    let bodies: FxHashSet<Function> = module.definitions().into_iter().collect();
    for (function, name) in intrinsics::declared(module) {
        let (result, parameters) = function.function_type().signature();
        let (rewrite, moved): (Rewrite, _) = match name.as_str() {
            "dx.resource.load.rawbuffer" => (load, result.member(0)),
            "dx.resource.store.rawbuffer" => (store, parameters.last().copied()),
            "dx.resource.load.cbufferrow.8" => (load_row, result.member(0)),
            _ => continue,
        };
        if moved.is_some_and(|ty| ty.bits() == 16) {
            for call in
                function.calls().into_iter().filter(|call| bodies.contains(&call.function()))
            {
                rewrite(&module.before(call), call);
            }
            intrinsics::erase_unused(module.is_whole().then_some(function));
        }
    }
}

/// A pointer to what a raw access moves. The rest of the pass turns its users into whole words.
fn pointer(b: &Builder, [handle, index, offset]: [Value; 3]) -> Option<Value> {
    let word = b.cx.int(32);
    let has_words = match HandleType::of(b.module, handle.ty()).ok()?.description.contents {
        Contents::Raw => offset.is_undef(),
        Contents::Structured { stride, .. } => stride.is_multiple_of(4) && !offset.is_undef(),
        _ => false,
    };
    if !has_words || index.ty() != word || offset.ty() != word {
        return None;
    }
    let signature = b.cx.pointer(0).function(&[handle.ty(), word]);
    let start =
        b.call(b.module.declare("dxil.resource.getpointer.p0", signature), &[handle, index]);
    Some(if offset.is_undef() { start } else { b.gep(b.cx.int(8), start, &[offset], false) })
}

/// Whether the word that an access starts in is mapped.
fn status(b: &Builder, [handle, index, offset]: [Value; 3]) -> Value {
    let whole_words = |bytes| b.and(bytes, b.cx.i32(!3));
    let place = match offset.is_undef() {
        true => [handle, whole_words(index), offset],
        false => [handle, index, whole_words(offset)],
    };
    let overloads = [b.cx.int(32), handle.ty()];
    b.extract_value(b.intrinsic("llvm.dx.resource.load.rawbuffer", &overloads, &place), 1)
}

/// Gives each user of a member of the call's result that member.
fn replace_members(b: &Builder, call: Value, member: impl Fn(u32) -> Value) -> Option<()> {
    let replace = |user: Value, index| {
        user.replace_and_erase(member(index));
        Ok::<(), ()>(())
    };
    rewrite::replace_struct(b.module, call, replace).ok()
}

fn load(b: &Builder, call: Value) -> Option<()> {
    let (place, fields) = (call.arguments().try_into().ok()?, call.ty().fields());
    let [ty, flag]: [Type; 2] = fields.try_into().ok()?;
    let from = (flag == b.cx.int(1)).then(|| pointer(b, place))??;
    let data = b.load(ty, from).with_alignment(2);
    let takes_data = |user: &Value| user.is(Opcode::ExtractValue) && user.indices() == [0];
    let status = if call.users().iter().all(takes_data) { flag.poison() } else { status(b, place) };
    replace_members(b, call, |index| [data, status][index as usize])
}

fn store(b: &Builder, call: Value) -> Option<()> {
    let [handle, index, offset, value] = call.arguments()[..] else { return None };
    b.store(value, pointer(b, [handle, index, offset])?).with_alignment(2);
    call.erase();
    Some(())
}

fn load_row(b: &Builder, call: Value) -> Option<()> {
    let (arguments, lane, word) = (call.arguments(), call.ty().member(0)?, b.cx.int(32));
    let [handle, row] = arguments[..] else { return None };
    if call.ty().fields() != [lane; 8] || row.ty() != word {
        return None;
    }
    let overloads = [word, word, word, word, handle.ty()];
    let words = b.intrinsic("llvm.dx.resource.load.cbufferrow.4", &overloads, &arguments);
    replace_members(b, call, |index| {
        let pair = b.extract_value(words, index / 2);
        let bits = if index % 2 == 0 { pair } else { b.lshr(pair, b.cx.i32(16)) };
        b.bitcast(b.trunc(bits, b.cx.int(16)), lane)
    })
}
