//! Sees that a program, and whatever it starts, ends when Sidle does.

use std::process::{Child, Command};

/// On Unix, a process group that is killed when this is dropped, or when Sidle dies.
///
/// No destructor runs on a signal, and a program stuck in a loop never sees its input end. So the
/// group's leader is a watcher that waits for the end of a pipe which only Sidle holds, and then
/// kills its own group. Elsewhere the program has only the end of its input to go by.
pub struct Group {
    watcher: Option<Child>,
}

impl Group {
    /// A new group, which `command` will start in.
    #[cfg(unix)]
    pub fn round(command: &mut Command) -> Self {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut watcher = Command::new("/bin/sh");
        watcher.args(["-c", "read -r line; kill -s KILL 0"]).process_group(0);
        watcher.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watcher = watcher.spawn().ok();
        if let Some(leader) = &watcher {
            command.process_group(leader.id().cast_signed());
        }
        Self { watcher }
    }

    #[cfg(not(unix))]
    pub fn round(_: &mut Command) -> Self {
        Self { watcher: None }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(watcher) = &mut self.watcher {
            // This closes its input first.
            let _ = watcher.wait();
        }
    }
}
