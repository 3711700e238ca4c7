#![no_main]

use sidle_levels::{Level, LoadOptions, text_grid, tile_rows};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(level) = sidle_fuzz::load("level.txt", input, "value:1") else { return };
    let world = level.world();
    if world.columns() > 0 && world.rows() > 0 {
        let text = text_grid(world, Some(level.spawn()));
        let again = Level::from_bytes("again", text.as_bytes(), &LoadOptions::default());
        let again = again.expect("a written grid loads");
        assert!(tile_rows(again.world()).eq(tile_rows(world)));
        assert_eq!(text_grid(again.world(), None), text_grid(world, None));
    }
});
