use super::Part;
use crate::rules::prelude::*;

rule! {
    /// A field that this provider requires is missing.
    "missing-field": MissingField {
        part: Part,
        /// Any one of these will do.
        keys: &'static [&'static str],
        /// JSON text for the first key that changes no meaning.
        default: Option<&'static str>,
    }
    fails: [
        ("deepseek", r#"{ "function": { "name": "find_book" } }"#),
        ("openai", r#"{ "type": "file_search" }"#),
        ("openai", r#"[{ "type": "custom", "custom": { "name": "f", "format": { "type": "grammar", "syntax": "regex" } } }]"#),
    ],
    passes: [("mistral", r#"{ "function": { "name": "find_book", "parameters": { "type": "object" } } }"#)],
}

impl Rule for MissingField {
    fn check(&self, cx: &mut Context) {
        self.part.each(cx, &mut |cx, object| {
            if self.keys.iter().any(|key| object.path(key).is_some()) {
                return;
            }
            let keys = crate::text::join(self.keys, "or", |key| format!("`{key}`"));
            let problem = cx.report(object, format!("{keys} is missing")).help(format!("add {keys} to this object"));
            if let Some(default) = self.default {
                problem.safe_fix(
                    format!("set {keys} to {default}"),
                    [Edit::set(object, self.keys[0], Value::Literal(default))],
                );
            }
        });
    }
}
