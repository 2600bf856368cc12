use super::{Part, path};
use crate::rules::prelude::*;
use crate::text::names::{SHORTEST_ALIAS, with_digest};

rule! {
    /// A string, a list or an object is longer or shorter than the provider takes.
    "wrong-length": WrongLength {
        part: Part = Part::Body,
        path: String,
        min: usize = 0,
        max: Option<usize>,
        /// Whether it counts only for a list.
        only_lists: bool,
        /// What the fix puts in place of an empty value, if the field cannot be left out.
        filler: Option<crate::rules::setting::JsonText>,
    }
    fails: [
        ("openai", r#"{ "model": "gpt-4.1", "messages": [{ "role": "user", "content": "Hi" }], "stop": ["1.", "2.", "3.", "4.", "5."] }"#),
        ("openai", concat!(r#"{ "model": "gpt-5", "input": "Hi", "prompt_cache_key": ""#, eight!("session-42/"), r#"" }"#)),
        ("openai", r#"[{ "role": "user", "name": "", "content": "Hi" }]"#),
    ],
    passes: [("openai", r#"{ "model": "gpt-4.1", "messages": [{ "role": "user", "content": "Hi" }], "stop": "The end." }"#)],
}

impl WrongLength {
    fn check_value<'a>(&self, cx: &mut Context<'_, 'a>, value: Json<'a>) {
        let (used, one, many) = match value.kind() {
            Kind::Array => (value.count(), "item", "items"),
            _ if self.only_lists => return,
            Kind::String => (length(value.text()), "character", "characters"),
            Kind::Object => (value.count(), "member", "members"),
            _ => return,
        };
        let found = || format!("{} has {used} {}", path::subject(&self.path), plural(used, one, many));
        if used < self.min {
            let problem = cx.report(value, format!("{}, but needs at least {}", found(), self.min));
            if let (0, Some(filler)) = (used, &self.filler) {
                problem.unsafe_fix(format!("set it to {filler}"), [Edit::Replace(value, filler.value())]);
            } else if used == 0 {
                problem
                    .supersede_others()
                    .help("fill it or leave it out")
                    .unsafe_fix("remove it", [Edit::Remove(value)]);
            }
        } else if let Some(max) = self.max.filter(|&max| used > max) {
            cx.report(value, format!("{}, and the limit is {max}", found()))
                .unsafe_fix("shorten it", shorten(value, max));
        }
    }
}

/// A string ends in a digest of the whole, so that two keys stay distinct.
fn shorten(value: Json<'_>, max: usize) -> Vec<Edit<'_>> {
    match value.str() {
        Some(text) if text.is_ascii() && max > SHORTEST_ALIAS => {
            vec![Edit::replace(value, with_digest(text, text, 0, max))]
        }
        Some(text) => vec![Edit::replace(value, text.chars().take(max).collect::<String>())],
        None => value.items().chain(value.entries().map(|(_, member)| member)).skip(max).map(Edit::Remove).collect(),
    }
}

impl Rule for WrongLength {
    fn trigger(&self) -> Trigger {
        self.part.trigger_at(&self.path)
    }

    fn check(&self, cx: &mut Context) {
        self.part.each_value(cx, &self.path, &mut |cx, value| self.check_value(cx, value));
    }

    fn unworkable(&self) -> Option<&'static str> {
        let is_empty = self.max.is_some_and(|max| max < self.min);
        is_empty.then_some("`max` cannot be less than `min`").or(path::fault(&self.path))
    }
}
