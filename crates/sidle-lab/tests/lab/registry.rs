use sidle::glam::{Mat3, Vec3};
use sidle::{Body, World};
use sidle_lab::{Colour, Entry, Registry, Setting, SideView};

use crate::Ghost;

#[test]
fn the_ids_are_those_that_scripts_rely_on() {
    let registry = Registry::builtin();
    let ids = |test: fn(&Entry) -> bool| {
        let ids = registry.entries().iter().filter(|one| test(one)).map(Entry::id);
        // That one is there only with its feature.
        Vec::from_iter(ids.filter(|&id| id != "centroid-gpu")).join(" ")
    };
    assert_eq!(
        ids(Entry::is_classic),
        "clamp-circle aabb-scan tile-point tile-edge extract-slide centroid-disk centroid-slice \
         centroid-raster"
    );
    assert_eq!(ids(|entry| !entry.is_classic() && !entry.is_engine()), "sweep platformer");
}

#[test]
fn a_list_reads_back_as_it_prints() {
    let registry = Registry::builtin();
    let text = "sweep:reach=2,nudge=0.3, tile-edge,centroid-raster:resolution=32:softness=2";
    let choices = registry.choose_list(text).unwrap();
    let printed = Vec::from_iter(choices.iter().map(ToString::to_string)).join(",");
    assert_eq!(printed, "sweep:nudge=0.3,reach=2,tile-edge,centroid-raster:softness=2");
    assert_eq!(registry.choose_list(&printed).unwrap(), choices);
}

#[test]
fn a_bad_id_says_what_would_do() {
    for (text, cause) in [
        ("swep", "choose from clamp-circle, aabb-scan"),
        ("sweep,", "there is no resolver \"\""),
        ("sweep:nuge=1", "it has nudge, reach"),
        ("tile-edge:nudge=1", "it has substeps"),
        ("tile-edge:substeps=0", "a whole number from 1 to 256"),
        ("sweep:nudge", "nudge must be a number from 0 to"),
        ("sweep:nudge=nan", "but is NaN"),
        ("sweep:nudge=1,nudge=2", "set twice"),
        ("centroid-raster:resolution=2.5", "a whole number from 1 to 1024, but is 2.5"),
    ] {
        let error = Registry::builtin().choose_list(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn every_setting_builds_at_both_ends_of_its_range() {
    let world = World::from_rows(["..#"]).unwrap();
    for choice in Registry::builtin().choices_in(Some(SideView::default())) {
        for setting in choice.entry().settings() {
            for value in <[f64; 2]>::from(setting.range().into_inner()) {
                choice.clone().with_value(setting.name(), value).unwrap().build(&world).unwrap();
            }
        }
    }
}

#[test]
fn settings_reach_the_resolver() {
    let world = World::from_rows(["....", "..#.", "...."]).unwrap();
    let end = |id: &str, start: [f32; 2]| {
        let mover = Registry::builtin().choose(id).unwrap().build(&world).unwrap();
        world.move_body(&mover, Body::rect(start, [0.8, 0.8]).unwrap(), [0.2, 0.0]).position()
    };
    let (at_a_corner, inside) = ([1.6, 0.7], [2.4, 1.5]);
    for (id, start) in [
        ("sweep:nudge=0.3", at_a_corner),
        ("sweep:reach=0.1", inside),
        ("centroid-slice:substeps=4", at_a_corner),
        ("centroid-disk:softness=2", at_a_corner),
        ("centroid-slice:softness=2", at_a_corner),
        ("centroid-raster:softness=2", at_a_corner),
        ("centroid-raster:resolution=2", at_a_corner),
    ] {
        assert_ne!(end(id, start), end(id.split_once(':').unwrap().0, start), "{id}");
    }
}

#[test]
fn an_outsider_gets_a_colour_of_its_own_and_a_sound_name() {
    let with = |id| Registry::builtin().with(Entry::new(id, "", Ghost));
    let registry = with("ghost").unwrap();
    let (ghost, others) = registry.entries().split_last().unwrap();
    assert!(others.iter().all(|other| other.colour() != ghost.colour()));
    for id in ["sweep", "", "a,b", "a:b", "-r", "<b>"] {
        assert!(with(id).is_err(), "{id}");
    }
    let setting = Setting::new("size", "", 0.0..=1.0).with_default(2.0);
    assert!(registry.with(Entry::configurable("odd", "", [setting], |_| Ok(Ghost))).is_err());
}

fn linear(colour: Colour) -> Vec3 {
    let channels = Vec3::from(colour.rgb().map(f32::from)) / 255.0;
    channels.map(|c| if c < 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

fn rows(matrix: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&matrix).transpose()
}

fn oklab(linear: Vec3) -> Vec3 {
    let cones = rows([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]]);
    let axes =
        rows([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]);
    axes * (cones * linear.clamp(Vec3::ZERO, Vec3::ONE)).map(f32::cbrt)
}

#[test]
fn colours_stay_apart_for_colour_blind_readers_on_dark_and_on_white() {
    // Normal vision, then Machado's matrices for protanopia, deuteranopia and tritanopia.
    let visions = [
        Mat3::IDENTITY,
        rows([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
        rows([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
        rows([[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
    ];
    let registry = Registry::builtin().with(Entry::new("ghost", "", Ghost)).unwrap();
    for (index, entry) in registry.entries().iter().enumerate() {
        let colour = linear(entry.colour());
        let luminance = colour.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        assert!((0.12..0.53).contains(&luminance), "{entry:?}");
        for (other, vision) in
            registry.entries()[..index].iter().flat_map(|one| visions.map(|v| (one, v)))
        {
            // About 0.02 is just noticeable.
            let apart = oklab(vision * colour).distance(oklab(vision * linear(other.colour())));
            assert!(apart > 0.07, "{entry:?} and {other:?} are {apart} apart");
        }
    }
}
