use super::repair::remove;
use super::retell::{Stray, retell_hosted};
use crate::model::{Hosted, PartKind, UnknownParts};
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
        ("anthropic", r#"{ "model": "claude-opus-5", "max_tokens": 64, "messages": [{ "role": "user", "content": "When do you open?" },
            { "role": "assistant", "content": [{ "type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {} }] }] }"#),
    ],
    passes: [("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {} }] }]"#)],
}

impl Rule for BrokenHostedCall {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::HostedCalls)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        if !history.parts.iter().any(Part::is_hosted) {
            return;
        }
        let unknown = UnknownParts::of(history);
        for (index, part) in history.parts.iter().enumerate().filter(|&(index, _)| !history.is_paired(index)) {
            // A result right after its call is recorded as accepted, even with another id.
            let is_open_half = |other: usize| {
                history.parts.get(other).is_some_and(|half| half.is_hosted() && half.block_kind() != part.block_kind())
                    && !history.is_paired(other)
            };
            match part.kind {
                PartKind::HostedCall(_) if is_open_half(index + 1) => {}
                PartKind::HostedCall(_) if is_waiting(history, part) => check_still_declared(cx, part),
                PartKind::HostedCall(_) if unknown.may_hold_result(index) || unknown.follows(part.turn) => {
                    cx.leave_unchecked(part.json, "a block that toolvet does not know may be this call's result");
                }
                PartKind::HostedCall(call) => report_open_call(cx, index, call),
                PartKind::HostedResult(_) if index.checked_sub(1).is_some_and(is_open_half) || history.continues => {}
                PartKind::HostedResult(_) if unknown.may_hold_call(index) => {
                    cx.leave_unchecked(part.json, "a block that toolvet does not know may be this result's call");
                }
                PartKind::HostedResult(result) => report_stray_result(cx, part, result),
                _ => {}
            }
        }
        let hosted_call_of = |result: &ToolResult| {
            history.link(result.part).partner.map(|call| &history.parts[call]).filter(|call| call.is_hosted())
        };
        for stray in Stray::all(history, |result| hosted_call_of(result).is_some()) {
            let Some(call) = hosted_call_of(stray.result) else { continue };
            let retelling = stray.retelling(cx);
            let id = quote(stray.result.id_text());
            let message = format!("the provider runs the call {id}, so it takes no `tool_result`");
            let problem = cx.report(stray.result.json, message).help("answer only the calls that your code runs");
            retelling.offer(problem.related(call.json, "the call"));
        }
    }
}

/// A hosted call stays open while its turn is paused, and while the caller answers the turn's other calls.
fn is_waiting(history: &History, call: &Part) -> bool {
    let next = history.run_end(call.turn);
    next == history.turns.len()
        || (history.run_end(next) == history.turns.len() && history.parts.last().is_some_and(Part::is_result))
}

/// One hosted tool may run on behalf of another, so any of them will do.
fn check_still_declared<'a>(cx: &mut Context<'_, 'a>, call: &Part<'a>) {
    let has_hosted_tool = cx.tools().any(|tool| tool.kind != ToolKind::Function);
    if cx.body().is_some()
        && !has_hosted_tool
        && let Some(problem) =
            cx.report_absence(call.json, "this hosted call has yet to run, but its tool is not declared")
    {
        problem.help("keep the tool in the request until the call has its result");
    }
}

fn report_open_call<'a>(cx: &mut Context<'_, 'a>, index: usize, call: Hosted<'a>) {
    let (history, wire) = (cx.native_history, cx.wire());
    let part = &history.parts[index];
    let problem =
        cx.report(part.json, format!("the hosted call {} has no result", quote(call.id.map_or("", Json::text))));
    problem.help("send the turn back as the model gave it");

    // The call was rightly open when its turn was last sent, so that turn stays as it is in the prompt cache.
    let answering = history.answering_turns(part.turn);
    let ends_its_turn = history.parts.get(index + 1).is_none_or(|next| next.turn >= answering.start);
    let was_answered = history.parts_in(answering.clone()).last().is_some_and(Part::is_result);
    let resumed = history.turns.get(answering.end).filter(|turn| was_answered && turn.role == Role::Assistant);
    if let Some(failure) = wire.write_hosted_failure(part.json) {
        let title = "answer that the tool was unavailable";
        if let Some(resumed) = resumed {
            problem.safe_fix(title, [Edit::before(resumed.json, failure)]);
        } else if ends_its_turn && !history.parts_in(answering.clone()).iter().any(Part::is_result) {
            problem.safe_fix(title, [Edit::after(history.turns[answering.start - 1].json, failure)]);
        }
    }
    let name = call.name.map_or("", Json::text);
    let input = call.payload.map(|input| input.to_string()).unwrap_or_default();
    let text = wire.write_text(format!("[A call to {name} did not finish: {input}]").into());
    problem.safe_fix("keep the call as plain text", [Edit::Replace(part.json, text)]);
}

fn report_stray_result<'a>(cx: &mut Context<'_, 'a>, part: &Part<'a>, result: Hosted<'a>) {
    let (history, wire) = (cx.native_history, cx.wire());
    let problem =
        cx.report(part.json, format!("no hosted call has the id {}", quote(result.id.map_or("", Json::text))));
    problem.help("send the turn back as the model gave it");
    if result.payload.is_none_or(Json::is_empty) {
        problem.safe_fix("remove the empty result", remove(history, &[part]));
    } else {
        retell_hosted(problem, wire, part.json, result);
    }
}
