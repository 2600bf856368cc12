use enumset::EnumSet;

use crate::model::Mode;
use crate::rules::prelude::*;

rule! {
    /// The provider, the model, or the model while it thinks, cannot be told to use a tool in this way.
    ///
    /// With `auto`, say in the prompt which tool to use, and handle a plain answer too.
    "unsupported-choice": UnsupportedChoice {
        modes: EnumSet<Mode>,
        /// The end of the sentence that says that it is not supported.
        reason: String = "here".into(),
    }
    fails: [
        ("", r#"{ "model": "muse-spark-1.3", "input": "Is it on the shelf?",
            "tools": [{ "type": "function", "name": "find_book" }], "tool_choice": "required" }"#),
        ("anthropic", r#"{ "model": "claude-opus-5-5", "messages": [{ "role": "user", "content": "Hi" }],
            "tools": [{ "name": "f", "input_schema": { "type": "object" } }], "tool_choice": { "type": "any" } }"#),
    ],
    passes: [("anthropic", r#"{ "model": "claude-opus-4-6", "messages": [], "thinking": { "type": "adaptive" },
        "tools": [{ "name": "f", "input_schema": { "type": "object" } }], "tool_choice": { "type": "any" } }"#)],
}

impl Rule for UnsupportedChoice {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Choice)
    }

    fn check(&self, cx: &mut Context) {
        let Some(choice) = cx.request.choice.as_ref().filter(|choice| self.modes.contains(choice.mode)) else { return };
        let asked = match choice.mode {
            Mode::None => "turning tools off",
            Mode::Required => "requiring a tool call",
            Mode::Named => "forcing one tool",
            _ => "an allow-list",
        };
        let auto = super::make_auto(cx, choice);
        let thinking = cx.request.thinking;
        let problem = cx.report(choice.json, format!("{asked} is not supported {}", self.reason));
        problem
            .supersede_others()
            .help("let the model choose, and ask for the tool in the prompt")
            .unsafe_fix("let the model choose", auto);
        if let Some(thinking) = thinking
            && self.reason.contains("thinking")
        {
            problem.related(thinking, "thinking is set here");
        }
    }
}
