use super::retell::{ATTACHMENTS_FOLLOW, fenced, producer};
use crate::rules::prelude::*;

choices! {
    /// What a result may not hold.
    #[derive(Clone, Copy, PartialEq)]
    enum ResultPart {
        /// Anything but text.
        NotText = "not-text",
        /// Anything but text, in a result that reports an error.
        NotTextInError = "not-text-in-error",
        /// Anything but text, in the result that running code waits for.
        NotTextForCode = "not-text-for-code",
        /// Text or media, in a result that loads tools.
        BesideReference = "beside-reference",
        /// Gemini's `functionResponse.parts`.
        Attached = "attached",
    }
}

rule! {
    /// A result holds an image or a file where the API takes only text, or text where it takes only references to tools.
    ///
    /// The fix moves it into a user turn after the results, between two lines that mark it as a tool's output.
    "unsupported-result-part": UnsupportedResultPart { part: ResultPart }
    fails: [
        ("openai", r#"[{ "role": "assistant", "tool_calls": [
                { "id": "call_1", "type": "function", "function": { "name": "show_cover", "arguments": "{}" } }] },
            { "role": "tool", "tool_call_id": "call_1",
                "content": [{ "type": "image_url", "image_url": { "url": "https://example.com/cover.png" } }] }]"#),
        ("gemini gemini-2.5-flash", r#"[{ "role": "user", "parts": [{ "text": "Hi" }] }, { "role": "model", "parts": [{ "functionCall": { "name": "f" } }] },
            { "role": "user", "parts": [{ "functionResponse": { "name": "f", "response": {}, "parts": [{ "inlineData": {} }] } }] }]"#),
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "load", "input": {} }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": [
                { "type": "tool_reference", "tool_name": "find_book" }, { "type": "text", "text": "One tool loaded." }] }] }]"#),
        ("anthropic", r#"[{ "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "show_cover", "input": {},
                "caller": { "type": "code_execution_20260120", "tool_id": "srvtoolu_1" } }] },
            { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": [
                { "type": "image", "source": { "type": "url", "url": "https://example.com/cover.png" } }] }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "a", "content": [{ "type": "image" }] }] }]"#)],
}

impl ResultPart {
    fn concerns(self, history: &History, result: &ToolResult) -> bool {
        match self {
            Self::NotText | Self::Attached => true,
            Self::NotTextInError => result.failed(),
            Self::NotTextForCode => {
                result.turn + 1 == history.turns.len() && history.call_of(result).is_some_and(|call| call.is_from_code)
            }
            Self::BesideReference => {
                let next = history.references.partition_point(|name| name.at < result.json.at);
                history.references.get(next).is_some_and(|&name| result.json.contains(name))
            }
        }
    }

    fn refuses(self, part: &Part) -> bool {
        match self {
            Self::BesideReference => part.is_content(),
            Self::Attached => !part.is_unknown(),
            _ => !part.is_unknown() && part.block_kind() != BlockKind::Text,
        }
    }

    fn message(self, result: &ToolResult) -> &'static str {
        match self {
            Self::BesideReference => "a result that loads tools cannot hold other content",
            Self::NotTextForCode => "only text is supported in a result for running code",
            _ if result.failed() => "only text is supported in an error result here",
            _ => "only text is supported in a tool result here",
        }
    }
}

impl Rule for UnsupportedResultPart {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Results)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for result in history.results().filter(|result| self.part.concerns(history, result)) {
            let Some(list) = result.part_list else { continue };
            let is_attached = Some(list) != result.content;
            if is_attached != (self.part == ResultPart::Attached) {
                continue;
            }
            let parts = history.parts_inside(result);
            let refused: Vec<&Part> = parts.iter().filter(|part| self.part.refuses(part)).collect();
            let Some(first) = refused.first() else { continue };
            let problem = cx.report(first.json, self.part.message(result));
            problem.help(match self.part {
                ResultPart::BesideReference => "send the references alone, and the rest after the results",
                ResultPart::NotTextForCode => "describe it in text",
                _ => "describe it in text, or send it in a message of the user",
            });
            // A user's turn has no place for the rest either, and waiting code takes only results.
            if self.part == ResultPart::NotTextForCode || !refused.iter().all(|part| part.is_content()) {
                continue;
            }
            let media: Vec<Json> = refused.iter().map(|part| part.json).collect();
            let moved = wire.write_user_turn(fenced(wire, producer(history, result), &media));
            let mut edits = vec![Edit::after(history.turns[history.run_end(result.turn) - 1].json, moved)];
            if is_attached && media.len() == parts.len() {
                edits.push(Edit::Remove(list));
            } else {
                if !is_attached && self.part != ResultPart::BesideReference {
                    edits.push(Edit::append(list, wire.write_text(ATTACHMENTS_FOLLOW.into())));
                }
                edits.extend(media.into_iter().map(Edit::Remove));
            }
            let what = if self.part == ResultPart::BesideReference { "content" } else { "media" };
            problem.safe_fix(format!("move the {what} into a user turn"), edits);
        }
    }
}
