//! Reads the conversation. A message's content may hold LangChain's standard blocks, or any provider's own.

use foldhash::HashSet;

use super::{LangChain, call_id, content_of, fields_of, items_at, role_of};
use crate::json::{Json, Kind};
use crate::model::{CallKind, Part, PartKind, Role, Thinking, ToolCall, ToolResult, Turn, TurnKind};
use crate::wire::read::tagged_parts;
use crate::wire::{ReadTurns, Reader, framework};

const MESSAGE_KEYS: &[&str] = &[
    "type",
    "role",
    "id",
    "content",
    "content_blocks",
    "additional_kwargs",
    "response_metadata",
    "usage_metadata",
    "metadata",
    "artifact",
    "example",
    "tool_call_chunks",
    "chunk_position",
];

impl ReadTurns for LangChain {
    fn read_body<'a>(&self, reader: &mut Reader<'a>, body: Json<'a>) {
        framework::read_body(self.0, reader, body);
    }

    fn read_turn<'a>(&self, reader: &mut Reader<'a>, message: Json<'a>) {
        let Some(role) = role_of(message).filter(|&role| role != Role::Other) else {
            return reader.unknown_turn(message);
        };
        let fields = fields_of(message);
        let keys = ["tool_calls", "invalid_tool_calls", "tool_call_id", "name", "status"];
        let [calls, invalid_calls, id, name, status] = reader.members(fields, keys, MESSAGE_KEYS);
        let content = content_of(fields);
        let call_list = reader.expect(calls, Kind::Array);
        let says_more = invalid_calls.is_some_and(|calls| !calls.is_empty()) || has_raw_calls(fields);
        let has_unknown_field = reader.found_unknown_in(message);
        let turn = Turn::new(message, TurnKind::Message, role);
        reader.turn(Turn { content, call_list, has_unknown_field, needs_no_content: says_more, ..turn });
        if role != Role::Tool {
            return read_content_and_calls(reader, fields);
        }
        let result = ToolResult {
            holder: fields,
            id: reader.expect(id, Kind::String),
            name,
            content,
            part_list: tagged_parts(content),
            failure: status.filter(|status| status.text() == "error"),
            ..ToolResult::new(message, CallKind::Function)
        };
        let part = reader.result(result, read_block);
        reader.part(part);
    }
}

/// Whether the message keeps calls as OpenAI sent them, which that package sends back if there are no parsed ones.
fn has_raw_calls(fields: Json) -> bool {
    items_at(fields, "additional_kwargs.tool_calls").next().is_some()
}

fn read_content_and_calls<'a>(reader: &mut Reader<'a>, fields: Json<'a>) {
    let listed = || items_at(fields, "tool_calls").chain(items_at(fields, "invalid_tool_calls"));
    let mut ids: HashSet<&str> = listed().map(|call| call.text_of("id")).collect();
    let has_calls = !ids.is_empty();
    let content = content_of(fields);
    if let Some(text) = content.filter(|content| content.is(Kind::String))
        && !(has_calls && text.is_empty())
    {
        reader.part(Part::new(text, PartKind::Text(text)));
    }
    let blocks = reader.expect(content.filter(|content| !content.is(Kind::String)), Kind::Array);
    for block in blocks.into_iter().flat_map(Json::items) {
        let is_new = || !ids.contains(call_id(block).map_or("", Json::text));
        let part = match block.text_of("type") {
            "tool_use" | "tool_call" if is_new() => read_call(reader, block),
            "tool_call_chunk" | "invalid_tool_call" | "function_call" if is_new() => reader.unknown_part(block),
            "functionCall" if !has_calls => reader.unknown_part(block),
            // These repeat an entry of `tool_calls`.
            "tool_use" | "tool_call" | "tool_call_chunk" | "invalid_tool_call" | "function_call" | "functionCall"
            | "input_json_delta" => Part { tag: block.field("type"), ..Part::new(block, PartKind::Unsent) },
            "thinking" | "redacted_thinking" | "reasoning" => read_reasoning(reader, block, fields),
            _ => read_block(reader, block),
        };
        reader.part(part);
    }
    for call in listed() {
        let part = read_call(reader, call);
        reader.part(part);
    }
    if !has_raw_calls(fields) {
        reader.request.history.left_out.extend(items_at(fields, "invalid_tool_calls"));
    }
    for call in items_at(fields, "additional_kwargs.tool_calls").filter(|call| ids.insert(call.text_of("id"))) {
        let part = reader.unknown_part(call);
        reader.part(part);
    }
}

fn read_call<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let [id, name, args, input] = json.fields(["id", "name", "args", "input"]);
    // A call in Chat's shape, or one that broke off before its name.
    if name.is_none() {
        return reader.unknown_part(json);
    }
    let (id, name) = (reader.expect(id, Kind::String), reader.expect(name, Kind::String));
    reader.call(ToolCall { id, name, arguments: args.or(input), ..ToolCall::new(json, CallKind::Function) })
}

/// Only Claude's signature counts as one. Gemini's package gives its thoughts the same keys.
fn read_reasoning<'a>(reader: &mut Reader<'a>, json: Json<'a>, fields: Json<'a>) -> Part<'a> {
    let [tag, thinking, reasoning, summary] = json.fields(["type", "thinking", "reasoning", "summary"]);
    let source = |path| fields.path(path).map_or("", Json::text);
    let provider = source("response_metadata.model_provider");
    let is_geminis = provider.starts_with("google") && !source("response_metadata.model_name").contains("claude");
    let signature = ["signature", "data", "extras.signature"].into_iter().find_map(|path| json.path(path));
    // Anthropic's package leaves out the standard block of any other provider.
    if json.text_of("type") == "reasoning" && provider != "anthropic" {
        reader.request.history.left_out.push(json);
    }
    let kind = PartKind::Thinking(Thinking { text: thinking.or(reasoning), summary });
    Part { tag, signature: signature.filter(|_| !is_geminis), ..Part::new(json, kind) }
}

fn read_block<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let [tag, text, cache] = json.fields(["type", "text", "cache_control"]);
    let kind = match tag.map_or("", Json::text) {
        _ if json.is(Kind::String) => PartKind::Text(json),
        "text" => reader.string(json, "text", text).map_or(PartKind::Other, PartKind::Text),
        "image" | "image_url" | "audio" | "input_audio" | "video" | "file" | "document" | "media" | "text-plain" => {
            PartKind::Media(super::media::kind_of(json))
        }
        "server_tool_use" | "server_tool_call" | "server_tool_call_result" | "mcp_tool_use" => PartKind::HostedRecord,
        name if name.ends_with("_tool_result") => PartKind::HostedRecord,
        _ => return reader.unknown_part(json),
    };
    Part { tag, cache, ..Part::new(json, kind) }
}
