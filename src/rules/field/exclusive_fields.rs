use super::Part;
use super::path::find;
use crate::rules::prelude::*;

rule! {
    /// Two fields that exclude each other are both set.
    "exclusive-fields": ExclusiveFields {
        part: Part = Part::Body,
        /// Two dotted paths. The fix removes the second.
        keys: Strings,
    }
    fails: [("anthropic", r#"{ "type": "web_search_20250305", "name": "web_search",
        "allowed_domains": ["example.com"], "blocked_domains": ["example.org"] }"#)],
    passes: [("anthropic", r#"{ "type": "web_search_20250305", "name": "web_search", "allowed_domains": ["example.com"], "blocked_domains": null }"#)],
}

impl Rule for ExclusiveFields {
    fn trigger(&self) -> Trigger {
        self.part.trigger(self.keys.iter().last().map_or(NameFilter::ANY, NameFilter::of_proto_path))
    }

    fn check(&self, cx: &mut Context) {
        let [kept, refused] = self.keys.to_vec()[..] else { return };
        self.part.each(cx, &mut |cx, object| {
            if let [Some(first), Some(second)] = [kept, refused].map(|path| find(object, path)) {
                cx.report(second, format!("`{refused}` cannot be combined with `{kept}`"))
                    .help("keep one of the two")
                    .related(first, "the other field")
                    .unsafe_fix(format!("remove `{refused}`"), [Edit::Remove(second)]);
            }
        });
    }

    fn unworkable(&self) -> Option<&'static str> {
        (self.keys.iter().count() != 2).then_some("`keys` has to list two keys")
    }
}
