//! Sets of stages.

use std::fmt;

use super::shader_model::Stage::{self, *};

/// A bit for each [`Stage`], by its number.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stages(u32);

impl Stages {
    pub const ALL: Stages = Stages(u16::MAX as u32);
    pub const PIXEL: Stages = Stages::of(&[Pixel]);
    /// The stages that run in thread groups.
    pub const GROUPS: Stages = Stages::of(&[Compute, Mesh, Amplification, Node]);
    /// The stages that run in quads, and the functions of libraries.
    pub const QUADS: Stages = Stages::GROUPS.union(Stages::of(&[Pixel, Library]));

    pub const fn of(stages: &[Stage]) -> Stages {
        match stages {
            [] => Stages(0),
            [first, rest @ ..] => Stages(1 << *first as u32).union(Stages::of(rest)),
        }
    }

    pub const fn union(self, other: Stages) -> Stages {
        Stages(self.0 | other.0)
    }

    pub fn intersection(self, other: Stages) -> Stages {
        Stages(self.0 & other.0)
    }

    pub fn without(self, other: Stages) -> Stages {
        Stages(self.0 & !other.0)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn contains(self, stage: Stage) -> bool {
        self.0 >> stage as u32 & 1 == 1
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Stages::ALL {
            return f.write_str("all");
        }
        let names = Stage::all().filter(|&stage| self.contains(stage)).map(|it| it.to_string());
        f.write_str(&names.collect::<Vec<_>>().join(", "))
    }
}
