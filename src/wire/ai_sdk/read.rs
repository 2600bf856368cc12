//! Reads the conversation.

use foldhash::HashSet;

use super::{AiSdk, note_what_is_left_out, signature_in};
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::{CallKind, Hosted, MediaKind, Part, PartKind, Role, Thinking, ToolCall, ToolResult, Turn};
use crate::wire::read::tagged_parts;
use crate::wire::{ReadTurns, Reader, framework};

const PART_KEYS: &[&str] = &["type", "providerOptions", "providerExecuted"];

impl ReadTurns for AiSdk {
    fn read_body<'a>(&self, reader: &mut Reader<'a>, body: Json<'a>) {
        framework::read_body(Api::AiSdk, reader, body);
    }

    fn read_turn<'a>(&self, reader: &mut Reader<'a>, message: Json<'a>) {
        let [role, content] = reader.members(message, ["role", "content"], &["providerOptions", "summary", "id"]);
        let turn =
            Turn { has_unknown_field: reader.found_unknown_in(message), ..Turn::message(message, role, content) };
        if turn.role == Role::User {
            end_approvals(reader);
        }
        reader.turn(turn);
        reader.content(content, read_part);
        await_approvals(reader, content);
        note_what_is_left_out(reader, |_| false);
    }
}

fn read_part<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let tag = json.field("type");
    let is_assistants = reader.request.history.turns.last().is_some_and(|turn| turn.role == Role::Assistant);
    let part = match tag.map_or("", Json::text) {
        _ if super::is_of_version_4(json) => reader.unknown_part(json),
        "tool-call" => read_call(reader, json),
        // Only a provider's own result stands in the assistant's turn.
        "tool-result" if is_assistants => {
            let [id, name, payload] = reader.members(json, ["toolCallId", "toolName", "output"], PART_KEYS);
            Part::new(json, PartKind::HostedResult(Hosted { id, name, payload }))
        }
        "tool-result" => read_result(reader, json),
        "reasoning" => {
            let [text, options] = reader.members(json, ["text", "providerOptions"], PART_KEYS);
            Part {
                signature: signature_in(options),
                ..Part::new(json, PartKind::Thinking(Thinking { text, summary: None }))
            }
        }
        "tool-approval-request" | "tool-approval-response" | "reasoning-file" | "custom" => {
            Part::new(json, PartKind::Other)
        }
        _ => return read_plain_part(reader, json),
    };
    Part { tag, ..part }
}

fn read_plain_part<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let tag = json.field("type");
    let kind = match tag.map_or("", Json::text) {
        "text" => {
            let [text] = reader.members(json, ["text"], PART_KEYS);
            reader.string(json, "text", text).map_or(PartKind::Other, PartKind::Text)
        }
        "image" | "image-data" | "image-url" | "image-file-id" | "image-file-reference" => {
            PartKind::Media(MediaKind::Image)
        }
        "file" | "file-data" | "file-url" | "file-id" | "file-reference" | "media" => {
            PartKind::Media(super::media::kind_of(json))
        }
        _ => return reader.unknown_part(json),
    };
    Part { tag, ..Part::new(json, kind) }
}

fn read_call<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let [id, name, arguments] = reader.members(json, ["toolCallId", "toolName", "input"], PART_KEYS);
    let id = reader.string(json, "toolCallId", id);
    let name = reader.string(json, "toolName", name);
    if json.field("providerExecuted").is_some_and(Json::is_true) {
        return Part::new(json, PartKind::HostedCall(Hosted { id, name, payload: arguments }));
    }
    reader.call(ToolCall { id, name, arguments, ..ToolCall::new(json, CallKind::Function) })
}

fn read_result<'a>(reader: &mut Reader<'a>, json: Json<'a>) -> Part<'a> {
    let [id, name, output] = reader.members(json, ["toolCallId", "toolName", "output"], PART_KEYS);
    let output = reader.present(json, "output", output);
    let tag = output.and_then(|output| output.field("type"));
    let output_type = tag.map_or("", Json::text);
    // `null` is a value like any other.
    let content = output.and_then(|output| output.get("value").or(output.field("reason")));
    let result = ToolResult {
        id: reader.expect(id, Kind::String),
        name: reader.string(json, "toolName", name),
        content: content.or(output.filter(|_| output_type != "execution-denied")),
        part_list: if output_type == "content" { tagged_parts(content) } else { None },
        failure: tag.filter(|tag| matches!(tag.text(), "error-text" | "error-json" | "execution-denied")),
        ..ToolResult::new(json, CallKind::Function)
    };
    reader.result(result, read_plain_part)
}

/// A call that waits for approval has no result yet. The SDK itself adds one when the answer comes.
fn await_approvals(reader: &mut Reader, content: Option<Json>) {
    let requests =
        content.into_iter().flat_map(Json::items).filter(|part| part.text_of("type") == "tool-approval-request");
    let waiting: HashSet<&str> = requests.map(|request| request.text_of("toolCallId")).collect();
    let history = &mut reader.request.history;
    let turn = history.turns.len() - 1;
    for call in history.calls.iter_mut().rev().take_while(|call| call.turn == turn) {
        call.may_stay_open = waiting.contains(call.id_text());
    }
}

/// Once the user has spoken again, the SDK runs no call that was waiting.
pub(in crate::wire) fn end_approvals(reader: &mut Reader) {
    let history = &mut reader.request.history;
    let start = history.turns.iter().rposition(|turn| turn.role == Role::User).unwrap_or(0);
    for call in history.calls.iter_mut().rev().take_while(|call| call.turn >= start) {
        call.may_stay_open = false;
    }
}
