//! Gemini's Interactions API. A conversation is a flat list of steps, each with a `type`.

pub(super) mod call;
mod detect;
mod keys;
mod media;
#[cfg(feature = "calls")]
mod portable;
mod read;
#[cfg(feature = "calls")]
mod reply;
mod result;
#[cfg(feature = "calls")]
pub(super) mod stream;
mod tools;
mod write;

use super::{Layout, Wire};

pub(super) struct Interactions;

impl Wire for Interactions {
    fn title(&self) -> &'static str {
        "Interactions"
    }

    fn layout(&self) -> Layout {
        Layout { results_are_turns: true, merges_turns: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("input")
    }
}
