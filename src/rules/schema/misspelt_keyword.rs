use crate::rules::prelude::*;

rule! {
    /// A key is nearly a keyword.
    ///
    /// JSON Schema ignores unknown keys, so the constraint silently does nothing.
    "misspelt-keyword": MisspeltKeyword
    judges: Value,
    fails: [("", r#"{ "type": "object", "properties": { "isbn": { "type": "string" } }, "requried": ["isbn"] }"#)],
    passes: [("", r#"{ "type": "object", "properties": { "requried": { "type": "string", "note": 1, "x-format": 2 } } }"#)],
}

impl Rule for MisspeltKeyword {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Unknown))
    }

    fn check(&self, cx: &mut Context) {
        // Too many ordinary words are one letter away from the short keywords.
        let candidates = !keywords!(Unknown | Id | Not | If | Then | Else | Comment | Dialect);
        cx.each_with(keywords!(Unknown), &mut |cx, usage, node| {
            for (key, value) in node.json.entries() {
                if usage.schema.keyword(key) != Keyword::Unknown || key.starts_with("x-") {
                    continue;
                }
                if let Some(likely) = nearest(key, &mut (candidates - node.keywords).iter().map(Keyword::name)) {
                    cx.report_key(value, format!("{} is not a keyword, so it has no effect", quote(key)))
                        .supersede_others()
                        .suggest(Some(likely))
                        .unsafe_fix(format!("rename it to `{likely}`"), [Edit::Rename(value, likely.into())]);
                }
            }
        });
    }
}
