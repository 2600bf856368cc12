use crate::rules::prelude::*;

rule! {
    /// The request asks for JSON without a schema, and no message has the word "JSON".
    ///
    /// A model that is held to JSON but not told of it may write white space until it runs out of tokens, so the provider
    /// refuses the request. In Responses, `instructions` does not count.
    "json-not-mentioned": JsonNotMentioned
    fails: [
        ("openai", r#"{ "messages": [{ "role": "user", "content": "List the branches." }], "response_format": { "type": "json_object" } }"#),
        ("openai", r#"{ "model": "gpt-5", "instructions": "Answer in JSON.", "input": "List the branches.", "text": { "format": { "type": "json_object" } } }"#),
    ],
    passes: [("openai", r#"{ "messages": [{ "role": "system", "content": "Use Json." }], "response_format": { "type": "json_object" } }"#)],
}

const REQUEST: &str = "Answer in JSON.";

impl Rule for JsonNotMentioned {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Output)
    }

    fn check(&self, cx: &mut Context) {
        let Some(output) = cx.request.output.as_ref().filter(|output| !output.has_schema) else { return };
        let Some(said) = cx.body().and_then(|body| body.field(cx.wire().history_key()?)) else { return };
        let mentions_json =
            |value: Json| value.text().as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"json"));
        let has_hidden_text = cx.history.continues || cx.request.hidden_tools.is_some();
        if has_hidden_text || mentions_json(said) || said.descendants().any(mentions_json) {
            return;
        }
        let edit = match said.str() {
            Some(prompt) => Some(Edit::replace(said, format!("{prompt}\n\n{REQUEST}"))),
            None => {
                let wire = cx.wire();
                let turn = wire.write_user_turn(vec![wire.write_text(REQUEST.into())]);
                said.is(Kind::Array).then(|| Edit::append(said, turn))
            }
        };
        cx.report(output.json, "JSON output is asked for, but no message has the word \"JSON\"")
            .related(said, "the conversation")
            .help("say in a message what JSON you want, or give a schema")
            .unsafe_fix("ask for JSON in words", edit);
    }
}
