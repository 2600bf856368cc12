use crate::rules::prelude::*;

rule! {
    /// A call in the current exchange has no `thoughtSignature`.
    ///
    /// Gemini 3 signs the first call of each turn, and wants the signature back. It is lost by SDKs that rebuild the
    /// call, and is missing from calls that another model made. The fix uses Google's documented placeholder.
    "missing-signature": MissingSignature {
        /// The field of the assistant's message in which a gateway keeps the signatures.
        kept_in: Option<String>,
    }
    fails: [("gemini gemini-3-pro-preview", r#"[{ "role": "user", "parts": [{ "text": "Is it on the shelf?" }] },
        { "role": "model", "parts": [{ "functionCall": { "name": "find_book" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "find_book", "response": { "shelf": 4 } } }] }]"#)],
    passes: [("gemini gemini-3-pro-preview", r#"[{ "role": "model", "parts": [{ "functionCall": { "name": "f" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "f", "response": {} } }] }, { "role": "user", "parts": [{ "text": "Thanks." }] }]"#)],
}

impl Rule for MissingSignature {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        let is_unsigned = |call: &&ToolCall| history.parts[call.part].signature.is_none_or(Json::is_empty);
        let is_kept = |call: &ToolCall| {
            let kept = self.kept_in.as_ref().and_then(|key| history.turns[call.turn].json.field(key));
            kept.is_some_and(|signatures| !signatures.is_empty())
        };
        let unsigned = history.rounds().map(|round| &round[0]).filter(is_unsigned).filter(|call| !is_kept(call));
        let prompt = history.last_prompt();
        let (current, mut earlier): (Vec<&ToolCall>, Vec<&ToolCall>) =
            unsigned.partition(|call| Some(call.turn) > prompt);
        for call in current {
            let before = history.parts[..call.part].iter().rev();
            if before.take_while(|part| history.same_run(part.turn, call.turn)).any(|part| part.is_unknown()) {
                cx.leave_unchecked(call.json, "a part that toolvet does not know may be the first call of this turn");
                continue;
            }
            if let Some(key) = &self.kept_in {
                cx.report(call.json, format!("the message that calls {} has no `{key}`", quote(call.name_text())))
                    .help("send it back as the model gave it, since it holds the call's signature");
                continue;
            }
            // Earlier calls need no signature, but they got one when they were current, and the prompt cache has that.
            let edits = earlier.drain(..).chain([call]).flat_map(|call| wire.sign_call(call));
            cx.report(call.json, format!("the call to {} has no thought signature", quote(call.name_text())))
                .help("send each part back as the model gave it")
                .safe_fix("add its signature, or else the placeholder", edits);
        }
    }
}
