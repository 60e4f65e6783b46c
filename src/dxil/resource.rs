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
    TBuffer,
    AccelerationStructure,
    FeedbackTexture2D,
    FeedbackTexture2DArray,
}

impl Kind {
    pub fn numbered(number: u32) -> Option<Kind> {
        use Kind::*;
        let plain = [Texture1D, Texture2D, Texture2DMs, Texture3D, TextureCube];
        let arrays = [Texture1DArray, Texture2DArray, Texture2DMsArray, TextureCubeArray];
        let buffers = [TypedBuffer, RawBuffer, StructuredBuffer, CBuffer, TBuffer];
        let others = [Sampler, AccelerationStructure, FeedbackTexture2D, FeedbackTexture2DArray];
        let mut all = plain.into_iter().chain(arrays).chain(buffers).chain(others);
        all.find(|&kind| kind as u32 == number)
    }

    pub fn is_texture(self) -> bool {
        (self as u32) < Kind::TypedBuffer as u32
    }

    /// Whether elements have a format that the device converts.
    pub fn is_typed(self) -> bool {
        self.is_texture() || matches!(self, Kind::TypedBuffer | Kind::TBuffer)
    }

    /// Whether it is a buffer that is addressed in bytes.
    pub fn is_raw(self) -> bool {
        matches!(self, Kind::RawBuffer | Kind::StructuredBuffer)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Kind::TextureCube | Kind::TextureCubeArray)
    }

    pub fn is_feedback(self) -> bool {
        matches!(self, Kind::FeedbackTexture2D | Kind::FeedbackTexture2DArray)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Kind::Texture2DMs | Kind::Texture2DMsArray)
    }

    /// How many coordinates name an element.
    pub fn coordinates(self) -> u32 {
        use Kind::*;
        let is_array =
            matches!(self, Texture1DArray | Texture2DArray | Texture2DMsArray | TextureCubeArray);
        self.axes() + u32::from(is_array || self == FeedbackTexture2DArray)
    }

    /// How many of those are directions, and no place in an array.
    pub fn axes(self) -> u32 {
        use Kind::*;
        match self {
            Texture2D | Texture2DMs | Texture2DArray | Texture2DMsArray => 2,
            FeedbackTexture2D | FeedbackTexture2DArray => 2,
            Texture3D | TextureCube | TextureCubeArray => 3,
            _ => 1,
        }
    }

    /// How many of those take a texel offset.
    pub fn offsets(self) -> u32 {
        if self.is_texture() && !self.is_cube() { self.axes() } else { 0 }
    }

    /// Whether `GetDimensions` gives a value in this field of its result.
    pub fn has_dimension(self, field: u32) -> bool {
        const LEVELS_OR_SAMPLES: u32 = 3;
        let sizes = self.coordinates() - u32::from(self.is_cube());
        field < sizes || field == LEVELS_OR_SAMPLES && (self.is_texture() || self.is_feedback())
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
    SNormF16,
    UNormF16,
    SNormF32,
    UNormF32,
    SNormF64,
    UNormF64,
}

/// How the values of a [`Component`] are read from its format.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Signed,
    Unsigned,
    Float,
    /// A float from -1 to 1.
    SNorm,
    /// A float from 0 to 1.
    UNorm,
}

impl Component {
    const ALL: [(Component, Reading, u32); 16] = [
        (Self::I1, Reading::Unsigned, 1),
        (Self::I16, Reading::Signed, 16),
        (Self::U16, Reading::Unsigned, 16),
        (Self::I32, Reading::Signed, 32),
        (Self::U32, Reading::Unsigned, 32),
        (Self::I64, Reading::Signed, 64),
        (Self::U64, Reading::Unsigned, 64),
        (Self::F16, Reading::Float, 16),
        (Self::F32, Reading::Float, 32),
        (Self::F64, Reading::Float, 64),
        (Self::SNormF16, Reading::SNorm, 16),
        (Self::UNormF16, Reading::UNorm, 16),
        (Self::SNormF32, Reading::SNorm, 32),
        (Self::UNormF32, Reading::UNorm, 32),
        (Self::SNormF64, Reading::SNorm, 64),
        (Self::UNormF64, Reading::UNorm, 64),
    ];

    pub fn numbered(number: u32) -> Option<Component> {
        Self::ALL.iter().map(|row| row.0).find(|&component| component as u32 == number)
    }

    pub fn of(reading: Reading, bits: u32) -> Option<Component> {
        Self::ALL.iter().find(|row| (row.1, row.2) == (reading, bits)).map(|row| row.0)
    }

    /// Its reading and its width in bits.
    pub fn shape(self) -> (Reading, u32) {
        let (_, reading, bits) = Self::ALL[self as usize - Self::I1 as usize];
        (reading, bits)
    }

    pub fn is_float(self) -> bool {
        !matches!(self.shape().0, Reading::Signed | Reading::Unsigned)
    }

    /// How the lanes are stored. A 64-bit lane is two words.
    pub fn stored(self) -> Component {
        if self.shape().1 == 64 { Self::U32 } else { self }
    }
}

/// What a resource holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Contents {
    Typed {
        component: Component,
        lanes: u32,
        samples: u32,
    },
    /// Bytes, or an acceleration structure.
    Raw,
    Structured {
        stride: u32,
        alignment_log2: u32,
    },
    Constants {
        size: u32,
    },
    Sampler {
        comparison: bool,
    },
    /// A feedback map of the mip regions that were used, or else of the least mip level.
    Feedback {
        regions: bool,
    },
}

impl Contents {
    /// A `tbuffer` is read in rows of four words.
    pub const TBUFFER: Contents =
        Contents::Typed { component: Component::U32, lanes: 4, samples: 0 };

    /// The contents as DXC tells them to a device, with a 64-bit lane as one `U32`.
    pub fn stored(self) -> Contents {
        match self {
            Contents::Typed { component, lanes, samples } => {
                Contents::Typed { component: component.stored(), lanes, samples }
            }
            other => other,
        }
    }
}

/// Who sees the writes to a UAV after a barrier. Each promises more than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub enum Coherence {
    #[default]
    Group,
    /// Also the thread itself, after it is reordered.
    Reorder,
    Global,
}

/// All that a handle says about its resource.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Description {
    pub class: Class,
    pub kind: Kind,
    pub contents: Contents,
    pub rasterizer_ordered: bool,
    pub coherence: Coherence,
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

    /// A library may leave a resource's register to whoever links it.
    pub fn is_left_to_linker(self) -> bool {
        self.lower == u32::MAX && self.space == u32::MAX
    }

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
            (class, binding.space) == (other_class, other.space)
                && other.lower <= binding.upper()
                && !other.is_left_to_linker()
        });
        later.map(move |second| (first, second))
    })
}
