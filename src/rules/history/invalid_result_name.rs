use crate::rules::prelude::*;

rule! {
    /// A function response does not have the name of its call.
    ///
    /// Bridges from APIs that pair by id often have no name at hand.
    "invalid-result-name": InvalidResultName {
        /// Whether any other name counts, and not only an empty one.
        if_different: bool,
    }
    fails: [("gemini", r#"[{ "role": "user", "parts": [{ "text": "Is it on the shelf?" }] },
        { "role": "model", "parts": [{ "functionCall": { "name": "find_book" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "", "response": { "shelf": 4 } } }] }]"#)],
    passes: [("gemini", r#"[{ "role": "model", "parts": [{ "functionCall": { "name": "a" } }, { "functionCall": { "name": "b" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "b", "response": {} } }, { "functionResponse": { "name": "a", "response": {} } }] }]"#)],
}

impl Rule for InvalidResultName {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let Some(key) = cx.wire().turn_keys().result_name else { return };
        for result in history.results() {
            let Some(called) = history.call_of(result).and_then(|call| call.name) else { continue };
            let name = result.name_text();
            if name == called.text() || !(name.is_empty() || self.if_different) {
                continue;
            }
            cx.report(
                result.name.unwrap_or(result.holder),
                format!("this response is named {}, but its call is to {}", quote(name), show(called)),
            )
            .help("name a response after the function that was called")
            .related(called, "the call")
            .fix(name.is_empty(), "give it the name of its call", [Edit::set(result.holder, key, called)]);
        }
    }
}
