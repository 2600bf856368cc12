//! Bedrock's Converse. It tags nothing with `type`: a union is an object with exactly one member.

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

pub(super) struct Converse;

impl Wire for Converse {
    fn title(&self) -> &'static str {
        "Converse"
    }

    fn layout(&self) -> Layout {
        Layout { merges_turns: true, splits_matter: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}
