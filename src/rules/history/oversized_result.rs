use crate::rules::prelude::*;

rule! {
    /// A result is very large.
    ///
    /// The model reads all of it, and it is paid for on every later turn.
    "oversized-result": OversizedResult { max: usize }
    fails: [("", concat!(r#"[{ "role": "tool", "tool_call_id": "call_1", "content": ""#, eight!(eight!(eight!(eight!("one more row ")))), r#"" }]"#))],
    passes: [("", r#"[{ "role": "tool", "tool_call_id": "a", "content": "Shelf 4." }]"#)],
}

impl Rule for OversizedResult {
    fn trigger(&self) -> Trigger {
        Trigger::on(Sign::larger_than(self.max)).and(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        if !cx.worth_counting(cx.request.root.document().text.len(), self.max) {
            return;
        }
        for (result, content) in cx.history.results().filter_map(|result| Some((result, result.content?))) {
            let used = content.str().map_or_else(|| length(&super::retell::words_of(cx.history, result)), length);
            if cx.exceeds(content, "characters in a result", used, self.max) {
                cx.report(content, format!("this result has {used} characters, which is more than {}", self.max))
                    .help("return only what the model needs, and a way to get the rest");
            }
        }
    }
}
