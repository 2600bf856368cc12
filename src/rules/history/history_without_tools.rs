use crate::rules::prelude::*;
use crate::wire::{Function, Wire};

rule! {
    /// The conversation has tool calls, but the request declares no tools.
    ///
    /// It happens on a summarising or final request that drops the tools.
    "history-without-tools": HistoryWithoutTools
    fails: [("bedrock", r#"{ "modelId": "amazon.nova-lite-v1:0", "messages": [
        { "role": "user", "content": [{ "text": "Is it on the shelf?" }] },
        { "role": "assistant", "content": [{ "toolUse": { "toolUseId": "t1", "name": "find_book", "input": {} } }] },
        { "role": "user", "content": [{ "toolResult": { "toolUseId": "t1", "content": [{ "text": "Shelf 4." }] } }] }] }"#)],
    passes: [("bedrock", r#"[{ "role": "assistant", "content": [{ "toolUse": { "toolUseId": "a", "name": "f", "input": {} } }] }]"#)],
}

/// A tool that exists only so that a past call to it is valid.
pub(crate) fn stub_tool<'a>(wire: &dyn Wire, name: Json<'a>) -> Value<'a> {
    let description = Some("No longer available. Do not call it.".into());
    let schema = Some(Value::Literal(r#"{"type":"object","properties":{}}"#));
    wire.write_tool(Function { name: name.into(), description, schema, strict: None, openapi: false }, Vec::new())
}

impl Rule for HistoryWithoutTools {
    fn check(&self, cx: &mut Context) {
        let Some((body, call)) = cx.body().filter(|body| !body.has("toolConfig")).zip(cx.history.calls().next()) else {
            return;
        };
        let config = call.name.map(|name| object! { "tools" => Value::list([stub_tool(cx.wire(), name)]) });
        cx.report(body, "the conversation has tool calls, so `toolConfig` is required")
            .related(call.json, "the first call")
            .help("keep sending the tools")
            .unsafe_fix("declare a stand-in tool", config.map(|config| Edit::set(body, "toolConfig", config)));
    }
}
