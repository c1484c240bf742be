//! The error of work that runs other people's programs.

/// Keeps a fault of those programs, which callers act on, apart from the tool's own failures, which they only report.
#[derive(Debug, thiserror::Error)]
pub enum Error<Fault> {
    #[error(transparent)]
    Fault(Fault),
    #[error(transparent)]
    Tool(#[from] anyhow::Error),
}

impl<Fault> Error<Fault> {
    pub fn tool(error: impl Into<anyhow::Error>) -> Self {
        Self::Tool(error.into())
    }

    /// The fault, or else the tool's failure to pass on.
    pub fn into_fault(self) -> anyhow::Result<Fault> {
        match self {
            Self::Fault(fault) => Ok(fault),
            Self::Tool(error) => Err(error),
        }
    }
}
