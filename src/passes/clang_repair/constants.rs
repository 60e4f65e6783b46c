//! Constant buffers: gives a `cbuffer` DXC's layout, and makes `ConstantBuffer<T>` work.

use super::{
    Problem,
    address::Address,
    handles::Buffers,
    layout::{Layout, Layouts, Parts, ROW},
};
use crate::{
    ir::{intrinsics, variables},
    llvm::{Builder, Dominators, Function, Global, Metadata, Module, Opcode, Type, Value},
};

const CONSTANT_BUFFERS: &str = "hlsl.cbs";
const CONSTANT_SPACE: u32 = 2;
/// The alignment that the header's `packoffset` macro gives a member.
const PLACED: u32 = 256;

/// An array of words of the layout's size, and the type of a handle to it.
fn as_words(contents: Type, layout: &Layout) -> (Type, Type) {
    let cx = contents.context();
    let words = cx.int(32).array(layout.size.div_ceil(4));
    let contents = cx.named_struct(&format!("{}.words", contents.name()), &[words]);
    (words, cx.target_type("dx.CBuffer", &[contents], &[]))
}

/// Clang binds the buffer of plain globals last, after the statics that may be computed from them.
pub fn bind_first(module: &Module) {
    let binders =
        module.definitions().into_iter().filter(|x| x.name().starts_with("_init_buffer_"));
    for call in binders.flat_map(Function::calls) {
        if call != call.block().start() {
            call.move_before(call.block().start());
        }
    }
}

/// Gives each `cbuffer` in which a member moves one array of words in place of its members.
pub fn repack(module: &Module, layouts: &Layouts, buffers: &mut Buffers) {
    let nodes = module.named_metadata(CONSTANT_BUFFERS);
    module.erase_named_metadata(CONSTANT_BUFFERS);
    for node in nodes {
        let node = repack_one(module, layouts, buffers, node).unwrap_or(node);
        module.add_named_metadata(CONSTANT_BUFFERS, node);
    }
}

fn repack_one(
    module: &Module,
    layouts: &Layouts,
    buffers: &mut Buffers,
    node: Metadata,
) -> Option<Metadata> {
    let global = |operand: Option<Metadata>| operand?.as_constant()?.as_global();
    let globals: Vec<Global> = node.as_node()?.into_iter().map(global).collect::<Option<_>>()?;
    let (handle, variables) = globals.split_first()?;
    let contents = *handle.value_type().target_parameters().0.first()?;
    let (mut members, mut end) = (layouts.members(contents), 0u64);
    for (member, variable) in members.iter_mut().zip(variables) {
        member.shape = layouts.notes.shape_of_global(&variable.name());
        // A gap wider than clang's own packing makes comes from `register(c4)`.
        let packed = end.next_multiple_of(ROW.max(module.align_of(member.ty).into()));
        member.placed = variable.alignment() == PLACED || member.old_offset > packed;
        end = member.old_offset + module.store_size(member.ty);
    }
    let unknown = |position: usize| module.error(*variables[position], Problem::UnknownShape);
    let layout = layouts.constants(contents, &members).map_err(unknown).ok()?;
    let (Parts::Struct(fields), true) = (&layout.parts, layout.moved) else { return None };

    let (words, handle_type) = as_words(contents, &layout);
    buffers.types.insert(handle.value_type(), handle_type);
    let all = module.add_global(&format!("{}.words", handle.name()), words, CONSTANT_SPACE);
    for (field, &variable) in fields.iter().zip(variables) {
        let address = Address::new(*all, field.layout.clone()).starting_at(field.offset);
        buffers.members.push((variable, address));
    }
    Some(module.context().node(&[Some(handle.as_metadata()), Some(all.as_metadata())]))
}

/// Binds a `ConstantBuffer<T>`, which is a `T` that starts as a copy of the buffer.
/// `binding` names the intrinsic, and `like` is a local array of one `T`.
pub fn bind(
    b: &Builder,
    layouts: &Layouts,
    buffers: &mut Buffers,
    binding: &str,
    operands: &[Value],
) -> Result<Value, Problem> {
    let wrong = || Problem::NoSuchOp(binding.to_owned());
    let &[object, like, ref arguments @ ..] = operands else { return Err(wrong()) };
    let contents = like.allocated_type().member(0).ok_or_else(wrong)?;
    let layout = layouts.constant_struct(contents).ok_or(Problem::UnknownShape)?;
    let (_, handle_type) = as_words(contents, &layout);
    let (place, length) = (b.cx.pointer(CONSTANT_SPACE), b.cx.i32(layout.old_size as u32));
    buffers.elements.insert(handle_type, layout);

    let handle = b.intrinsic(&format!("llvm.dx.resource.{binding}"), &[handle_type], arguments);
    let start =
        b.intrinsic("llvm.dx.resource.getpointer", &[place, handle_type], &[handle, b.cx.i32(0)]);
    let overloads = [object.ty(), place, length.ty()];
    Ok(b.intrinsic("llvm.memcpy", &overloads, &[object, start, length, b.cx.bool(false)]))
}

/// Reads each such copy from the buffer itself, if nothing else writes to it.
/// Otherwise an array with a variable index would be copied to every thread.
pub fn forward_copies(module: &Module, buffers: &Buffers) {
    let mut trees = rustc_hash::FxHashMap::<Function, Dominators>::default();
    for start in intrinsics::calls_to(module, "dx.resource.getpointer") {
        let layout = buffers.elements.get(&start.operand(0).ty());
        let Some(layout) =
            layout.filter(|_| start.ty() == module.context().pointer(CONSTANT_SPACE))
        else {
            continue;
        };
        let tree = trees.entry(start.function()).or_insert_with(|| start.function().dominators());
        let mut sources = vec![start];
        while let Some(source) = sources.pop() {
            for copy in source.users().into_iter().filter(|user| is_copy_of(*user, source)) {
                // A whole `ConstantBuffer<T>` also has a handle, which is never used.
                let length = copy.operand(2);
                if length.as_uint() < Some(layout.old_size) {
                    continue;
                }
                copy.set_operand(2, length.ty().const_int(layout.old_size as i64));
                sources.extend(forward(module, tree, start, copy));
            }
        }
    }
}

fn is_copy_of(call: Value, source: Value) -> bool {
    intrinsics::called(call).as_deref() == Some("memcpy") && call.operand(1) == source
}

/// Replaces the variable that `copy` fills by a pointer into the buffer, and gives that pointer.
fn forward(module: &Module, tree: &Dominators, start: Value, copy: Value) -> Option<Value> {
    let variable = copy.operand(0);
    if variable.as_global().is_some() {
        variables::expand_addresses(module, &[variable]);
    } else if !variable.is(Opcode::Alloca) {
        return None;
    }
    let (mut pointers, mut markers) = (vec![variable], Vec::new());
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users().into_iter().filter(|user| *user != copy) {
            if intrinsics::called(user).is_some_and(|name| name.starts_with("lifetime.")) {
                markers.push(user);
                continue;
            }
            let is_step = user.is(Opcode::GetElementPtr);
            let reads = is_step || user.is(Opcode::Load) || is_copy_of(user, pointer);
            if !reads || user.function() != start.function() || !tree.dominates(start, user) {
                return None;
            }
            pointers.extend(is_step.then_some(user));
        }
    }
    markers.into_iter().chain([copy]).for_each(Value::erase);
    let pointer = module.after(start).cast(Opcode::AddrSpaceCast, start, variable.ty());
    for user in variable.users() {
        user.set_operand(user.is(Opcode::Call).into(), pointer);
    }
    Some(pointer)
}
