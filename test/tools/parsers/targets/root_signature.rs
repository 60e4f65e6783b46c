//! Parses any text as a root signature of each version, and writes its metadata.

#![no_main]

#[path = "../../../../src/dxil/mod.rs"]
mod dxil;
#[path = "../../../../src/hlsl/root_signature/mod.rs"]
mod root_signature;

use root_signature::Version;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for version in [Version::V1_0, Version::V1_1] {
        if let Ok(signature) = root_signature::parse(text, version) {
            root_signature::metadata(&signature);
            signature.overlaps();
        }
    }
});
