#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridls::invariants::reading(bytes, "tiled"));
