//! Writes what repairs and trimming add to a conversation: words, media and the results of calls.

use super::AiSdk;
use crate::Api;
use crate::json::{Edit, Json, Value, object};
use crate::model::{Content, ContentKind, Message, Part, Role};
use crate::wire::write::{required_id, role_name, words};
use crate::wire::{
    Answer, MediaWire, ResultForm, ResultWire, StrayApproval, TurnKeys, Unwritable, WriteTurns, Written,
};

const KEYS: TurnKeys = TurnKeys {
    system: Some("system"),
    arguments: "input",
    result_content: "output",
    result_form: ResultForm::Tagged,
    result_name: Some("toolName"),
    ..TurnKeys::USUAL
};

impl WriteTurns for AiSdk {
    fn turn_keys(&self) -> &'static TurnKeys {
        &KEYS
    }

    fn role_name(&self, role: Role) -> Option<&'static str> {
        match role {
            Role::System => Some("system"),
            Role::User => Some("user"),
            Role::Assistant => Some("assistant"),
            Role::Tool => Some("tool"),
            Role::Other => None,
        }
    }

    fn write_results_turn<'a>(&self, results: Vec<Value<'a>>) -> Value<'a> {
        object! { "role" => "tool", "content" => Value::Array(results) }
    }

    fn outdated_parts<'a>(&self, message: Json<'a>) -> Vec<(Json<'a>, Vec<Edit<'a>>)> {
        super::upgrades(message.field("content"))
    }

    fn is_foreign_hosted(&self, part: &Part, api: Api, is_claude: bool) -> bool {
        super::is_foreign_hosted_call(part, api, is_claude)
    }

    fn is_about_hosted_call(&self, part: Json, id: &str) -> bool {
        part.text_of("toolCallId") == id
    }

    fn stray_approvals<'a>(&self, messages: Json<'a>) -> Vec<StrayApproval<'a>> {
        super::approvals::stray_approvals(messages)
    }

    fn garbles_media_in_results(&self, api: Api) -> bool {
        api == Api::Chat
    }

    fn write_part<'a>(&self, _role: Role, content: &Content<'a>) -> Written<'a> {
        match &content.kind {
            ContentKind::Media(media) => self.write_media(media),
            _ => {
                let text = words(content).ok_or(Unwritable("a new part that is neither text nor media"))?;
                Ok(self.write_text(text.into()))
            }
        }
    }

    fn write_message<'a>(&self, message: &Message<'a>) -> Result<Vec<Value<'a>>, Unwritable> {
        let content = self.write_text_or_parts(message.role, &message.content)?;
        Ok(vec![object! { "role" => role_name(Api::AiSdk, message)?, "content" => content }])
    }
}

impl ResultWire for AiSdk {
    fn result_id_key(&self) -> Option<&'static str> {
        Some("toolCallId")
    }

    fn write_result<'a>(&self, answer: Answer<'a>) -> Written<'a> {
        let output = object! { "type" => if answer.failed { "error-text" } else { "text" }, "value" => answer.text()? };
        Ok(object! {
            "type" => "tool-result",
            "toolCallId" => required_id(&answer.id)?,
            "toolName" => answer.name,
            "output" => output,
        })
    }
}
