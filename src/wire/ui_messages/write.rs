//! Writes what repairs and trimming add to a conversation: words, and the ends of calls.

use super::UiMessages;
use super::read::is_refused;
use crate::Api;
use crate::json::{Edit, Json, Value, object};
use crate::model::{Content, Media, Message, Origin, Part, Role};
use crate::wire::ai_sdk::{AiSdk, is_foreign_hosted_call, upgrades};
use crate::wire::{MediaWire, ResultForm, ResultWire, TurnKeys, Unwritable, WriteTurns, Written};

const KEYS: TurnKeys = TurnKeys {
    system: Some("system"),
    content: "parts",
    arguments: "input",
    result_content: "output",
    result_form: ResultForm::Tagged,
    ..TurnKeys::USUAL
};

impl MediaWire for UiMessages {
    fn read_media<'a>(&self, origin: &mut Origin<'a>) -> Option<Media<'a>> {
        AiSdk.read_media(origin)
    }
}

impl WriteTurns for UiMessages {
    fn turn_keys(&self) -> &'static TurnKeys {
        &KEYS
    }

    fn outdated_parts<'a>(&self, message: Json<'a>) -> Vec<(Json<'a>, Vec<Edit<'a>>)> {
        upgrades(message.field("parts"))
    }

    fn is_foreign_hosted(&self, part: &Part, api: Api, is_claude: bool) -> bool {
        is_foreign_hosted_call(part, api, is_claude)
    }

    fn is_about_hosted_call(&self, part: Json, id: &str) -> bool {
        AiSdk.is_about_hosted_call(part, id)
    }

    fn has_hosted_call_failed(&self, part: Json) -> bool {
        matches!(part.text_of("state"), "output-error" | "output-denied")
    }

    fn write_part<'a>(&self, role: Role, content: &Content<'a>) -> Written<'a> {
        AiSdk.write_part(role, content)
    }

    fn write_message<'a>(&self, message: &Message<'a>) -> Result<Vec<Value<'a>>, Unwritable> {
        let parts = Value::Array(self.write_parts(message.role, &message.content)?);
        Ok(vec![object! { "id" => "toolvet-note", "role" => self.role_name(message.role), "parts" => parts }])
    }
}

impl ResultWire for UiMessages {
    fn answer_in_call<'a>(&self, call: Json<'a>, notice: &'a str) -> Vec<Edit<'a>> {
        if is_refused(call) {
            return vec![Edit::set(call, "state", "output-denied")];
        }
        let was_passed_over = call.text_of("state") == "approval-requested";
        let notice =
            if was_passed_over { "The user did not approve this tool call, so it was not run." } else { notice };
        let mut edits = vec![Edit::set(call, "state", "output-error"), Edit::set(call, "errorText", notice)];
        edits.extend((!call.has("input")).then(|| Edit::set(call, "input", object! {})));
        // A call that has failed can only have an approval that was given.
        edits.extend(call.field("approval").filter(|approval| !approval.has("approved")).map(Edit::Remove));
        edits
    }
}
