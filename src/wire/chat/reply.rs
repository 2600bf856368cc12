//! Reads a response. Mistral's SDK gives it with its keys in camel case.

use foldhash::HashSet;

use super::Chat;
use super::call::{self, LEGACY};
use super::stream::ending_of;
use crate::Call;
use crate::json::proto_field;
use crate::json::{Json, Kind, Value, object};
use crate::model::reply::Usage;
use crate::wire::reply::{Draft, Format, ReplyWire, items_at, set, text_arguments, tokens, word};
use crate::wire::stream::{Block, Recognition, Replay, arguments_of, fingerprint};

/// What only a response has, and what is written anew. Any other member goes back, as it may hold reasoning.
const NOT_COPIED: &[&str] = &[
    "role",
    "content",
    "tool_calls",
    "toolCalls",
    "function_call",
    "audio",
    "annotations",
    "parsed",
    "channel",
    "prefix",
    "executed_tools",
];

impl ReplyWire for Chat {
    fn recognize_event(&self, value: Json) -> Recognition {
        super::stream::recognize(value)
    }

    fn is_response(&self, value: Json) -> bool {
        items_at(value, "choices").any(|choice| choice.has("message") && !choice.has("delta"))
    }

    fn read_reply<'a>(&self, response: Json<'a>) -> Draft<'a> {
        // Further choices are other answers to the same request.
        let choice = items_at(response, "choices").next().unwrap_or(response);
        let message = choice.field("message").unwrap_or(choice);
        let reason = word(proto_field(choice, "finishReason"));
        let mut draft = Draft {
            id: word(response.field("id")),
            text: message.field("content").map(text_of).unwrap_or_default(),
            refusal: word(message.field("refusal")).map(str::to_owned),
            ends_in_call: true,
            reason,
            ending: reason.map(ending_of),
            usage: response.field("usage").map(usage),
            ..Draft::default()
        };
        let content = message.field("content").filter(|content| !content.is_empty());
        let mut turn = object! { "role" => "assistant", "content" => content.map_or(Value::Null, Value::from) };
        for (key, value) in message.entries().filter(|(key, _)| !NOT_COPIED.contains(key)) {
            // DeepSeek wants `reasoning_content` back even if it is empty.
            if !value.is_empty() || (key == "reasoning_content" && value.is(Kind::String)) {
                turn = set(turn, key, value);
            }
        }
        let entries = read_calls(message, response, &mut draft.calls);
        if !entries.is_empty() {
            turn = set(turn, "tool_calls", Value::Array(entries));
        } else if let Some(function) = message.field("function_call").filter(|call| word(call.field("name")).is_some())
        {
            draft.calls.extend(call::read(function));
            turn = set(turn, "function_call", write_function(function));
        }
        let audio = word(message.path("audio.id"));
        if let Some(id) = audio {
            turn = set(turn, "audio", object! { "id" => id });
        }
        if content.is_some() || audio.is_some() || draft.refusal.is_some() || !draft.calls.is_empty() {
            draft.turns.push(turn);
        }
        draft
    }

    fn rebuild<'a>(&self, replay: &Replay<'a>) -> Value<'a> {
        let mut message = object! {};
        if let Some(Block { json, .. }) = replay.blocks.iter().find(|block| block.call.is_none()) {
            // The content was collected as parts, in case any was more than text.
            message = match items_at(*json, "content").collect::<Vec<_>>()[..] {
                [only] if only.text_of("type") == "text" => set(*json, "content", only.text_of("text")),
                _ => (*json).into(),
            };
        }
        let mut entries = Vec::new();
        for (json, call) in replay.blocks.iter().filter_map(|block| Some((block.json, block.call?))) {
            let is_custom = json.text_of("type") == "custom";
            let (holder, key) = if is_custom { ("custom", "input") } else { ("function", "arguments") };
            let function = object! { "name" => call.name.as_str(), key => arguments_of(call) };
            if call.kind.as_deref() == Some(LEGACY) {
                message = set(message, "function_call", function);
            } else {
                entries.push(set(set(json, "id", call.id.as_deref().unwrap_or_default()), holder, function));
            }
        }
        let message = set(message, "tool_calls", Value::Array(entries));
        let choice = object! { "message" => message, "finish_reason" => replay.head.field("finish_reason") };
        set(replay.head, "choices", Value::list([choice]))
    }

    fn write_format<'a>(&self, Format { name, schema, strict, .. }: Format<'a>) -> Value<'a> {
        object! {
            "type" => "json_schema",
            "json_schema" => object! { "name" => name, "schema" => schema, "strict" => strict },
        }
    }

    fn format_path(&self) -> &'static str {
        "response_format"
    }
}

fn text_of(content: Json) -> String {
    let texts = content.items().filter(|part| part.text_of("type") == "text").map(|part| part.text_of("text"));
    content.str().map_or_else(|| texts.collect(), str::to_owned)
}

/// Adds a message's calls to `calls`, and returns the entries that go back.
fn read_calls<'a>(message: Json<'a>, response: Json, calls: &mut Vec<Call>) -> Vec<Value<'a>> {
    let mut taken = HashSet::default();
    let mut seed = None;
    let mut entries = Vec::new();
    for entry in proto_field(message, "toolCalls").into_iter().flat_map(Json::items) {
        let Some(mut call) = call::read(entry) else {
            entries.push(entry.into());
            continue;
        };
        // A result has to quote an id, and some servers give none, or the same for all. Mistral's SDK fills in "null".
        let own = word(entry.field("id")).filter(|id| *id != "null" && taken.insert(*id));
        let id = own.map_or_else(
            || made_up_id(*seed.get_or_insert_with(|| fingerprint(1, response.source())), entries.len()),
            str::to_owned,
        );
        let mut written = match (entry.field("function"), entry.field("custom")) {
            (Some(function), _) => {
                object! { "id" => id.clone(), "type" => "function", "function" => write_function(function) }
            }
            (None, custom) => object! { "id" => id.clone(), "type" => "custom", "custom" => custom },
        };
        for (key, value) in entry.entries().filter(|&(key, value)| is_extra_of_call(key) && !value.is_empty()) {
            written = set(written, key, value);
        }
        call.id = Some(id);
        calls.push(call);
        entries.push(written);
    }
    entries
}

/// Whether a member of a call is a server's own, such as a signature.
pub(super) fn is_extra_of_call(key: &str) -> bool {
    !matches!(key, "id" | "type" | "index" | "function" | "custom")
}

fn write_function(function: Json<'_>) -> Value<'_> {
    object! { "name" => function.field("name"), "arguments" => text_arguments(function.field("arguments")) }
}

/// Nine letters and digits, which even Mistral takes.
fn made_up_id(seed: u64, position: usize) -> String {
    let hash = fingerprint(seed, &format!("call {position} of the response"));
    format!("{:09x}", hash >> 28)
}

fn usage(usage: Json) -> Usage {
    let input_tokens = tokens(usage, "promptTokens");
    let cached = ["promptTokensDetails.cachedTokens", "promptCacheHitTokens", "numCachedTokens", "cachedTokens"];
    Usage {
        input_tokens,
        // xAI and Gemini count the reasoning only in the total.
        output_tokens: tokens(usage, "completionTokens").max(tokens(usage, "totalTokens").saturating_sub(input_tokens)),
        cache_read_tokens: cached.into_iter().map(|path| tokens(usage, path)).max().unwrap_or(0),
        cache_write_tokens: tokens(usage, "promptTokensDetails.cacheWriteTokens"),
        reasoning_tokens: tokens(usage, "completionTokensDetails.reasoningTokens"),
    }
}
