use super::Part;
use super::path::{self, find, set};
use crate::rules::prelude::*;
use crate::rules::setting::JsonText;

rule! {
    /// A field that this provider requires is missing.
    "missing-field": MissingField {
        part: Part = Part::Body,
        /// Any one of these will do.
        keys: Strings,
        /// A value for the first key that changes no meaning.
        default: Option<JsonText>,
        /// A value for the first key that the caller has to know about.
        suggested: Option<JsonText>,
        /// A field without which it is not required.
        beside: Option<String>,
    }
    fails: [
        ("deepseek", r#"{ "function": { "name": "find_book" } }"#),
        ("openai", r#"{ "type": "file_search" }"#),
        ("openai", r#"[{ "type": "custom", "custom": { "name": "f", "format": { "type": "grammar", "syntax": "regex" } } }]"#),
    ],
    passes: [("mistral", r#"{ "function": { "name": "find_book", "parameters": { "type": "object" } } }"#)],
}

impl Rule for MissingField {
    fn trigger(&self) -> Trigger {
        self.part.trigger(self.beside.as_deref().map_or(NameFilter::ANY, NameFilter::of_proto_path))
    }

    fn check(&self, cx: &mut Context) {
        self.part.each(cx, &mut |cx, object| {
            let is_required = self.beside.as_ref().is_none_or(|other| find(object, other).is_some());
            if !is_required || self.keys.iter().any(|key| find(object, key).is_some()) {
                return;
            }
            let keys = crate::text::join(&self.keys.to_vec(), "or", |key| format!("`{key}`"));
            let problem = cx.report(object, format!("{keys} is missing")).help(format!("add {keys} to this object"));
            if let Some((value, first)) = self.default.as_ref().or(self.suggested.as_ref()).zip(self.keys.iter().next())
            {
                problem.fix(
                    self.default.is_some(),
                    format!("set `{first}` to {value}"),
                    [set(object, first, value.value())],
                );
            }
        });
    }

    fn unworkable(&self) -> Option<&'static str> {
        self.keys.is_empty().then_some("`keys` has to list at least one key").or(self.keys.iter().find_map(path::fault))
    }
}
