use std::path::PathBuf;

/// Why the viewer could not open, or had to stop.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no desktop to open a window on.
    #[error(
        "cannot open a window: no display was found.\n\
         Run this on a desktop, or on a Linux server under `xvfb-run -a` with `--screenshot FILE.png`.\n\
         The other commands, such as `sidle compare`, need no display."
    )]
    NoDisplay,
    /// There is a desktop, but nothing to draw with.
    #[error(
        "cannot draw: no graphics adapter was found.\n\
         Install or update a Vulkan, Metal or DirectX 12 driver. Without a graphics card, Mesa's \
         software driver will do\n(on Debian or Ubuntu: `apt install mesa-vulkan-drivers`).\n\
         The other commands, such as `sidle compare`, need no graphics."
    )]
    NoAdapter,
    /// The window or its graphics failed.
    #[error("the window failed: {0}")]
    Window(String),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// What was asked for cannot be shown.
    #[error("{0}")]
    Input(String),
}

impl Error {
    pub(crate) fn write(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::Write { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn input(cause: impl ToString) -> Self {
        Self::Input(cause.to_string())
    }
}
