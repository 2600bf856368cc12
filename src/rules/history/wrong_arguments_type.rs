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
    fn check(&self, cx: &mut Context) {
        let as_text = cx.wire().layout().arguments_are_text;
        let (expected, key) = if as_text { (Kind::String, "arguments") } else { (Kind::Object, "input") };
        let none = || {
            if as_text {
                "{}".into()
            } else {
                object! {}
            }
        };
        for call in
            cx.native_history.calls().filter(|call| call.payload.is_none_or(|arguments| !arguments.is(expected)))
        {
            let Some(arguments) = call.payload else {
                if let Some(holder) = call
                    .name
                    .and_then(Json::parent)
                    .filter(|_| !self.may_be_absent && call.type_name() != "custom_tool_call")
                {
                    cx.report(holder, format!("this call has no `{key}`"))
                        .safe_fix("give it empty arguments", [Edit::set(holder, key, none())]);
                }
                continue;
            };
            let mended = match arguments.str() {
                _ if arguments.is_empty() => none(),
                _ if as_text => arguments.to_string().into(),
                text => {
                    text.and_then(Value::parse_object).unwrap_or_else(|| object! { "unparsed_arguments" => arguments })
                }
            };
            let wanted = if as_text { "a string of JSON" } else { "an object" };
            cx.report(arguments, format!("the arguments are {}, but have to be {wanted}", arguments.kind().noun()))
                .safe_fix(
                    format!("make them {wanted}"),
                    call.signature.is_none().then_some(Edit::Replace(arguments, mended)),
                );
        }
    }
}
