#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fctd::fuzzing::schema(&String::from_utf8_lossy(bytes)));
