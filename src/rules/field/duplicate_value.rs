use foldhash::HashMap;

use super::{Part, path};
use crate::rules::prelude::*;

rule! {
    /// Two objects have the same text in a field that has to tell them apart.
    ///
    /// An example is two documents that are both named "document".
    "duplicate-value": DuplicateValue { part: Part = Part::Body, path: String }
    fails: [("bedrock", r#"[{ "role": "user", "content": [{ "text": "Compare these." },
        { "document": { "format": "txt", "name": "notes", "source": { "bytes": "QQ==" } } },
        { "document": { "format": "txt", "name": "notes", "source": { "bytes": "Qg==" } } }] }]"#)],
    passes: [("bedrock", r#"[{ "role": "user", "content": [{ "text": "Compare these." },
        { "document": { "format": "txt", "name": "notes", "source": { "bytes": "QQ==" } } },
        { "document": { "format": "txt", "name": "more notes", "source": { "bytes": "Qg==" } } }] }]"#)],
}

impl Rule for DuplicateValue {
    fn trigger(&self) -> Trigger {
        self.part.trigger_at(&self.path)
    }

    fn check(&self, cx: &mut Context) {
        let mut seen = HashMap::default();
        self.part.each_value(cx, &self.path, &mut |cx, value| {
            let Some(text) = value.str() else { return };
            let (first, count) = seen.entry(text).or_insert((value, 0));
            *count += 1;
            if *count > 1 {
                cx.report(value, format!("{} is {} a second time", path::subject(&self.path), show(value)))
                    .related(*first, "the first one")
                    .help("give each one a value of its own")
                    .unsafe_fix("number it", [Edit::replace(value, format!("{text}-{count}"))]);
            }
        });
    }

    fn unworkable(&self) -> Option<&'static str> {
        path::fault(&self.path)
    }
}
