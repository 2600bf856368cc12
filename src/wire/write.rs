//! What all formats share in writing a conversation.

use std::borrow::Cow;

use super::{MediaWire, TurnKeys};
use crate::Api;
use crate::json::{Edit, Json, Kind, Value, object};
use crate::model::{
    CacheMarker, CallContent, Content, ContentKind, Message, Origin, Part, ResultContent, Role, ToolCall, Vendor,
};

/// What a format has no place for, as the end of "it cannot hold …".
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unwritable(pub &'static str);

pub(crate) type Written<'a> = Result<Value<'a>, Unwritable>;

const CONVERSATION: Unwritable = Unwritable("a conversation");
pub(super) const CALL_KIND: Unwritable = Unwritable("this kind of call");

/// How a format writes a conversation. Nothing that was said is left out: what does not fit is an error.
pub(crate) trait WriteTurns: MediaWire {
    fn turn_keys(&self) -> &'static TurnKeys {
        &TurnKeys::USUAL
    }

    fn role_name(&self, role: Role) -> Option<&'static str> {
        match role {
            Role::System => Some("system"),
            Role::User | Role::Tool => Some("user"),
            Role::Assistant => Some("assistant"),
            Role::Other => None,
        }
    }

    /// What a part of text is tagged with in a turn of this role.
    fn text_tag(&self, _role: Role) -> Option<&'static str> {
        Some("text")
    }

    /// A block of text for a user turn.
    fn write_text<'a>(&self, text: Value<'a>) -> Value<'a> {
        object! { "type" => "text", "text" => text }
    }

    /// A user turn of blocks that are already written.
    fn write_user_turn<'a>(&self, blocks: Vec<Value<'a>>) -> Value<'a> {
        object! { "role" => "user", "content" => Value::Array(blocks) }
    }

    /// The turn that holds results which are already written, where those are parts.
    fn write_results_turn<'a>(&self, results: Vec<Value<'a>>) -> Value<'a> {
        self.write_user_turn(results)
    }

    /// One piece of a message in `role`: a block, or a whole turn where the format makes one of it.
    fn write_part<'a>(&self, _role: Role, _content: &Content<'a>) -> Written<'a> {
        Err(CONVERSATION)
    }

    /// The turns that a message takes.
    fn write_message<'a>(&self, _message: &Message<'a>) -> Result<Vec<Value<'a>>, Unwritable> {
        Err(CONVERSATION)
    }

    /// The value of the body's system field.
    fn write_system<'a>(&self, system: &[Content<'a>]) -> Written<'a> {
        self.write_text_or_parts(Role::System, system)
    }

    fn write_parts<'a>(&self, role: Role, content: &[Content<'a>]) -> Result<Vec<Value<'a>>, Unwritable> {
        content.iter().map(|piece| self.write_part(role, piece)).collect()
    }

    /// A string where that says it all, and else a list of parts.
    fn write_text_or_parts<'a>(&self, role: Role, content: &[Content<'a>]) -> Written<'a> {
        match content {
            [only]
                if is_bare(only)
                    && let Some(text) = words(only) =>
            {
                Ok(text.into())
            }
            _ => self.write_parts(role, content).map(Value::Array),
        }
    }

    /// A turn of the assistant with the result which says that a hosted `call` could not be run.
    fn write_hosted_failure<'a>(&self, _call: Json<'a>) -> Option<Value<'a>> {
        None
    }

    /// Gives a call the signature that the format wants of it.
    fn sign_call<'a>(&self, _call: &ToolCall<'a>) -> Vec<Edit<'a>> {
        Vec::new()
    }

    /// Gives a message the field for its reasoning, in a format where reasoning is one.
    fn add_reasoning_field<'a>(&self, _message: Json<'a>) -> Option<Edit<'a>> {
        None
    }

    /// Marks a message as what the model says before a call.
    fn mark_as_commentary<'a>(&self, _message: Json<'a>) -> Option<Edit<'a>> {
        None
    }

    /// The object that holds the content of a message.
    fn fields_of<'a>(&self, message: Json<'a>) -> Json<'a> {
        message
    }

    /// The other places at which a message has the id of one of its calls.
    fn copies_of_id<'a>(&self, _message: Json<'a>, _call: &ToolCall<'a>) -> Vec<Json<'a>> {
        Vec::new()
    }

    /// The first call that a message lists as invalid, and the edits that make valid calls of them all.
    fn make_calls_valid<'a>(&self, _message: Json<'a>) -> Option<(Json<'a>, Vec<Edit<'a>>)> {
        None
    }

    /// Whether a framework's package for `api` throws on a part, or sends it on though it is another vendor's.
    fn is_unsendable(&self, _part: &Part, _api: Api) -> bool {
        false
    }

    /// The parts of a message that only an older version of the framework takes, with the edits that update each.
    fn outdated_parts<'a>(&self, _message: Json<'a>) -> Vec<(Json<'a>, Vec<Edit<'a>>)> {
        Vec::new()
    }

    /// Whether a part is the work of a hosted tool that a framework's package for `api` cannot send back.
    fn is_foreign_hosted(&self, _part: &Part, _api: Api, _is_claude: bool) -> bool {
        false
    }

    /// Whether a `part` of a framework's message is about the hosted call with this `id`, as its result is.
    fn is_about_hosted_call(&self, _part: Json, _id: &str) -> bool {
        false
    }

    /// Whether the `part` that holds a hosted tool's result says that the tool failed.
    fn has_hosted_call_failed(&self, _part: Json) -> bool {
        false
    }

    /// The answers to requests for approval that a framework would act on, though the requests are gone.
    fn stray_approvals<'a>(&self, _messages: Json<'a>) -> Vec<StrayApproval<'a>> {
        Vec::new()
    }

    /// The edits that make a system message the user's.
    fn give_to_user<'a>(&self, message: Json<'a>) -> Vec<Edit<'a>> {
        vec![Edit::set(message, "role", "user")]
    }

    /// Whether a framework's package for `api` puts the attachments of a result into its text.
    fn garbles_media_in_results(&self, _api: Api) -> bool {
        false
    }

    /// Whether anything would be lost with a message, beyond who spoke.
    fn holds_more_than_its_role(&self, message: Json) -> bool {
        message.entries().any(|(key, value)| !matches!(key, "role" | "type" | "id" | "status") && !value.is_empty())
    }
}

/// The user's answer to a request for approval that is not in the conversation.
pub(crate) struct StrayApproval<'a> {
    pub part: Json<'a>,
    /// Whether the user gave a reason.
    pub has_words: bool,
}

/// Whether a piece needs no object around it, and did not come in one.
pub(super) fn is_bare(content: &Content) -> bool {
    content.cache.is_none() && content.origin.as_ref().is_none_or(|origin| origin.json.is(Kind::String))
}

/// A piece as text, if it is words or JSON.
pub(super) fn words<'a>(content: &Content<'a>) -> Option<Cow<'a, str>> {
    match &content.kind {
        ContentKind::Text(text) | ContentKind::Refusal(text) => Some(text.clone()),
        ContentKind::Json(value) => Some(value.to_json().into()),
        _ => None,
    }
}

/// `written`, with all that was not read of its origin if that is in the same API.
pub(super) fn restored<'a>(api: Api, origin: &Option<Origin<'a>>, written: Value<'a>) -> Value<'a> {
    match origin {
        Some(origin) if origin.api == api => origin.restore(written),
        _ => written,
    }
}

/// A part of the API `own`, for a request to `target`.
pub(super) fn native<'a>(target: Api, own: Api, json: Json<'a>) -> Written<'a> {
    if own == target { Ok(json.into()) } else { Err(Unwritable("a part that only another API has")) }
}

/// The proof of a piece, which has to be `vendor`'s own.
pub(super) fn proof_for<'a>(vendor: Vendor, content: &Content<'a>) -> Result<Option<&'a str>, Unwritable> {
    match content.proof {
        Some(proof) if proof.vendor != vendor => Err(Unwritable("another vendor's signature")),
        proof => Ok(proof.map(|proof| proof.token)),
    }
}

pub(super) fn required_id<'a>(id: &Option<Cow<'a, str>>) -> Result<Cow<'a, str>, Unwritable> {
    id.clone().ok_or(Unwritable("a call or a result without an id"))
}

pub(super) fn object_arguments<'a>(call: &CallContent<'a>) -> Written<'a> {
    call.arguments.to_object().ok_or(Unwritable("arguments that are not a JSON object"))
}

/// A result's content for a format without an error flag, where words have to say that the tool failed.
pub(super) fn with_failure_in_words<'a>(result: &ResultContent<'a>) -> Vec<Content<'a>> {
    let notice = result.failed.then(|| Content::text("The tool call failed."));
    notice.into_iter().chain(result.content.iter().cloned()).collect()
}

/// The cache marker of Chat and Responses.
pub(super) fn cache_breakpoint<'a>(cache: Option<CacheMarker>) -> Option<Value<'a>> {
    cache.map(|_| object! { "mode" => "explicit" })
}

/// `object` with one more member, if there is a value for it.
pub(super) fn with_member<'a>(mut object: Value<'a>, key: &'a str, value: Option<impl Into<Value<'a>>>) -> Value<'a> {
    if let (Value::Object(members), Some(value)) = (&mut object, value) {
        members.push((key.into(), value.into()));
    }
    object
}

/// A role that the format lacks can only be written back where it came from, under the name that it had.
pub(super) fn role_name(api: Api, message: &Message) -> Result<Option<&'static str>, Unwritable> {
    let name = api.wire().role_name(message.role);
    let keeps_its_name = message.origin.as_ref().is_some_and(|origin| origin.api == api);
    if name.is_some() || keeps_its_name { Ok(name) } else { Err(Unwritable("a message in this role")) }
}
