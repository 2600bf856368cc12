//! Gemini's `generateContent`. It is protobuf JSON: keys may be in camel or snake case, and one object stands for a
//! list of one.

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
pub(super) mod updates;
mod write;

pub(super) use media::source_at;
pub(super) use write::NO_SIGNATURE;

use super::{Layout, Wire};
use crate::json::{Json, Kind, is_proto_name, proto_field};

pub(super) struct Gemini;

impl Wire for Gemini {
    fn title(&self) -> &'static str {
        "generateContent"
    }

    fn layout(&self) -> Layout {
        Layout { merges_turns: true, splits_matter: true, ids_are_optional: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("contents")
    }
}

fn repeated(field: Option<Json<'_>>) -> impl Iterator<Item = Json<'_>> {
    field.into_iter().flat_map(|field| field.items().chain(Some(field).filter(|one| !one.is(Kind::Array))))
}
