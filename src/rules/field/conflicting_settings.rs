use crate::rules::prelude::*;

/// The part of a request that a conflict is shown at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting {
    /// The field at this dotted path, or the body if there is none.
    Field(&'static str),
    Output,
    Thinking,
    Effort,
    /// The first built-in tool.
    BuiltIn,
}

/// An unsafe repair for a conflict.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Remedy {
    None,
    Remove,
    /// Sets the field at a dotted path to this JSON text.
    Set(&'static str, &'static str),
}

rule! {
    /// Two settings of the request, or a setting and the model, cannot be used together.
    ///
    /// Examples are tool search with an output schema, functions with a JSON response type, and a kind of thinking
    /// that the model does not have.
    "conflicting-settings": ConflictingSettings { at: Setting, message: &'static str, help: &'static str, remedy: Remedy }
    fails: [
        ("", r#"{ "model": "gpt-5.6", "messages": [{ "role": "user", "content": "Hello" }],
            "tools": [{ "type": "function", "function": { "name": "find_book" } }] }"#),
        ("gemini gemini-3-pro-preview", r#"{ "contents": [],
            "tools": [{ "functionDeclarations": [{ "name": "f" }] }, { "googleSearch": {} }] }"#),
    ],
    passes: [("", r#"{ "model": "gpt-5.6", "reasoning_effort": "none", "messages": [],
        "tools": [{ "type": "function", "function": { "name": "find_book" } }] }"#)],
}

impl Rule for ConflictingSettings {
    fn check(&self, cx: &mut Context) {
        let Some(body) = cx.body() else { return };
        let at = match self.at {
            Setting::Field(path) => Some(path.split('.').try_fold(body, crate::wire::proto_field).unwrap_or(body)),
            Setting::Output => cx.request.output.as_ref().map(|output| output.json),
            Setting::Thinking => cx.request.thinking,
            Setting::Effort => cx.request.effort,
            Setting::BuiltIn => cx.tools().find(|tool| tool.kind == ToolKind::BuiltIn).map(|tool| tool.entry),
        };
        let Some(at) = at else { return };
        let problem = cx.report(at, self.message).help(self.help);
        match self.remedy {
            Remedy::None => {}
            Remedy::Remove => {
                problem.unsafe_fix(format!("remove `{}`", at.key().unwrap_or("")), [Edit::Remove(at)]);
            }
            Remedy::Set(path, value) => {
                problem.unsafe_fix(format!("set `{path}` to {value}"), [set(body, path, value)]);
            }
        }
    }
}

fn set<'a>(object: Json<'a>, path: &'static str, value: &'static str) -> Edit<'a> {
    match path.split_once('.') {
        None => Edit::set(object, path, Value::Literal(value)),
        Some((key, rest)) => match crate::wire::proto_field(object, key).filter(|inner| inner.is(Kind::Object)) {
            Some(inner) => set(inner, rest, value),
            None => Edit::set(object, key, object! { rest => Value::Literal(value) }),
        },
    }
}
