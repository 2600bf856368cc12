use super::Part;
use crate::rules::prelude::*;

rule! {
    /// Two fields that exclude each other are both set.
    "exclusive-fields": ExclusiveFields { part: Part, keys: [&'static str; 2] }
    fails: [("anthropic", r#"{ "type": "web_search_20250305", "name": "web_search",
        "allowed_domains": ["example.com"], "blocked_domains": ["example.org"] }"#)],
    passes: [("anthropic", r#"{ "type": "web_search_20250305", "name": "web_search", "allowed_domains": ["example.com"], "blocked_domains": null }"#)],
}

impl Rule for ExclusiveFields {
    fn check(&self, cx: &mut Context) {
        self.part.each(cx, &mut |cx, object| {
            if let [Some(first), Some(second)] = object.fields(self.keys) {
                cx.report(second, format!("`{}` cannot be combined with `{}`", self.keys[1], self.keys[0]))
                    .help("keep one of the two")
                    .related(first, "the other field")
                    .unsafe_fix(format!("remove `{}`", self.keys[1]), [Edit::Remove(second)]);
            }
        });
    }
}
