use super::foreign_hosted::report_hosted;
use super::repair::{reasoning_as_text, remove};
use super::retell::{ATTACHMENTS_FOLLOW, fence_for, producer};
use crate::Api;
use crate::model::{Content, Message, PartKind};
use crate::rules::prelude::*;
use crate::rules::{Package, Problem};
use crate::text::fence::{Fence, SYSTEM_LABEL};
use crate::wire::{ContentReader, Wire};

rule! {
    /// A framework's message holds something that the provider's package cannot send as it is.
    ///
    /// One kind is an entry of LangChain's `invalid_tool_calls`, which some packages send and others leave out, so that
    /// either the call or its result stands alone. The fix makes it a valid call that has the broken text as
    /// `unparsed_arguments`. Another is another vendor's block, on which the package throws or which it passes on, or
    /// a step of which the package sends nothing but an empty message. The fix keeps reasoning as plain text, and
    /// removes a block that is empty or only repeats a call. A tool that another provider ran, such as a web search,
    /// becomes text that is marked as a tool's output. An attachment of a result that would be sent as base64 text
    /// moves into a user turn after the results, and a part of AI SDK 4 among newer messages gets the current form.
    /// A system message in mid-conversation, on which the packages for Gemini throw, becomes the user's under a label.
    /// An answer to a request for approval that has been cut away is removed.
    "unsendable-part": UnsendablePart
    fails: [
        ("openai", r#"[{ "type": "ai", "content": "", "invalid_tool_calls": [{ "id": "a", "name": "renew", "args": "{\"loan" }] },
            { "type": "tool", "tool_call_id": "a", "content": "The call was cut off." }]"#),
        ("gemini", r#"[{ "type": "ai", "content": [{ "type": "reasoning", "reasoning": "They have one loan." },
            { "type": "redacted_thinking", "data": "x" }, { "type": "text", "text": "Renewed." }] }]"#),
        ("gemini", r#"[{ "role": "user", "parts": [{ "type": "text", "text": "" }] }, { "role": "assistant", "parts": [
            { "type": "tool-web_search", "toolCallId": "ws_1", "state": "output-available", "providerExecuted": true,
                "input": { "query": "opening hours" }, "output": "From nine." }] }]"#),
        ("gemini", r#"[{ "type": "human", "content": "Hello" }, { "type": "system", "content": "They have one loan." }]"#),
        ("openai", r#"[{ "role": "user", "content": "Renew it." },
            { "role": "tool", "content": [{ "type": "tool-approval-response", "approvalId": "a", "approved": true }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "type": "ai", "content": [{ "type": "redacted_thinking", "data": "x" }] }]"#)],
}

impl Rule for UnsendablePart {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Framework)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire, api) = (cx.history, cx.wire(), cx.api);
        for (call, edits) in history.turns.iter().filter_map(|turn| wire.make_calls_valid(turn.json)) {
            cx.report(call, "the arguments of this call could not be parsed, so a package may leave it out")
                .help("move it to `tool_calls`, and answer it with the error")
                .safe_fix("make it a valid call that has the text as an argument", edits);
        }
        for (part, edits) in history.turns.iter().flat_map(|turn| wire.outdated_parts(turn.json)) {
            cx.report(part, "this part is in the form of an older version, which the framework no longer sends")
                .help("migrate the stored messages")
                .safe_fix("give it the current form", edits);
        }
        for approval in history.list.into_iter().flat_map(|list| wire.stray_approvals(list)) {
            let Some(part) = history.parts.iter().rfind(|part| part.json == approval.part) else { continue };
            cx.report(part.json, "this answers a request for approval that is not in the conversation")
                .help("keep each request together with its answer, or drop both")
                .fix(!approval.has_words, "remove the answer", remove(history, &[part]));
        }
        // Without one provider, the block's own vendor may be the one that is meant.
        let Some(package) = cx.package.filter(|_| cx.caller.named_providers == 1) else { return };
        for part in history.parts.iter().filter(|part| wire.is_unsendable(part, api)) {
            let message = format!("the package for {} cannot send this block", api.wire().title());
            let problem = cx.report(part.json, message).help("keep another vendor's blocks out of the content");
            keep_words(problem, history, wire, part);
        }
        if package.minds_empty_turns {
            check_emptied_steps(cx);
        }
        let Some(api) = package.api else { return };
        for (index, _) in
            history.parts.iter().enumerate().filter(|(_, part)| wire.is_foreign_hosted(part, api, package.is_claude))
        {
            report_hosted(cx, index, api);
        }
        if api.package_habits().refuses_later_system {
            check_later_system(cx, api);
        }
        if wire.garbles_media_in_results(api) {
            history.results().for_each(|result| check_media(cx, result, package));
        }
    }
}

fn check_later_system(cx: &mut Context, api: Api) {
    let (history, wire) = (cx.history, cx.wire());
    let later = history.turns.iter().skip_while(|turn| turn.role == Role::System);
    for turn in later.filter(|turn| turn.role == Role::System) {
        let message = format!("the package for {} takes a system message only at the start", api.wire().title());
        let problem =
            cx.report(turn.json, message).help("add it to the first system message, or send it as the user's");
        if let Some(text) = history.parts_of(turn).first().and_then(Part::text) {
            let labelled = Edit::replace(text, format!("{SYSTEM_LABEL}\n{}", text.text()));
            let edits = wire.give_to_user(turn.json).into_iter().chain([labelled]);
            problem.safe_fix("send it in its place as the user's, under a label", edits);
        }
    }
}

fn keep_words<'a>(problem: &mut Problem<'a>, history: &History<'a>, wire: &dyn Wire, part: &Part<'a>) {
    let text = if let PartKind::Thinking(thinking) = part.kind { reasoning_as_text(thinking) } else { None };
    match text {
        Some(text) => problem
            .safe_fix("keep the thinking as plain text", [Edit::Replace(part.json, wire.write_text(text.into()))]),
        None => problem.safe_fix("remove the block", remove(history, &[part])),
    };
}

/// A package that leaves out every part of a step still sends a message for it.
fn check_emptied_steps(cx: &mut Context) {
    let (history, wire, api) = (cx.history, cx.wire(), cx.api);
    let habits = api.package_habits();
    let is_left_out = |part: &Part| match part.kind {
        PartKind::Text(text) => text.is_empty(),
        PartKind::Thinking(thinking) => habits.drops_reasoning || thinking.paragraphs().all(str::is_empty),
        _ => matches!(part.kind, PartKind::Unsent),
    };
    // The rules about empty messages and blank text have the other cases.
    let is_cause = |part: &&Part| match part.text() {
        Some(text) => habits.drops_empty_parts && text != part.json,
        None => part.is_thinking() && (habits.drops_reasoning || habits.drops_empty_parts),
    };
    for (index, turn) in history.turns.iter().enumerate().filter(|(_, turn)| !turn.has_unknown_field) {
        // Words at the very end would ask the model to continue them.
        let is_final_assistant = index + 1 == history.turns.len() && turn.role == Role::Assistant;
        if turn.role == Role::System || (is_final_assistant && habits.drops_reasoning) {
            continue;
        }
        if let (Role::User, Some(list)) = (turn.role, turn.content)
            && !list.is_empty()
            && history.parts_of(turn).iter().all(|part| matches!(part.kind, PartKind::Unsent))
        {
            cx.report(list, "the package sends this as an empty message, unless your code converts its parts")
                .help("give the message a text")
                .safe_fix("mark it as empty in words", [Edit::append(list, wire.write_text("(empty)".into()))]);
        }
        let steps = history.parts_of(turn).split(|part| matches!(part.kind, PartKind::StepStart));
        for part in steps.filter(|step| step.iter().all(is_left_out)).filter_map(|step| step.iter().find(is_cause)) {
            let message = format!("the package for {} leaves this out, and sends an empty message", api.wire().title());
            let problem = cx.report(part.json, message).help("store no message that has nothing to send");
            match part.text().filter(|_| turn.role == Role::User) {
                Some(text) => _ = problem.safe_fix("mark it as empty in words", [Edit::replace(text, "(empty)")]),
                None => keep_words(problem, history, wire, part),
            }
        }
    }
}

fn check_media<'a>(cx: &mut Context<'_, 'a>, result: &ToolResult<'a>, package: Package) {
    let (history, wire) = (cx.history, cx.wire());
    let attached = history.parts_inside(result).iter().filter(|part| matches!(part.kind, PartKind::Media(_)));
    let media: Vec<Json> = attached.clone().map(|part| part.json).collect();
    let (Some(list), Some(&first), Some(api)) = (result.part_list, media.first(), cx.request.api) else { return };
    let problem = cx.report(first, "the package does not send an attachment of a result as media");
    problem.help("describe it in text, or send it in a message of the user");
    let Fence { opening, closing } = fence_for(producer(history, result), "", &media);
    let pieces = attached.map(|part| ContentReader { api, history }.part(Role::User, part));
    let pieces = [Content::text(opening)].into_iter().chain(pieces).chain([Content::text(closing)]).collect();
    let Ok(turns) = wire.write_message(&Message::new(Role::User, pieces)) else { return };
    let end = history.run_end(result.turn);
    // A turn of the user would end the wait for an approval.
    if end == history.turns.len() && history.calls().any(|call| call.may_stay_open) {
        return;
    }
    let moved = turns.into_iter().map(|turn| Edit::after(history.turns[end - 1].json, turn));
    let note = Edit::append(list, wire.write_text(ATTACHMENTS_FOLLOW.into()));
    let edits = moved.chain([note]).chain(media.iter().copied().map(Edit::Remove));
    problem.fix(package.takes_user_after_results, "move the media into a user turn", edits);
}
