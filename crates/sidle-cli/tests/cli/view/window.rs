//! A real viewer, worked with xdotool. Every wait is for something that the viewer says it shows.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde::Deserialize;

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A line of `--status-lines`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Status {
    pub step: u64,
    pub end: u64,
    pub paused: bool,
    pub playing: bool,
    pub selected: usize,
    pub tool: String,
    pub following: bool,
    pub unsaved: bool,
    pub columns: u32,
    pub level_error: Option<String>,
    pub dialog: Option<String>,
    pub menu: bool,
    pub typing: bool,
    pub timeline: [f32; 4],
    pub panes: Vec<Pane>,
    pub views: Vec<View>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Pane {
    pub resolver: String,
    pub step: u64,
    pub position: [f32; 2],
    pub faults: u64,
    pub trouble: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct View {
    pub screen: [f32; 4],
    pub centre: [f32; 2],
    pub scale: f32,
}

impl Status {
    /// Whether every pane shows the same step.
    pub fn is_in_step(&self) -> bool {
        self.panes.iter().all(|pane| pane.step == self.step)
    }
}

impl Pane {
    pub fn is_at(&self, [x, y]: [f32; 2], tolerance: f32) -> bool {
        (self.position[0] - x).hypot(self.position[1] - y) <= tolerance
    }
}

impl View {
    /// The pixel that shows a point of the level.
    pub fn pixel(&self, point: [f32; 2]) -> [f32; 2] {
        let middle = |axis: usize| (self.screen[axis] + self.screen[axis + 2]) / 2.0;
        [0, 1].map(|axis| middle(axis) + (point[axis] - self.centre[axis]) * self.scale)
    }
}

pub struct Window {
    viewer: Child,
    id: String,
    lines: Receiver<Status>,
    last: Status,
}

impl Window {
    /// Runs `sidle view` in `folder`, and gives its window the keyboard.
    pub fn open(folder: &Path, arguments: &str) -> Self {
        let line = format!("view --status-lines --window 800,600 {arguments}");
        let mut command = crate::command(line.split_whitespace());
        command
            .current_dir(folder)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let mut viewer = command.stderr(Stdio::inherit()).spawn().unwrap();
        let (sender, lines) = channel();
        let output = BufReader::new(viewer.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            output.map(|line| serde_json::from_str(&line).unwrap()).all(|s| sender.send(s).is_ok())
        });
        let mut window = Self { viewer, id: String::new(), lines, last: Status::default() };
        window.until("the first frame", |status| !status.views.is_empty());
        let pid = window.viewer.id();
        window.id =
            xdotool(&format!("search --all --onlyvisible --pid {pid} --class sidle")).trim().into();
        window.send("windowfocus --sync WINDOW");
        window
    }

    /// Runs xdotool's commands, in which `WINDOW` stands for this one.
    pub fn send(&self, commands: &str) {
        xdotool(&commands.replace("WINDOW", &self.id));
    }

    pub fn point(&self, [x, y]: [f32; 2]) {
        self.send(&format!("mousemove --window WINDOW {x:.0} {y:.0}"));
    }

    pub fn click(&self, at: [f32; 2]) {
        self.point(at);
        self.send("click 1");
    }

    /// Button 1 is the left, 2 the middle and 3 the right.
    pub fn drag(&self, button: u8, from: [f32; 2], to: [f32; 2]) {
        self.point(from);
        self.send(&format!("mousedown {button}"));
        self.point(to);
        self.send(&format!("mouseup {button}"));
    }

    /// Waits until what is on show is as `is_met` wants it.
    #[track_caller]
    pub fn until(&mut self, what: &str, is_met: impl Fn(&Status) -> bool) -> Status {
        let deadline = Instant::now() + PATIENCE;
        while self.last.panes.is_empty() || !is_met(&self.last) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(status) if Instant::now() < deadline => self.last = status,
                ended => panic!("waiting for {what}: {:?}, after {:#?}", ended.err(), self.last),
            }
        }
        self.last.clone()
    }

    /// Quits by the key, and checks that the viewer ends well.
    pub fn quit(mut self) {
        self.send("key ctrl+q");
        let deadline = Instant::now() + PATIENCE;
        while self.viewer.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "it did not quit");
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(self.viewer.wait().unwrap().success());
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.viewer.kill();
        let _ = self.viewer.wait();
        // The display outlives a failed test, and would keep these down for the next.
        let release =
            "keyup a keyup d keyup w keyup Right keyup shift mouseup 1 mouseup 2 mouseup 3";
        let _ = Command::new("xdotool").args(release.split(' ')).output();
    }
}

fn xdotool(commands: &str) -> String {
    let output = Command::new("xdotool").args(commands.split_whitespace()).output();
    let output = output.expect("the window tests need xdotool");
    assert!(output.status.success(), "xdotool {commands}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
