//! The Messages API.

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

pub(super) struct Messages;

impl Wire for Messages {
    fn title(&self) -> &'static str {
        "Messages"
    }

    fn layout(&self) -> Layout {
        Layout { merges_turns: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}
