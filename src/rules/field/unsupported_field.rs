use super::{Part, path};
use crate::rules::prelude::*;

rule! {
    /// A field that the provider refuses in this place.
    ///
    /// It usually belongs to another provider or API, to another version of the same tool, or to other models, as
    /// `temperature` does on a model that reasons.
    "unsupported-field": UnsupportedField {
        part: Part = Part::Body,
        /// Keys, or dotted paths.
        keys: path::Paths,
        /// Whether the request means the same after the fix.
        is_inert: bool,
        /// The end of "… is not supported".
        reason: Option<String>,
        /// The dotted path that the value belongs at.
        instead: Option<String>,
        /// The values that are taken all the same, as JSON.
        unless: Strings = Strings::default(),
        /// Whether null is refused too.
        null_too: bool,
    }
    fails: [
        ("anthropic", r#"{ "name": "find_book", "input_schema": { "type": "object" },
            "defer_loading": true, "cache_control": { "type": "ephemeral" } }"#),
        ("groq", r#"[{ "role": "assistant", "content": "Yes.", "reasoning_content": "It is." }]"#),
        ("", r#"{ "model": "gpt-5", "messages": [{ "role": "user", "content": "Hi" }], "max_tokens": 64, "temperature": 0.2 }"#),
        ("", r#"{ "model": "gpt-5", "input": "Hi", "reasoning_effort": "low" }"#),
    ],
    passes: [
        ("anthropic", r#"{ "name": "f", "input_schema": { "type": "object" }, "cache_control": { "type": "ephemeral" } }"#),
        ("", r#"{ "model": "gpt-5", "messages": [{ "role": "user", "content": "Hi" }], "temperature": 1.0 }"#),
    ],
}

impl UnsupportedField {
    fn is_tolerated(&self, value: Json) -> bool {
        if value.is(Kind::Null) {
            return !self.null_too;
        }
        let is_same = |taken: &str| match value.number() {
            Some(number) => taken.parse() == Ok(number),
            None => value.count() == 0 && taken == value.text_or_json(),
        };
        self.unless.iter().any(is_same)
    }

    fn report<'a>(&self, cx: &mut Context<'_, 'a>, object: Json<'a>, key: &str, value: Json<'a>) {
        if self.is_tolerated(value) {
            return;
        }
        let usual = if matches!(self.part, Part::DeferredTool) { "on a deferred tool" } else { "here" };
        let subject = path::subject(key);
        let message = format!("{subject} is not supported {}", self.reason.as_deref().unwrap_or(usual));
        let problem = cx.report_key(value, message).supersede_others();
        match self.instead.as_ref().filter(|instead| path::find(object, instead).is_none()) {
            Some(instead) => {
                let edits = if instead.contains('.') || key.contains('.') || object.get(instead).is_some() {
                    vec![path::set(object, instead, value.into()), Edit::Remove(value)]
                } else {
                    vec![Edit::Rename(value, instead.clone().into())]
                };
                problem.help(format!("use `{instead}`")).fix(self.is_inert, format!("move it to `{instead}`"), edits);
            }
            None => {
                let is_safe = (self.is_inert && self.instead.is_none()) || value.is(Kind::Null);
                problem.help(format!("remove {subject}")).fix(
                    is_safe,
                    format!("remove {subject}"),
                    [Edit::Remove(value)],
                );
            }
        }
    }
}

impl Rule for UnsupportedField {
    fn trigger(&self) -> Trigger {
        self.part.trigger(self.keys.filter)
    }

    fn check(&self, cx: &mut Context) {
        self.part.each(cx, &mut |cx, object| {
            for (key, value) in object.entries().filter(|(key, _)| self.keys.contains(key)) {
                self.report(cx, object, key, value);
            }
            for path in self.keys.nested.iter() {
                path::each_at(object, path, &mut |value| self.report(cx, object, path, value));
            }
        });
    }

    fn unworkable(&self) -> Option<&'static str> {
        self.keys.all.iter().chain(self.instead.as_deref()).find_map(path::fault)
    }

    fn constrain(&self, needs: &mut Needs) {
        if matches!(self.part, Part::Function) && self.keys.contains("strict") {
            needs.flags |= Need::NoStrictFlag;
        }
    }
}
