//! What the fuzz targets share.

use std::io::ErrorKind;

use sidle_levels::{Level, LoadOptions, Role};

/// Loads `input` as the file `name`, by the guess and then by `rule`, and checks what comes out.
///
/// Form feeds split the input into several files: the level, then `1`, `2` and so on for it to
/// refer to. The last is tried as its project too.
pub fn load(name: &str, input: &[u8], rule: &str) -> Option<Level> {
    let files: Vec<_> = input.split(|&byte| byte == b'\x0c').collect();
    let load = |options| {
        let loaded = Level::load_with(name, &options, |path| {
            let index =
                if path == name { Some(0) } else { path.to_str().and_then(|n| n.parse().ok()) };
            Ok(index.and_then(|index| files.get(index)).ok_or(ErrorKind::NotFound)?.to_vec())
        });
        loaded.inspect(check).inspect_err(|error| assert_plain(&error.to_string())).ok()
    };
    if files.len() > 1 {
        load(LoadOptions::default().with_project((files.len() - 1).to_string()));
    }
    load(LoadOptions::default().with_one_way(rule.parse()).with_trigger("value:2".parse()));
    let by_rule = LoadOptions::default().with_solid(rule.parse());
    load(LoadOptions::default()).or_else(|| load(by_rule))
}

fn check(level: &Level) {
    assert!(level.spawn().is_finite());
    let report = level.report();
    let taken = [Role::Solid, Role::OneWay, Role::Trigger].map(|role| report.taken_as(role));
    for finding in taken.into_iter().flatten().chain(report.left_out()) {
        assert_plain(&finding.to_string());
    }
    report.warnings().iter().for_each(|warning| assert_plain(warning));
    for tile in level.tiles_at(level.world().cell_at(level.spawn())) {
        assert!(tile.properties().all(|(name, _)| tile.property(name).is_some()));
    }
    level.objects().iter().flat_map(|object| object.polyline()).for_each(drop);
}

fn assert_plain(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}
