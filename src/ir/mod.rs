//! Helpers over IR that several passes share.

pub mod address;
pub mod blocks;
pub mod division;
pub mod fast_math;
pub mod fields;
pub mod fragments;
pub mod functions;
pub mod interlocked;
pub mod intrinsics;
pub mod op_functions;
pub mod opaque;
pub mod records;
pub mod rewrite;
pub mod stock;
pub mod variables;
