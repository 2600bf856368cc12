//! Chat Completions.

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
#[cfg(feature = "calls")]
mod transcribe;
mod write;

use super::{Layout, Wire};

pub(super) struct Chat;

impl Wire for Chat {
    fn title(&self) -> &'static str {
        "Chat Completions"
    }

    fn layout(&self) -> Layout {
        Layout { results_are_turns: true, arguments_are_text: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}
