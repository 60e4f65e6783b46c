//! Declares the intrinsics that raising calls, whether or not this LLVM knows them.

use rustc_hash::FxHashMap;

use crate::{
    dxil::{
        flags::Flags,
        op::{Effects, Op},
    },
    ir::{intrinsics, op_functions},
    llvm::{AttributeSite, Builder, Function, MemoryEffects, Module, Type, TypeKind, Value},
};

#[derive(Default)]
pub struct Declarations(FxHashMap<(String, Type), Function>);

/// A type as LLVM spells it in the name of an intrinsic.
fn mangled(ty: Type) -> String {
    match ty.kind() {
        TypeKind::Array(element, length) => format!("a{length}{}", mangled(element)),
        TypeKind::Target => {
            let (types, numbers) = ty.target_parameters();
            let parts = types.into_iter().map(mangled).chain(numbers.iter().map(u32::to_string));
            format!("t{}{}t", ty.name(), parts.map(|part| format!("_{part}")).collect::<String>())
        }
        TypeKind::Struct => format!("s_{}", ty.name().replace("dx.types.", "")),
        _ => op_functions::suffix(ty),
    }
}

/// A name for one overload. LLVM numbers any that still clash.
fn with_suffixes(name: &str, ty: Type, overload: Option<Type>) -> String {
    let (result, parameters) = ty.signature();
    let handles = [result].into_iter().chain(parameters).filter(|ty| ty.kind() == TypeKind::Target);
    overload
        .into_iter()
        .chain(handles)
        .fold(name.into(), |name, ty| format!("{name}.{}", mangled(ty)))
}

fn add_flag(function: Function, name: &str) {
    function.add_attribute(AttributeSite::Function, function.ty().context().attribute(name, 0));
}

/// Tells the optimiser what it would know of an intrinsic of its own.
fn add_attributes(function: Function, effects: Effects) {
    op_functions::add_attributes(function, effects);
    if effects != Effects::NoReturn {
        add_flag(function, "willreturn");
    }
}

/// LLVM's own declaration if it has one that fits, and else one with attributes from the table.
fn declare(
    module: &Module,
    name: &str,
    ty: Type,
    overload: Option<Type>,
    describe: impl Fn(Function),
) -> Function {
    let full_name = format!("llvm.{name}");
    match module.intrinsic_of_type(&full_name, ty) {
        Some(known) if intrinsics::name_of(known).as_deref() == Some(name) => return known,
        other => intrinsics::erase_unused(other),
    }
    // LLVM would take the name for that of another intrinsic, and refuse its signature.
    let symbol = match module.has_intrinsic(&with_suffixes(&full_name, ty, overload)) {
        true => full_name.replacen("llvm.dx.", "llvm.dxil.", 1),
        false => full_name,
    };
    let function = module.declare(&with_suffixes(&symbol, ty, overload), ty);
    describe(function);
    function
}

impl Declarations {
    fn call(
        &mut self,
        b: &Builder,
        name: &str,
        result: Type,
        arguments: &[Value],
        make: impl FnOnce(Type) -> Function,
    ) -> Value {
        let ty = result.function(&arguments.iter().map(|it| it.ty()).collect::<Vec<_>>());
        b.call(*self.0.entry((name.into(), ty)).or_insert_with(|| make(ty)), arguments)
    }

    /// Calls an intrinsic that is no op's, and whose result depends on its arguments alone.
    pub fn call_pure(
        &mut self,
        b: &Builder,
        name: &str,
        result: Type,
        arguments: &[Value],
    ) -> Value {
        let overload = Some(result).filter(|ty| ty.kind() != TypeKind::Target);
        let describe = |function| add_attributes(function, Effects::Pure);
        self.call(b, name, result, arguments, |ty| declare(b.module, name, ty, overload, describe))
    }

    /// Calls an intrinsic that stands for an op.
    pub fn call_op(&mut self, b: &Builder, op: &Op, intrinsic: &Intrinsic) -> Value {
        let describe = |function: Function| {
            add_attributes(function, op.class.effects);
            if op.sets.contains(Flags::WAVE_OPS) && op.class.effects == Effects::Any {
                // It touches no variable, but each call stays where it is.
                let effects = b.cx.memory_attribute(MemoryEffects::CHANGES_HIDDEN);
                function.add_attribute(AttributeSite::Function, effects);
            }
            if op.is_convergent {
                add_flag(function, "convergent");
            }
        };
        let Intrinsic { name, result, arguments, overload } = intrinsic;
        let call = self.call(b, name, *result, arguments, |ty| {
            declare(b.module, name, ty, *overload, describe)
        });
        // LLVM lets some of its own, such as `load.input`, do more than their ops can.
        if op.class.effects == Effects::Pure
            && call.callee().is_some_and(|it| !it.only_reads_memory())
        {
            call.add_attribute(AttributeSite::Function, b.cx.memory_attribute(MemoryEffects::NONE));
        }
        call
    }
}

/// A call that is still to be made.
pub struct Intrinsic<'a> {
    pub name: &'a str,
    pub result: Type,
    pub arguments: Vec<Value>,
    /// The type for its name, beside those of its handles.
    pub overload: Option<Type>,
}
