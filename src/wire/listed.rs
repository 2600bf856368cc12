//! Messages as an API lists them.

use super::Schemas;
use crate::json::{Document, Scratch};
use crate::{Call, Error, InputKind};

/// The calls in a list of messages, which may be inside the object that an API lists them in.
pub(crate) fn calls_in(messages: &str, only_open: bool) -> Result<Vec<Call>, Error> {
    let mut scratch = Scratch::default();
    let document = Document::parse(messages, &mut scratch)?;
    let root = document.root();
    let list = root.fields(["messages", "data", "items"]).into_iter().flatten().next().unwrap_or(root);
    if !list.is(crate::json::Kind::Array) {
        return Err(Error::Usage("`conversation` has to be a list of messages".into()));
    }
    let request = crate::wire::read(list, Default::default(), Schemas::Skipped);
    let calls = request
        .history
        .calls()
        .filter(|call| request.kind == InputKind::History && !(only_open && request.history.is_paired(call.part)));
    let with_status = |json| Some(Call { status: super::call::text_at(json, "status"), ..super::read_call(json)? });
    Ok(calls.filter_map(|call| with_status(call.json)).collect())
}
