//! Plays each demo in a real window, with real keys and mouse. It needs X11 and `xdotool`:
//!
//! ```sh
//! xvfb-run -a -s '-screen 0 1280x720x24' cargo test -p sidle-demos -- --ignored
//! ```

use std::collections::HashSet;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Far longer than anything takes, even on a busy machine with no graphics card.
const PATIENCE: Duration = Duration::from_secs(90);

/// A display has one keyboard and one mouse.
static DISPLAY: Mutex<()> = Mutex::new(());

fn xdotool(command: &str) -> String {
    let output = Command::new("xdotool").args(command.split(' ')).output();
    String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim().to_owned()
}

fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match attempt() {
            None => std::thread::sleep(Duration::from_millis(20)),
            found => return found,
        }
    }
    None
}

struct Demo {
    process: Child,
    name: &'static str,
    window: String,
    folder: TempDir,
    _display: MutexGuard<'static, ()>,
}

impl Demo {
    fn open(name: &'static str, program: &str) -> Self {
        let _display = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(program);
        command.current_dir(&folder).env_remove("WAYLAND_DISPLAY");
        let process = command.env("WINIT_X11_SCALE_FACTOR", "1").spawn().unwrap();
        let mut demo = Self { process, name, window: String::new(), folder, _display };

        let search =
            format!("search --all --onlyvisible --pid {} --name ^{name}:", demo.process.id());
        let window = wait_for(|| {
            assert_eq!(demo.process.try_wait().unwrap(), None, "{name} ended at once");
            Some(xdotool(&search)).filter(|window| !window.is_empty())
        });
        demo.window = window.expect("a window opens");
        xdotool(&format!("windowfocus --sync {}", demo.window));
        demo
    }

    /// Waits until the status, which the window's title repeats, holds this text.
    #[track_caller]
    fn shows(&self, text: &str) {
        let title = || xdotool(&format!("getwindowname {}", self.window));
        let found = wait_for(|| title().contains(text).then_some(()));
        assert!(found.is_some(), "{:?} never showed {text:?}", title());
    }

    #[track_caller]
    fn press(&self, key: &str, then: &str) {
        xdotool(&format!("key {key}"));
        self.shows(then);
    }

    #[track_caller]
    fn hold(&self, key: &str, until: &str) {
        xdotool(&format!("keydown {key}"));
        self.shows(until);
        xdotool(&format!("keyup {key}"));
    }

    fn mouse_at(&self, [x, y]: [u32; 2], action: &str) {
        xdotool(&format!("mousemove --window {} {x} {y} {action}", self.window));
    }

    /// Checks that the stage, and not just the text under it, was drawn, and that Escape quits.
    fn finish(mut self) {
        xdotool("key F12");
        let file = self.folder.path().join(format!("{}-1.png", self.name));
        let picture = wait_for(|| image::open(&file).ok()).expect("F12 saves a picture");
        let colours: HashSet<_> =
            picture.crop_imm(0, 0, 700, 600).to_rgb8().pixels().copied().collect();
        assert!(colours.len() > 8, "the stage has only {} colours", colours.len());

        xdotool("key Escape");
        assert!(wait_for(|| self.process.try_wait().unwrap()).expect("Escape quits").success());
    }
}

impl Drop for Demo {
    fn drop(&mut self) {
        xdotool("keyup w a s d mouseup 1");
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs a display"]
fn maze_walks_follows_and_zooms() {
    let demo = Demo::open("maze", env!("CARGO_BIN_EXE_maze"));
    demo.shows("clamp-circle · tile [1, 1] · camera free · zoom 100%");
    demo.hold("d", "tile [5, 1]");
    demo.press("Tab", "sweep");
    demo.hold("a", "tile [1, 1]");
    demo.press("space", "camera following");
    demo.mouse_at([300, 300], "click 4");
    demo.shows("zoom 121%");
    demo.mouse_at([300, 300], "mousedown 1");
    demo.shows("camera free");
    demo.press("n", "maze 2");
    demo.finish();
}

#[test]
#[ignore = "needs a display"]
fn rooms_door_opens_and_wall_breaks() {
    let demo = Demo::open("rooms", env!("CARGO_BIN_EXE_rooms"));
    demo.shows("free movement · pixel [224, 224] · tread on the plate");
    demo.hold("d", "pixel [682, 224] · strike the cracked wall");
    demo.hold("s", "pixel [682, 294]");
    demo.hold("d", "pixel [938, 294]");
    demo.press("Tab", "tile by tile · pixel [928, 288]");
    demo.hold("w", "pixel [928, 160]");
    demo.hold("a", "pixel [864, 160]");
    demo.hold("s", "pixel [864, 288]");
    demo.press("space space", "take the gem");
    demo.hold("s", "pixel [864, 544]");
    demo.hold("a", "pixel [608, 544]");
    demo.hold("w", "the gem is yours");
    demo.finish();
}

#[test]
#[ignore = "needs a display"]
fn platformer_jumps_drops_and_starts_again() {
    let demo = Demo::open("platformer", env!("CARGO_BIN_EXE_platformer"));
    demo.shows("gems 0 · deaths 0 · on the ground at [40, 260]");
    demo.hold("w", "gems 1 · deaths 0 · on the ground at [40, 212]");
    demo.hold("s", "on the ground at [40, 260]");
    demo.hold("a", "on the ground at [22, 260]");
    demo.press("r", "gems 0 · deaths 0 · on the ground at [40, 260]");
    demo.finish();
}

#[test]
#[ignore = "needs a display"]
fn particles_switch_bounce_and_finder() {
    let demo = Demo::open("particles", env!("CARGO_BIN_EXE_particles"));
    demo.shows("elastic bounce · spatial hash");
    demo.press("b", "arcade bounce");
    demo.press("f", "BSP tree");
    demo.press("f", "all pairs: 124750 tests");
    demo.mouse_at([300, 300], "mousedown 1");
    demo.shows("hit boxes met: 2");
    demo.hold("d", "hit boxes met: 6");
    demo.finish();
}

#[test]
#[ignore = "needs a display"]
fn zombies_switch_resolver_and_delay() {
    let demo = Demo::open("zombies", env!("CARGO_BIN_EXE_zombies"));
    demo.shows("centroid-disk · delay 0 ms");
    demo.mouse_at([895, 624], "mousedown 1");
    demo.shows("delay 500 ms");
    demo.mouse_at([1020, 300], "mousedown 1");
    demo.press("Tab", "sweep · delay 1000 ms");
    demo.finish();
}
