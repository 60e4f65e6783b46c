//! What describes a DXIL op. The table itself is in [`super::ops`].

use super::{
    flags::Flags,
    shader_model::{ShaderModel, Stage},
    slot::{Scalar, Slot},
    stages::Stages,
};

/// Thread groups have derivatives from shader model 6.6.
pub const GROUP_DERIVATIVES_SINCE: u32 = 6;
/// Ops take whole vectors from shader model 6.9.
pub const VECTORS_SINCE: u32 = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Effects {
    Pure,
    Reads,
    /// Touches only the memory that its operands point to.
    Arguments,
    Any,
    /// Any, and calls must not be duplicated.
    Synchronizes,
    /// Ends the shader.
    NoReturn,
}

/// Ops of one class share a function, `dx.op.NAME.OVERLOAD`, whose first argument is the opcode.
#[derive(Clone, Copy)]
pub struct Class {
    pub name: &'static str,
    pub result: Slot,
    pub parameters: &'static [Slot],
    pub effects: Effects,
}

impl Class {
    /// The slot of each operand after the opcode. A slot of several operands is repeated.
    pub fn operands(&self) -> impl Iterator<Item = Slot> + use<> {
        self.parameters.iter().flat_map(|&slot| std::iter::repeat_n(slot, slot.width()))
    }

    /// Where a slot starts among [`Class::operands`].
    pub fn position(&self, slot: Slot) -> Option<usize> {
        self.operands().position(|known| known == slot)
    }
}

/// The types that an op's function exists for.
#[derive(Clone, Copy, PartialEq)]
pub enum Overloads {
    None,
    Scalars(&'static [Scalar]),
    /// These, and from shader model 6.9 vectors of them.
    Lanewise(&'static [Scalar]),
    Vectors(&'static [Scalar]),
    /// Any named struct.
    Structs,
}

impl Overloads {
    pub fn lanes(self) -> &'static [Scalar] {
        match self {
            Self::Scalars(lanes) | Self::Lanewise(lanes) | Self::Vectors(lanes) => lanes,
            Self::None | Self::Structs => &[],
        }
    }
}

/// How an intrinsic's arguments give an op's operands.
#[derive(Clone, Copy)]
pub enum Form {
    /// They are the operands, but for the last ones, which are these constants.
    Plain(&'static [u8]),
    /// Each is one slot, in this order. A slot of several operands is a vector, and so is a
    /// [`Slot::Fetched`] result. Slots that are left out have their defaults.
    Packed(&'static [Slot]),
}

/// An intrinsic that stands for an op, named without `llvm.` and type suffixes.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub name: &'static str,
    pub form: Form,
}

pub struct Op {
    pub code: u32,
    pub name: &'static str,
    pub class: Class,
    pub overloads: Overloads,
    /// The first shader model 6.x that has the op.
    pub since: u32,
    /// The first that has its 64-bit overloads.
    pub wide_since: u32,
    /// The first that a linker can rewrite it for.
    pub linkable_since: u32,
    pub stages: Stages,
    /// The shader flags that every call sets.
    pub sets: Flags,
    /// Whether its meaning depends on which threads run it together.
    pub is_convergent: bool,
    /// The intrinsics that LLVM has for it. Raising takes the first that fits.
    pub spellings: &'static [Spelling],
    /// Whether it also has an intrinsic that is named after it. See [`Op::own_intrinsic`].
    has_own_intrinsic: bool,
}

impl PartialEq for Op {
    fn eq(&self, other: &Op) -> bool {
        self.code == other.code
    }
}

/// The parts of a row.
impl Op {
    pub const fn new(code: u32, name: &'static str, class: Class, overloads: Overloads) -> Op {
        Op {
            code,
            name,
            class,
            overloads,
            since: 0,
            wide_since: 0,
            linkable_since: 0,
            stages: Stages::ALL,
            sets: Flags::empty(),
            is_convergent: matches!(class.effects, Effects::Synchronizes),
            spellings: &[],
            has_own_intrinsic: true,
        }
    }

    /// Intrinsics that together say all that the op can. It needs none of its own.
    pub const fn lowers(self, spellings: &'static [Spelling]) -> Op {
        Op { spellings, has_own_intrinsic: false, ..self }
    }

    /// Intrinsics for the common uses. The op's own serves the rest.
    pub const fn also_lowers(self, spellings: &'static [Spelling]) -> Op {
        Op { spellings, ..self }
    }

    /// The op makes or describes a handle, which lowering does by itself.
    pub const fn for_handles(self) -> Op {
        self.lowers(&[])
    }

    pub const fn since(self, minor: u32) -> Op {
        Op { since: minor, wide_since: minor, linkable_since: minor, ..self }
    }

    pub const fn wide_since(self, minor: u32) -> Op {
        Op { wide_since: minor, ..self }
    }

    pub const fn linkable_since(self, minor: u32) -> Op {
        Op { linkable_since: minor, ..self }
    }

    pub const fn only(self, stages: Stages) -> Op {
        Op { stages, ..self }
    }

    pub const fn sets(self, flags: Flags) -> Op {
        Op { sets: self.sets.union(flags), ..self }
    }

    pub const fn convergent(self) -> Op {
        Op { is_convergent: true, ..self }
    }

    pub const fn wave(self) -> Op {
        self.sets(Flags::WAVE_OPS).convergent()
    }

    pub const fn derivative(self) -> Op {
        self.sets(Flags::USES_DERIVATIVES).only(Stages::QUADS).convergent()
    }
}

impl Op {
    pub fn runs_in(&self, ShaderModel { minor, stage }: ShaderModel) -> bool {
        let lacks_derivatives = minor < GROUP_DERIVATIVES_SINCE
            && !matches!(stage, Stage::Pixel | Stage::Library)
            && self.sets.contains(Flags::USES_DERIVATIVES);
        self.stages.contains(stage) && !lacks_derivatives
    }

    /// Whether it works a value out from others, and does not only move one.
    pub fn computes(&self) -> bool {
        let only_moves = |slot: &Slot| slot.is_handle() || *slot == Slot::Element;
        let parameters = self.class.parameters;
        parameters.contains(&Slot::Overload) && !parameters.iter().any(only_moves)
    }

    /// The lane types that a shader model has the op for.
    pub fn lanes_in(&self, minor: u32) -> Vec<Scalar> {
        let exists = |scalar: &Scalar| scalar.bits() < 64 || minor >= self.wide_since;
        self.overloads.lanes().iter().copied().filter(exists).collect()
    }

    /// The intrinsic that takes the op's operands as they are: `dx.gs.instance.id` for
    /// `GSInstanceID`.
    pub fn own_intrinsic(&self) -> Option<String> {
        if !self.has_own_intrinsic {
            return None;
        }
        let letters = self.name.as_bytes();
        let mut name = String::from("dx");
        for (at, letter) in letters.iter().enumerate() {
            let is_lower = |at: usize| letters.get(at).is_some_and(u8::is_ascii_lowercase);
            if at == 0 || letter.is_ascii_uppercase() && (is_lower(at - 1) || is_lower(at + 1)) {
                name.push('.');
            }
            name.push(letter.to_ascii_lowercase().into());
        }
        Some(name)
    }
}
