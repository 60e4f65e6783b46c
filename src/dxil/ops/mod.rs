//! The table of ops. Only this folder spells out opcodes.

/// Defines each row as a static, and `ROWS`, their list.
macro_rules! rows {
    ($($name:ident = $op:expr;)*) => {
        $(pub static $name: Op = $op;)*
        pub(super) static ROWS: &[&Op] = &[$(&$name),*];
    };
}

mod graphics;
mod math;
mod nodes;
mod rays;
mod resources;
mod textures;
mod threads;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[allow(unused_imports, reason = "not every family has an op that code names")]
pub use self::{graphics::*, math::*, nodes::*, rays::*, resources::*, textures::*, threads::*};
use super::op::{Form, Op};

/// The words that rows are written in.
mod terms {
    pub use crate::dxil::{
        flags::Flags,
        op::{
            Class, Effects,
            Effects::*,
            Form, Op, Overloads,
            Overloads::{Lanewise, Scalars, Structs, Vectors},
            Spelling,
        },
        shader_model::Stage,
        slot::{Need, Scalar, Scalar::*, Slot, Slot::*},
        stages::Stages,
    };

    pub const ONE_TYPE: Overloads = Overloads::None;
    pub const FLOATS: &[Scalar] = &[F16, F32];
    pub const ALL_FLOATS: &[Scalar] = &[F16, F32, F64];
    pub const INTS: &[Scalar] = &[I16, I32, I64];
    pub const TEXELS: &[Scalar] = &[F16, F32, I16, I32];
    pub const NUMBERS: &[Scalar] = &[F16, F32, F64, I16, I32, I64];
    pub const ONLY_BOOL: Overloads = Scalars(&[I1]);
    pub const ONLY_INT: Overloads = Scalars(&[I32]);
    pub const ONLY_FLOAT: Overloads = Scalars(&[F32]);

    pub const BOOL: Slot = Is(I1);
    pub const INT: Slot = Is(I32);
    pub const FLOAT: Slot = Is(F32);
    /// The x, y or z of a vector.
    pub const AXIS: Slot = Constant(I8, "component", 2);

    pub const fn class(
        name: &'static str,
        result: Slot,
        parameters: &'static [Slot],
        effects: Effects,
    ) -> Class {
        Class { name, result, parameters, effects }
    }

    /// An op that takes nothing, and gives a value that is fixed for the thread.
    pub const fn system_value(name: &'static str) -> Class {
        class(name, Overload, &[], Pure)
    }

    pub const fn plain(name: &'static str) -> Spelling {
        with(name, &[])
    }

    pub const fn with(name: &'static str, constants: &'static [u8]) -> Spelling {
        Spelling { name, form: Form::Plain(constants) }
    }

    pub const fn packed(name: &'static str, arguments: &'static [Slot]) -> Spelling {
        Spelling { name, form: Form::Packed(arguments) }
    }
}

pub fn all() -> impl Iterator<Item = &'static Op> {
    let tables = [
        math::ROWS,
        resources::ROWS,
        textures::ROWS,
        threads::ROWS,
        graphics::ROWS,
        rays::ROWS,
        nodes::ROWS,
    ];
    tables.into_iter().flatten().copied()
}

pub fn by_code(code: u32) -> Option<&'static Op> {
    static BY_CODE: LazyLock<FxHashMap<u32, &Op>> =
        LazyLock::new(|| all().map(|op| (op.code, op)).collect());
    BY_CODE.get(&code).copied()
}

/// The op that an intrinsic stands for, and its forms, which differ in their number of arguments.
pub fn lowering(intrinsic: &str) -> Option<(&'static Op, &'static [Form])> {
    static BY_NAME: LazyLock<FxHashMap<String, (&Op, Vec<Form>)>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::<_, (_, Vec<_>)>::default();
        for op in all() {
            let spelled = op.spellings.iter().map(|it| (it.name.to_owned(), it.form));
            for (name, form) in spelled.chain(op.own_intrinsic().map(|n| (n, Form::Plain(&[])))) {
                by_name.entry(name).or_insert((op, Vec::new())).1.push(form);
            }
        }
        by_name
    });
    BY_NAME.get(intrinsic).map(|(op, forms)| (*op, &forms[..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opcodes_are_unique() {
        assert!(all().all(|op| std::ptr::eq(by_code(op.code).unwrap(), op)));
    }

    #[test]
    fn each_intrinsic_leads_to_its_op() {
        for op in all() {
            let names = op.spellings.iter().map(|it| it.name.to_owned()).chain(op.own_intrinsic());
            names.for_each(|name| assert!(lowering(&name).unwrap().0 == op, "{name}"));
        }
    }

    #[test]
    fn own_intrinsics_are_named_after_their_ops() {
        assert_eq!(GS_INSTANCE_ID.own_intrinsic().unwrap(), "dx.gs.instance.id");
        assert_eq!(RAY_QUERY_PROCEED.own_intrinsic().unwrap(), "dx.ray.query.proceed");
        assert_eq!(UNPACK_4X8.own_intrinsic().unwrap(), "dx.unpack4x8");
        assert_eq!(SIN.own_intrinsic(), None);
    }
}
