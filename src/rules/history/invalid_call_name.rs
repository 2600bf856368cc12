use crate::model::{CallKind, tool_name};
use crate::rules::prelude::*;
use crate::schema::NameSet;
use crate::text::names::{Alphabet, SHORTEST_ALIAS, with_digest};

rule! {
    /// A past call has a name that the provider would not take for a tool.
    ///
    /// The model made the name up, or another provider allowed it.
    "invalid-call-name": InvalidCallName {
        alphabet: Alphabet = Alphabet::PLAIN,
        max: usize,
        /// Whether the name on a result counts too.
        results_too: bool,
    }
    fails: [("openai", r#"[{ "role": "assistant", "tool_calls": [
            { "id": "call_1", "type": "function", "function": { "name": "library.find_book", "arguments": "{}" } }] },
        { "role": "tool", "tool_call_id": "call_1", "content": "There is no such tool." }]"#)],
    passes: [("openai", r#"[{ "type": "function_call", "call_id": "a", "name": "gone_now", "arguments": "{}" }]"#)],
}

impl InvalidCallName {
    fn fault(&self, name: &str) -> Option<String> {
        let too_long = || (name.len() > self.max).then(|| format!("is longer than {} characters", self.max));
        self.alphabet.fault(name).or_else(too_long)
    }

    fn respell(&self, name: &str) -> String {
        let spelled = self.alphabet.spell(name);
        if spelled.len() > self.max { with_digest(&spelled, name, 0, self.max) } else { spelled }
    }

    fn check_results(&self, cx: &mut Context) {
        let history = cx.history;
        for result in history.results() {
            let Some(name) = result.name.filter(|name| !name.is_empty()) else { continue };
            let Some(fault) = self.fault(name.text()) else { continue };
            // The repair of a call's name, or of a result without a call, covers this one.
            let Some(called) = history.call_of(result).and_then(|call| call.name) else { continue };
            if self.fault(called.text()).is_none() {
                cx.report(name, format!("the name {} {fault}", show(name)))
                    .help(self.alphabet.help())
                    .safe_fix("give it the name of its call", [Edit::replace(name, called)]);
            }
        }
    }
}

impl Rule for InvalidCallName {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.history;
        let mut declared: Option<NameSet> = None;
        // A request for approval names a tool of an MCP server, which the provider calls.
        for call in history.calls().filter(|call| call.kind != CallKind::Approval) {
            let Some(name) = call.name else { continue };
            let old = tool_name(name);
            let Some(fault) = self.fault(old) else { continue };
            // A declared tool with this name has a finding of its own, whose fix renames its calls too.
            if declared.get_or_insert_with(|| cx.tools().map(Tool::label).collect()).contains(old) {
                continue;
            }
            let new = self.respell(old);
            let echoes = history.results_of(call).filter_map(|result| result.name);
            // A UI message has the name after a prefix.
            let prefix = name.text().strip_suffix(old).unwrap_or_default();
            let edits = [name].into_iter().chain(echoes).map(|place| Edit::replace(place, format!("{prefix}{new}")));
            let is_unsigned = history.parts[call.part].signature.is_none();
            let problem = cx.report(name, format!("the name {} {fault}", show(name)));
            problem.help(self.alphabet.help()).fix(is_unsigned, format!("respell it as {}", quote(&new)), edits);
        }
        if self.results_too {
            self.check_results(cx);
        }
    }

    fn unworkable(&self) -> Option<&'static str> {
        (self.max < SHORTEST_ALIAS).then_some("`max` has to be at least 9, which a stable alias needs")
    }
}
