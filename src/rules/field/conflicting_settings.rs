use super::path::{find, set};
use crate::rules::prelude::*;
use crate::rules::setting::Assignment;

choices! {
    /// The part of a request that a conflict is shown at.
    enum Place {
        /// The field at this dotted path, or the body if there is none.
        Field(String) = "field",
        /// The request for JSON output.
        Output = "output",
        /// The thinking setting.
        Thinking = "thinking",
        /// The reasoning effort.
        Effort = "effort",
        /// The first built-in tool that the provider runs itself.
        BuiltIn = "built-in",
    }
}

choices! {
    /// An unsafe repair for a conflict.
    enum Remedy {
        /// Removing it.
        Remove = "remove",
        /// Setting the field at a dotted path.
        Set(Assignment) = "set",
    }
}

rule! {
    /// Two settings of the request, or a setting and the model, cannot be used together.
    ///
    /// Examples are tool search with an output schema, functions with a JSON response type, and a kind of thinking
    /// that the model does not have.
    "conflicting-settings": ConflictingSettings { at: Place, message: String, help: String, remedy: Option<Remedy> }
    fails: [
        ("", r#"{ "model": "gpt-5.6", "messages": [{ "role": "user", "content": "Hello" }],
            "tools": [{ "type": "function", "function": { "name": "find_book" } }] }"#),
        ("gemini gemini-3-pro-preview", r#"{ "contents": [{ "parts": [{ "text": "Hello" }] }],
            "tools": [{ "functionDeclarations": [{ "name": "f" }] }, { "googleSearch": {} }] }"#),
    ],
    passes: [("", r#"{ "model": "gpt-5.6", "reasoning_effort": "none", "messages": [],
        "tools": [{ "type": "function", "function": { "name": "find_book" } }] }"#)],
}

impl Rule for ConflictingSettings {
    fn trigger(&self) -> Trigger {
        Trigger::on(match self.at {
            Place::Output => Has::Output,
            Place::BuiltIn => Has::SpecialTools,
            _ => Has::Body,
        })
    }

    fn check(&self, cx: &mut Context) {
        let Some(body) = cx.body() else { return };
        let at = match &self.at {
            Place::Field(path) => Some(find(body, path).unwrap_or(body)),
            Place::Output => cx.request.output.as_ref().map(|output| output.json),
            Place::Thinking => cx.request.thinking,
            Place::Effort => cx.request.effort,
            Place::BuiltIn => cx.tools().find(|tool| is_hosted(tool)).map(|tool| tool.entry),
        };
        let Some(at) = at else { return };
        let problem = cx.report(at, self.message.as_str()).help(self.help.clone());
        match &self.remedy {
            None => {}
            Some(Remedy::Remove) => {
                problem.unsafe_fix(format!("remove `{}`", at.key().unwrap_or("")), [Edit::Remove(at)]);
            }
            Some(Remedy::Set(Assignment { path, value })) => {
                problem.unsafe_fix(format!("set `{path}` to {value}"), [set(body, path, value.value())]);
            }
        }
    }
}

fn is_hosted(tool: &Tool) -> bool {
    tool.kind == ToolKind::BuiltIn && tool.is_known && !tool.runs_on_client
}
