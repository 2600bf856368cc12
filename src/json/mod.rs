//! A read-only view of the input, and edits to it.

mod batch;
mod buffers;
mod document;
mod edit;
mod names;
mod order;
mod patch;
mod places;
mod pointer;
mod proto;
mod repeats;
mod string;
mod syntax;
mod value;
mod view;

pub(crate) use batch::Batch;
pub(crate) use document::{Document, Scratch, Unreadable};
pub use document::{MAX_BYTES, MAX_DEPTH};
pub(crate) use edit::Edit;
pub(crate) use names::{NameFilter, is_same_name, split_path};
pub(crate) use order::sort_by_number;
pub(crate) use patch::PatchWriter;
pub use patch::{Op, Operation};
pub(crate) use pointer::push_pointer_token;
pub(crate) use proto::{is_proto_name, proto_field, proto_path};
pub(crate) use repeats::Repeats;
pub(crate) use string::write_string;
pub(crate) use syntax::Locator;
pub use syntax::Position;
pub(crate) use value::{Members, Value, object};
pub(crate) use view::{Json, Kind};

/// Past this, a JavaScript number no longer holds every integer.
pub(crate) const LARGEST_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
