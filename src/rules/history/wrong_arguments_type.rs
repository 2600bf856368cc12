use crate::model::CallKind;
use crate::rules::prelude::*;

rule! {
    /// A past call's arguments are missing, or are an object where the API wants a string of JSON, or the reverse.
    ///
    /// Arguments that the model broke off are kept as a raw string, and then fail where an object is wanted.
    "wrong-arguments-type": WrongArgumentsType { may_be_absent: bool }
    fails: [
        ("openai", r#"[{ "type": "function_call", "call_id": "call_1", "name": "find_book", "arguments": { "isbn": "9780000000002" } },
            { "type": "function_call_output", "call_id": "call_1", "output": "Shelf 4." }]"#),
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "f", "input": "{\"a\": 1}" },
            { "type": "tool_use", "id": "b", "name": "f", "input": "{\"a\": " }, { "type": "tool_use", "id": "c", "name": "f" }] }]"#),
    ],
    passes: [("gemini", r#"[{ "role": "model", "parts": [{ "functionCall": { "name": "f" } }] }]"#)],
}

impl Rule for WrongArgumentsType {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        let as_text = wire.layout().arguments_are_text;
        let (expected, wanted) = if as_text { (Kind::String, "a string of JSON") } else { (Kind::Object, "an object") };
        let no_arguments = || if as_text { "{}".into() } else { Value::Object(Vec::new()) };
        for call in history.calls().filter(|call| call.kind.is_to_own_tool() || call.kind == CallKind::Legacy) {
            let Some(arguments) = call.arguments else {
                if call.name.is_some() && !self.may_be_absent && call.kind != CallKind::Custom {
                    let key = wire.turn_keys().arguments;
                    cx.report(call.holder, format!("this call has no `{key}`"))
                        .safe_fix("give it empty arguments", [Edit::set(call.holder, key, no_arguments())]);
                }
                continue;
            };
            if arguments.is(expected) {
                continue;
            }
            let mended = if arguments.is_empty() {
                no_arguments()
            } else if as_text {
                arguments.to_string().into()
            } else {
                let parsed = arguments.str().and_then(Value::parse_object);
                parsed.unwrap_or_else(|| object! { "unparsed_arguments" => arguments })
            };
            let problem =
                cx.report(arguments, format!("the arguments are {}, but have to be {wanted}", arguments.kind().noun()));
            if history.parts[call.part].signature.is_none() {
                problem.safe_fix(format!("make them {wanted}"), [Edit::Replace(arguments, mended)]);
            }
        }
    }
}
