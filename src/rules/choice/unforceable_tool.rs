use crate::rules::prelude::*;
use crate::schema::NameSet;

choices! {
    /// Why the model cannot be made to call a tool.
    #[derive(Clone, Copy)]
    enum Barrier {
        /// It is deferred, or inside a namespace.
        NotLoaded = "not-loaded",
        /// Its `allowed_callers` lacks `direct`.
        OnlyFromCode = "only-from-code",
    }
}

rule! {
    /// `tool_choice` names a tool that the model cannot call directly.
    "unforceable-tool": UnforceableTool { barrier: Barrier }
    fails: [("anthropic", r#"{ "messages": [{ "role": "user", "content": "Hello" }],
        "tools": [{ "name": "find_book", "input_schema": { "type": "object" }, "allowed_callers": ["code_execution_20260120"] }],
        "tool_choice": { "type": "tool", "name": "find_book" } }"#)],
    passes: [("openai", r#"{ "input": "Hi", "tools": [{ "type": "function", "name": "f" }], "tool_choice": { "type": "function", "name": "f" } }"#)],
}

impl Rule for UnforceableTool {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ChosenTools)
    }

    fn check(&self, cx: &mut Context) {
        let Some(choice) = cx.request.choice.as_ref() else { return };
        if matches!(self.barrier, Barrier::NotLoaded) {
            for &search in choice.types.iter().filter(|type_name| type_name.text() == "tool_search") {
                cx.report(search, "tool search cannot be chosen").help("let the model choose");
            }
        }
        if choice.names.is_empty() {
            return;
        }
        let is_barred = |tool: &&Tool| match self.barrier {
            Barrier::NotLoaded => tool.deferred.is_some() || tool.namespace.is_some(),
            Barrier::OnlyFromCode => !tool.callers.model,
        };
        let reason = match self.barrier {
            Barrier::NotLoaded => "it is deferred or inside a namespace",
            Barrier::OnlyFromCode => "its `allowed_callers` lacks \"direct\"",
        };
        let barred: NameSet =
            cx.request.declared().filter(|tool| tool.is_known).filter(is_barred).map(Tool::label).collect();
        for &name in choice.names.iter().filter(|name| barred.contains(name.text())) {
            let auto = super::make_auto(cx, choice);
            cx.report(name, format!("{} cannot be chosen, because {reason}", show(name)))
                .help("choose another tool, or let the model choose")
                .unsafe_fix("let the model choose", auto);
        }
    }
}
