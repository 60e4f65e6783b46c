//! The operands of barriers, and what they ask of a stage.

bitflags::bitflags! {
    /// The operand of `Barrier`.
    #[derive(Clone, Copy, PartialEq)]
    pub struct Mode: u64 {
        const GROUP_SYNC = 1 << 0;
        const DEVICE_FENCE = 1 << 1;
        /// Orders accesses to UAVs for the group only.
        const GROUP_UAV_FENCE = 1 << 2;
        const GROUP_SHARED_FENCE = 1 << 3;
    }

    /// The memory that a barrier of shader model 6.8 orders.
    #[derive(Clone, Copy, PartialEq)]
    pub struct Memory: u64 {
        const UAV = 1 << 0;
        const GROUP_SHARED = 1 << 1;
        const NODE_INPUT = 1 << 2;
        const NODE_OUTPUT = 1 << 3;
    }

    /// The threads that a barrier of shader model 6.8 orders it for.
    #[derive(Clone, Copy, PartialEq)]
    pub struct Semantics: u64 {
        const GROUP_SYNC = 1 << 0;
        const GROUP_SCOPE = 1 << 1;
        const DEVICE_SCOPE = 1 << 2;
        const REORDER_SCOPE = 1 << 3;
    }
}

/// The constants of a call to any of the barrier ops. Each op has only some.
#[derive(Clone, Copy)]
pub struct Barrier {
    pub mode: Option<Mode>,
    pub memory: Option<Memory>,
    pub semantics: Option<Semantics>,
}

impl Barrier {
    /// Whether it asks for one of these by name. "All" means all that the stage has.
    fn names(self, kinds: Memory) -> bool {
        self.memory.is_some_and(|memory| !memory.is_all() && memory.intersects(kinds))
    }

    pub fn needs_group(self) -> bool {
        let for_group = Semantics::GROUP_SYNC | Semantics::GROUP_SCOPE;
        self.mode.is_some_and(|mode| mode != Mode::DEVICE_FENCE)
            || self.names(Memory::GROUP_SHARED)
            || self.semantics.is_some_and(|semantics| semantics.intersects(for_group))
    }

    pub fn needs_node(self) -> bool {
        self.names(Memory::NODE_INPUT | Memory::NODE_OUTPUT)
    }
}
