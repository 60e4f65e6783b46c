//! Reading and writing the fields of metadata nodes in order.

use crate::llvm::{Context, Metadata};

/// The fields that are still to be read. Each reader gives `None` for a field of another kind.
pub struct Fields(std::vec::IntoIter<Option<Metadata>>);

impl Fields {
    pub fn of(node: Metadata) -> Option<Fields> {
        Some(Fields(node.as_node()?.into_iter()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub fn any(&mut self) -> Option<Metadata> {
        self.0.next()?
    }

    pub fn word(&mut self) -> Option<u32> {
        self.any()?.as_uint()?.try_into().ok()
    }

    pub fn text(&mut self) -> Option<String> {
        self.any()?.as_string()
    }

    pub fn node(&mut self) -> Option<Fields> {
        Fields::of(self.any()?)
    }

    /// Reads up to the end, as many fields at a time as `read` takes.
    pub fn rest<T>(&mut self, mut read: impl FnMut(&mut Fields) -> Option<T>) -> Option<Vec<T>> {
        std::iter::from_fn(|| (!self.is_empty()).then(|| read(self))).collect()
    }
}

/// The fields of a node that is being made.
pub struct NewNode {
    cx: Context,
    fields: Vec<Option<Metadata>>,
}

impl NewNode {
    pub fn new(cx: Context) -> NewNode {
        NewNode { cx, fields: Vec::new() }
    }

    pub fn any(&mut self, field: Metadata) -> &mut NewNode {
        self.fields.push(Some(field));
        self
    }

    pub fn word(&mut self, word: u32) -> &mut NewNode {
        self.any(self.cx.i32(word).as_metadata())
    }

    pub fn text(&mut self, text: &str) -> &mut NewNode {
        self.any(self.cx.metadata_string(text))
    }

    pub fn node(&mut self, fields: impl IntoIterator<Item = Metadata>) -> &mut NewNode {
        self.any(self.cx.node(&fields.into_iter().map(Some).collect::<Vec<_>>()))
    }

    pub fn words(&mut self, words: &[u32]) -> &mut NewNode {
        let cx = self.cx;
        self.node(words.iter().map(|&word| cx.i32(word).as_metadata()))
    }

    pub fn finish(&self) -> Metadata {
        self.cx.node(&self.fields)
    }
}
