//! `sidle view`. The tests that are ignored need an X display to themselves, and xdotool:
//!
//! `xvfb-run -a -s '-screen 0 1280x720x24' cargo test --workspace -- --ignored --test-threads=1`

mod window;

use tempfile::TempDir;

use crate::sidle;
use window::{Status, Window};

/// A body of the usual size is flush with the right wall at x = 6.6, and with the pillar at 3.6.
const ROOM: &str = "\
########
#......#
#.P....#
#...#..#
########
";

fn room() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.txt"), ROOM).unwrap();
    folder
}

fn is_at_rest(status: &Status) -> bool {
    !status.playing && status.is_in_step()
}

#[test]
fn bad_arguments_are_refused_before_a_window_opens() {
    sidle("view -r swep", "").refuses("clamp-circle");
    sidle("view --scenario dor", "").refuses("doorway");
    sidle("view --move 1,0,2.5", "").refuses("whole number of steps");
    sidle("view --move -1,0,3 --step 4", "").refuses("no step 4");
    sidle("view --replay missing.csv", "").refuses("missing.csv");
    sidle("view --screenshot level.tmx", "").refuses("should end in .png");
    sidle("view --speed 0", "").refuses("the speed must be");
    sidle("view --pixels 16", "").refuses("--replay");
    sidle("view --gravity 10", "").refuses("--side-view");
    sidle("view --side-view --jump NaN", "").refuses("the height of a jump");
    sidle("view --window 0,600", "").refuses("1 to 8192 pixels");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_to_do() {
    let mut command = crate::command([]);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    crate::run(&mut command, "").refuses("no display was found");
}

/// A grid of three values, any of which could be the walls.
fn undecided() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cave.csv"), "7,7,7,7\n7,0,2,7\n7,0,0,7\n7,7,7,7\n").unwrap();
    folder
}

#[test]
fn a_refused_level_is_still_an_error_where_nobody_can_choose() {
    let folder = undecided();
    let mut lines =
        vec!["view cave.csv --screenshot a.png", "view cave.csv --animation a.gif --frames 1"];
    lines.extend(cfg!(target_os = "linux").then_some("view cave.csv"));
    for line in lines {
        let mut command = crate::command(line.split(' '));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        crate::run(command.current_dir(folder.path()), "").refuses("--solid value:7");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_refused_level_opens_the_chooser_and_then_runs_in_a_side_view() {
    let folder = undecided();
    let mut window = Window::open(folder.path(), "cave.csv -r sweep,tile-edge --start 1.5,1.5");
    window.until("the chooser", |status| status.dialog.as_deref() == Some("choose"));
    window.send("key Return");
    window.until("the cave", |status| status.dialog.is_none() && status.columns == 4);
    window.send("key j");
    window.until("both bodies to land", |status| {
        is_at_rest(status) && status.panes.iter().all(|pane| pane.is_at([1.5, 2.6], 1e-3))
    });
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn with_no_adapter_it_says_what_to_do() {
    let mut command = crate::command([]);
    command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
    crate::run(&mut command, "").refuses("no graphics adapter was found");
}

#[test]
#[ignore = "needs a display"]
fn the_same_keys_take_each_pane_somewhere_else() {
    let folder = room();
    let mut window = Window::open(folder.path(), "room.txt --start 2,2.8");
    window.send("keydown shift keydown d");
    let status = window.until("each body to end as its method does", |status| {
        let [clamp, scan, point, disk, sweep] = &status.panes[..] else { panic!("not five panes") };
        let has_rounded_the_pillar = |[x, y]: [f32; 2]| (x - 6.6).abs() < 1e-3 && y < 2.61;
        has_rounded_the_pillar(clamp.position)
            && has_rounded_the_pillar(sweep.position)
            // Snagged on the pillar's corner, within a step of it.
            && scan.is_at([3.56, 2.8], 0.045)
            // Straight through that corner.
            && point.is_at([6.56, 2.8], 0.045)
            // Sunk into the far wall.
            && disk.position[0] > 6.7
    });
    let ids: Vec<_> = status.panes.iter().map(|pane| &pane.resolver).collect();
    assert_eq!(ids, ["clamp-circle", "aabb-scan", "tile-point", "centroid-disk", "sweep"]);
    assert!(status.panes[1..4].iter().all(|pane| pane.faults > 0) && status.panes[4].faults == 0);

    window.send("keyup d keyup shift key r");
    window.until("the bodies to be together", |status| {
        is_at_rest(status) && status.panes.iter().all(|pane| pane.is_at([2.0, 2.8], 1e-6))
    });
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn a_replay_opens_at_its_step_and_can_be_scrubbed() {
    let folder = room();
    let arguments = "room.txt -r aabb-scan --fps 30 --start 1.55,1.5 --move 0.1,0,60 --move -0.1,0,40 --step 20";
    let mut window = Window::open(folder.path(), arguments);
    let status = window.until("step 20", |status| status.step == 20 && status.is_in_step());
    assert!(status.paused && status.end == 100 && status.panes[0].is_at([3.55, 1.5], 1e-4));
    assert_eq!(status.views[0].centre, status.panes[0].position);

    let [left, top, right, bottom] = status.timeline;
    let at = |share: f32| [left + (right - left) * share, (top + bottom) / 2.0];
    window.click(at(0.8));
    let status = window.until("step 80", |status| status.step == 80 && status.is_in_step());
    assert!(status.panes[0].is_at([4.55, 1.5], 1e-4) && status.panes[0].faults >= 10);

    window.point(at(0.7));
    window.send("mousedown 1");
    window.until("step 70", |status| status.step == 70);
    window.point(at(0.1));
    let status = window.until("step 10", |status| status.step == 10);
    assert!(status.panes[0].is_at([2.55, 1.5], 1e-4) && status.panes[0].faults == 0);

    window.send("mouseup 1 key f");
    window.until("the first stop short of the wall", |status| status.step == 51);
    window.send("key comma comma comma period");
    window.until("step 49", |status| status.step == 49);
    window.send("key p");
    let status = window.until("the end", |status| status.step == 100 && status.is_in_step());
    assert!(status.panes[0].is_at([2.55, 1.5], 1e-4));
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn a_pane_is_switched_by_key_and_by_mouse() {
    let folder = room();
    let arguments = "room.txt -r sweep,clamp-circle --start 2,2.8 --move 0.07,0,90 --step 90";
    let mut window = Window::open(folder.path(), arguments);
    window.send("key 2 Tab");
    let status =
        window.until("aabb-scan", |s| s.panes[1].resolver == "aabb-scan" && s.is_in_step());
    assert!(status.selected == 1 && status.panes[1].is_at([3.54, 2.8], 1e-3));

    // The menu is in the header, and its first entry is clamp-circle.
    let [left, top, ..] = status.views[0].screen;
    window.click([left + 45.0, top - 14.0]);
    window.until("the menu", |status| status.menu);
    window.click([left + 60.0, top + 12.0]);
    let status =
        window.until("clamp-circle", |s| s.panes[0].resolver == "clamp-circle" && s.is_in_step());
    assert!(status.panes[0].position[0] > 6.59);
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn painted_tiles_block_the_body_and_are_saved_beside_the_level() {
    let folder = room();
    let mut window = Window::open(folder.path(), "room.txt -r sweep");
    window.send("key b");
    let status = window.until("the brush", |status| status.tool == "Paint");
    let view = &status.views[0];
    window.drag(1, view.pixel([5.5, 1.5]), view.pixel([5.5, 3.5]));
    window.send("key e");
    window.until("the eraser", |status| status.tool == "Erase" && status.unsaved);
    window.click(view.pixel([4.5, 3.5]));
    window.send("keydown shift keydown Right");
    window.until("the body to be held at the new wall", |status| {
        status.panes[0].is_at([4.6, 2.5], 1e-3) && status.panes[0].step > 120
    });

    window.send("keyup Right keyup shift key ctrl+s");
    window.until("the question", |status| status.typing);
    window.send("key Return");
    window.until("the save", |status| status.dialog.is_none() && !status.unsaved);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("room-edited.txt"), "########\n#....#.#\n#.P..#.#\n#....#.#\n########\n");
    assert_eq!(read("room.txt"), ROOM);
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn the_level_is_reloaded_and_a_broken_save_keeps_the_last_good_one() {
    let folder = room();
    let save = |text: String| std::fs::write(folder.path().join("room.txt"), text).unwrap();
    let mut window = Window::open(folder.path(), "room.txt -r sweep --move 0.1,0,90 --step 90");
    window.until("the old wall", |status| status.panes[0].is_at([6.6, 2.5], 1e-3));

    save("##########\n#........#\n#.P......#\n##########\n".into());
    window.until("the new wall", |status| status.panes[0].is_at([8.6, 2.5], 1e-3));
    save(ROOM.replace('P', "?"));
    let status = window.until("the error", |status| status.level_error.is_some());
    assert!(status.level_error.unwrap().contains("room.txt") && status.columns == 10);
    save(ROOM.into());
    window.until("the mended level", |status| status.level_error.is_none() && status.columns == 8);
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn the_mouse_pans_zooms_and_drags_the_body_also_after_a_resize_to_nothing() {
    let folder = room();
    let mut window = Window::open(folder.path(), "room.txt -r sweep,tile-edge");
    window.send("windowsize WINDOW 1 1");
    window.until("no room for a pane", |status| status.views.is_empty());
    window.send("windowsize WINDOW 800 600");
    let view = window
        .until("the panes", |status| status.views.len() == 2 && is_at_rest(status))
        .views
        .remove(0);

    window.drag(1, view.pixel([2.5, 2.5]), view.pixel([3.5, 1.5]));
    window.send("key space");
    let mut status = window.until("both bodies to be moved", |status| {
        status.following && status.panes.iter().all(|pane| pane.is_at([3.5, 1.5], 0.05))
    });
    let view = status.views.remove(0);
    window.drag(3, view.pixel([3.5, 1.5]), view.pixel([1.5, 1.5]));
    let is_panned =
        |status: &Status| !status.following && (status.views[0].centre[0] - 5.5).abs() < 0.1;
    let view = window.until("the pan", is_panned).views.remove(0);

    let cursor = view.pixel([3.0, 3.0]);
    window.point(cursor);
    window.send("click 4");
    let after = window.until("the zoom", |status| status.views[0].scale > view.scale * 1.1).views
        [0]
    .pixel([3.0, 3.0]);
    assert!((after[0] - cursor[0]).hypot(after[1] - cursor[1]) < 1.0);
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn a_saved_run_is_read_by_the_judge_and_replayed() {
    let folder = room();
    let mut window = Window::open(folder.path(), "room.txt -r centroid-disk");
    window.send("keydown w");
    window.until("the body to sink in", |status| status.panes[0].faults > 0);
    window.send("keyup w key p");
    let run = window.until("the pause", |status| status.paused && status.is_in_step());
    window.send("key ctrl+t");
    window.until("the question", |status| status.typing);
    window.send("type run.csv");
    window.send("key Return");
    window.until("the save", |status| status.dialog.is_none());
    window.quit();

    let mut judge = crate::command("judge room.txt run.csv --radius 0.4".split(' '));
    let verdict = crate::run(judge.current_dir(folder.path()), "");
    assert!(verdict.code == 1 && verdict.out.contains("penetration"), "{verdict:?}");

    let mut window =
        Window::open(folder.path(), &format!("room.txt --replay run.csv --step {}", run.step));
    let replay = window.until("the last step", Status::is_in_step);
    assert_eq!(
        (&*replay.panes[0].resolver, replay.panes[0].position),
        ("trace", run.panes[0].position)
    );
    assert!(replay.panes[1].position[1] > 1.399);
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn a_resolver_too_slow_for_the_crowd_says_so_and_the_keys_still_work() {
    let folder = tempfile::tempdir().unwrap();
    let floor = format!("{}\n", ".".repeat(1024)).repeat(1024);
    std::fs::write(folder.path().join("field.txt"), floor).unwrap();
    let mut window = Window::open(folder.path(), "field.txt -r aabb-scan,sweep --bodies 3000");
    window.until("the scan to fall behind", |status| {
        let is_late =
            status.panes[0].trouble.as_ref().is_some_and(|t| t.contains("cannot keep up"));
        is_late && status.panes[1].step > status.panes[0].step + 20
    });
    window.send("key p");
    window.until("the pause", |status| status.paused);
    window.quit();
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_shows_each_body_in_its_colour() {
    let folder = room();
    let arguments =
        "view room.txt -r sweep,clamp-circle --start 4,2.4 --window 800,600 --screenshot shot.png";
    crate::run(crate::command(arguments.split(' ')).current_dir(folder.path()), "").success();
    let shot = image::open(folder.path().join("shot.png")).unwrap().into_rgb8();
    assert_eq!(shot.dimensions(), (800, 600));

    for (id, columns) in [("sweep", 150..250), ("clamp-circle", 550..650)] {
        let colour = sidle_lab::Registry::builtin().choose(id).unwrap().entry().colour().rgb();
        let middle = shot
            .enumerate_pixels()
            .filter(|(x, y, _)| columns.contains(x) && (200..400).contains(y));
        let is_alike =
            |rgb: [u8; 3]| (0..3).all(|channel| rgb[channel].abs_diff(colour[channel]) < 30);
        assert!(middle.filter(|(_, _, pixel)| is_alike(pixel.0)).count() > 20, "{id}");
    }
}
