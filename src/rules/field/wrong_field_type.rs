use enumset::EnumSet;

use super::{Part, path};
use crate::rules::prelude::*;
use crate::wire::only_words;

rule! {
    /// A field holds a kind of value that the provider does not take there.
    ///
    /// Some servers take a message's content only as a string, and not as a list of parts. The fix then joins the parts.
    "wrong-field-type": WrongFieldType {
        part: Part = Part::Body,
        path: String,
        /// The kinds of value that are taken.
        types: EnumSet<Kind>,
        /// Whether null is refused too, for a `path` of one key.
        null_too: bool,
    }
    fails: [
        ("openai", r#"{ "model": "gpt-5", "input": "Hi", "metadata": { "attempt": 2 } }"#),
        ("openai", r#"{ "model": "gpt-5", "input": "Hi", "instructions": [{ "type": "text", "text": "Be brief." }, { "type": "text", "text": "Be kind." }] }"#),
        ("anthropic", r#"{ "max_tokens": 64, "messages": [{ "role": "user", "content": "Hi" }], "stop_sequences": "END" }"#),
    ],
    passes: [("openai", r#"{ "model": "gpt-5", "input": "Hi", "metadata": { "attempt": "2" }, "instructions": null }"#)],
}

impl WrongFieldType {
    /// The same meaning in a kind of value that is taken.
    fn recast<'a>(&self, value: Json<'a>, wire: &dyn crate::wire::Wire) -> Option<Value<'a>> {
        let takes = |kind| self.types.contains(kind);
        match value.kind() {
            Kind::Number | Kind::Boolean if takes(Kind::String) => Some(value.to_string().into()),
            Kind::Array if takes(Kind::String) => Some(only_words(value)?.join("\n\n").into()),
            Kind::String if takes(Kind::Boolean) => value.text().parse().ok().map(Value::Bool),
            Kind::String if takes(Kind::Number) => {
                value.text().parse::<serde_json::Number>().ok().map(|_| Value::Parsed(value.text().to_owned()))
            }
            Kind::String if takes(Kind::Array) && value.key() == wire.history_key() => {
                Some(Value::list([wire.write_user_turn(vec![wire.write_text(value.into())])]))
            }
            Kind::String if takes(Kind::Array) && matches!(self.part, Part::Body) => Some(Value::list([value])),
            _ => None,
        }
    }
}

impl Rule for WrongFieldType {
    fn trigger(&self) -> Trigger {
        if self.null_too {
            self.part.trigger(path::first_keys(&self.path) | NameFilter::of(&self.path))
        } else {
            self.part.trigger_at(&self.path)
        }
    }

    fn check(&self, cx: &mut Context) {
        let wire = cx.wire();
        if self.null_too {
            self.part.each(cx, &mut |cx, object| {
                if let Some(null) = object.get(&self.path).filter(|value| value.is(Kind::Null)) {
                    cx.report(null, format!("{} cannot be null", path::subject(&self.path)))
                        .safe_fix("leave it out", [Edit::Remove(null)]);
                }
            });
        }
        self.part.each_value(cx, &self.path, &mut |cx, value| {
            if self.types.contains(value.kind()) {
                return;
            }
            let nouns: Vec<&str> = self.types.iter().map(Kind::noun).collect();
            let wanted = crate::text::join(&nouns, "or", str::to_owned);
            let found = value.kind().noun();
            cx.report(value, format!("{} is {found}, but has to be {wanted}", path::subject(&self.path)))
                .supersede_others()
                .safe_fix(
                    format!("write it as {wanted}"),
                    self.recast(value, wire).map(|new| Edit::Replace(value, new)),
                );
        });
    }

    fn unworkable(&self) -> Option<&'static str> {
        self.types.is_empty().then_some("`types` has to list at least one type").or(path::fault(&self.path))
    }
}
