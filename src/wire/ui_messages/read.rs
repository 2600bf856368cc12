//! Reads the conversation.

use foldhash::HashSet;

use super::UiMessages;
use crate::Api;
use crate::json::Json;
use crate::model::{CallKind, Hosted, Part, PartKind, Role, Thinking, ToolCall, ToolResult, Turn};
use crate::wire::ai_sdk::{end_approvals, kind_of, note_what_is_left_out, signature_in};
use crate::wire::{ReadTurns, Reader, framework};

const TEXT_KEYS: &[&str] = &["type", "id", "state", "citations"];
const TOOL_KEYS: &[&str] = &[
    "type",
    "title",
    "dynamic",
    "inputEncoding",
    "preliminary",
    "approval",
    "providerExecuted",
    "toolMetadata",
    "callProviderMetadata",
    "resultProviderMetadata",
];

impl ReadTurns for UiMessages {
    fn read_body<'a>(&self, reader: &mut Reader<'a>, body: Json<'a>) {
        framework::read_body(Api::UiMessages, reader, body);
    }

    fn read_turn<'a>(&self, reader: &mut Reader<'a>, message: Json<'a>) {
        if super::is_of_version_4(message) {
            return reader.unread_turn(message, "toolvet does not read the messages of version 4 of the AI SDK");
        }
        let [role, parts] = reader.members(message, ["role", "parts"], &["id", "metadata", "createdAt"]);
        let mut turn = Turn::message(message, role, parts.filter(|parts| !parts.is_empty()));
        turn.has_unknown_field = reader.found_unknown_in(message);
        // The SDK sends nothing for the assistant's message without parts, and refuses any other.
        turn.needs_no_content = turn.role == Role::Assistant;
        if turn.role == Role::User {
            end_approvals(reader);
        }
        reader.turn(turn);
        let mut running = HashSet::default();
        for part in parts.into_iter().flat_map(Json::items) {
            let notices = part.field("runningToolResults").into_iter().flat_map(Json::items);
            running.extend(notices.map(|notice| notice.text_of("toolCallId")));
            read_part(reader, part, &running);
        }
        note_what_is_left_out(reader, is_left_out_or_answered);
    }
}

/// `running` has the ids of the calls that go on in the background, which the model has been told.
fn read_part<'a>(reader: &mut Reader<'a>, json: Json<'a>, running: &HashSet<&str>) {
    let tag = json.field("type");
    let part = match tag.map_or("", Json::text) {
        "text" => {
            let [text, _] = reader.members(json, ["text", "providerMetadata"], TEXT_KEYS);
            Part::new(json, reader.string(json, "text", text).map_or(PartKind::Other, PartKind::Text))
        }
        "reasoning" => {
            let [text, metadata] = reader.members(json, ["text", "providerMetadata"], TEXT_KEYS);
            Part {
                signature: signature_in(metadata),
                ..Part::new(json, PartKind::Thinking(Thinking { text, summary: None }))
            }
        }
        "file" => Part::new(json, PartKind::Media(kind_of(json))),
        "step-start" => Part::new(json, PartKind::StepStart),
        "reasoning-file" | "custom" | "steering-message" => Part::new(json, PartKind::Other),
        name if name.starts_with("data-") || name.starts_with("source-") => Part::new(json, PartKind::Unsent),
        name if name.starts_with("tool-") || name == "dynamic-tool" => return read_tool(reader, json, running),
        _ => reader.unknown_part(json),
    };
    reader.part(Part { tag, ..part });
}

fn read_tool<'a>(reader: &mut Reader<'a>, json: Json<'a>, running: &HashSet<&str>) {
    let keys = ["toolCallId", "toolName", "state", "input", "rawInput", "output", "errorText"];
    let [id, name, state, input, raw_input, _, error] = reader.members(json, keys, TOOL_KEYS);
    let tag = json.field("type");
    let is_dynamic = json.text_of("type") == "dynamic-tool";
    let state_name = state.map_or("", Json::text);
    // The outer `Option` says whether it has ended. An output may be null, or undefined and so absent.
    let outcome = match state_name {
        "output-available" => Some(json.get("output")),
        "output-error" => Some(reader.string(json, "errorText", error)),
        "output-denied" => Some(json.path("approval.reason").or(state)),
        "input-streaming" | "input-available" | "approval-requested" | "approval-responded" => None,
        _ => {
            let part = reader.unknown_part(json);
            return reader.part(part);
        }
    };
    let id = reader.string(json, "toolCallId", id);
    let name = if is_dynamic { reader.string(json, "toolName", name) } else { tag };
    let arguments = input.or(raw_input.filter(|_| outcome.is_some()));
    let is_hosted = json.field("providerExecuted").is_some_and(Json::is_true);
    match outcome {
        Some(payload) if is_hosted => {
            reader.part(Part::new(json, PartKind::HostedCall(Hosted { id, name, payload: arguments })));
            return reader.part(Part::new(json, PartKind::HostedResult(Hosted { id, name, payload })));
        }
        None if running.contains(json.text_of("toolCallId")) => return reader.part(Part::new(json, PartKind::Other)),
        _ => {}
    }
    let may_stay_open = outcome.is_none() && (is_hosted || state_name.starts_with("approval-"));
    let call = reader.call(ToolCall { id, name, arguments, may_stay_open, ..ToolCall::new(json, CallKind::Function) });
    reader.part(call);
    if let Some(content) = outcome {
        let failure = state.filter(|_| state_name != "output-available");
        let result = ToolResult { id, content, failure, ..ToolResult::new(json, CallKind::Function) };
        let result = reader.result(result, Reader::unknown_part);
        reader.part(result);
    }
}

/// Every version leaves out a call that is still streaming. Version 7 also deals with one that was not approved.
fn is_left_out_or_answered(call: Json) -> bool {
    matches!(call.text_of("state"), "input-streaming" | "approval-requested") || is_refused(call)
}

pub(super) fn is_refused(call: Json) -> bool {
    call.path("approval.approved").and_then(Json::bool) == Some(false)
}
