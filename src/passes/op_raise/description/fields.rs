//! Reads the operands of DXIL's metadata nodes, and says which node is malformed.

use crate::{dxil::numbered::Numbered, llvm::Metadata};

#[derive(Debug, thiserror::Error)]
#[error("DXIL's metadata is malformed, in {0}")]
pub struct Malformed(pub &'static str);

/// A node's operands. One that is past the end reads as null.
pub struct Fields {
    what: &'static str,
    pub all: Vec<Option<Metadata>>,
}

impl Fields {
    /// A null node is an empty list.
    pub fn of(node: Option<Metadata>, what: &'static str) -> Result<Fields, Malformed> {
        let all = node.map_or(Some(Vec::new()), Metadata::as_node).ok_or(Malformed(what))?;
        Ok(Fields { what, all })
    }

    pub fn malformed(&self) -> Malformed {
        Malformed(self.what)
    }

    pub fn get(&self, index: usize) -> Option<Metadata> {
        *self.all.get(index)?
    }

    pub fn word(&self, index: usize) -> Result<u32, Malformed> {
        let word = self.get(index).and_then(|field| field.as_uint()?.try_into().ok());
        word.ok_or(self.malformed())
    }

    pub fn text(&self, index: usize) -> Result<String, Malformed> {
        self.get(index).and_then(Metadata::as_string).ok_or(self.malformed())
    }

    /// The name of the member that a number stands for.
    pub fn name<T: Numbered>(&self, index: usize) -> Result<String, Malformed> {
        Ok(T::from_number(self.word(index)?).ok_or(self.malformed())?.name().into())
    }

    /// Reads a list in which each tag is followed by its value.
    pub fn tagged(&self) -> Result<Vec<(u32, Option<Metadata>)>, Malformed> {
        (0..self.all.len()).step_by(2).map(|at| Ok((self.word(at)?, self.get(at + 1)))).collect()
    }
}
