//! Ollama's own `/api/chat`. It is like Chat Completions, but content is always a string, images stand beside it,
//! arguments are an object, and calls need no ids.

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

pub(super) struct Ollama;

impl Wire for Ollama {
    fn title(&self) -> &'static str {
        "Ollama Chat"
    }

    fn layout(&self) -> Layout {
        Layout { results_are_turns: true, ids_are_optional: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}
