//! The nodes of work graphs: how each is launched, and the records that it takes and sends.

use super::numbered::{Numbered, numbered};

/// The function attributes and attachments that describe a node. `docs/work-graphs.md` has more.
pub mod key {
    pub const LAUNCH: &str = "hlsl.nodelaunch";
    pub const PROGRAM_ENTRY: &str = "hlsl.nodeisprogramentry";
    pub const ID: &str = "hlsl.nodeid";
    pub const ROOT_ARGUMENTS: &str = "hlsl.nodelocalrootargumentstableindex";
    pub const SHARED_INPUT: &str = "hlsl.nodeshareinputof";
    pub const GRID: &str = "hlsl.nodedispatchgrid";
    pub const MAX_GRID: &str = "hlsl.nodemaxdispatchgrid";
    pub const MAX_RECURSION: &str = "hlsl.nodemaxrecursiondepth";
    pub const INPUTS: &str = "hlsl.node.inputs";
    pub const OUTPUTS: &str = "hlsl.node.outputs";
}

/// The settings of an input or output in IR.
pub mod port_key {
    pub const SIZE: &str = "size";
    pub const ALIGNMENT: &str = "alignment";
    pub const GRID: &str = "dispatchgrid";
    pub const ID: &str = "nodeid";
    pub const MAX_RECORDS: &str = "maxrecords";
    pub const SHARED_LIMIT: &str = "maxrecordssharedwith";
    pub const ARRAY_SIZE: &str = "arraysize";
    pub const SPARSE: &str = "allowsparsenodes";
    pub const TRACKS_SHARING: &str = "trackrwinputsharing";
    pub const COHERENT: &str = "globallycoherent";
}

/// The tags of a node's properties in `!dx.entryPoints`.
pub mod tag {
    pub const LAUNCH: u32 = 13;
    pub const PROGRAM_ENTRY: u32 = 14;
    pub const ID: u32 = 15;
    pub const ROOT_ARGUMENTS: u32 = 16;
    pub const SHARED_INPUT: u32 = 17;
    pub const GRID: u32 = 18;
    pub const MAX_RECURSION: u32 = 19;
    pub const INPUTS: u32 = 20;
    pub const OUTPUTS: u32 = 21;
    pub const MAX_GRID: u32 = 22;
}

/// The tags of an input or output there.
pub mod port_tag {
    pub const ID: u32 = 0;
    pub const FLAGS: u32 = 1;
    pub const RECORD: u32 = 2;
    pub const MAX_RECORDS: u32 = 3;
    pub const SHARED_LIMIT: u32 = 4;
    pub const ARRAY_SIZE: u32 = 5;
    pub const SPARSE: u32 = 6;
}

/// The tags of its record.
pub mod record_tag {
    pub const SIZE: u32 = 0;
    pub const GRID: u32 = 1;
    pub const ALIGNMENT: u32 = 2;
}

numbered!(Launch {
    Broadcasting = 1 => "broadcasting",
    Coalescing = 2 => "coalescing",
    Thread = 3 => "thread",
});

bitflags::bitflags! {
    /// What an input, an output or a record is, in metadata and in the annotations of handles.
    #[derive(Clone, Copy, PartialEq)]
    pub struct PortFlags: u32 {
        const INPUT = 1 << 0;
        const OUTPUT = 1 << 1;
        const WRITABLE = 1 << 2;
        const EMPTY = 1 << 3;
        const ARRAY = 1 << 4;
        const PER_THREAD = 1 << 5;
        const PER_GROUP = 1 << 6;
        const PER_DISPATCH = Self::PER_THREAD.bits() | Self::PER_GROUP.bits();
        const TRACKS_SHARING = 1 << 8;
        const COHERENT = 1 << 9;
    }
}

numbered!(
    /// The sets of [`PortFlags`] that are types in HLSL.
    PortKind {
        EmptyInput = 0x09 => "EmptyNodeInput",
        ThreadInput = 0x21 => "ThreadNodeInputRecord",
        WritableThreadInput = 0x25 => "RWThreadNodeInputRecord",
        GroupInput = 0x41 => "GroupNodeInputRecords",
        WritableGroupInput = 0x45 => "RWGroupNodeInputRecords",
        DispatchInput = 0x61 => "DispatchNodeInputRecord",
        WritableDispatchInput = 0x65 => "RWDispatchNodeInputRecord",
        Output = 0x06 => "NodeOutput",
        OutputArray = 0x16 => "NodeOutputArray",
        EmptyOutput = 0x0a => "EmptyNodeOutput",
        EmptyOutputArray = 0x1a => "EmptyNodeOutputArray",
    }
);

pub struct Node {
    pub launch: Launch,
    pub is_program_entry: bool,
    pub id: NodeId,
    /// A row of the table of local root arguments.
    pub root_arguments: Option<u32>,
    /// The node whose input this one gets too.
    pub shared_input: Option<NodeId>,
    pub grid: Option<[u32; 3]>,
    /// The limit on a grid that comes in the input record.
    pub max_grid: Option<[u32; 3]>,
    pub max_recursion: u32,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

/// A node's name in its graph, and its place in the array of nodes that have this name.
#[derive(Clone, Default)]
pub struct NodeId {
    pub name: String,
    pub index: u32,
}

/// An input or an output.
pub struct Port {
    pub kind: PortKind,
    /// [`Port::OPTIONS`] only.
    pub options: PortFlags,
    /// In bytes. An empty record has 0.
    pub size: u32,
    pub alignment: u32,
    pub grid: Option<RecordGrid>,
    pub max_records: u32,
    /// The node that an output leads to.
    pub id: NodeId,
    /// The output whose limit on records this one counts towards.
    pub shared_limit: Option<u32>,
    pub array_size: u32,
    pub is_sparse: bool,
}

/// The member of a record that holds the size of the grid to launch.
#[derive(Clone, Copy)]
pub struct RecordGrid {
    pub offset: u32,
    pub component: GridComponent,
    pub count: u32,
}

numbered!(GridComponent {
    U16 = 3 => "uint16_t",
    U32 = 5 => "uint",
});

impl Port {
    /// The flags that are not part of a kind.
    pub const OPTIONS: PortFlags = PortFlags::TRACKS_SHARING.union(PortFlags::COHERENT);

    pub fn new(kind: PortKind) -> Port {
        Port {
            kind,
            options: PortFlags::empty(),
            size: 0,
            alignment: 0,
            grid: None,
            max_records: 0,
            id: NodeId::default(),
            shared_limit: None,
            array_size: 0,
            is_sparse: false,
        }
    }

    pub fn flags(&self) -> PortFlags {
        PortFlags::from_bits_retain(self.kind.number()) | self.options
    }

    pub fn is_output(&self) -> bool {
        self.flags().contains(PortFlags::OUTPUT)
    }
}

impl Launch {
    /// The threads that share an input record.
    pub fn record_scope(self) -> PortFlags {
        match self {
            Launch::Broadcasting => PortFlags::PER_DISPATCH,
            Launch::Coalescing => PortFlags::PER_GROUP,
            Launch::Thread => PortFlags::PER_THREAD,
        }
    }
}

impl NodeId {
    /// Reads `name` or `name,index`.
    pub fn parse(text: &str) -> NodeId {
        let indexed = text.rsplit_once(',').and_then(|(name, at)| Some((name, at.parse().ok()?)));
        let (name, index) = indexed.unwrap_or((text, 0));
        NodeId { name: name.into(), index }
    }
}

impl std::fmt::Display for NodeId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{},{}", self.name, self.index)
    }
}
