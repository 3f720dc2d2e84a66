#![no_main]

libfuzzer_sys::fuzz_target!(|code: &str| gridls::invariants::setting_up(code));
