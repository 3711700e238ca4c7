//! What the viewer gained. No window opens: each case is refused once its flags have been read.

use std::process::Command;

use sidle_lab::Registry;
use sidle_viewer::{Error, Viewer};

use crate::Result;

#[test]
fn the_speed_is_checked_before_a_window_opens() {
    let viewer = Viewer::new(Registry::builtin()).with_speed(f32::NAN);
    assert!(matches!(viewer.run(), Err(Error::Input(_))));
}

#[test]
fn view_takes_a_speed_pixels_a_side_view_and_drops() -> Result {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("run.csv"), "step,dx,dy,x,y\n0,0,0,32,32\n1,1,0,33,32\n")?;
    for flags in [
        "--replay run.csv --pixels 16 --speed 8",
        "hills --side-view --slope 45 --gravity 30 --jump 2 --move 0,0.1,3,1",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
        command.current_dir(folder.path()).arg("view").args(flags.split(' '));
        let output = command.args(["--step", "7777"]).output()?;
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr)?.contains("7777"), "{flags}");
    }
    Ok(())
}
