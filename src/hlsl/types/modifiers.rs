//! The words that stand before a type, and what follows a declared name.

use crate::input::Location;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
    pub struct Modifiers: u64 {
        const CONST = 1 << 0;
        const STATIC = 1 << 1;
        const EXTERN = 1 << 2;
        const UNIFORM = 1 << 3;
        const GROUP_SHARED = 1 << 4;
        const PRECISE = 1 << 5;
        const INLINE = 1 << 6;
        const EXPORT = 1 << 7;
        const TYPEDEF = 1 << 8;
        const IN = 1 << 9;
        const OUT = 1 << 10;
        const ROW_MAJOR = 1 << 11;
        const COLUMN_MAJOR = 1 << 12;
        const SNORM = 1 << 13;
        const UNORM = 1 << 14;
        const GLOBALLY_COHERENT = 1 << 15;
        const REORDER_COHERENT = 1 << 16;
        const LINEAR = 1 << 17;
        const CENTROID = 1 << 18;
        const CENTER = 1 << 19;
        const NO_INTERPOLATION = 1 << 20;
        const NO_PERSPECTIVE = 1 << 21;
        const SAMPLE = 1 << 22;
        const POINT = 1 << 23;
        const LINE = 1 << 24;
        const TRIANGLE = 1 << 25;
        const LINE_ADJACENT = 1 << 26;
        const TRIANGLE_ADJACENT = 1 << 27;
        const VERTICES = 1 << 28;
        const PRIMITIVES = 1 << 29;
        const INDICES = 1 << 30;
        const PAYLOAD = 1 << 31;
        const UNSIGNED = 1 << 32;
        /// `volatile` and `shared`, which have had no effect since Direct3D 9.
        const OBSOLETE = 1 << 33;
        /// A matrix's order is not written, but that of `-Zpr`. A pragma may still change it.
        const DEFAULT_ORDER = 1 << 34;
    }
}

impl Modifiers {
    pub const ORDER: Modifiers = Self::ROW_MAJOR.union(Self::COLUMN_MAJOR);
    pub const NORM: Modifiers = Self::SNORM.union(Self::UNORM);
    pub const COHERENCE: Modifiers = Self::GLOBALLY_COHERENT.union(Self::REORDER_COHERENT);
    pub const INTERPOLATION: Modifiers = Self::LINEAR
        .union(Self::CENTROID)
        .union(Self::CENTER)
        .union(Self::NO_INTERPOLATION)
        .union(Self::NO_PERSPECTIVE)
        .union(Self::SAMPLE);
    pub const PRIMITIVE: Modifiers = Self::POINT
        .union(Self::LINE)
        .union(Self::TRIANGLE)
        .union(Self::LINE_ADJACENT)
        .union(Self::TRIANGLE_ADJACENT);
    pub const MESH: Modifiers =
        Self::VERTICES.union(Self::PRIMITIVES).union(Self::INDICES).union(Self::PAYLOAD);
    /// Their words may also be names.
    pub const CONTEXTUAL: Modifiers = Self::PRECISE
        .union(Self::CENTER)
        .union(Self::SAMPLE)
        .union(Self::COHERENCE)
        .union(Self::PRIMITIVE)
        .union(Self::MESH)
        .union(Self::OBSOLETE);

    const WORDS: [(&str, Modifiers); 36] = [
        ("const", Self::CONST),
        ("static", Self::STATIC),
        ("extern", Self::EXTERN),
        ("uniform", Self::UNIFORM),
        ("groupshared", Self::GROUP_SHARED),
        ("precise", Self::PRECISE),
        ("inline", Self::INLINE),
        ("export", Self::EXPORT),
        ("typedef", Self::TYPEDEF),
        ("in", Self::IN),
        ("out", Self::OUT),
        ("inout", Self::IN.union(Self::OUT)),
        ("row_major", Self::ROW_MAJOR),
        ("column_major", Self::COLUMN_MAJOR),
        ("snorm", Self::SNORM),
        ("unorm", Self::UNORM),
        ("globallycoherent", Self::GLOBALLY_COHERENT),
        ("reordercoherent", Self::REORDER_COHERENT),
        ("linear", Self::LINEAR),
        ("centroid", Self::CENTROID),
        ("center", Self::CENTER),
        ("nointerpolation", Self::NO_INTERPOLATION),
        ("noperspective", Self::NO_PERSPECTIVE),
        ("sample", Self::SAMPLE),
        ("point", Self::POINT),
        ("line", Self::LINE),
        ("triangle", Self::TRIANGLE),
        ("lineadj", Self::LINE_ADJACENT),
        ("triangleadj", Self::TRIANGLE_ADJACENT),
        ("vertices", Self::VERTICES),
        ("primitives", Self::PRIMITIVES),
        ("indices", Self::INDICES),
        ("payload", Self::PAYLOAD),
        ("unsigned", Self::UNSIGNED),
        ("volatile", Self::OBSOLETE),
        ("shared", Self::OBSOLETE),
    ];

    pub fn spelled(word: &str) -> Option<Modifiers> {
        Self::WORDS.iter().find(|(known, _)| *known == word).map(|&(_, modifiers)| modifiers)
    }

    /// The word of one of them.
    pub fn first_word(self) -> Option<&'static str> {
        Self::WORDS.iter().find(|(_, known)| self.contains(*known)).map(|&(word, _)| word)
    }
}

/// What a field, a parameter or a result says beside its type.
#[derive(Clone, Default)]
pub struct Annotations {
    pub modifiers: Modifiers,
    pub semantic: Option<String>,
    /// The payload access qualifiers, as in `read(caller) write(miss)`.
    pub payload_access: String,
    pub location: Location,
}
