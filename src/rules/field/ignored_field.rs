use super::Part;
use crate::rules::prelude::*;

rule! {
    /// A field that does not do what it seems to.
    ///
    /// The request may be accepted, but the field is ignored, deprecated, or meant for another place.
    "ignored-field": IgnoredField {
        part: Part,
        key: String,
        help: String,
        /// The key that does the job, if the value only has to move there.
        instead: Option<String>,
    }
    fails: [
        ("reygrid", r#"{ "message": "Renew my loan",
            "tools": [{ "type": "function", "function": { "name": "renew", "description": "Renews a loan." } }] }"#),
        ("meta", r#"{ "type": "custom", "name": "run_query", "parameters": { "type": "object" } }"#),
    ],
    passes: [("meta", r#"{ "input": "Hello", "tools": [{ "type": "web_search" }], "max_tool_calls": 2 }"#)],
}

impl Rule for IgnoredField {
    fn trigger(&self) -> Trigger {
        self.part.trigger(NameFilter::of(&self.key))
    }

    fn check(&self, cx: &mut Context) {
        self.part.each(cx, &mut |cx, object| {
            let Some(value) = object.field(&self.key) else { return };
            let problem = cx
                .report_key(value, format!("`{}` does not have its usual effect here", self.key))
                .help(self.help.clone());
            if let Some(instead) = self.instead.as_ref().filter(|instead| object.get(instead).is_none()) {
                problem.safe_fix(format!("rename it to `{instead}`"), [Edit::Rename(value, instead.clone().into())]);
            }
        });
    }
}
