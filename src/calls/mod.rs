//! The way back: reads the model's calls, whole or streamed, and answers them.

mod binding;
mod check;
mod failure;
#[cfg(feature = "wasm")]
mod mcp_result;
mod output;
mod packing;
mod parameters;
#[cfg(feature = "wasm")]
mod parser;
mod partial;
mod pattern;
mod read;
mod repair;
mod reply;
mod result;
mod stream;
mod toolset;
mod validator;
mod webhook;

pub use crate::model::reply::{Reply, Stop, Usage};
pub(crate) use binding::Binding;
pub use check::{check, fix};
pub use failure::{ArgumentError, Failure, Reason};
#[cfg(feature = "wasm")]
pub(crate) use mcp_result::McpResult;
pub use output::{Output, OutputFailure, OutputReason};
#[cfg(feature = "wasm")]
pub(crate) use parameters::Parameters;
pub use partial::{Partial, Progress, Token};
pub use read::Success;
pub use repair::{Repair, RepairKind, Repaired};
pub use reply::Returned;
#[cfg(feature = "wasm")]
pub(crate) use reply::appended;
pub use result::Outcome;
pub use stream::{Stream, join};
pub use toolset::Toolset;
pub use webhook::{WebhookRequest, webhook_request};
