//! Reads the settings and the conversation.

use super::Messages;
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::{CallKind, Hosted, MediaKind, Part, PartKind, Thinking, ToolCall, ToolResult, Turn};
use crate::wire::read::{is_unknown_item, tagged_parts};
use crate::wire::{ReadTurns, Reader, ToolWire};

const BODY_KEYS: &[&str] = &[
    "model",
    "max_tokens",
    "tools",
    "tool_choice",
    "stream",
    "temperature",
    "top_p",
    "top_k",
    "stop_sequences",
    "output_config",
    "output_format",
    "cache_control",
    "context_management",
    "metadata",
    "mcp_servers",
    "service_tier",
    "speed",
    "billing_policy",
    "diagnostics",
    "fallbacks",
    "inference_geo",
    "server_timeout_minutes",
    "betas",
    "user_profile_id",
    "workspace_id",
    "anthropic_version",
    "anthropic_beta",
];

pub(super) const RESULT_KEYS: &[&str] =
    &["type", "tool_use_id", "content", "is_error", "status", "toolset_name", "caller", "name", "tool_call_id"];

impl ReadTurns for Messages {
    fn read_body<'a>(&self, reader: &mut Reader<'a>, body: Json<'a>) {
        let keys = [
            "messages",
            "system",
            "thinking",
            "container",
            "thread",
            "resumption",
            "fallback_credit_token",
            "compaction",
        ];
        let [messages, system, thinking, container, thread, resumption, credit, compaction] =
            reader.members(body, keys, BODY_KEYS);
        reader.request.thinking = thinking;
        reader.request.effort = body.path("output_config.effort");
        let history = &mut reader.request.history;
        history.has_container = container.is_some();
        history.automatic_cache = body.field("cache_control");
        history.continues = thread.is_some_and(|thread| thread.text_of("type") != "create");
        let resumption_token = resumption.and_then(|resumption| resumption.field("token"));
        history.may_end_unfinished = resumption_token.or(credit).or(compaction).is_some();
        reader.system(system, system, read_plain_block);
        reader.history(Api::Messages, messages);
    }

    fn read_turn<'a>(&self, reader: &mut Reader<'a>, message: Json<'a>) {
        let [role, content] = message.fields(["role", "content"]);
        let mut turn = Turn::message(message, role, content);
        if role.is_none() || content.is_none() || message.count() > 2 {
            if reader.foreign_turn(Api::Messages, message) {
                return;
            } else if role.is_none() && is_unknown_item(message) {
                return reader.unknown_turn(message);
            }
            let [settings] = reader.members(message, ["output_config"], &["role", "content", "clear_at"]);
            turn.needs_no_content = settings.is_some();
            turn.has_unknown_field = reader.found_unknown_in(message);
        }
        reader.present(message, "role", role);
        reader.turn(turn);
        reader.content(content, read_block);
    }
}

fn read_block<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let tag = json.field("type");
    let part = match tag.map_or("", Json::text) {
        "tool_use" => read_call(reader, json),
        "tool_result" => read_result(reader, json),
        "thinking" | "redacted_thinking" => {
            let [text, signature, data] = reader.members(json, ["thinking", "signature", "data"], &["type"]);
            let thinking = PartKind::Thinking(Thinking { text, summary: None });
            Part { signature: signature.or(data), ..Part::new(json, thinking) }
        }
        "server_tool_use" | "mcp_tool_use" => {
            let [id, name, payload, cache] =
                reader.members(json, ["id", "name", "input", "cache_control"], &["type", "caller", "server_name"]);
            let id = reader.string(json, "id", id);
            let name = reader.string(json, "name", name);
            Part { cache, ..Part::new(json, PartKind::HostedCall(Hosted { id, name, payload })) }
        }
        "web_search_tool_result"
        | "web_fetch_tool_result"
        | "advisor_tool_result"
        | "code_execution_tool_result"
        | "bash_code_execution_tool_result"
        | "text_editor_code_execution_tool_result"
        | "tool_search_tool_result"
        | "mcp_tool_result" => {
            let [id, payload, cache] = reader.members(json, ["tool_use_id", "content", "cache_control"], RESULT_KEYS);
            note_references(reader, payload.and_then(|content| content.field("tool_references")));
            let id = reader.expect(id, Kind::String);
            Part { cache, ..Part::new(json, PartKind::HostedResult(Hosted { id, name: None, payload })) }
        }
        kind @ ("tool_addition" | "tool_removal" | "compaction") => {
            Messages.read_tool_changes(reader, json);
            let [signature, cache] = json.fields(["signature", "cache_control"]);
            let kind = if kind == "compaction" { PartKind::Compaction } else { PartKind::Other };
            Part { signature, cache, ..Part::new(json, kind) }
        }
        "fallback" => {
            release_calls_before_fallback(reader);
            Part::new(json, PartKind::Other)
        }
        _ => return read_tagged_plain_block(reader, json, tag),
    };
    Part { tag, ..part }
}

fn read_plain_block<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    read_tagged_plain_block(reader, json, json.field("type"))
}

fn read_tagged_plain_block<'a>(reader: &mut Reader<'a>, json: Json<'a>, tag: Option<Json<'a>>) -> Part<'a> {
    const MEDIA_KEYS: &[&str] =
        &["type", "source", "title", "context", "citations", "transformations", "content", "file_id"];
    let kind = match tag.map_or("", Json::text) {
        "text" => {
            let [text, cache] = reader.members(json, ["text", "cache_control"], &["type", "citations"]);
            let kind = reader.string(json, "text", text).map_or(PartKind::Other, PartKind::Text);
            return Part { tag, cache, ..Part::new(json, kind) };
        }
        "image" => PartKind::Media(MediaKind::Image),
        "document" => PartKind::Media(MediaKind::Document),
        "search_result" | "container_upload" => PartKind::Passage,
        "tool_reference" | "browser_state" | "mcp_tool_listing" => {
            return Part { tag, cache: json.field("cache_control"), ..Part::new(json, PartKind::Other) };
        }
        _ => return reader.unknown_part(json),
    };
    let [cache] = reader.members(json, ["cache_control"], MEDIA_KEYS);
    Part { tag, cache, ..Part::new(json, kind) }
}

fn read_call<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let keys = ["id", "name", "input", "caller", "toolset_name", "cache_control"];
    let [id, name, arguments, caller, toolset, cache] = reader.members(json, keys, &["type"]);
    let call = ToolCall {
        id: reader.string(json, "id", id),
        name: reader.string(json, "name", name),
        arguments,
        toolset,
        is_from_code: caller.is_some_and(|caller| caller.text_of("type").starts_with("code_")),
        ..ToolCall::new(json, CallKind::Function)
    };
    Part { cache, ..reader.call(call) }
}

fn read_result<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let keys = ["tool_use_id", "content", "is_error", "status", "toolset_name", "cache_control"];
    let [id, content, is_error, status, toolset, cache] = reader.members(json, keys, RESULT_KEYS);
    note_references(reader, content);
    let result = ToolResult {
        id: reader.expect(id, Kind::String),
        content,
        part_list: tagged_parts(content),
        failure: is_error.filter(|flag| flag.is_true()).or(status.filter(|status| status.text() == "failed")),
        // A status that toolvet does not know may leave the call open too.
        running: status.filter(|status| !matches!(status.text(), "completed" | "failed")),
        toolset,
        ..ToolResult::new(json, CallKind::Function)
    };
    Part { cache, ..reader.result(result, read_plain_block) }
}

fn note_references<'a>(reader: &mut Reader<'a>, blocks: Option<Json<'a>>) {
    let references = blocks.into_iter().flat_map(Json::items).filter(|block| block.text_of("type") == "tool_reference");
    reader.request.history.references.extend(references.filter_map(|block| block.field("tool_name")));
}

/// The calls that a model made before another took over were cut off, and are not run.
fn release_calls_before_fallback(reader: &mut Reader) {
    let history = &mut reader.request.history;
    let turn = history.turns.len() - 1;
    for call in history.calls.iter_mut().rev().take_while(|call| call.turn == turn && !call.may_stay_open) {
        call.may_stay_open = true;
    }
}
