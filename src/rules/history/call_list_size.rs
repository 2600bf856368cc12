use crate::rules::prelude::*;

rule! {
    /// A message's `tool_calls` is empty, or has more calls than the provider takes.
    ///
    /// Frameworks write `tool_calls: []` on every assistant message.
    "call-list-size": CallListSize { max: Option<usize> }
    fails: [("openai", r#"[{ "role": "assistant", "content": "It is on shelf 4.", "tool_calls": [] }]"#)],
    passes: [("openai", r#"[{ "role": "assistant", "content": "It is on shelf 4.", "tool_calls": null }]"#)],
}

impl Rule for CallListSize {
    fn check(&self, cx: &mut Context) {
        for list in cx.native_history.turns.iter().filter_map(|turn| turn.call_list) {
            let used = list.count();
            if used == 0 {
                cx.report(list, "`tool_calls` is empty")
                    .help("leave it out")
                    .safe_fix("remove `tool_calls`", [Edit::Remove(list)]);
            } else if let Some(max) = self.max.filter(|&max| cx.exceeds(list, "calls in a message", used, max)) {
                cx.report(list, format!("this message has {used} calls, and the limit is {max}"))
                    .help("split it into several turns");
            }
        }
    }
}
