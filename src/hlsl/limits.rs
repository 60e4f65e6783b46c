//! Past one of these a shader is refused, so that no input exhausts the stack, memory or time.

/// Of expressions, statements and declarations. Each operator of a chain counts as a level.
pub const NESTING: u32 = 8192;
/// Of arrays, structs and resources inside one another.
pub const TYPE_NESTING: u32 = 64;
/// Of templates that instantiate one another.
pub const TEMPLATE_NESTING: u32 = 256;
pub const TEMPLATE_INSTANCES: usize = 16_384;
/// Scalars in one type.
pub const TYPE_SCALARS: u64 = 1 << 26;
/// Scalars in one value, such as an array that is copied whole.
pub const VALUE_SCALARS: u64 = 1 << 16;
/// Instructions and expressions, once every call is inlined.
pub const STEPS: u32 = 1 << 21;
/// Of expressions, statements and calls, once every call is inlined.
pub const INLINED_NESTING: u32 = 16_384;

/// The front end recurses as deeply as the source nests. Only the part that it uses takes memory.
pub const STACK_BYTES: usize = 256 << 20;
