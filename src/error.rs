//! What makes a call fail. A fault in the input of `check` or `fix` is a finding instead.

use std::fmt;

/// Why a call could not be carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An option is wrong. The text lists the valid choices.
    Usage(String),
    /// The input cannot be read, and the call has no report to say so in.
    Input(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Usage(message) | Self::Input(message)) = self;
        formatter.write_str(message)
    }
}

impl std::error::Error for Error {}
