/// Where the viewer runs. It is a value and not a `cfg`, so that both are tested in one build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Host {
    Desktop,
    /// It has no threads, no disk, and a coarse clock.
    Browser,
}

impl Host {
    /// A step cannot be interrupted, so a browser is given no crowd that would freeze its page.
    pub fn max_bodies(self) -> usize {
        match self {
            Self::Desktop => crate::session::MAX_BODIES,
            Self::Browser => 10_000,
        }
    }

    /// The built-in resolvers that cannot be built for it.
    pub fn lacks(self) -> &'static [&'static str] {
        match self {
            Self::Desktop => &[],
            Self::Browser => &["box2d"],
        }
    }
}
