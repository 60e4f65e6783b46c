//! Gives each buffer whose layout is wrong a handle type of DXC's size.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Problem,
    address::Address,
    layout::{Layout, Layouts, Member, Parts},
};
use crate::{
    llvm::{Global, Metadata, Module, Opcode, Type, TypeKind, Value},
    passes::intrinsics,
};

const CONSTANT_BUFFERS: &str = "hlsl.cbs";
/// The alignment that the header's `packoffset` macro gives a member.
const PLACED: u32 = 256;

/// The buffers whose accesses are yet to be moved.
#[derive(Default)]
pub struct Buffers {
    /// By new handle type.
    pub structured: FxHashMap<Type, Rc<Layout>>,
    /// The old variable of each constant-buffer member, and where it is now.
    pub constants: Vec<(Global, Address)>,
}

impl Buffers {
    /// Each pointer that accesses start from, and its address.
    pub fn roots(&self, module: &Module) -> Vec<(Value, Address)> {
        let element = |call: Value| {
            Some((call, Address::new(call, self.structured.get(&call.operand(0).ty())?.clone())))
        };
        let elements = intrinsics::calls_to(module, "dx.resource.getpointer");
        let members = self.constants.iter().map(|(global, address)| (**global, address.clone()));
        elements.into_iter().filter_map(element).chain(members).collect()
    }
}

struct Retyper<'m> {
    module: &'m Module,
    layouts: &'m Layouts<'m>,
    types: FxHashMap<Type, Type>,
    buffers: Buffers,
}

/// Needs handles to pass only between intrinsics and memory, as they do before `mem2reg`.
pub fn retype(module: &Module, layouts: &Layouts) -> Buffers {
    let (types, buffers) = Default::default();
    let mut retyper = Retyper { module, layouts, types, buffers };
    let constant_buffers = module.named_metadata(CONSTANT_BUFFERS);
    module.erase_named_metadata(CONSTANT_BUFFERS);
    for node in constant_buffers {
        module.add_named_metadata(CONSTANT_BUFFERS, retyper.constant_buffer(node).unwrap_or(node));
    }
    for global in module.globals() {
        retyper.global(global);
    }
    for function in module.definitions() {
        function.instructions().for_each(|instruction| retyper.instruction(instruction));
    }
    retyper.buffers
}

impl Retyper<'_> {
    /// Puts one array of words in place of the members, if any of them moves.
    fn constant_buffer(&mut self, node: Metadata) -> Option<Metadata> {
        let (module, cx) = (self.module, self.module.context());
        let global = |operand: Option<Metadata>| operand?.as_constant()?.as_global();
        let globals: Vec<Global> =
            node.as_node()?.into_iter().map(global).collect::<Option<_>>()?;
        let (handle, variables) = globals.split_first()?;
        let contents = *handle.value_type().target_parameters().0.first()?;
        let describe = |(member, variable): (Member, &Global)| Member {
            shape: self.layouts.shapes.of_global(&variable.name()),
            placed: variable.alignment() == PLACED,
            ..member
        };
        let members: Vec<_> =
            self.layouts.members(contents).into_iter().zip(variables).map(describe).collect();
        let unknown = |position: usize| module.error(*variables[position], Problem::UnknownShape);
        let layout = self.layouts.constants(&members).map_err(unknown).ok()?;
        let Parts::Struct(fields) = &layout.parts else { return None };
        if !layout.moved {
            return None;
        }

        let words = cx.int(32).array(layout.size.div_ceil(4));
        let contents = cx.new_struct(&format!("{}.packed", contents.name()), &[words], true);
        self.types.insert(handle.value_type(), cx.target_type("dx.CBuffer", &[contents], &[]));
        let all = module.add_global(&format!("{}.words", handle.name()), words, 2);
        for (field, &variable) in fields.iter().zip(variables) {
            let address = Address::new(*all, field.layout.clone()).starting_at(field.offset);
            self.buffers.constants.push((variable, address));
        }
        Some(cx.node(&[Some(handle.as_metadata()), Some(all.as_metadata())]))
    }

    /// A type of these sizes and offsets under the target's data layout.
    fn type_of(&self, layout: &Layout, name: &str) -> Type {
        match &layout.parts {
            Parts::Whole(ty) if ty.is_vector() => ty.scalar().array(ty.lanes().into()),
            Parts::Whole(ty) => *ty,
            Parts::Array { element, length, .. } => self.type_of(element, name).array(*length),
            Parts::Matrix { element, shape, .. } => element.array(shape.rows * shape.columns),
            Parts::Struct(fields) => {
                let types: Vec<_> = fields.iter().map(|x| self.type_of(&x.layout, name)).collect();
                self.module.context().new_struct(name, &types, false)
            }
        }
    }

    /// The type, with new handles in place of old ones.
    fn new_type(&mut self, ty: Type) -> Type {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let cx = self.module.context();
        let new = match ty.kind() {
            TypeKind::Array(element, length) => self.new_type(element).array(length),
            TypeKind::Struct => {
                let fields: Vec<Type> = ty.fields().into_iter().map(|x| self.new_type(x)).collect();
                let same = fields == ty.fields();
                if same { ty } else { cx.new_struct(&ty.name(), &fields, ty.is_packed()) }
            }
            TypeKind::Target if ty.name() == "dx.RawBuffer" => {
                let (contents, numbers) = ty.target_parameters();
                let layout = self.layouts.structured(contents[0]);
                if layout.moved {
                    let element = self.type_of(&layout, &format!("{}.packed", contents[0].name()));
                    let new = cx.target_type("dx.RawBuffer", &[element], &numbers);
                    self.buffers.structured.insert(new, layout);
                    new
                } else {
                    ty
                }
            }
            _ => ty,
        };
        self.types.insert(ty, new);
        new
    }

    fn global(&mut self, old: Global) {
        let ty = self.new_type(old.value_type());
        if ty != old.value_type() {
            let new = self.module.add_global("", ty, old.address_space());
            new.take_name(*old).set_linkage(old.linkage());
            if old.initializer().is_some() {
                new.set_initializer(ty.poison());
            }
            old.replace_uses(*new);
            old.erase();
        }
    }

    fn instruction(&mut self, old: Value) {
        let (module, ty) = (self.module, self.new_type(old.ty()));
        let new = match old.opcode() {
            Some(Opcode::Alloca) => match self.new_type(old.allocated_type()) {
                same if same == old.allocated_type() => return,
                ty => module.before(old).alloca(ty),
            },
            Some(Opcode::Load) if ty != old.ty() => module.before(old).load(ty, old.operand(0)),
            Some(Opcode::Store) if old.operand(0).is_undef() => {
                return old.set_operand(0, self.new_type(old.operand(0).ty()).poison());
            }
            Some(Opcode::Call) => {
                let Some(callee) = old.callee() else { return };
                let arguments = old.arguments();
                let types: Vec<Type> = arguments.iter().map(|x| x.ty()).collect();
                if (ty, &types) == (old.ty(), &callee.function_type().signature().1) {
                    return;
                }
                let name = format!("llvm.{}", intrinsics::name_of(callee).unwrap_or_default());
                // A load with a status gives the whole element, in clang's layout.
                match module.intrinsic_of_type(&name, ty.function(&types)) {
                    Some(new) if !ty.is_aggregate() => module.before(old).call(new, &arguments),
                    _ => return module.error(old, Problem::UnmappedAccess),
                }
            }
            _ if ty != old.ty() => return module.error(old, Problem::UnmappedAccess),
            _ => return,
        };
        super::mend::substitute(old, new.take_name(old));
    }
}
