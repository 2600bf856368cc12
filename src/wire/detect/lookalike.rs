//! Formats that resemble a provider's and are not. Reading one as its neighbour would give false errors and repairs
//! that break it, so each is recognised only to be refused by name.

use super::{Fit, Hint, has_any, is_turn};
use crate::json::{Json, Kind};
use crate::model::Lookalike;

const THROUGH_FETCH: &str = "check the request that it becomes, by giving `vetFetch()` to the client as its `fetch`";
const MESSAGES_ALONE: &str =
    "pass only the messages, in the form of a current version, or give `vetFetch()` to the client as its `fetch`";
const TAKE_OUT: &str = "pass the request body that it was made from";
const NOT_READ: &str = "toolvet does not read this API, but can check its tools if you pass them alone";

pub(super) static OLD_SDK: Lookalike =
    Lookalike { name: "the messages of version 4 of the AI SDK", help: MESSAGES_ALONE };

/// A lookalike, and how to tell it.
struct Signs {
    lookalike: Lookalike,
    /// Tells it by the keys of a body, whatever its turns look like.
    wrapper: Option<fn(Json) -> bool>,
    /// Tells it by the keys of a body that has no call or result in a provider's shape.
    body: Option<fn(Json, Hint) -> bool>,
    turn: Option<fn(Json) -> bool>,
}

const fn signs(name: &'static str, help: &'static str) -> Signs {
    Signs { lookalike: Lookalike { name, help }, wrapper: None, body: None, turn: None }
}

/// The first that matches counts, so one that borrows another's keys stands before it.
static KNOWN: [Signs; 15] = [
    Signs { wrapper: Some(is_langfuse_row), ..signs("a Langfuse row", TAKE_OUT) },
    Signs { wrapper: Some(is_trace_row), ..signs("a row of a trace or an evaluation", TAKE_OUT) },
    Signs { wrapper: Some(is_response), ..signs("a provider's response", "pass the request that it answers") },
    Signs { turn: Some(is_otel_message), ..signs("OpenTelemetry's gen_ai messages", TAKE_OUT) },
    Signs { turn: Some(is_ui_message), ..signs("the AI SDK's UI messages", MESSAGES_ALONE) },
    Signs { turn: Some(is_model_message), ..signs("the AI SDK's model messages", MESSAGES_ALONE) },
    Signs { wrapper: Some(is_generate_text_argument), ..signs("the argument of an AI SDK call", THROUGH_FETCH) },
    Signs { turn: Some(is_langchain_message), ..signs("LangChain's messages", MESSAGES_ALONE) },
    Signs { turn: Some(is_agents_item), ..signs("the items of OpenAI's Agents SDK", THROUGH_FETCH) },
    Signs { turn: Some(is_genkit_message), ..signs("Genkit's messages", TAKE_OUT) },
    Signs { turn: Some(is_framework_message), ..signs("an agent framework's own messages", TAKE_OUT) },
    Signs { wrapper: Some(is_genai_argument), ..signs("the argument of Google's Gen AI SDK", TAKE_OUT) },
    Signs {
        body: Some(is_camel_case_body),
        turn: Some(is_camel_case_message),
        ..signs("the camel-case argument of an SDK such as Mistral's", THROUGH_FETCH)
    },
    Signs {
        wrapper: Some(is_cohere_body),
        turn: Some(is_cohere_message),
        ..signs("a request to Cohere's API", NOT_READ)
    },
    Signs { body: Some(is_embedding_body), ..signs("a request for embeddings", "pass a request for a model's answer") },
];

/// What a body is, if its own keys show that it is no provider's. `turns` is how well those fit any provider's.
pub(super) fn of_body(body: Json, hint: Hint, turns: Fit) -> Option<&'static Lookalike> {
    let matches = |signs: &&Signs| {
        signs.wrapper.is_some_and(|test| test(body))
            || (turns < Fit::Certain && signs.body.is_some_and(|test| test(body, hint)))
    };
    KNOWN.iter().find(matches).map(|signs| &signs.lookalike)
}

pub(super) fn of_turn(turn: Json) -> Option<&'static Lookalike> {
    KNOWN.iter().find(|signs| signs.turn.is_some_and(|test| test(turn))).map(|signs| &signs.lookalike)
}

/// The messages of some frameworks are read after all, if they stand alone, as their help says.
pub(super) fn may_be_read(lookalike: &Lookalike) -> bool {
    lookalike.help == MESSAGES_ALONE
}

fn items<'a>(object: Json<'a>, key: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
    object.field(key).into_iter().flat_map(Json::items)
}

fn is_langfuse_row(row: Json) -> bool {
    let is_observation = matches!(row.text_of("type"), "GENERATION" | "SPAN" | "EVENT" | "AGENT" | "CHAIN" | "TOOL");
    row.has("input") && (is_observation || has_any(row, &["traceId", "modelParameters", "observations"]))
}

fn is_trace_row(row: Json) -> bool {
    let has_outcome = has_any(row, &["output", "expected", "expected_output", "expectedOutput", "ideal", "span_id"]);
    (row.has("input") && has_outcome) || has_any(row, &["run_type", "gen_ai.input.messages"])
}

/// A response of the Responses API repeats the request's model and tools.
fn is_response(body: Json) -> bool {
    matches!(body.text_of("object"), "response" | "chat.completion" | "interaction")
        || (body.has("stop_reason") && body.has("role"))
}

fn is_otel_message(message: Json) -> bool {
    items(message, "parts").any(|part| match part.text_of("type") {
        "tool_call" | "tool_call_response" | "server_tool_call" | "blob" | "uri" => true,
        "text" | "reasoning" => part.has("content"),
        _ => false,
    })
}

/// Gemini has `parts` too, but gives none of them a `type`. Mastra keeps them under `content`.
fn is_ui_message(message: Json) -> bool {
    let parts = message.field("parts").or_else(|| message.path("content.parts"));
    let are_typed = |parts: Json| parts.count() > 0 && parts.items().all(|part| part.has("type"));
    let is_empty_draft = |parts: Json| parts.count() == 0 && message.has("id");
    message.has("role")
        && (parts.is_some_and(|parts| parts.is(Kind::Array) && (are_typed(parts) || is_empty_draft(parts)))
            || has_any(message, &["toolInvocations", "experimental_attachments"]))
}

fn is_model_message(message: Json) -> bool {
    let is_own_part = |part: Json| match part.text_of("type") {
        "tool-call" | "tool-result" | "tool-approval-request" | "tool-approval-response" => true,
        "redacted-reasoning" | "reasoning-file" => true,
        "reasoning" => part.has("text"),
        "image" => part.has("image"),
        "file" => has_any(part, &["mediaType", "mimeType"]),
        _ => part.has("providerOptions"),
    };
    message.has("role") && (message.has("providerOptions") || items(message, "content").any(is_own_part))
}

fn is_generate_text_argument(body: Json) -> bool {
    let (model, prompt, tools) = (body.field("model"), body.field("prompt"), body.field("tools"));
    let has_model_object = model.is_some_and(|model| has_any(model, &["specificationVersion", "modelId"]));
    let is_record = |tools: Json| tools.entries().any(|(_, tool)| has_any(tool, &["inputSchema", "execute"]));
    let own_keys = ["stopWhen", "maxSteps", "maxOutputTokens", "activeTools", "experimental_telemetry"];
    let has_own_sign = || has_model_object || tools.is_some_and(is_record) || has_any(body, &own_keys);
    prompt.is_some_and(|prompt| prompt.items().any(is_turn))
        || ((prompt.is_some() || body.has("messages")) && has_own_sign())
}

/// A message as it is serialized, stored or held, or a plain object with LangChain's own calls.
fn is_langchain_message(message: Json) -> bool {
    let has_own_type = matches!(message.text_of("type"), "human" | "ai" | "system" | "tool" | "AIMessageChunk")
        && !message.has("role")
        && (message.has("content") || message.path("data.content").is_some());
    has_own_type
        || (message.has("lc") && message.has("kwargs"))
        || message.has("lc_kwargs")
        || items(message, "tool_calls").any(|call| call.has("args") && !call.has("function"))
}

fn is_agents_item(item: Json) -> bool {
    let has_own_image = |part: Json| part.text_of("type") == "input_image" && part.has("image");
    matches!(item.text_of("type"), "function_call_result" | "hosted_tool_call")
        || (item.has("type") && has_any(item, &["callId", "providerData"]))
        || items(item, "content").any(has_own_image)
}

fn is_genkit_message(message: Json) -> bool {
    let is_own_part = |part: Json| has_any(part, &["toolRequest", "toolResponse"]) || part.path("media.url").is_some();
    items(message, "content").any(is_own_part)
}

/// The messages of Pydantic AI, A2A, LlamaIndex and Semantic Kernel.
fn is_framework_message(message: Json) -> bool {
    items(message, "parts").any(|part| has_any(part, &["part_kind", "kind"]))
        || items(message, "blocks").any(|block| block.has("block_type"))
        || items(message, "items").any(|item| has_any(item, &["content_type", "$type"]))
}

/// The SDK takes the tools and the settings under `config`, and takes bare text for `contents`.
fn is_genai_argument(body: Json) -> bool {
    let [contents, config, model] = body.fields(["contents", "config", "model"]);
    let is_shorthand = |item: Json| item.is(Kind::String) || has_any(item, &["text", "inlineData", "fileData"]);
    contents.is_some_and(|contents| {
        config.is_some_and(|config| config.is(Kind::Object))
            || (model.is_some() && contents.items().chain([contents]).any(is_shorthand))
    })
}

/// One stray key among others in snake case is an unknown field of a real request.
fn is_camel_case_body(body: Json, _hint: Hint) -> bool {
    let keys = ["maxTokens", "toolChoice", "responseFormat", "parallelToolCalls", "randomSeed", "safePrompt", "topP"];
    let is_converse = has_any(body, &["modelId", "toolConfig", "inferenceConfig"]);
    body.has("messages") && has_any(body, &keys) && !is_converse && body.entries().all(|(key, _)| !key.contains('_'))
}

fn is_camel_case_message(message: Json) -> bool {
    let has_own_key = has_any(message, &["toolCalls", "toolCallId"])
        || items(message, "content").any(|part| has_any(part, &["imageUrl", "documentUrl", "inputAudio"]));
    has_own_key && message.has("role") && !has_any(message, &["tool_calls", "tool_call_id"])
}

fn is_cohere_body(body: Json) -> bool {
    body.has("message") && has_any(body, &["chat_history", "preamble", "tool_results"])
}

fn is_cohere_message(message: Json) -> bool {
    message.has("tool_plan")
}

fn is_embedding_body(body: Json, hint: Hint) -> bool {
    let is_text_list = |input: Json| input.count() > 0 && input.items().all(|item| item.is(Kind::String));
    let has_own_sign =
        body.field("input").is_some_and(is_text_list) || has_any(body, &["encoding_format", "dimensions"]);
    hint.api.is_none() && body.has("input") && body.has("model") && !body.has("tools") && has_own_sign
}
