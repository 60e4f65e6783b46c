//! Brings values, memory and integers to the small part of LLVM IR that DXIL allows.

pub mod bytes;
pub mod data_scalarization;
pub mod finish;
pub mod flatten_arrays;
pub mod half_bits;
pub mod instructions;
pub mod integers;
mod lanewise;
pub mod memory;
pub mod needs;
pub mod values;
pub mod variable_records;
mod wide;
