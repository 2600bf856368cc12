use crate::model::Mode;
use crate::rules::prelude::*;

rule! {
    /// `tool_choice` is not spelled as this API spells it.
    ///
    /// Chat Completions and Responses say `"required"` where Messages says `{ "type": "any" }`, and each of the three
    /// names a tool in another way. A word or a type that no API is known to have only warns, as it may be new.
    "invalid-choice": InvalidChoice {
        /// Other words that this provider takes.
        also: Strings = Strings::default(),
    }
    fails: [
        ("openai", r#"{ "input": "Hello", "tools": [{ "type": "function", "name": "find_book" }],
            "tool_choice": { "type": "function", "function": { "name": "find_book" } } }"#),
        ("anthropic", r#"{ "messages": [{ "role": "user", "content": "Hi" }], "tool_choice": "auto" }"#),
        ("openai", r#"{ "messages": [], "tools": [{ "type": "function", "function": { "name": "f" } }], "tool_choice": "f" }"#),
        ("anthropic", r#"{ "model": "claude-opus-4-6", "messages": [], "tool_choice": { "type": "eager" } }"#),
    ],
    passes: [("mistral", r#"{ "messages": [], "tools": [{ "function": { "name": "f" } }], "tool_choice": "any" }"#)],
}

impl Rule for InvalidChoice {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Choice)
    }

    fn check(&self, cx: &mut Context) {
        let Some(choice) = cx.body().and(cx.request.choice.as_ref()) else { return };
        let names_tool =
            |word: &Json| cx.tools().any(|tool| tool.is_known && tool.name.is_some_and(|name| name.same(*word)));
        let bare_name = choice.word.filter(names_tool);
        if (choice.fits.contains(cx.api) && bare_name.is_none()) || self.also.contains(choice.json.text()) {
            return;
        }
        let wire = cx.wire();
        if choice.is_new && bare_name.is_none() {
            let message = format!("{} is not a tool choice that {} is known to have", show(choice.json), wire.title());
            cx.report(choice.json, message).help("correct it, unless the provider has added it lately").at_most_warn();
            return;
        }
        let meant = match choice.mode {
            Mode::Unreadable if bare_name.is_some() => wire.write_choice(Mode::Named, bare_name),
            Mode::Unreadable | Mode::AllowList => None,
            mode => wire.write_choice(mode, choice.names.first().copied()),
        };
        let problem =
            cx.report(choice.json, format!("{} is not a tool choice that {} has", show(choice.json), wire.title()));
        problem.supersede_others();
        if let Some(meant) = meant {
            // The new spelling has room for the mode and a function's name, and for nothing else.
            let members_kept = if choice.mode == Mode::Named { 2 } else { 1 };
            let loses_nothing = choice.json.count() <= members_kept && choice.kind != Some(ToolKind::Custom);
            problem.help(format!("write it as `{meant}`"));
            problem.fix(loses_nothing, "respell the choice", [Edit::Replace(choice.json, meant)]);
        }
    }
}
