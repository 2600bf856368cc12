use crate::rules::prelude::*;
use crate::{InputKind, Options, Severity};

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
    fn check(&self, cx: &mut Context) {
        let Some(text) = cx.request.output.as_ref().and_then(|output| output.embedded_schema) else { return };
        let model = cx.options.model.as_deref().or(crate::wire::model_of(cx.request.root)).map(str::to_owned);
        // A schema that is itself a request could hold another, and so on without end.
        if text.text().contains("outputConfig") {
            return;
        }
        let Ok(report) = crate::check(text.text(), &Options { model, strict: Some(true), ..cx.provider.into() }) else {
            return;
        };
        let is_fault =
            |finding: &&crate::Finding| finding.severity == Severity::Error && finding.rule != "non-object-root";
        if let Some(finding) = report
            .findings
            .iter()
            .find(is_fault)
            .filter(|finding| report.kind == InputKind::Schema || finding.position.is_some())
        {
            cx.report(text, format!("in this schema, at {}: {}", quote(&finding.pointer), finding.message)).help =
                finding.help.clone();
        }
    }
}
