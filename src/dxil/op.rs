//! What describes a DXIL op. The table itself is in [`super::ops`].

use std::fmt;

use super::shader_model::{ShaderModel, Stage};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Scalar {
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub fn bits(self) -> u32 {
        [1, 8, 16, 32, 64, 16, 32, 64][self as usize]
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F16 | Scalar::F32 | Scalar::F64)
    }
}

/// As in the name of an op's function: `f32`.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.is_float() { 'f' } else { 'i' }, self.bits())
    }
}

/// The type of a parameter or result.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Void,
    /// The type that the op is overloaded on.
    Overload,
    Is(Scalar),
    Vector(Scalar, u32),
    Handle,
    /// The struct `dx.types.NAME`.
    Struct(&'static str, &'static [Scalar]),
    /// Four values of the overload type and a status.
    Fetched,
    /// The 16 bytes of a constant-buffer row, as values of the overload type.
    Row,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effects {
    Pure,
    Reads,
    Any,
    /// Any, and calls must not be duplicated.
    Synchronizes,
}

/// Ops of one class share a function, `dx.op.NAME.OVERLOAD`, whose first argument is the opcode.
#[derive(Clone, Copy)]
pub struct Class {
    pub name: &'static str,
    pub result: Slot,
    pub parameters: &'static [Slot],
    pub effects: Effects,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Stages {
    All,
    Pixel,
    /// The stages that run in thread groups.
    Groups,
    /// The stages that run in quads, and libraries.
    Quads,
    /// As `Quads`, but thread groups only from shader model 6.6.
    Derivatives,
}

impl Stages {
    pub fn contains(self, ShaderModel { minor, stage }: ShaderModel) -> bool {
        let in_groups = matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
        let in_quads = matches!(stage, Stage::Pixel | Stage::Library);
        match self {
            Stages::All => true,
            Stages::Pixel => stage == Stage::Pixel,
            Stages::Groups => in_groups,
            Stages::Quads => in_quads || in_groups,
            Stages::Derivatives => in_quads || in_groups && minor >= 6,
        }
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Stages::All => "all",
            Stages::Pixel => "pixel",
            Stages::Groups => "compute, mesh, amplification",
            Stages::Quads => "pixel, library, compute, mesh, amplification",
            Stages::Derivatives => "pixel, library; from 6.6 compute, mesh, amplification",
        })
    }
}

/// An intrinsic, and the constants that follow its arguments in the call to the op.
pub type Variant = (&'static str, &'static [u8]);

#[derive(Clone, Copy)]
pub struct Op {
    pub code: u32,
    pub name: &'static str,
    pub class: Class,
    /// Empty if the op is not overloaded.
    pub overloads: &'static [Scalar],
    /// The first DXIL 1.x that has the op, and the first that has its 64-bit overloads.
    pub since: (u32, u32),
    pub stages: Stages,
    intrinsic: Option<&'static str>,
    variants: &'static [Variant],
}

impl Op {
    pub const fn new(
        code: u32,
        name: &'static str,
        class: Class,
        overloads: &'static [Scalar],
    ) -> Op {
        let (since, stages) = ((0, 0), Stages::All);
        Op { code, name, class, overloads, since, stages, intrinsic: None, variants: &[] }
    }

    /// The intrinsic that has the op's own arguments, named without `llvm.` and type suffixes.
    pub const fn lowers(self, intrinsic: &'static str) -> Op {
        Op { intrinsic: Some(intrinsic), ..self }
    }

    pub const fn variants(self, variants: &'static [Variant]) -> Op {
        Op { variants, ..self }
    }

    pub const fn since(self, minor: u32) -> Op {
        Op { since: (minor, minor), ..self }
    }

    pub const fn wide_since(self, minor: u32) -> Op {
        Op { since: (self.since.0, minor), ..self }
    }

    pub const fn only(self, stages: Stages) -> Op {
        Op { stages, ..self }
    }

    /// The intrinsics that become this op with no more than a change of name.
    pub fn intrinsics(&self) -> impl Iterator<Item = Variant> {
        self.intrinsic.map(|name| (name, &[][..])).into_iter().chain(self.variants.iter().copied())
    }

    pub fn overloads_in(&self, minor: u32) -> Vec<Scalar> {
        let exists = |scalar: &Scalar| scalar.bits() < 64 || minor >= self.since.1;
        self.overloads.iter().copied().filter(exists).collect()
    }
}
