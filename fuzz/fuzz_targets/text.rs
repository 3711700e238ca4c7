#![no_main]

use sidle_levels::{Level, LoadOptions, text_grid, tile_rows};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(level) = sidle_fuzz::load("level.txt", input, "value:1") else { return };
    let world = level.world();
    if world.columns() > 0 && world.rows() > 0 {
        let text = text_grid(world, Some(level.spawn()));
        let again = Level::from_bytes("again", text.as_bytes(), &LoadOptions::default());
        assert!(tile_rows(again.expect("a written grid loads").world()).eq(tile_rows(world)));
    }
});
