//! What a translated request does not have.

use std::borrow::Cow;

use serde::Serialize;

use super::Translated;
use crate::json::Json;
use crate::{Change, Error};

/// An error names this many losses, and counts the rest.
const MOST_NAMED: usize = 20;

/// What sort of thing was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum LossKind {
    /// The model's reasoning, a signature, or a setting for reasoning.
    Reasoning,
    /// A cache marker, or a setting for the cache.
    Cache,
    /// Any other setting.
    Setting,
    /// What describes a message or a part, such as a citation or a speaker's name.
    Metadata,
    /// An image, a sound, a film or a document.
    Media,
    /// A tool.
    Tool,
    /// Any other part of the conversation.
    Content,
}

/// One thing that was left out.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Loss {
    /// What sort of thing it is.
    pub kind: LossKind,
    /// A JSON Pointer to it in the caller's input.
    pub pointer: String,
    /// What it is, and why it was left out.
    pub message: Cow<'static, str>,
    /// Whether it is a tool or something that was said, which is left out only with `lossy`.
    pub needs_lossy: bool,
}

impl Loss {
    pub(super) fn new(kind: LossKind, at: Json, message: impl Into<Cow<'static, str>>) -> Self {
        let needs_lossy = matches!(kind, LossKind::Media | LossKind::Tool | LossKind::Content);
        Self { kind, pointer: at.pointer(), message: message.into(), needs_lossy }
    }

    pub(super) fn of_repair(change: &Change) -> Self {
        let message = format!("the target refuses this setting, so the repair was to {}", change.message);
        Self { kind: LossKind::Setting, pointer: change.pointer.clone(), message: message.into(), needs_lossy: false }
    }
}

pub(super) fn require_none_said(translated: Translated) -> Result<Translated, Error> {
    let said: Vec<&Loss> = translated.losses.iter().filter(|loss| loss.needs_lossy).collect();
    if said.is_empty() {
        return Ok(translated);
    }
    let line = |Loss { pointer, message, .. }: &&Loss| format!("\n- {pointer}: {message}");
    let mut lines: String = said.iter().take(MOST_NAMED).map(line).collect();
    if said.len() > MOST_NAMED {
        lines += &format!("\n- and {} more", said.len() - MOST_NAMED);
    }
    Err(Error::Input(format!("the target cannot take all of the request. To go on without these, set `lossy`:{lines}")))
}
