use crate::InputKind;
use crate::rules::prelude::*;

rule! {
    /// The input is JSON, but no request, tool, tool list, JSON Schema or message list.
    ///
    /// It is reported so that a wrong file or a wrong variable is never taken for a clean one. Where the input is in a
    /// format that only resembles a provider's, such as Genkit's or Pydantic AI's messages, the message names it.
    /// Nothing in it is checked or repaired.
    "unrecognized-input": UnrecognizedInput
    fails: [("", r#"{ "name": "my-app", "version": "1.0.0", "type": "module" }"#), ("", "42"), ("", "{}"), ("", "[1]"),
        ("openai", r#"[{ "role": "assistant", "content": [{ "type": "tool-call", "toolName": "f", "args": {} }] }]"#)],
    passes: [("", r#"{ "jsonrpc": "2.0", "id": 1, "result": { "tools": [] } }"#)],
}

impl Rule for UnrecognizedInput {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        if request.kind == InputKind::Unknown {
            let usual_help = "pass a request body, or tools that each have a `name` and a schema";
            cx.report(request.root, request.why_unrecognized())
                .help(request.lookalike.map_or(usual_help, |lookalike| lookalike.help));
        }
    }
}
