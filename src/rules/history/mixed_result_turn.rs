use super::repair::{assistant_text, remove};
use crate::model::{Placement, Round};
use crate::rules::prelude::*;

rule! {
    /// Tool results share a turn with text or media, where the model wants them alone.
    "mixed-result-turn": MixedResultTurn {
        /// Whether it matters only when the other content ends the conversation.
        only_at_end: bool,
    }
    fails: [
        ("gemini gemini-3.7-flash", r#"[{ "role": "user", "parts": [{ "text": "Is it on the shelf?" }] },
            { "role": "model", "parts": [{ "functionCall": { "name": "find_book" }, "thoughtSignature": "c2ln" }] },
            { "role": "user", "parts": [{ "functionResponse": { "name": "find_book", "response": {} } }, { "text": "Be brief." }] }]"#),
        ("bedrock meta.llama3-3-70b-instruct-v1:0", r#"[{ "role": "user", "content": [{ "text": "Hi" }] },
            { "role": "assistant", "content": [{ "toolUse": { "toolUseId": "a", "name": "f", "input": {} } }] },
            { "role": "user", "content": [{ "text": "First." }, { "toolResult": { "toolUseId": "a", "content": [] } }] },
            { "role": "user", "content": [{ "text": "Go on." }] }]"#),
    ],
    passes: [("gemini gemini-3.7-flash", r#"[{ "role": "model", "parts": [{ "functionCall": { "name": "f" } }] },
        { "role": "user", "parts": [{ "text": "Be brief." }, { "functionResponse": { "name": "f", "response": {} } }] }]"#)],
}

impl Rule for MixedResultTurn {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        if self.only_at_end {
            check_last_turn(cx);
        } else {
            cx.native_history.rounds().for_each(|round| check_answer(cx, round));
        }
    }
}

fn answers_a_call(history: &History, part: &Part) -> bool {
    history.as_result(part).is_some_and(|result| history.is_paired(result.part))
}

fn check_last_turn(cx: &mut Context) {
    let history = cx.native_history;
    let Some(parts) = history.turns.last().map(|turn| history.parts_of(turn)) else { return };
    let Some(result) = parts.iter().position(|part| answers_a_call(history, part)) else { return };
    let after: Vec<&Part> = parts[result..].iter().filter(|part| part.is_content()).collect();
    let Some(first) = after.first() else { return };
    let moves = after.iter().flat_map(|part| [Edit::before(parts[result].json, part.json), Edit::Remove(part.json)]);
    // An unknown part that stayed behind might be left outside its fence.
    let is_understood = !parts[result..].iter().any(Part::is_unknown);
    cx.report(first.json, "the last turn has other content after a function response")
        .help("send other content in a turn of its own")
        .fix(is_understood, "move it before the responses", moves);
}

fn check_answer<'a>(cx: &mut Context<'_, 'a>, round: Round<'_, 'a>) {
    let (history, wire) = (cx.native_history, cx.wire());
    let parts = history.parts_in(history.answering_turns(round[0].turn));
    let content: Vec<&Part> = parts.iter().filter(|part| part.is_content()).collect();
    let last_result = parts.iter().rfind(|part| answers_a_call(history, part)).and_then(|part| history.as_result(part));
    let (Some(first), Some(result)) = (content.first(), last_result) else { return };
    if history.link(result.part).placement == Placement::Split {
        return;
    }
    // Consecutive user turns are merged, so only a turn of the assistant can keep the two apart.
    let pause = assistant_text(wire, "[Tool results received.]");
    let rest = wire.write_user_turn(content.iter().map(|part| part.json.into()).collect());
    let anchor = history.turns[result.turn].json;
    let additions = pause.into_iter().chain([rest]).map(|turn| Edit::after(anchor, turn));
    cx.report(first.json, "this content shares a turn with tool results")
        .help("send other content in a turn of its own")
        .related(result.json, "a result")
        .fix(
            !parts.iter().any(Part::is_unknown),
            "give it a turn of its own",
            additions.chain(remove(history, &content)),
        );
}
