//! Gives each buffer whose layout is wrong a handle type of DXC's size.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Problem,
    address::Address,
    layout::{Layout, Layouts},
};
use crate::{
    ir::intrinsics,
    llvm::{Global, Module, Opcode, Type, TypeKind, Value},
};

/// The buffers whose accesses are yet to be moved.
#[derive(Default)]
pub struct Buffers {
    /// What `getpointer` points to, by new handle type.
    pub elements: FxHashMap<Type, Rc<Layout>>,
    /// The old variable of each `cbuffer` member or group-shared variable, and where it is now.
    pub members: Vec<(Global, Address)>,
    /// The new type for each old one that holds a handle.
    pub types: FxHashMap<Type, Type>,
}

impl Buffers {
    /// Each pointer that accesses start from, and its address.
    pub fn roots(&self, module: &Module) -> Vec<(Value, Address)> {
        let element = |call: Value| {
            Some((call, Address::new(call, self.elements.get(&call.operand(0).ty())?.clone())))
        };
        let elements = intrinsics::calls_to(module, "dx.resource.getpointer");
        let members = self.members.iter().map(|(global, address)| (**global, address.clone()));
        elements.into_iter().filter_map(element).chain(members).collect()
    }
}

struct Retyper<'m> {
    module: &'m Module,
    layouts: &'m Layouts<'m>,
    buffers: &'m mut Buffers,
}

/// Needs handles to pass only between intrinsics and memory, as they do before `mem2reg`.
pub fn retype(module: &Module, layouts: &Layouts, buffers: &mut Buffers) {
    let mut retyper = Retyper { module, layouts, buffers };
    for global in module.globals() {
        retyper.global(global);
    }
    for function in module.definitions() {
        function.instructions().for_each(|instruction| retyper.instruction(instruction));
    }
}

impl Retyper<'_> {
    /// The type, with new handles in place of old ones.
    fn new_type(&mut self, ty: Type) -> Type {
        if let Some(&known) = self.buffers.types.get(&ty) {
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
                    let element = layout.packed_type();
                    let new = cx.target_type("dx.RawBuffer", &[element], &numbers);
                    self.buffers.elements.insert(new, layout);
                    new
                } else {
                    ty
                }
            }
            _ => ty,
        };
        self.buffers.types.insert(ty, new);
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
