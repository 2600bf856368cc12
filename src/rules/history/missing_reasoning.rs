use crate::rules::prelude::*;

rule! {
    /// While the model thinks, a turn with calls is sent back without its reasoning.
    ///
    /// SDKs that know only OpenAI's fields drop `reasoning_content`. The fix sends an empty one, which is accepted on
    /// Chat Completions.
    "missing-reasoning": MissingReasoning {
        /// Whether only the turns since the user last spoke count.
        only_current: bool,
    }
    fails: [("deepseek", r#"{ "model": "deepseek-v4-flash", "tools": [{ "type": "function", "function": { "name": "find_book" } }], "messages": [
        { "role": "assistant", "tool_calls": [{ "id": "call_1", "type": "function", "function": { "name": "find_book", "arguments": "{}" } }] },
        { "role": "tool", "tool_call_id": "call_1", "content": "Shelf 4." }] }"#)],
    passes: [("deepseek", r#"{ "model": "deepseek-v4-flash", "thinking": { "type": "disabled" }, "tools": [{ "type": "function", "function": { "name": "f" } }],
        "messages": [{ "role": "assistant", "tool_calls": [{ "id": "a", "type": "function", "function": { "name": "f", "arguments": "{}" } }] }] }"#)],
}

impl Rule for MissingReasoning {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        let prompt = if self.only_current { history.last_prompt() } else { None };
        for call in history.rounds().map(|round| &round[0]).filter(|call| Some(call.turn) > prompt) {
            let turn = &history.turns[call.turn];
            // Where reasoning is a field of the message, each message needs its own.
            if let Some(edit) = wire.add_reasoning_field(turn.json) {
                if !history.parts_of(turn).iter().any(Part::is_thinking) {
                    cx.report(turn.json, "this message has calls, but no `reasoning_content`")
                        .help("send the message back as the model gave it")
                        .safe_fix("add `reasoning_content`", [edit]);
                }
                continue;
            }
            // One thinking block at the start of the exchange covers all its turns.
            let before_run = history.turns[..call.turn].iter().rposition(|turn| turn.role != Role::Assistant);
            let run_start = before_run.map_or(0, |index| index + 1);
            let covering =
                history.parts_in(prompt.map_or(run_start, |prompt| prompt.min(run_start))..history.run_end(call.turn));
            let starts_out_of_sight = history.continues && prompt.is_none();
            if !starts_out_of_sight && !covering.iter().any(|part| part.is_thinking() || part.is_unknown()) {
                cx.report(call.json, "this call is sent back without the thinking that led to it")
                    .help("send the whole turn back as the model gave it");
            }
            if self.only_current {
                break;
            }
        }
    }
}
