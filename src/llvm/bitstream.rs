//! The blocks and records of bitcode, for what LLVM's reader of modules does not keep.

use std::ffi::c_void;

/// A module's block and those directly in it. What they hold in turn is skipped.
const DEEPEST: usize = 2;

#[derive(Default)]
pub struct BitcodeBlock {
    id: u32,
    records: Vec<(u32, Vec<u64>)>,
    blocks: Vec<BitcodeBlock>,
}

#[repr(u8)]
#[allow(dead_code, reason = "bitstream.cpp makes these")]
enum Event {
    Enter,
    Record,
    Leave,
}

type Listener = extern "C" fn(*mut c_void, Event, u32, *const u64, usize) -> bool;

unsafe extern "C" {
    fn dxil_walk_bitstream(
        data: *const u8,
        length: usize,
        tell: Listener,
        state: *mut c_void,
    ) -> bool;
}

/// The state is the blocks that are open, after one that stands for the file.
extern "C" fn listen(
    state: *mut c_void,
    event: Event,
    number: u32,
    fields: *const u64,
    count: usize,
) -> bool {
    // SAFETY: `read` passes its own list, and does not touch it until the walk has ended.
    let open = unsafe { &mut *state.cast::<Vec<BitcodeBlock>>() };
    match event {
        Event::Enter if open.len() > DEEPEST => return false,
        Event::Enter => open.push(BitcodeBlock { id: number, ..BitcodeBlock::default() }),
        Event::Record => {
            // SAFETY: the fields are those of a vector that lives until this returns.
            let fields = unsafe { std::slice::from_raw_parts(fields, count) };
            open.last_mut()
                .into_iter()
                .for_each(|block| block.records.push((number, fields.into())));
        }
        Event::Leave => {
            let done = open.pop();
            open.last_mut().into_iter().zip(done).for_each(|(outer, done)| outer.blocks.push(done));
        }
    }
    true
}

impl BitcodeBlock {
    /// The first block of a file, if it has this id and is whole.
    pub fn read(bitcode: &[u8], id: u32) -> Option<BitcodeBlock> {
        let mut open = vec![BitcodeBlock::default()];
        let is_whole = ffi!(dxil_walk_bitstream(
            bitcode.as_ptr(),
            bitcode.len(),
            listen,
            (&raw mut open).cast()
        ));
        open.pop()?.blocks.pop().filter(|block| is_whole && block.id == id)
    }

    /// The code and the fields of each record.
    pub fn records(&self) -> impl Iterator<Item = (u32, Vec<u64>)> {
        self.records.iter().cloned()
    }

    pub fn blocks(&self, id: u32) -> impl Iterator<Item = &BitcodeBlock> {
        self.blocks.iter().filter(move |block| block.id == id)
    }

    /// Fields that are characters.
    pub fn text(characters: &[u64]) -> String {
        String::from_utf8_lossy(&characters.iter().map(|&it| it as u8).collect::<Vec<_>>()).into()
    }
}
