use crate::model::PartKind;
use crate::rules::prelude::*;
use crate::schema::NameSet;
use crate::wire::ResultForm;

rule! {
    /// A JSON result has a key that the provider reads as an instruction to itself.
    ///
    /// Gemini 3 takes `$ref` for a link to an attached part, so a tool that returns a JSON Schema breaks the
    /// conversation. Converse does the same with `__type`.
    "reserved-result-key": ReservedResultKey { key: String }
    fails: [
        ("gemini gemini-3-pro-preview", r##"[{ "role": "user", "parts": [{ "text": "What does the form need?" }] },
            { "role": "model", "parts": [{ "functionCall": { "name": "describe_form" }, "thoughtSignature": "c2ln" }] },
            { "role": "user", "parts": [{ "functionResponse": { "name": "describe_form", "response": { "book": { "$ref": "#/Book" } } } }] }]"##),
        ("bedrock", r#"[{ "role": "assistant", "content": [{ "toolUse": { "toolUseId": "a", "name": "f", "input": {} } }] },
            { "role": "user", "content": [{ "toolResult": { "toolUseId": "a", "content": [{ "json": { "b": { "__type": "B" } } }] } }] }]"#),
    ],
    passes: [("gemini gemini-3-pro-preview", r#"[{ "role": "user", "parts": [{ "functionResponse": { "name": "f",
        "response": { "word": "$ref", "cover": { "$ref": "cover.png" } }, "parts": [{ "inlineData": { "displayName": "cover.png" } }] } }] }]"#)],
}

impl Rule for ReservedResultKey {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for result in history.results() {
            if let (Some(content), ResultForm::Object(wrapper)) = (result.content, wire.turn_keys().result_form) {
                self.check_value(cx, result, content, |text| Edit::Replace(content, object! { wrapper => text }));
            }
            for part in history.parts_inside(result) {
                if let PartKind::Json(value) = part.kind {
                    self.check_value(cx, result, value, |text| Edit::Replace(part.json, wire.write_text(text.into())));
                }
            }
        }
    }
}

impl ReservedResultKey {
    fn check_value<'a>(
        &self,
        cx: &mut Context<'_, 'a>,
        result: &ToolResult<'a>,
        value: Json<'a>,
        as_text: impl Fn(String) -> Edit<'a>,
    ) {
        let keys = value.descendants().filter(|key| key.text() == self.key && key.key_to_value() != *key);
        let mut uses = keys.map(Json::key_to_value).peekable();
        if uses.peek().is_none() {
            return;
        }
        let attachments = result.part_list.filter(|&list| Some(list) != result.content);
        let attached: NameSet = attachments.into_iter().flat_map(Json::descendants).filter_map(Json::str).collect();
        let Some(found) = uses.find(|link| !attached.contains(link.text())) else { return };
        cx.report_key(found, format!("the key `{}` has a special meaning in a result", self.key))
            .help("send the result as a string")
            .fix(attachments.is_none(), "send the result as a string of JSON", [as_text(value.to_string())]);
    }
}
