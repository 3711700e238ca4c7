/// Why the lab could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name is not among those known.
    #[error("there is no {kind} {name:?}; choose from {}", known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// What was looked for, such as "resolver".
        kind: &'static str,
        /// The name given.
        name: String,
        /// The names that would do.
        known: Vec<String>,
    },
    /// A resolver was given a setting that it does not have, or a value that does not fit.
    #[error("{resolver}: {cause}")]
    #[non_exhaustive]
    Setting {
        /// The resolver's id.
        resolver: String,
        /// What is wrong.
        cause: String,
    },
    /// An entry cannot join the registry.
    #[error("cannot register {id:?}: {cause}")]
    #[non_exhaustive]
    Registration {
        /// The entry's id.
        id: String,
        /// What is wrong.
        cause: &'static str,
    },
    /// The resolver with this id cannot move a body of the shape given.
    #[error("a body of this shape is not supported by {0}")]
    Unsupported(String),
    /// The resolver cannot run on this machine.
    #[error("{resolver} is not supported here: {cause}")]
    #[non_exhaustive]
    Unavailable {
        /// The resolver's id.
        resolver: String,
        /// What the machine lacks.
        cause: String,
    },
    /// The level has no free place for a body of the shape given.
    #[error("the level has no free place for a body of this size")]
    NoRoom,
    /// The core refused a value.
    #[error(transparent)]
    Core(#[from] sidle::Error),
    /// The judge, an engine or a resolver from outside failed.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps any error, or a message.
    pub fn other(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(cause.into())
    }

    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known = known.into_iter().map(String::from).collect();
        Self::Unknown { kind, name: name.into(), known }
    }

    /// Refuses a count of bodies past the limit, before anything is allocated for it.
    pub(crate) fn require_body_count(count: usize) -> Result<usize, Self> {
        if count > sidle::limits::MAX_BODIES {
            return Err(sidle::Error::TooManyBodies(count).into());
        }
        Ok(count)
    }
}
