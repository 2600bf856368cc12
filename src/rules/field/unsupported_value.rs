use std::borrow::Cow;

use super::{Part, path};
use crate::rules::prelude::*;

rule! {
    /// A field has a value that the provider does not take.
    ///
    /// A value that the provider may have added since only warns, and is left as it is.
    "unsupported-value": UnsupportedValue {
        part: Part = Part::Body,
        path: String,
        /// Without these, only the `refused` values are reported.
        allowed: Strings = Strings::default(),
        /// The values that are refused, if the provider may add to `allowed`. Any other word then only warns.
        refused: Option<Strings>,
        /// The end of "… which is not supported".
        reason: Option<String>,
        /// For each of some refused values, the nearest that is taken.
        instead: Vec<(String, String)> = Vec::new(),
        /// Whether the value is compared in lower case.
        any_case: bool,
    }
    fails: [
        ("openai", r#"{ "type": "tool_search", "execution": "local" }"#),
        ("openai", r#"{ "type": "namespace", "name": "n", "description": "N.", "tools": [{ "type": "web_search" }] }"#),
        ("deepseek", r#"{ "messages": [], "model": "deepseek-chat", "response_format": { "type": "json_schema" } }"#),
        ("openai", r#"{ "type": "tool_search", "execution": "sandbox" }"#),
        ("", r#"{ "model": "gpt-5.4", "input": "Hi", "reasoning": { "effort": "minimal" } }"#),
        ("gemini gemini-3.8-flash", r#"{ "contents": [], "generationConfig": { "thinkingConfig": { "thinkingLevel": "MINIMAL" } } }"#),
    ],
    passes: [("openai", r#"{ "type": "tool_search", "execution": "client" }"#)],
}

impl UnsupportedValue {
    fn is_listed_as_refused(&self, word: &str) -> bool {
        self.refused.as_ref().is_some_and(|refused| refused.contains(word))
    }

    fn may_be_new(&self, word: &str) -> bool {
        let is_slip = nearest(word, &mut self.allowed.iter()).is_some();
        !word.is_empty() && !is_slip && self.refused.is_some() && !self.is_listed_as_refused(word)
    }

    fn check_value<'a>(&self, cx: &mut Context<'_, 'a>, value: Json<'a>) {
        let word: Cow<str> = match value.bool() {
            Some(flag) => flag.to_string().into(),
            None if self.any_case => value.text().to_ascii_lowercase().into(),
            None => value.text().into(),
        };
        let is_taken =
            if self.allowed.is_empty() { !self.is_listed_as_refused(&word) } else { self.allowed.contains(&word) };
        if is_taken {
            return;
        }
        let allowed = self.allowed.to_vec();
        let found = format!("{} is {}", path::subject(&self.path), show(value));
        if value.is(Kind::String) && self.may_be_new(&word) {
            cx.leave_unchecked(value, "this is a value that toolvet does not know");
            cx.report(value, format!("{found}, which is not a known value"))
                .help(format!("use {}, unless the provider has added it lately", one_of(&allowed)))
                .at_most_warn();
            return;
        }
        let reason = self.reason.as_ref().map(|reason| format!(" {reason}")).unwrap_or_default();
        let problem = cx.report(value, format!("{found}, which is not supported{reason}")).supersede_others();
        let nearest = self.instead.iter().find(|(refused, _)| *refused == word).map(|(_, taken)| taken.as_str());
        let only = if let [only] = allowed[..] { Some(only) } else { None };
        let replacement = nearest.or(only);
        if !allowed.is_empty() {
            problem.help(format!("use {}", one_of(&allowed)));
        } else {
            problem.help(replacement.map_or("leave it out".into(), |taken| format!("use {}", quote(taken))));
        }
        if let Some(taken) = replacement
            && !value.is(Kind::Boolean)
        {
            problem.unsafe_fix(format!("set it to {}", quote(taken)), [Edit::replace(value, taken.to_owned())]);
        } else if allowed.is_empty() && matches!(self.part, Part::Body) && !self.path.contains("*.") {
            problem.unsafe_fix("remove it", [Edit::Remove(value)]);
        }
    }
}

impl Rule for UnsupportedValue {
    fn trigger(&self) -> Trigger {
        self.part.trigger_at(&self.path)
    }

    fn check(&self, cx: &mut Context) {
        self.part.each_value(cx, &self.path, &mut |cx, value| self.check_value(cx, value));
    }

    fn unworkable(&self) -> Option<&'static str> {
        let lists_nothing = self.allowed.is_empty() && self.refused.as_ref().is_none_or(Strings::is_empty);
        lists_nothing.then_some("`allowed` or `refused` has to list at least one value").or(path::fault(&self.path))
    }
}
