use crate::rules::{Context, Has, Rule, Trigger};

rule! {
    /// The text is not JSON.
    ///
    /// Nothing else is checked, and the finding has a `position` in place of a pointer. The command also reads JSON
    /// with comments, YAML and JSONL.
    "invalid-json": InvalidJson
    fails: [
        ("", r#"{ "name": "find_book" "strict": true }"#),
        ("", r#"{ "name": "find_book", }"#),
        ("", ""),
        ("", "[1e999]"),
    ],
    passes: [("", "\u{feff}{ \"name\": \"find_book\", \"description\": \"Finds a book.\" }")],
}

/// The parser finds this, before any row is looked at.
impl Rule for InvalidJson {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, _: &mut Context) {}
}
