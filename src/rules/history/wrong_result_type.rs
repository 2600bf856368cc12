use crate::model::{CallKind, PartKind};
use crate::rules::prelude::*;
use crate::wire::ResultForm;

choices! {
    /// What a result's content has to be.
    #[derive(Clone, Copy, PartialEq)]
    enum Content {
        /// A string.
        Text = "text",
        /// A string, or a list of parts that each have a `type`.
        TextOrParts = "text-or-parts",
        /// A list of Converse blocks, in which `json` is an object.
        Blocks = "blocks",
        /// An object.
        Object = "object",
    }
}

rule! {
    /// A result's content is missing, or is not the kind of value that the API takes.
    ///
    /// The handler's return value was passed on without being serialised, or, for Gemini, without being wrapped.
    "wrong-result-type": WrongResultType { expects: Content, may_be_absent: bool }
    fails: [
        ("reygrid", r#"{ "message": "Is it on the shelf?", "results": [{ "toolCallId": "call_1", "output": { "shelf": 4 } }] }"#),
        ("openai", r#"[{ "role": "tool", "tool_call_id": "a", "content": null }, { "role": "tool", "tool_call_id": "b", "content": [1] }]"#),
        ("gemini", r#"[{ "role": "user", "parts": [{ "text": "Hi" }] }, { "role": "model", "parts": [{ "functionCall": { "name": "f" } }] },
            { "role": "user", "parts": [{ "functionResponse": { "name": "f", "response": [1] } }] }]"#),
        ("bedrock", r#"[{ "role": "assistant", "content": [{ "toolUse": { "toolUseId": "a", "name": "f", "input": {} } }] },
            { "role": "user", "content": [{ "toolResult": { "toolUseId": "a", "content": [{ "json": [1] }] } }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a" }] }]"#)],
}

impl Content {
    fn noun(self) -> &'static str {
        match self {
            Self::Text => "a string",
            Self::TextOrParts => "a string or a list of content parts",
            Self::Blocks => "a list of content blocks",
            Self::Object => "an object",
        }
    }

    fn fits(self, result: &ToolResult, content: Json) -> bool {
        let has_parts = result.whole_content().is_none();
        match self {
            Self::Text => content.is(Kind::String),
            Self::TextOrParts => content.is(Kind::String) || has_parts,
            Self::Blocks => has_parts,
            Self::Object => content.is(Kind::Object),
        }
    }
}

impl WrongResultType {
    fn report_missing<'a>(&self, cx: &mut Context<'_, 'a>, result: &ToolResult<'a>) {
        let key = cx.wire().turn_keys().result_content;
        let empty = if self.expects == Content::Blocks { Value::Array(Vec::new()) } else { "".into() };
        cx.report(result.holder.get(key).unwrap_or(result.holder), format!("this result has no `{key}`"))
            .safe_fix("give it empty content", [Edit::set(result.holder, key, empty)]);
    }

    fn report_misfit<'a>(&self, cx: &mut Context<'_, 'a>, content: Json<'a>) {
        let wire = cx.wire();
        let (title, mended) = match wire.turn_keys().result_form {
            ResultForm::Object(wrapper) => ("wrap it in an object", object! { wrapper => content }),
            ResultForm::Parts => ("serialise it", Value::list([wire.write_text(content.text_or_json().into())])),
            ResultForm::TextOrParts | ResultForm::TextPartsOrObject | ResultForm::Tagged => {
                ("serialise it", content.text_or_json().into())
            }
        };
        cx.report(content, format!("the result is {}, but has to be {}", content.kind().noun(), self.expects.noun()))
            .safe_fix(title, [Edit::Replace(content, mended)]);
    }
}

impl Rule for WrongResultType {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        // The outputs of built-in tools each have a shape of their own.
        for result in history.results().filter(|result| result.kind.is_to_own_tool() || result.kind == CallKind::Legacy)
        {
            match result.content {
                Some(content) if !self.expects.fits(result, content) => self.report_misfit(cx, content),
                None if !self.may_be_absent && result.kind != CallKind::Legacy => self.report_missing(cx, result),
                _ => {}
            }
            for part in history.parts_inside(result) {
                if let PartKind::Json(json) = part.kind
                    && !json.is(Kind::Object)
                {
                    let text = wire.write_text(json.text_or_json().into());
                    cx.report(json, format!("`json` is {}, but has to be an object", json.kind().noun()))
                        .safe_fix("send it as text", [Edit::Replace(part.json, text)]);
                }
            }
        }
    }
}
