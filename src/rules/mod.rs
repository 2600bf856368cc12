//! The rules. Each is written once against [`Request`](crate::model::Request), and never asks which provider it is
//! running for: a row of the provider's table turns it on and gives its settings.

// The build finds the rules, and lists them in `modules!` and `with_rules!`.
include!(concat!(env!("OUT_DIR"), "/rules.rs"));

#[macro_use]
mod declare;

mod class;
mod context;
#[cfg(test)]
mod harness;
mod needs;
mod problem;
mod registry;
pub(crate) mod setting;
mod severity;
mod survey;
mod trigger;

mod absence;
mod cache;
mod choice;
mod field;
mod history;
mod input;
mod mcp;
mod media;
mod schema;
mod search;
mod tool;
mod validator;
mod webhook;

pub(crate) use class::{Class, Classes};
pub(crate) use context::{ActiveRow, Caller, Context, EmbeddedFault, LimitUse, Package};
pub(crate) use needs::{Need, Needs};
pub(crate) use problem::{Problem, Repair};
pub(crate) use registry::{Declaration, Subject};
#[cfg(feature = "generate")]
pub(crate) use registry::{FAMILIES, Scope};
pub use registry::{RuleDocs, RuleId, rules};
pub(crate) use schema::protect_references;
pub(crate) use schema::unsupported_ref::is_supported_reference;
pub(crate) use setting::Listed;
pub use severity::{Level, Severity};
pub(crate) use survey::{Occasion, Survey};
pub(crate) use trigger::{Has, Sign, Trigger};
pub(crate) use validator::Validator;
#[cfg(feature = "calls")]
pub(crate) use validator::{ArgumentTest, PatternTest};

/// What a rule's file needs.
mod prelude {
    pub(super) use super::setting::{Strings, choices};
    pub(super) use super::{Context, Has, Need, Needs, Rule, Sign, Trigger};
    pub(super) use crate::json::{Edit, Json, Kind, NameFilter, Value, object};
    pub(super) use crate::model::{BlockKind, History, Part, Role, Tool, ToolCall, ToolKind, ToolResult};
    pub(super) use crate::schema::{Keyword, Keywords, Node, Type, keywords};
    pub(super) use crate::text::{all_of, code, length, nearest, one_of, plural, quote, show};
}

/// One kind of fault, with the settings of one row.
pub(crate) trait Rule: Send + Sync {
    /// What a request has to have for `check` to find or to count anything. A debug build holds the rule to that.
    fn trigger(&self) -> Trigger {
        Trigger::default()
    }

    /// Reports each fault of this kind.
    fn check(&self, cx: &mut Context);

    /// Tells `convert` what its output has to avoid for this rule to pass.
    fn constrain(&self, _needs: &mut Needs) {}

    /// Whether it looks at the other rules' repairs, and so has to run after them.
    fn judges_repairs(&self) -> bool {
        false
    }

    /// Why the rule cannot work with these settings, if it cannot.
    fn unworkable(&self) -> Option<&'static str> {
        None
    }
}
