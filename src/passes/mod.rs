//! The passes that the pipeline runs: the three at its heart, and the stages around them.

pub mod binding;
pub mod handle_numbers;
pub mod intrinsic_expansion;
pub mod kernel;
pub mod legalize;
mod odd_lanes;
pub mod op_lower;
pub mod op_raise;
pub mod optimizer;
pub mod records;
pub mod resource_access;
pub mod structure;
pub mod transfers;
