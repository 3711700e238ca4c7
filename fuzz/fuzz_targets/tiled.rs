#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    sidle_fuzz::load("level.tmx", input, "layer:*");
});
