//! Reads a whole response into a [`Reply`]. A stream is first rebuilt into the response that it stands for, so that
//! both are read by the same code.

mod next;
mod turn;

use enumset::EnumSet;

use super::stream::{self, Ending, Recognition, Replay};
use super::{chat, converse, gemini, interactions, messages, ollama, responses};
use crate::json::{Json, Kind, Value};
use crate::model::reply::{Reply, Stop, Usage};
use crate::{Api, Call, Error};
pub(crate) use next::{NextRequest, opening_turn};
pub(crate) use turn::set;
pub(super) use turn::{copy, copy_without, object_arguments, text_arguments};

/// How a format's responses are read, and what its next request needs.
pub(crate) trait ReplyWire {
    fn is_response(&self, value: Json) -> bool;

    /// Whether `value` is an event of this API's streams.
    fn recognize_event(&self, value: Json) -> Recognition;

    fn read_reply<'a>(&self, response: Json<'a>) -> Draft<'a>;

    /// The whole response that a stream stands for.
    fn rebuild<'a>(&self, replay: &Replay<'a>) -> Value<'a>;

    /// The turns that a history stands for, if it is in a short form such as a string.
    fn expand_history<'a>(&self, _history: Json<'a>) -> Option<Vec<Value<'a>>> {
        None
    }

    /// The members of a request, besides its history, that the methods of this trait look at.
    #[cfg_attr(not(feature = "generate"), allow(dead_code))]
    fn request_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether the provider adds each turn to a conversation of its own, so that only the results are to be sent.
    fn stores_history(&self, _request: Json) -> bool {
        false
    }

    /// The member of the next request that names the `container` of a reply.
    fn name_container<'a>(&self, _request: Json<'a>, _container: &'a str) -> Option<(&'static str, Value<'a>)> {
        None
    }

    /// The value that asks for an answer in a schema.
    fn write_format<'a>(&self, format: Format<'a>) -> Value<'a>;

    /// The path from a body to that value.
    fn format_path(&self) -> &'static str;

    /// Whether the schema of an answer is always held to the rules for strict ones.
    fn is_format_always_strict(&self) -> bool {
        false
    }
}

/// The schema of an answer, to be written.
pub(crate) struct Format<'a> {
    pub name: &'a str,
    pub schema: Value<'a>,
    pub strict: Option<bool>,
    /// Whether the schema is in Gemini's OpenAPI dialect.
    pub openapi: bool,
}

/// What a format finds in a response.
#[derive(Default)]
pub(crate) struct Draft<'a> {
    pub(super) id: Option<&'a str>,
    pub(super) calls: Vec<Call>,
    /// Whether nothing follows the last call, so that a limit may have cut it off.
    pub(super) ends_in_call: bool,
    pub(super) text: String,
    pub(super) refusal: Option<String>,
    /// The provider's word for why it stopped.
    pub(super) reason: Option<&'a str>,
    /// What that word means for the calls.
    pub(super) ending: Option<Ending>,
    pub(super) usage: Option<Usage>,
    pub(super) container: Option<&'a str>,
    pub(super) turns: Vec<Value<'a>>,
}

impl Api {
    pub(super) fn reply_wire(self) -> Option<&'static dyn ReplyWire> {
        match self {
            Self::Chat => Some(&chat::Chat),
            Self::Responses => Some(&responses::Responses),
            Self::Messages => Some(&messages::Messages),
            Self::GenerateContent => Some(&gemini::Gemini),
            Self::Converse => Some(&converse::Converse),
            Self::Interactions => Some(&interactions::Interactions),
            Self::Ollama => Some(&ollama::Ollama),
            _ => None,
        }
    }

    /// How this API's responses are read.
    pub(crate) fn replies(self) -> Result<&'static dyn ReplyWire, Error> {
        self.reply_wire().ok_or_else(|| {
            let known = EnumSet::<Self>::all().iter().filter(|api| api.reply_wire().is_some());
            let expected = known.map(|api| api.to_string()).collect::<Vec<_>>().join(", ");
            Error::Usage(format!("toolvet does not read responses of `{self}`, expected one of {expected}"))
        })
    }
}

/// Reads a whole response. Without an `api`, its shape decides.
pub(crate) fn read(response: Json, api: Option<Api>) -> Result<Reply, Error> {
    let api = api_of(response, api)?;
    let mut draft = api.replies()?.read_reply(response);
    draft.ending.get_or_insert(Ending::Finished);
    draft.mark_cut_off_calls();
    Ok(draft.into_reply(api))
}

/// Reads the response that a stream was rebuilt into. `joined` are its calls, and `failure` its last error event.
pub(super) fn read_rebuilt(response: Json, api: Api, joined: &[Call], failure: Option<Json>) -> Result<Reply, Error> {
    let mut draft = api.replies()?.read_reply(response);
    // A stream may have been resumed after an error, and have come to its end.
    if let Some(failure) = failure.filter(|_| draft.ending != Some(Ending::Finished)) {
        return Err(failed(failure));
    }
    if draft.calls.len() == joined.len() {
        // The events show better than the response which calls are whole.
        draft.calls.iter_mut().zip(joined).for_each(|(call, joined)| call.truncated = joined.truncated);
    } else {
        draft.mark_cut_off_calls();
    }
    Ok(draft.into_reply(api))
}

fn api_of(response: Json, expected: Option<Api>) -> Result<Api, Error> {
    if let Some(failure) = failure_in(response) {
        return Err(failed(failure));
    }
    if let Some(api) = expected
        && api.replies()?.is_response(response)
    {
        return Ok(api);
    }
    let is_its_own = |api: &Api| api.reply_wire().is_some_and(|wire| wire.is_response(response));
    let message = match (EnumSet::<Api>::all().iter().find(is_its_own), expected) {
        (Some(api), None) => return Ok(api),
        (Some(api), Some(expected)) => {
            let (title, expected) = (api.wire().title(), expected.wire().title());
            format!("this is a response of {title}, and not of {expected}: name its API, `{api}`")
        }
        // Bedrock and several gateways answer a failure with nothing but words.
        _ if response
            .fields(["message", "Message", "detail"])
            .iter()
            .flatten()
            .any(|words| !words.is(Kind::Object)) =>
        {
            return Err(failed(response));
        }
        _ if stream::is_event(response) => "this is an event of a stream: push it to a stream, and ask that".into(),
        _ => "this is not a model's response: pass the parsed body, or what the SDK's promise resolves to".into(),
    };
    Err(Error::Usage(message))
}

/// The object that says that a request failed. Gemini may put it in a list, and OpenRouter in a choice.
fn failure_in(response: Json) -> Option<Json> {
    let choice = response.field("choices").and_then(|choices| choices.items().next());
    let is_failure = |value: &Json| stream::is_error(*value) || value.text_of("object") == "error";
    [Some(response), response.items().next(), choice].into_iter().flatten().find(is_failure)
}

fn failed(failure: Json) -> Error {
    let paths = ["error.message", "message", "Message", "detail", "error"];
    let words = paths.into_iter().find_map(|path| failure.path(path)).unwrap_or(failure);
    Error::Input(format!("the provider answered with an error: {}", crate::text::clip(&words.text_or_json(), 1000)))
}

impl Draft<'_> {
    fn mark_cut_off_calls(&mut self) {
        match (self.ending, self.calls.last_mut()) {
            (Some(Ending::Refused), _) => self.calls.iter_mut().for_each(|call| call.truncated = true),
            (Some(Ending::CutOff) | None, Some(last)) if self.ends_in_call => {
                // Only arguments that are still text show for themselves that they are whole.
                let text: Option<String> = serde_json::from_str(last.arguments.get()).ok();
                last.truncated |= text.is_none_or(|text| Value::parse_object(&text).is_none());
            }
            _ => {}
        }
    }

    fn stop(&self) -> Stop {
        match (self.ending, self.reason.unwrap_or_default()) {
            (Some(Ending::Refused), _) => Stop::Refusal,
            (None, _) | (_, "queued" | "in_progress") => Stop::Unfinished,
            (_, "pause_turn" | "compaction") if self.calls.is_empty() => Stop::Paused,
            (Some(Ending::Finished), _) | (_, "stop_sequence") if !self.calls.is_empty() => Stop::Calls,
            (Some(Ending::Finished), _) if self.refusal.is_some() => Stop::Refusal,
            (Some(Ending::Finished), _) | (_, "stop_sequence") => Stop::Done,
            (_, "length" | "model_length" | "max_tokens" | "MAX_TOKENS" | "max_output_tokens") => Stop::Length,
            (_, "model_context_window_exceeded" | "budget_exceeded") => Stop::Length,
            _ => Stop::Other,
        }
    }

    fn into_reply(self, api: Api) -> Reply {
        Reply {
            api,
            stop: self.stop(),
            id: self.id.map(str::to_owned),
            calls: self.calls,
            text: self.text,
            refusal: self.refusal,
            stop_reason: self.reason.map(str::to_owned),
            usage: self.usage,
            container: self.container.map(str::to_owned),
            turns: Call::raw(&Value::Array(self.turns)),
        }
    }
}

/// A string that says something.
pub(super) fn word(value: Option<Json<'_>>) -> Option<&str> {
    value.and_then(Json::str).filter(|text| !text.is_empty())
}

/// The items of the list at a path.
pub(super) fn items_at<'a>(object: Json<'a>, path: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
    object.path(path).into_iter().flat_map(Json::items)
}

/// The count at a path whose keys may be in camel or snake case, or 0.
pub(super) fn tokens(usage: Json, camel_path: &str) -> usize {
    let count = crate::json::proto_path(usage, camel_path).and_then(Json::number);
    // Sums of counts cannot overflow, whatever a server says.
    count.map_or(0, |count| (count as usize).min(usize::MAX / 4))
}
