//! Runs the comparisons behind `docs/choosing.md` and `docs/methods/`, and rewrites their tables
//! and pictures.
//!
//! Run it on a quiet machine, with `cargo run --release -p sidle-benches --example choosing`.

mod tables;

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use sidle::Shape;
use sidle_benches::{describe_machine, rewrite_sections};
use sidle_lab::compare::{Comparison, Report, Source, illustrate};
use sidle_lab::{Registry, Scenario, SideView};
use sidle_levels::{Level, LoadOptions};

/// Each method's page, and the scenario that best shows its character.
const PAGES: [(&str, &str); 11] = [
    ("clamp-circle", "seam-slide"),
    ("aabb-scan", "doorway"),
    ("tile-point", "corner-leak"),
    ("tile-edge", "slope"),
    ("extract-slide", "sharp-corner"),
    ("centroid-disk", "soft-wall"),
    ("centroid-slice", "thin-wall"),
    ("centroid-raster", "soft-wall"),
    ("sweep", "doorway"),
    ("rapier", "slope"),
    ("box2d", "sharp-corner"),
];

/// For timing all the resolvers once: more than the command allows itself.
const SECONDS: f64 = 6.0;
/// On the arena.
const CROWD: usize = 300;

/// In a side view: 12 x 24 pixels among tiles of 16.
const PLAYER: [f32; 2] = [0.75, 1.5];

/// One kind of game, and how the resolvers do in it.
struct Situation {
    name: &'static str,
    /// What follows `sidle compare` to measure it.
    arguments: &'static str,
    report: Report,
}

fn main() -> anyhow::Result<()> {
    ensure!(!cfg!(debug_assertions), "the figures need an optimised build: add --release");
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let registry = Registry::builtin();
    let machine = describe_machine();

    let usual = || Comparison::new(registry.choices()).with_seconds(SECONDS);
    let situation = |name, arguments: &'static str, comparison: Comparison| {
        eprintln!("sidle compare {arguments}");
        let level = arguments.split(' ').next().unwrap_or_default();
        let world = Level::builtin(level, &LoadOptions::default())?.into_world();
        let report = comparison.run(&world, Source::new(level), |_, _| ())?;
        anyhow::Ok(Situation { name, arguments, report })
    };
    let situations = [
        situation("Slopes, wedges and thin walls", "playground", usual())?,
        situation("A circle among tiles", "arena", usual())?,
        situation(
            "A box among tiles",
            "arena --size 0.8,0.8",
            usual().with_shape(Shape::rect([0.8, 0.8])?),
        )?,
        situation("An exact fit", "maze --radius 0.5", usual().with_shape(Shape::circle(0.5)?))?,
        situation(
            "Two tiles a step",
            "arena --speed 60 --fps 30",
            usual().with_speed(60.0).with_fps(30.0),
        )?,
    ];
    let crowd = situation("A crowd", "arena", usual().with_bodies(CROWD))?.report;

    let view = Some(SideView::default());
    let side = || Comparison::new(registry.choices_in(view)).in_view(view).with_seconds(SECONDS);
    let (player, capsule) = (Shape::rect(PLAYER)?, Shape::capsule(PLAYER)?);
    let side_situations = [
        situation(
            "A capsule among slopes",
            "hills --side-view --size 0.75,1.5 --radius 0.375",
            side().with_shape(capsule),
        )?,
        situation(
            "A box among slopes",
            "hills --side-view --size 0.75,1.5",
            side().with_shape(player),
        )?,
        situation(
            "A box among tiles",
            "arena --side-view --size 0.75,1.5",
            side().with_shape(player),
        )?,
        situation(
            "A box among tiles, at 15 steps a second",
            "arena --side-view --size 0.75,1.5 --fps 15",
            side().with_shape(player).with_fps(15.0),
        )?,
    ];

    let main = &situations[0].report;
    let crowd_sheet = crowd.sheets().pop().context("the crowd has no table")?;
    let sections = [
        ("situations", tables::situations(&situations)),
        ("playground", main.sheets().iter().map(tables::sheet).collect()),
        ("side-situations", tables::situations(&side_situations)),
        ("hills", side_situations[0].report.sheets().iter().map(tables::sheet).collect()),
        (
            "crowd",
            format!("`sidle compare arena --bodies {CROWD}`\n\n{}", tables::sheet(&crowd_sheet)),
        ),
        ("machine", machine),
    ];
    rewrite_sections(&docs.join("choosing.md"), sections)?;
    let images = docs.join("images");
    fs::create_dir_all(&images)?;
    fs::write(images.join("choosing-costs.svg"), &main.charts()?[0].1)?;

    for (id, scenario) in PAGES {
        let picture = illustrate(&registry.choose(id)?, Scenario::named(scenario)?)?;
        fs::write(images.join(format!("method-{id}.svg")), picture)?;
        let sections = [
            ("picture", tables::picture(id, scenario)),
            ("measured", tables::method(id, &situations)?),
            ("cases", tables::cases(id, main)?),
        ];
        rewrite_sections(&docs.join(format!("methods/{id}.md")), sections)?;
    }
    eprintln!("wrote docs/choosing.md, docs/methods and their pictures");
    Ok(())
}
