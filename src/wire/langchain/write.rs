//! Writes what repairs and trimming add to a conversation, in the form that its messages have.

use super::{LangChain, call_id, fields_of, items_at};
use crate::Api;
use crate::json::{Edit, Json, Kind, Value, object};
use crate::model::{Content, ContentKind, Message, Part, Role, ToolCall};
use crate::wire::write::{required_id, words};
use crate::wire::{Answer, ResultWire, TurnKeys, Unwritable, WriteTurns, Written, extended};

const KEYS: TurnKeys = TurnKeys {
    system: Some("system"),
    arguments: "args",
    result_name: Some("name"),
    may_lack_result_name: true,
    result_members: &["tool_call_id", "name", "status", "type", "role"],
    cache: Some("cache_control"),
    ..TurnKeys::USUAL
};

/// The lists of a message that may repeat its calls, and that some provider's package sends.
const COPIES_OF_CALLS: [&str; 4] =
    ["content", "tool_call_chunks", "additional_kwargs.tool_calls", "response_metadata.output"];

impl LangChain {
    fn message<'a>(&self, role: Role, fields: Value<'a>) -> Value<'a> {
        let (name, class) = match role {
            Role::Assistant => ("ai", "AIMessage"),
            Role::Tool => ("tool", "ToolMessage"),
            _ => ("human", "HumanMessage"),
        };
        match (self.0, fields) {
            (Api::LangChainFlat, Value::Object(fields)) => extended(object! { "type" => name }, fields),
            (Api::LangChainStored, fields) => object! { "type" => name, "data" => fields },
            (_, fields) => object! {
                "lc" => 1_usize,
                "type" => "constructor",
                "id" => Value::list(["langchain_core", "messages", class]),
                "kwargs" => fields,
            },
        }
    }
}

impl WriteTurns for LangChain {
    fn turn_keys(&self) -> &'static TurnKeys {
        &KEYS
    }

    fn fields_of<'a>(&self, message: Json<'a>) -> Json<'a> {
        fields_of(message)
    }

    /// An attachment only ever moves from one of LangChain's messages to another, so it stays as it is.
    fn write_part<'a>(&self, _role: Role, content: &Content<'a>) -> Written<'a> {
        match (words(content), &content.kind, &content.origin) {
            (Some(text), ..) => Ok(self.write_text(text.into())),
            (_, ContentKind::Native { json, .. }, _) => Ok((*json).into()),
            (.., Some(origin)) => Ok(origin.json.into()),
            _ => Err(Unwritable("a new part that is not text")),
        }
    }

    fn write_message<'a>(&self, message: &Message<'a>) -> Result<Vec<Value<'a>>, Unwritable> {
        let content = self.write_text_or_parts(message.role, &message.content)?;
        Ok(vec![self.message(message.role, object! { "content" => content })])
    }

    fn copies_of_id<'a>(&self, message: Json<'a>, call: &ToolCall<'a>) -> Vec<Json<'a>> {
        let fields = fields_of(message);
        let same_ids = |path| items_at(fields, path).filter_map(call_id).filter(|id| id.text() == call.id_text());
        let place = same_ids("tool_calls").position(|id| Some(id) == call.id).unwrap_or_default();
        COPIES_OF_CALLS.into_iter().filter_map(|path| same_ids(path).nth(place)).collect()
    }

    fn make_calls_valid<'a>(&self, message: Json<'a>) -> Option<(Json<'a>, Vec<Edit<'a>>)> {
        let fields = fields_of(message);
        let invalid: Vec<Json> = items_at(fields, "invalid_tool_calls").filter(|call| call.has("name")).collect();
        let first = *invalid.first()?;
        let made_valid = invalid.iter().map(|call| {
            let text = call.field("args").filter(|text| !text.is_empty());
            let args = object! { "unparsed_arguments" => text };
            object! { "name" => call.field("name"), "args" => args, "id" => call.field("id"), "type" => "tool_call" }
        });
        let mut edits: Vec<Edit> = match fields.field("tool_calls").filter(|list| list.is(Kind::Array)) {
            Some(list) => made_valid.map(|call| Edit::append(list, call)).collect(),
            None => vec![Edit::set(fields, "tool_calls", Value::list(made_valid))],
        };
        edits.extend(invalid.into_iter().map(Edit::Remove));
        // A chunk would work its calls out from these again.
        edits.extend(fields.field("tool_call_chunks").map(|chunks| Edit::Replace(chunks, Value::Array(Vec::new()))));
        Some((first, edits))
    }

    fn is_unsendable(&self, part: &Part, api: Api) -> bool {
        match (api, part.tag.map_or("", Json::text)) {
            (Api::GenerateContent, "thinking") => part.signature.is_some(),
            (Api::GenerateContent, "reasoning" | "tool_use") | (Api::Chat | Api::Responses, "functionCall") => true,
            (Api::GenerateContent | Api::Chat | Api::Responses, "redacted_thinking" | "input_json_delta") => true,
            _ => false,
        }
    }

    fn give_to_user<'a>(&self, message: Json<'a>) -> Vec<Edit<'a>> {
        let class = message.field("id").and_then(|path| path.items().last());
        let inner = Some(fields_of(message)).filter(|&fields| fields != message);
        let types = [Some(message), inner].into_iter().flatten().filter_map(|object| object.field("type"));
        let mut edits: Vec<_> =
            types.filter(|name| name.text() != "constructor").map(|name| Edit::replace(name, "human")).collect();
        edits.extend(class.map(|class| Edit::replace(class, "HumanMessage")));
        edits.extend(message.field("role").map(|role| Edit::replace(role, "user")));
        edits
    }

    fn garbles_media_in_results(&self, api: Api) -> bool {
        matches!(api, Api::GenerateContent | Api::Chat)
    }

    /// These are Claude's own blocks. Each package knows what to do with LangChain's standard ones.
    fn is_foreign_hosted(&self, part: &Part, api: Api, _is_claude: bool) -> bool {
        let is_claudes = part.is_hosted() && part.tag.is_some_and(|tag| !tag.text().starts_with("server_tool_call"));
        is_claudes && matches!(api, Api::GenerateContent | Api::Chat | Api::Responses)
    }
}

impl ResultWire for LangChain {
    fn result_id_key(&self) -> Option<&'static str> {
        Some("tool_call_id")
    }

    fn write_result<'a>(&self, answer: Answer<'a>) -> Written<'a> {
        let fields = object! {
            "content" => answer.text()?,
            "tool_call_id" => required_id(&answer.id)?,
            "name" => answer.name,
        };
        Ok(self.message(Role::Tool, fields))
    }
}
