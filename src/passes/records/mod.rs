//! Keeps the types of records: payloads, attributes, node records and pointer parameters.
//!
//! Other variables become flat arrays, but another shader or function reads a record by its type.
//! [`calls`] runs before vectors and copies are split, and [`accesses`] after.

pub mod accesses;
mod by_value;
pub mod calls;
mod members;
mod merges;
mod offset;
mod scalar_types;

use crate::llvm::Type;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(
        "the struct behind the pointer is not known: name it in the declaration, with byref(%T) on \
         a parameter or !dx.pointee !{{%T poison}} for a result"
    )]
    Unnamed,
    #[error(
        "{0} is passed by pointer and holds {1}, expected only bools and numbers of 16, 32 or 64 bits"
    )]
    Member(Type, Type),
    #[error("a group-shared {0} that is passed must be a variable, or one member of a variable")]
    SharedMember(Type),
    #[error("an atomic operation on a record must be on one whole member")]
    Atomic,
    #[error("a store covers part of a {0}, whose other part another thread may be writing")]
    PartialStore(Type),
}
