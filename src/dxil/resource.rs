//! Resources: their classes, kinds and bindings, numbered as DXIL numbers them.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Class {
    Srv,
    Uav,
    CBuffer,
    Sampler,
}

impl Class {
    pub const ALL: [Class; 4] = [Class::Srv, Class::Uav, Class::CBuffer, Class::Sampler];
}

/// The name in a root signature.
impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(["SRV", "UAV", "CBV", "Sampler"][*self as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Texture1D = 1,
    Texture2D,
    Texture2DMs,
    Texture3D,
    TextureCube,
    Texture1DArray,
    Texture2DArray,
    Texture2DMsArray,
    TextureCubeArray,
    TypedBuffer,
    RawBuffer,
    StructuredBuffer,
    CBuffer,
    Sampler,
}

impl Kind {
    pub fn texture(number: u32) -> Option<Kind> {
        use Kind::*;
        let plain = [Texture1D, Texture2D, Texture2DMs, Texture3D, TextureCube];
        let arrays = [Texture1DArray, Texture2DArray, Texture2DMsArray, TextureCubeArray];
        plain.into_iter().chain(arrays).find(|&kind| kind as u32 == number)
    }

    pub fn is_texture(self) -> bool {
        (self as u32) < Kind::TypedBuffer as u32
    }

    /// Whether elements have a format that the device converts.
    pub fn is_typed(self) -> bool {
        self.is_texture() || self == Kind::TypedBuffer
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Kind::Texture2DMs | Kind::Texture2DMsArray)
    }

    /// How many coordinates name an element, and how many of those take an offset.
    pub fn dimensions(self) -> (u32, u32) {
        match self {
            Kind::Texture1D => (1, 1),
            Kind::Texture1DArray => (2, 1),
            Kind::Texture2D | Kind::Texture2DMs => (2, 2),
            Kind::Texture2DArray | Kind::Texture2DMsArray => (3, 2),
            Kind::Texture3D => (3, 3),
            Kind::TextureCube => (3, 0),
            Kind::TextureCubeArray => (4, 0),
            _ => (1, 0),
        }
    }
}

/// The lane type of a typed resource.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Component {
    I1 = 1,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

impl Component {
    /// How the lanes are stored. A 64-bit lane is two words.
    pub fn stored(self) -> Component {
        if matches!(self, Self::I64 | Self::U64 | Self::F64) { Self::U32 } else { self }
    }
}

/// What a resource holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Contents {
    Typed { component: Component, lanes: u32, samples: u32 },
    Raw,
    Structured { stride: u32, alignment_log2: u32 },
    Constants { size: u32 },
    Sampler { comparison: bool },
}

/// All that a handle's type says about its resource.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Description {
    pub class: Class,
    pub kind: Kind,
    pub contents: Contents,
    pub rasterizer_ordered: bool,
}

impl Description {
    /// The two words that `annotateHandle` takes.
    pub fn properties(&self, has_counter: bool) -> [u32; 2] {
        let is_uav = self.class == Class::Uav;
        let flag = |set: bool, bit: u32| u32::from(set) << bit;
        let (extra, second) = match self.contents {
            Contents::Typed { component, lanes, samples } => {
                (0, component as u32 | lanes << 8 | (samples & 0xff) << 16)
            }
            Contents::Raw => (0, 0),
            Contents::Structured { stride, alignment_log2 } => (alignment_log2 << 8, stride),
            Contents::Constants { size } => (0, size),
            Contents::Sampler { comparison } => (flag(comparison, 15), 0),
        };
        let flags = flag(is_uav, 12)
            | flag(is_uav && self.rasterizer_ordered, 13)
            | flag(is_uav && has_counter, 15);
        [self.kind as u32 | extra | flags, second]
    }
}

/// A range of registers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Binding {
    pub space: u32,
    pub lower: u32,
    pub size: u32,
}

impl Binding {
    pub const UNBOUNDED: u32 = u32::MAX;

    /// The last register of the range.
    pub fn upper(self) -> u32 {
        match self.size {
            Self::UNBOUNDED => u32::MAX,
            size => self.lower.saturating_add(size - 1),
        }
    }
}

/// The pairs of items that share a register. The items are sorted by class and binding.
/// Each is paired with at most a few later ones, so that the time stays linear.
pub fn overlaps<T>(
    items: &[T],
    place: impl Fn(&T) -> (Class, Binding) + Copy,
) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(move |(index, first)| {
        let (class, binding) = place(first);
        let later = items[index + 1..].iter().take(8).take_while(move |second| {
            let (other_class, other) = place(second);
            (class, binding.space) == (other_class, other.space) && other.lower <= binding.upper()
        });
        later.map(move |second| (first, second))
    })
}
