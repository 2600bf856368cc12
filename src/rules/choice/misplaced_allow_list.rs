use crate::model::Mode;
use crate::rules::prelude::*;

rule! {
    /// `allowedFunctionNames` is set in a mode that does not read it.
    "misplaced-allow-list": MisplacedAllowList
    fails: [("gemini", r#"{ "contents": [], "tools": [{ "functionDeclarations": [{ "name": "find_book" }] }],
        "toolConfig": { "functionCallingConfig": { "mode": "AUTO", "allowedFunctionNames": ["find_book"] } } }"#)],
    passes: [("gemini", r#"{ "contents": [], "tools": [{ "functionDeclarations": [{ "name": "find_book" }] }],
        "toolConfig": { "functionCallingConfig": { "mode": "any", "allowedFunctionNames": ["find_book"] } } }"#)],
}

impl Rule for MisplacedAllowList {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Choice)
    }

    fn check(&self, cx: &mut Context) {
        let Some(choice) = cx.request.choice.as_ref().filter(|choice| matches!(choice.mode, Mode::Auto | Mode::None))
        else {
            return;
        };
        if let Some(list) = choice.allow_list.filter(|list| !list.is_empty()) {
            let edit =
                if choice.mode == Mode::Auto { cx.wire().enforce_allow_list(choice) } else { Some(Edit::Remove(list)) };
            cx.report(list, "allowed names need the mode \"ANY\" or \"VALIDATED\"")
                .help("\"VALIDATED\" lets the model answer in text too")
                .unsafe_fix("make the mode and the list agree", edit);
        }
    }
}
