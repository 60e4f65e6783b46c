//! Reads any bytes as a container, and each of its parts in each format that has a reader.

#![no_main]

#[path = "../../../../src/container/mod.rs"]
mod container;
#[path = "../../../../src/dxil/mod.rs"]
mod dxil;

use container::{file::Container, root_signature, runtime_data::subobjects};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = Container::read(data);
    let Ok(container) = Container::read_loosely(data) else { return };
    container.bitcode();
    for (_, part) in container.parts() {
        let _ = root_signature::read(part);
        let _ = subobjects::read(part);
    }
});
