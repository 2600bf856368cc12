//! The calls that still need an answer.

use super::target;
use crate::json::{Document, Json, Scratch};
use crate::model::ToolResult;
use crate::wire::{Schemas, calls_in, read_call};
use crate::{Call, Error, Options};

/// The calls of a conversation that have no result yet.
///
/// `input` is a request or a message list. For ReyGrid, whose requests hold only results, pass the listed messages as
/// [`Options::conversation`]. Its `status` values are not specified, so a call counts as open until a result has its id.
///
/// # Errors
///
/// For wrong options, and for an input that cannot be read.
pub fn open_calls(input: &str, options: &Options) -> Result<Vec<Call>, Error> {
    target::validate(options)?;
    let mut calls = options.conversation.as_ref().map_or(Ok(Vec::new()), |listed| calls_in(listed.get(), true))?;
    let mut scratch = Scratch::default();
    let document = Document::parse(input, &mut scratch)?;
    let request = target::read(document.root(), options, Schemas::Skipped).request;
    request.require_known()?;
    let answered: foldhash::HashSet<&str> = request.history.results().map(ToolResult::id_text).collect();
    calls.retain(|call| call.id.as_deref().is_none_or(|id| !answered.contains(id)));
    calls.extend(
        request
            .history
            .calls()
            .filter(|call| !request.history.is_paired(call.part))
            .filter(|call| !call.json.field("providerExecuted").is_some_and(Json::is_true))
            .filter_map(|call| read_call(call.json)),
    );
    Ok(calls)
}
