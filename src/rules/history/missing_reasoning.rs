use crate::Api;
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
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let prompt = history.last_prompt().filter(|_| self.only_current);
        for call in history.rounds().map(|round| &history.blocks[round[0]]).filter(|call| Some(call.turn) > prompt) {
            let turn = &history.turns[call.turn];
            if cx.api == Api::Chat {
                if !turn.json.has("reasoning_content") {
                    let own = turn
                        .json
                        .field("reasoning")
                        .filter(|text| text.is(Kind::String))
                        .map_or("".into(), Value::from);
                    cx.report(turn.json, "this message has calls, but no `reasoning_content`")
                        .help("send the message back as the model gave it")
                        .safe_fix("add `reasoning_content`", [Edit::set(turn.json, "reasoning_content", own)]);
                }
                continue;
            }
            // One thinking block at the start of the exchange covers all its turns.
            let since =
                history.turns[..call.turn].iter().rposition(|turn| turn.role != Role::Assistant).map_or(0, |i| i + 1);
            let covered = prompt.map_or(since, |prompt| prompt.min(since))..history.run_ends[call.turn];
            if history.blocks_in(covered).iter().all(|block| block.kind != BlockKind::Thinking) {
                cx.report(call.json, "this call is sent back without the thinking that led to it")
                    .help("send the whole turn back as the model gave it");
            }
            if self.only_current {
                break;
            }
        }
    }
}
