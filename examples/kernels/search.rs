// Searches a text for a word. Each thread tries one place, and each wave adds up its matches.
// A thread too near the end of the text panics, which only ends that thread.
//
// The text is "a cat, a cod, a cat." and the word is "cat".
// BUFFER u0 RWByteAddressBuffer hex32: 0x61632061 0x61202c74 0x646f6320 0x2061202c 0x2e746163
// BUFFER u1 RWByteAddressBuffer hex32: 0x00746163
// BUFFER u2 RWByteAddressBuffer uint32: 0 0 0
// BUFFER b0 ConstantBuffer uint32: 20 3 0 0
// EXPECT u2 uint32: 18 2 65540

#![no_std]

use core::{
    slice,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

unsafe extern "C" {
    safe fn dxil_thread_id(axis: u32) -> u32;
    safe fn dxil_wave_reduce_usum_u32(value: u32) -> u32;
    safe fn dxil_wave_is_first_lane() -> bool;
}

#[repr(C)]
pub struct Results {
    tries: AtomicU32,
    matches: AtomicU32,
    /// A bit for each place where the word starts.
    places: AtomicU32,
}

/// # Safety
///
/// The buffers hold at least the lengths given.
#[unsafe(no_mangle)]
#[unsafe(link_section = "dxil.kernel(32,1,1)")]
pub unsafe extern "C" fn search(
    text: *const u8,
    word: *const u8,
    results: &Results,
    text_length: u32,
    word_length: u32,
) {
    let text = unsafe { slice::from_raw_parts(text, text_length as usize) };
    let word = unsafe { slice::from_raw_parts(word, word_length as usize) };
    let place = dxil_thread_id(0);
    let is_match = &text[place as usize..][..word.len()] == word;

    results.tries.fetch_add(1, Relaxed);
    results.places.fetch_or(u32::from(is_match) << place, Relaxed);
    let matches = dxil_wave_reduce_usum_u32(is_match.into());
    if dxil_wave_is_first_lane() {
        results.matches.fetch_add(matches, Relaxed);
    }
}
