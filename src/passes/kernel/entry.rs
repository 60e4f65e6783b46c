//! Turns a kernel's parameters into resources: a buffer for each pointer, and one constant buffer
//! for the numbers.

use super::{KERNEL_SECTION, Problem};
use crate::{
    analysis::{handles::FROM_BINDING, reflection, target},
    dxil::stage::attribute,
    ir::{fields::NewNode, intrinsics, variables},
    llvm::{
        AttributeSite, Builder, Function, IntPredicate, Linkage, Module, Type, TypeKind, Value,
    },
};

const CONSTANTS_NAME: &str = "Parameters";
const CONSTANT_MEMORY: u32 = 2;
const WORD: u32 = 4;

/// The thread counts in a section's name, as the attribute spells them.
fn threads(section: &str) -> Option<String> {
    let list = section.strip_prefix(KERNEL_SECTION)?.strip_prefix('(')?.strip_suffix(')')?;
    let counts: Option<Vec<u32>> = list.split(',').map(|it| it.trim().parse().ok()).collect();
    let [x, y, z] = counts?[..] else { return None };
    Some(format!("{x},{y},{z}"))
}

/// How a number lies in the constant buffer, and what reflection calls that.
fn stored_as(ty: Type) -> Option<(Type, &'static str)> {
    Some(match ty.kind() {
        TypeKind::Int(1) => (ty.context().int(32), "bool"),
        TypeKind::Int(8 | 16 | 32) => (ty.context().int(32), "uint"),
        TypeKind::Int(64) => (ty, "uint64_t"),
        TypeKind::Float => (ty, "float"),
        TypeKind::Double => (ty, "double"),
        _ => return None,
    })
}

/// Binds a resource in space 0, and gives a pointer to its start.
fn bind(b: &Builder, ty: Type, register: u32, name: &str, memory: u32) -> Value {
    let [zero, one, register] = [0, 1, register].map(|word| b.cx.i32(word));
    let binding = [zero, register, one, zero, variables::string(b.module, name)];
    let handle = intrinsics::call(b, FROM_BINDING, zero.ty(), ty, &binding);
    intrinsics::call(b, "dx.resource.getpointer", zero.ty(), b.cx.pointer(memory), &[handle, zero])
}

struct Parameter {
    value: Value,
    name: String,
}

fn bind_buffers(b: &Builder, pointers: &[Parameter]) {
    let (is_writable, is_ordered) = (1, 0);
    let bytes = b.cx.target_type("dx.RawBuffer", &[b.cx.int(8)], &[is_writable, is_ordered]);
    for (register, Parameter { value, name }) in (0..).zip(pointers) {
        value.replace_uses(bind(b, bytes, register, name, 0));
    }
}

fn bind_constants(b: &Builder, numbers: &[Parameter]) {
    let (mut end, mut places, mut layout) = (0u32, Vec::new(), NewNode::new(b.cx));
    layout.text("struct").text(CONSTANTS_NAME);
    for Parameter { value, name } in numbers {
        let (stored, scalar) = stored_as(value.ty()).expect("the parameter is checked");
        let offset = end.next_multiple_of(stored.bits() / 8);
        end = offset + stored.bits() / 8;
        let scalar = NewNode::new(b.cx).text(scalar).finish();
        layout.any(NewNode::new(b.cx).text(name).word(offset).any(scalar).finish());
        places.push((*value, stored, offset));
    }
    let node = NewNode::new(b.cx).text(CONSTANTS_NAME).any(layout.finish()).finish();
    b.module.add_named_metadata(reflection::METADATA, node);

    let ty = b.cx.target_type("dx.CBuffer", &[b.cx.int(32).array((end / WORD).into())], &[]);
    let start = bind(b, ty, 0, CONSTANTS_NAME, CONSTANT_MEMORY);
    for (parameter, stored, offset) in places {
        let loaded = b.load(stored, b.gep(b.cx.int(8), start, &[b.cx.i32(offset)], true));
        parameter.replace_uses(match parameter.ty().kind() {
            TypeKind::Int(1) => b.icmp(IntPredicate::NE, loaded, stored.zero()),
            TypeKind::Int(_) => b.resize(loaded, parameter.ty(), false),
            _ => loaded,
        });
    }
}

fn parameters(kernel: Function) -> Result<Vec<Parameter>, Problem> {
    let read = |(position, value): (usize, Value)| {
        let attributes = kernel.attributes(AttributeSite::Parameter(position as u32));
        let is_struct = attributes.iter().any(|attribute| attribute.ty().is_some());
        let is_buffer = value.ty().kind() == TypeKind::Pointer(0) && !is_struct;
        if !is_buffer && stored_as(value.ty()).is_none() {
            return Err(Problem::Parameter(position + 1));
        }
        let name = Some(value.name()).filter(|name| !name.is_empty());
        Ok(Parameter { value, name: name.unwrap_or(format!("parameter{position}")) })
    };
    kernel.parameters().enumerate().map(read).collect()
}

pub fn make(module: &Module, kernel: Function) -> Result<(), Problem> {
    let (cx, ty) = (module.context(), kernel.function_type());
    let threads = threads(&kernel.section()).ok_or_else(|| Problem::Section(kernel.section()))?;
    if !ty.signature().0.is_void() || ty.is_variadic() || !kernel.calls().is_empty() {
        return Err(Problem::Signature);
    }
    let (pointers, numbers): (Vec<_>, Vec<_>) =
        parameters(kernel)?.into_iter().partition(|it| it.value.ty().is_pointer());
    let b = module.at_start(kernel);
    bind_buffers(&b, &pointers);
    if !numbers.is_empty() {
        bind_constants(&b, &numbers);
    }

    // What a compiler found out about the kernel's memory was true of its parameters.
    let sites = (0..kernel.parameters().count() as u32).map(AttributeSite::Parameter);
    for site in sites.chain([AttributeSite::Function]) {
        let all = kernel.attributes(site).into_iter();
        let stale = all.filter(|it| site != AttributeSite::Function || it.is("memory"));
        stale.for_each(|attribute| kernel.remove_attribute(site, attribute));
    }
    let entry = kernel.move_to_type(cx.void().function(&[]));
    kernel.replace_uses(*entry);
    kernel.erase();
    entry.set_section("");
    entry.set_linkage(Linkage::External);
    for (key, value) in [(attribute::STAGE, "compute"), (attribute::THREADS, &threads)] {
        entry.add_attribute(AttributeSite::Function, cx.string_attribute(key, value));
    }
    // Two pointers may be into one buffer.
    [target::RESOURCE_ADDRESSES, "dx.resmayalias"]
        .into_iter()
        .for_each(|it| target::set(module, it));
    Ok(())
}
