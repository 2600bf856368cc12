//! Says offline what a model provider will refuse in your tools, schemas and message histories, and repairs it.
//!
//! Every function takes JSON text, and [`Options`] that say where it is going.
//!
//! | Function | What it does |
//! |---|---|
//! | [`check`] | finds what would be refused, where, and why |
//! | [`fix`] | repairs it |
//! | [`convert`] | rewrites tools for another provider |
//! | [`explain`] | finds the rule and the place behind a provider's error message |
//! | [`measure`] | says how much of each limit is used |
//! | [`outline`] | says where the tools and the turns are |
//! | [`open_calls`] | lists the calls of a conversation that have no result |
//!
//! With the `calls` feature, `calls::Toolset` reads the model's calls back into the shape of the original tools.

mod call;
#[cfg(feature = "calls")]
pub mod calls;
mod check;
mod convert;
mod endpoint;
mod error;
mod explain;
mod fix;
#[cfg(feature = "generate")]
#[doc(hidden)]
pub mod generate;
mod json;
mod measure;
mod names;
mod options;
mod outline;
mod providers;
mod report;
mod request;
mod rules;
mod schema;
mod target;
mod text;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod wasm;
mod wire;

pub use call::{Call, open_calls};
pub use check::check;
pub use convert::{Converted, Skipped, convert};
pub use error::Error;
pub use explain::{Explanation, explain};
pub use fix::{Fixed, fix};
pub use json::{MAX_BYTES, MAX_DEPTH, Op, Operation, Position};
pub use measure::{Measure, measure};
pub use options::{Api, GeminiField, Level, Options};
pub use outline::{BlockOutline, Outline, ToolOutline, TurnOutline, outline};
pub use providers::{Evidence, Provider, SourceKind};
pub use report::{Change, Finding, Fix, InputKind, Related, Report, Severity};
pub use request::{BlockKind, Role, ToolKind};
pub use rules::{RuleDocs, rules};
