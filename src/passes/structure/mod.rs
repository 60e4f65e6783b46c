//! Brings functions and control flow to the shape that DXIL has.

pub mod control_flow;
pub mod convergence;
pub mod hull;
pub mod inline;
pub mod linkage;
pub mod opaque_numbers;
pub mod promote;
mod stored_handles;
pub mod traps;
