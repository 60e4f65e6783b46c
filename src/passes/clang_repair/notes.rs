//! What the header says about the source, in the module's inline assembly.
//!
//! The first line is `dxil-hlsl`, then an entry `;OWNER;FIELD;ROWS;COLUMNS;ROW_MAJOR` for each
//! matrix that `dxil-clang` has looked up. The owner is a global's symbol, with field 0, or a
//! struct's name, with the field counted from the last, which is 1. A field of 0 rows is no matrix.
//! A second line, `ieee`, asks for no fast math.

use rustc_hash::FxHashMap;

use crate::llvm::Module;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub rows: u64,
    pub columns: u64,
    pub row_major: bool,
}

pub struct Notes {
    shapes: FxHashMap<(String, usize), Shape>,
    pub ieee: bool,
}

impl Notes {
    /// Reads and removes the header's note. `None` if the module has none.
    pub fn take(module: &Module) -> Option<Notes> {
        let note = module.inline_assembly();
        let words: Vec<&str> = note.lines().next()?.strip_prefix("dxil-hlsl")?.split(';').collect();
        module.clear_inline_assembly();
        let entry = |words: &[&str]| {
            let (rows, columns) = (words[2].parse().ok()?, words[3].parse().ok()?);
            let shape = Shape { rows, columns, row_major: words[4] == "true" };
            Some(((words[0].to_owned(), words[1].parse().ok()?), shape))
        };
        let shapes = words[1..].chunks_exact(5).filter_map(entry).collect();
        Some(Notes { shapes, ieee: note.lines().nth(1) == Some("ieee") })
    }

    pub fn shape_of_global(&self, symbol: &str) -> Option<Shape> {
        self.shape_of_field(symbol, 0)
    }

    pub fn shape_of_field(&self, owner: &str, from_last: usize) -> Option<Shape> {
        self.shapes.get(&(owner.to_owned(), from_last)).copied()
    }
}
