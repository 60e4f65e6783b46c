//! The numbers that LLVM 3.7's bitcode gives its blocks, and the records in each.

pub mod block {
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
}

pub mod module {
    pub const VERSION: u32 = 1;
    pub const TRIPLE: u32 = 2;
    pub const DATA_LAYOUT: u32 = 3;
    pub const GLOBAL: u32 = 7;
    pub const FUNCTION: u32 = 8;
}

pub mod symbol {
    pub const NAME: u32 = 1;
}

pub mod types {
    pub const COUNT: u32 = 1;
    pub const VOID: u32 = 2;
    pub const FLOAT: u32 = 3;
    pub const DOUBLE: u32 = 4;
    pub const OPAQUE: u32 = 6;
    pub const INTEGER: u32 = 7;
    pub const POINTER: u32 = 8;
    pub const HALF: u32 = 10;
    pub const ARRAY: u32 = 11;
    pub const VECTOR: u32 = 12;
    pub const METADATA: u32 = 16;
    pub const LITERAL_STRUCT: u32 = 18;
    pub const STRUCT_NAME: u32 = 19;
    pub const NAMED_STRUCT: u32 = 20;
    pub const FUNCTION: u32 = 21;
}

pub mod constant {
    pub const SET_TYPE: u32 = 1;
    pub const NULL: u32 = 2;
    pub const UNDEF: u32 = 3;
    pub const INTEGER: u32 = 4;
    pub const FLOAT: u32 = 6;
    pub const AGGREGATE: u32 = 7;
    pub const CAST: u32 = 11;
    pub const GEP: u32 = 12;
    pub const INBOUNDS_GEP: u32 = 20;
}

pub mod metadata {
    pub const STRING: u32 = 1;
    pub const VALUE: u32 = 2;
    pub const NODE: u32 = 3;
    pub const NAME: u32 = 4;
    pub const DISTINCT_NODE: u32 = 5;
    pub const KIND: u32 = 6;
    pub const LOCATION: u32 = 7;
    pub const NAMED_NODE: u32 = 10;
    pub const ATTACHMENT: u32 = 11;
    pub const SUBRANGE: u32 = 13;
    pub const ENUMERATOR: u32 = 14;
    pub const BASIC_TYPE: u32 = 15;
    pub const FILE: u32 = 16;
    pub const DERIVED_TYPE: u32 = 17;
    pub const COMPOSITE_TYPE: u32 = 18;
    pub const SUBROUTINE_TYPE: u32 = 19;
    pub const UNIT: u32 = 20;
    pub const SUBPROGRAM: u32 = 21;
    pub const BLOCK: u32 = 22;
    pub const BLOCK_FILE: u32 = 23;
    pub const NAMESPACE: u32 = 24;
    pub const TEMPLATE_TYPE: u32 = 25;
    pub const TEMPLATE_VALUE: u32 = 26;
    pub const GLOBAL_VARIABLE: u32 = 27;
    pub const LOCAL_VARIABLE: u32 = 28;
    pub const EXPRESSION: u32 = 29;
}

pub mod instruction {
    pub const BLOCK_COUNT: u32 = 1;
    pub const BINARY: u32 = 2;
    pub const CAST: u32 = 3;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE: u32 = 8;
    pub const RETURN: u32 = 10;
    pub const BRANCH: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const LOAD: u32 = 20;
    pub const EXTRACT_VALUE: u32 = 26;
    pub const COMPARE: u32 = 28;
    pub const SELECT: u32 = 29;
    pub const CALL: u32 = 34;
    pub const DEBUG_LOCATION: u32 = 35;
    pub const ATOMIC_RMW: u32 = 38;
    pub const GEP: u32 = 43;
    pub const STORE: u32 = 44;
    pub const COMPARE_EXCHANGE: u32 = 46;
}

/// The operator in a binary instruction. Floats share those of signed integers.
pub mod binary {
    pub const ADD: u64 = 0;
    pub const SUBTRACT: u64 = 1;
    pub const MULTIPLY: u64 = 2;
    pub const UNSIGNED_DIVIDE: u64 = 3;
    pub const DIVIDE: u64 = 4;
    pub const UNSIGNED_REMAINDER: u64 = 5;
    pub const REMAINDER: u64 = 6;
    pub const SHIFT_LEFT: u64 = 7;
    pub const UNSIGNED_SHIFT_RIGHT: u64 = 8;
    pub const SHIFT_RIGHT: u64 = 9;
    pub const AND: u64 = 10;
    pub const OR: u64 = 11;
    pub const XOR: u64 = 12;
}

/// The operator in a cast.
pub mod cast {
    pub const TRUNCATE: u64 = 0;
    pub const ZERO_EXTEND: u64 = 1;
    pub const SIGN_EXTEND: u64 = 2;
    pub const FLOAT_TO_UNSIGNED: u64 = 3;
    pub const FLOAT_TO_SIGNED: u64 = 4;
    pub const UNSIGNED_TO_FLOAT: u64 = 5;
    pub const SIGNED_TO_FLOAT: u64 = 6;
    pub const FLOAT_TRUNCATE: u64 = 7;
    pub const FLOAT_EXTEND: u64 = 8;
    pub const BITS: u64 = 11;
}
