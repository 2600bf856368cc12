use enumset::EnumSet;

use crate::model::Mode;
use crate::rules::Problem;
use crate::rules::prelude::*;

rule! {
    /// `tool_choice` or `parallel_tool_calls` is set, but the request has no tools.
    ///
    /// It happens on the last turn of an agent loop, which drops the tools and keeps the rest.
    "choice-without-tools": ChoiceWithoutTools {
        modes: EnumSet<Mode> = EnumSet::all(),
        /// Whether the setting for parallel calls counts too.
        parallel_too: bool,
        /// Whether the tools that the provider runs itself do not count.
        needs_function: bool,
    }
    fails: [
        ("", r#"{ "model": "gpt-4.1", "messages": [{ "role": "user", "content": "Hello" }], "tool_choice": "auto" }"#),
        ("", r#"{ "model": "gpt-4.1", "messages": [], "parallel_tool_calls": false }"#),
    ],
    passes: [("", r#"{ "model": "gpt-4.1", "input": "Hello", "tool_choice": "auto" }"#),
        ("openai", r#"{ "input": "Hello", "prompt": { "id": "pmpt_1" }, "tool_choice": "required" }"#)],
}

impl Rule for ChoiceWithoutTools {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Choice)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        let is_hosted = |tool: &Tool| tool.kind == ToolKind::BuiltIn && tool.is_known && !tool.runs_on_client;
        if cx.body().is_none() || cx.tools().any(|tool| !(self.needs_function && is_hosted(tool))) {
            return;
        }
        if let Some(choice) =
            request.choice.as_ref().filter(|choice| self.modes.contains(choice.mode) && !choice.is_new)
        {
            let is_inert = request.tools.is_empty() && matches!(choice.mode, Mode::Auto | Mode::None);
            if let Some(problem) = report(cx, choice.json) {
                problem.fix(is_inert, removal_title(choice.json), [Edit::Remove(choice.json)]);
            }
        }
        if self.parallel_too
            && let Some(flag) = request.parallel_calls
            && let Some(problem) = report(cx, flag)
        {
            problem.safe_fix(removal_title(flag), [Edit::Remove(flag)]);
        }
    }
}

fn report<'c, 'a>(cx: &'c mut Context<'_, 'a>, setting: Json<'a>) -> Option<&'c mut Problem<'a>> {
    let key = setting.key().unwrap_or("");
    let lacking = if cx.request.tools.is_empty() { "tools" } else { "functions" };
    let problem = cx.report_absence(setting, format!("`{key}` is set, but the request has no {lacking}"))?;
    Some(problem.supersede_others().help(format!("leave `{key}` out along with the {lacking}")))
}

fn removal_title(setting: Json) -> String {
    format!("remove `{}`", setting.key().unwrap_or(""))
}
