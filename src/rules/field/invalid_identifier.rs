use super::{Part, path};
use crate::rules::prelude::*;
use crate::text::names::Alphabet;

rule! {
    /// A name or an id, other than a tool's or a call's, does not have the form that the provider demands.
    ///
    /// Examples are a speaker's name with a space, a document's name with a dot, and an id that another provider gave out.
    "invalid-identifier": InvalidIdentifier {
        part: Part = Part::Body,
        path: String,
        alphabet: Alphabet = Alphabet::ANY,
        /// What it has to start with.
        prefix: Option<String>,
        /// Characters that it may not have, where all others are taken.
        forbidden: Option<String>,
    }
    fails: [
        ("openai", r#"[{ "role": "user", "name": "Ada Lovelace", "content": "Hi" }]"#),
        ("openai", r#"{ "model": "gpt-5", "input": "Hi", "previous_response_id": "chatcmpl-1" }"#),
    ],
    passes: [("openai", r#"[{ "role": "user", "name": "Zoë", "content": "Hi" }]"#)],
}

impl InvalidIdentifier {
    fn check_value<'a>(&self, cx: &mut Context<'_, 'a>, value: Json<'a>) {
        let Some(text) = value.str().filter(|text| !text.is_empty()) else { return };
        let subject = || path::subject(&self.path);
        let is_forbidden = |character: char| self.forbidden.as_ref().is_some_and(|marks| marks.contains(character));
        if let Some(prefix) = self.prefix.as_ref().filter(|prefix| !text.starts_with(*prefix)) {
            cx.report(value, format!("{} is {}, but has to start with {}", subject(), show(value), quote(prefix)))
                .help("send back only what this provider gave out");
        } else if let Some(character) = text.chars().find(|&character| is_forbidden(character)) {
            let spelled = text.replace(is_forbidden, "_");
            cx.report(value, format!("{} contains {}", subject(), quote(character.encode_utf8(&mut [0; 4]))))
                .unsafe_fix("replace the characters that are refused", [Edit::replace(value, spelled)]);
        } else if let Some(fault) = self.alphabet.fault(text) {
            cx.report(value, format!("{} {fault}", subject())).help(self.alphabet.help()).unsafe_fix(
                "replace the characters that are refused",
                [Edit::replace(value, self.alphabet.spell(text))],
            );
        }
    }
}

impl Rule for InvalidIdentifier {
    fn trigger(&self) -> Trigger {
        self.part.trigger_at(&self.path)
    }

    fn check(&self, cx: &mut Context) {
        self.part.each_value(cx, &self.path, &mut |cx, value| self.check_value(cx, value));
    }

    fn unworkable(&self) -> Option<&'static str> {
        path::fault(&self.path)
    }
}
