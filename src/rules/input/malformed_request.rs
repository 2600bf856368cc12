use crate::model::Malformed;
use crate::rules::prelude::*;

rule! {
    /// A part that every provider needs is missing, or is the wrong kind of value.
    ///
    /// Examples are a tool without a `name`, `tools` that is no array, and `strict` given as a string.
    "malformed-request": MalformedRequest {
        /// The keys that this provider does without.
        may_lack: Strings = Strings::default(),
    }
    fails: [
        ("openai", r#"{ "type": "function", "function": { "name": "find_book", "strict": "false" } }"#),
        ("openai", r#"{ "type": "function", "function": { "description": "Finds a book." } }"#),
        ("openai", r#"{ "model": "gpt-4o", "messages": [], "tools": { "type": "function", "function": { "name": "f" } } }"#),
        ("bedrock", r#"{ "modelId": "m", "messages": [{ "role": "user", "content": "Hello" }] }"#),
        ("gemini", r#"{ "name": "f", "parameters": {}, "parametersJsonSchema": {} }"#),
        ("openai", r#"{ "type": "namespace", "name": "n", "description": "N.", "tools": { "add": { "name": "add" } } }"#),
    ],
    passes: [("openai", r#"{ "type": "function", "function": { "name": "find_book", "description": null } }"#)],
}

impl Rule for MalformedRequest {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, cx: &mut Context) {
        for malformed in &cx.request.malformed {
            match *malformed {
                Malformed::Missing { key, .. } if self.may_lack.contains(key) => {}
                Malformed::Missing { object, key } => {
                    let mut keys = object.entries().map(|(key, _)| key).filter(|other| *other != key);
                    let problem = cx.report(object, format!("`{key}` is missing"));
                    match nearest(key, &mut keys) {
                        Some(written) => problem.help(format!("is {} meant to be `{key}`?", quote(written))),
                        None => problem.help(format!("add `{key}` to this object")),
                    };
                }
                Malformed::WrongKind { value, expected } => wrong_kind(cx, value, expected),
                Malformed::Union { object, members } => {
                    cx.report(object, format!("this object needs exactly one of {members}"));
                }
            }
        }
    }
}

/// Names only the kind, because the value may be a secret.
fn wrong_kind<'a>(cx: &mut Context<'_, 'a>, value: Json<'a>, expected: Kind) {
    let subject = value.key().map_or("this item".into(), code);
    let mended = match (expected, value.kind(), value.text()) {
        (Kind::Boolean, _, text @ ("true" | "false")) => Some(Value::Bool(text == "true")),
        (Kind::Array, ..) => crate::wire::as_list(cx.request.api.unwrap_or(cx.api), value),
        (Kind::Object, Kind::String, text) => Value::parse_object(text),
        _ => None,
    };
    cx.report(value, format!("{subject} is {}, but has to be {}", value.kind().noun(), expected.noun()))
        .supersede_others()
        .safe_fix(format!("make it {}", expected.noun()), mended.map(|new| Edit::Replace(value, new)));
}
