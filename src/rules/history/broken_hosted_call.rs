use super::repair::{demote, remove};
use crate::rules::prelude::*;

rule! {
    /// A call that the provider runs itself has lost its result, or its result has lost it, or the caller answered it.
    ///
    /// Both halves belong in the assistant's turn. A stream that was cut off, or a filter that knows only `tool_use`,
    /// keeps one of them.
    "broken-hosted-call": BrokenHostedCall
    fails: [
        ("anthropic", r#"[{ "role": "assistant", "content": [
                { "type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": { "query": "opening hours" } }] },
            { "role": "user", "content": "Never mind." }]"#),
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": [] }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {} }] }]"#)],
}

impl Rule for BrokenHostedCall {
    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for (i, block) in history.blocks.iter().enumerate().filter(|(_, block)| block.hosted) {
            // A result right after its call is recorded as accepted, even with another id.
            let beside =
                if block.kind == BlockKind::Call { history.blocks.get(i + 1) } else { history.blocks[..i].last() };
            if beside.is_some_and(|other| other.hosted && other.kind != block.kind && other.partner.is_none()) {
                continue;
            }
            let id = quote(block.id_text());
            match (block.kind, history.partner(block)) {
                (BlockKind::Call, Some(result)) if !result.hosted => {
                    cx.report(result.json, format!("the provider runs the call {id}, so it takes no `tool_result`"))
                        .help("answer only the calls that your code runs")
                        .related(block.json, "the call")
                        .safe_fix("keep the result as plain text", demote(history, wire, result, false));
                }
                (BlockKind::Call, None) => {
                    // It may stay open while the caller answers the turn's other calls.
                    let next = history.run_ends[block.turn];
                    let is_waiting = history.run_ends.get(next).is_none_or(|&end| {
                        end == history.turns.len()
                            && history.blocks.last().is_some_and(|last| last.kind == BlockKind::Result)
                    });
                    if !is_waiting {
                        let input = block.payload.map(|input| input.to_string()).unwrap_or_default();
                        let text = wire
                            .write_text(format!("[A call to {} did not finish: {input}]", block.name_text()).into());
                        cx.report(block.json, format!("the hosted call {id} has no result"))
                            .help("send the turn back as the model gave it")
                            .safe_fix("keep the call as plain text", [Edit::Replace(block.json, text)]);
                    }
                }
                (BlockKind::Result, None) => {
                    let problem = cx
                        .report(block.json, format!("no hosted call has the id {id}"))
                        .help("send the turn back as the model gave it");
                    if block.payload.is_none_or(Json::is_empty) {
                        problem.safe_fix("remove the empty result", remove(history, &[block]));
                    }
                    problem.safe_fix("keep the result as plain text", demote(history, wire, block, true));
                }
                _ => {}
            }
        }
    }
}
