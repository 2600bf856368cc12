use crate::rules::prelude::*;

rule! {
    /// An output schema that is sent as a string of JSON has a fault.
    ///
    /// Converse takes its output schema this way. It is checked as a strict schema, and the first error is shown.
    "invalid-embedded-schema": InvalidEmbeddedSchema
    fails: [("bedrock", r#"{ "modelId": "us.anthropic.claude-sonnet-4-6", "messages": [{ "role": "user", "content": [{ "text": "Hello" }] }],
        "outputConfig": { "textFormat": { "type": "json_schema",
            "structure": { "jsonSchema": { "name": "answer", "schema": "{\"type\":\"object\"}" } } } } }"#)],
    passes: [("bedrock", r#"{ "modelId": "us.anthropic.claude-sonnet-4-6", "messages": [], "outputConfig": { "textFormat": {
        "structure": { "jsonSchema": { "schema": "{\"type\":\"object\",\"additionalProperties\":false}" } } } } }"#)],
}

impl Rule for InvalidEmbeddedSchema {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Output)
    }

    fn check(&self, cx: &mut Context) {
        let Some(text) = cx.request.output.as_ref().and_then(|output| output.embedded_schema) else { return };
        if let Some(fault) = (cx.check_schema)(text.text()) {
            cx.report(text, format!("in this schema, at {}: {}", quote(&fault.pointer), fault.message)).help =
                fault.help;
        }
    }
}
