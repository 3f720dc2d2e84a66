#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gridls::invariants::hosting(text));
