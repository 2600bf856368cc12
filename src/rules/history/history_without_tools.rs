use crate::model::Setting;
use crate::rules::prelude::*;
use crate::wire::{Function, Wire, set_at};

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
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let (Some(body), Some(call), None) = (cx.body(), cx.history.calls.first(), cx.request.tool_list) else {
            return;
        };
        if cx.request.hidden_tools.is_some() {
            return cx.leave_unchecked(call.json, "the tools may be declared where toolvet cannot see them");
        }
        let wire = cx.wire();
        let Some(path) = wire.turn_keys().paths_of(Setting::Tools).next() else { return };
        let field = path.split('.').next().unwrap_or(path);
        let declaration = call.name.map(|name| set_at(body, path, Value::list([stub_tool(wire, name)])));
        cx.report(body, format!("the conversation has tool calls, so `{field}` is required"))
            .related(call.json, "the first call")
            .help("keep sending the tools")
            .unsafe_fix("declare a stand-in tool", declaration);
    }
}
