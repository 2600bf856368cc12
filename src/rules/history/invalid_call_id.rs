use super::repair::{IdStyle, renumber};
use crate::model::{CallKind, UnknownParts};
use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::text::names::Alphabet;

rule! {
    /// A call's id has a character or a length that the provider does not allow.
    ///
    /// Ids come from the model that made the call, so this appears when a conversation moves to another provider. The
    /// fix gives the call and its result the same new id.
    "invalid-call-id": InvalidCallId {
        alphabet: Option<Alphabet>,
        min: usize = 0,
        max: Option<usize>,
        /// Whether such ids are also recorded as accepted, which makes the fix unsafe.
        is_disputed: bool,
    }
    fails: [
        ("anthropic", r#"[{ "role": "assistant", "content": [
                { "type": "tool_use", "id": "functions.find_book:0", "name": "find_book", "input": {} }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "functions.find_book:0", "content": "Shelf 4." }] }]"#),
        ("mistral", r#"[{ "role": "assistant", "tool_calls": [{ "id": "call_1", "function": { "name": "f", "arguments": "{}" } }] },
            { "role": "tool", "tool_call_id": "call_1", "content": "Done." }]"#),
        ("meta", r#"{ "previous_response_id": "r", "input": [{ "type": "function_call_output", "call_id": "", "output": "" }] }"#),
    ],
    passes: [("openai", r#"[{ "type": "function_call", "call_id": "functions.f:0", "name": "f", "arguments": "{}" }]"#)],
}

impl InvalidCallId {
    fn fault(&self, id: &str) -> Option<String> {
        let used = if id.len() > self.min && Some(id.len()) <= self.max { id.len() } else { length(id) };
        self.alphabet.and_then(|alphabet| alphabet.fault(id)).or_else(|| match self.max {
            _ if used == 0 => Some("is empty".into()),
            Some(max) if max == self.min && used != max => {
                Some(format!("is {used} characters long, but has to be {max}"))
            }
            Some(max) if used > max => Some(format!("is {used} characters long, and the limit is {max}")),
            _ => None,
        })
    }

    fn style(&self) -> IdStyle {
        if self.max == Some(self.min) { IdStyle::NineCharacters } else { IdStyle::Any }
    }

    fn report<'c, 'a>(&self, cx: &'c mut Context<'_, 'a>, id: Option<Json<'a>>) -> Option<&'c mut Problem<'a>> {
        let id = id?;
        let fault = self.fault(id.str()?)?;
        Some(cx.report(id, format!("the id {} {fault}", show(id))).help(match self.style() {
            IdStyle::NineCharacters => "use exactly nine letters and digits",
            IdStyle::Any => "use a short id of letters, digits, `_` and `-`",
        }))
    }
}

impl Rule for InvalidCallId {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ToolUse)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        let mut unknown = None;
        // The id of a request for approval is the item's own.
        for call in history.calls().filter(|call| call.kind != CallKind::Approval) {
            let Some(problem) = self.report(cx, call.id) else { continue };
            if let Some(result) = history.result_of(call).and_then(|result| result.id) {
                problem.related(result, "its result has the same id");
            }
            // A result that is still to come, or a block that toolvet does not know, would keep the old id.
            let is_awaited = call.may_stay_open && !history.is_paired(call.part);
            let is_quoted = unknown.get_or_insert_with(|| UnknownParts::of(history)).quotes(call.id_text());
            problem.fix(
                !is_awaited && !is_quoted && !self.is_disputed,
                "give the call and its result a new id",
                renumber(history, wire, call, self.style()),
            );
        }
        for result in history
            .results()
            .filter(|result| history.continues && history.is_stray(result) && result.kind != CallKind::Approval)
        {
            self.report(cx, result.id);
        }
    }
}
