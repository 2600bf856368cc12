use super::rename::Renamer;
use crate::rules::prelude::*;
use crate::text::names::{Alphabet, PORTABLE_LENGTH};

choices! {
    /// What a name belongs to.
    #[derive(Clone, Copy, PartialEq)]
    pub(super) enum Of {
        /// Functions and custom tools.
        Tool = "tool",
        /// Functions.
        Function = "function",
        /// Namespaces.
        Namespace = "namespace",
        /// Output schemas.
        Output = "output",
    }
}

impl Of {
    pub fn trigger(self) -> Trigger {
        Trigger::on(match self {
            Self::Tool | Self::Function => Has::Tools,
            Self::Output => Has::Output,
            _ => Has::SpecialTools,
        })
    }

    pub fn covers(self, tool: &Tool) -> bool {
        match self {
            Self::Tool => tool.is_callable(),
            Self::Function => tool.kind == ToolKind::Function,
            Self::Namespace => tool.kind == ToolKind::Namespace,
            Self::Output => false,
        }
    }

    pub fn names<'a>(self, cx: &Context<'_, 'a>) -> Vec<Json<'a>> {
        match self {
            Self::Output => cx.request.output.iter().filter_map(|output| output.name).collect(),
            _ => cx.tools().filter(|tool| self.covers(tool)).filter_map(|tool| tool.name).collect(),
        }
    }
}

rule! {
    /// A name is empty, or has a character that the provider does not allow.
    ///
    /// Letters, digits, `_` and `-` work everywhere, as long as the name does not start with a digit or `-`. MCP also
    /// allows dots, which is where many refused names come from.
    "invalid-name": InvalidName { of: Of = Of::Tool, alphabet: Alphabet = Alphabet::PLAIN }
    judges: Value,
    fails: [
        ("openai", r#"{ "name": "library.find_book", "description": "Finds a book." }"#),
        ("meta", r#"{ "name": "lib.shelf.find", "description": "" }"#),
        ("gemini", r#"{ "name": "7day_forecast", "description": "" }"#),
        ("openai", r#"{ "model": "gpt-4o", "tools": [{ "type": "function", "function": { "name": "a b" } },
            { "type": "function", "function": { "name": "a_b" } }],
            "messages": [], "tool_choice": { "type": "function", "function": { "name": "a b" } } }"#),
    ],
    passes: [("meta", r#"[{ "type": "custom", "name": "a.b.c" }, { "type": "function", "name": "shelf.find" }]"#)],
}

impl Rule for InvalidName {
    fn trigger(&self) -> Trigger {
        self.of.trigger()
    }

    fn check(&self, cx: &mut Context) {
        let mut renamer = Renamer::new(cx.request);
        for name in self.of.names(cx) {
            let Some(fault) = self.alphabet.fault(name.text()) else { continue };
            let message =
                if name.is_empty() { "the name is empty".into() } else { format!("the name {} {fault}", show(name)) };
            let problem = cx.report(name, message).help(self.alphabet.help());
            if !name.is_empty() {
                renamer.offer(problem, &self.alphabet.spell(name.text()), PORTABLE_LENGTH);
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        if matches!(self.of, Of::Tool | Of::Function) {
            // A table gives its gravest row first.
            needs.alphabet.get_or_insert(self.alphabet);
        }
    }
}
