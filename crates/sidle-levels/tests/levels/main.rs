//! Levels loaded as a game loads them.

#[test]
fn builtins_load() {
    for builtin in sidle_levels::Builtin::all() {
        let level = sidle_levels::Level::builtin(builtin.name(), &Default::default()).unwrap();
        assert!(level.report().spawn().is_some());
    }
}
