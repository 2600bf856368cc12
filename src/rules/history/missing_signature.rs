use crate::rules::prelude::*;

/// What Google documents for a call that Gemini did not make.
const PLACEHOLDER: &str = "skip_thought_signature_validator";

rule! {
    /// A call in the current exchange has no `thoughtSignature`.
    ///
    /// Gemini 3 signs the first call of each turn, and wants the signature back. It is lost by SDKs that rebuild the
    /// call, and is missing from calls that another model made. The fix uses Google's documented placeholder.
    "missing-signature": MissingSignature
    fails: [("gemini gemini-3-pro-preview", r#"[{ "role": "user", "parts": [{ "text": "Is it on the shelf?" }] },
        { "role": "model", "parts": [{ "functionCall": { "name": "find_book" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "find_book", "response": { "shelf": 4 } } }] }]"#)],
    passes: [("gemini gemini-3-pro-preview", r#"[{ "role": "model", "parts": [{ "functionCall": { "name": "f" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "f", "response": {} } }] }, { "role": "user", "parts": [{ "text": "Thanks." }] }]"#)],
}

/// A real signature that was stored inside the call moves out to its part.
fn sign<'a>(call: &Block<'a>) -> impl Iterator<Item = Edit<'a>> + use<'a> {
    let inside = call.name.and_then(Json::parent).and_then(|inner| crate::wire::proto_field(inner, "thoughtSignature"));
    let key = call.signature.and_then(Json::key).unwrap_or("thoughtSignature");
    let signature = inside.filter(|real| !real.text().is_empty()).map_or(PLACEHOLDER.into(), Value::from);
    [Edit::set(call.json, key, signature)].into_iter().chain(inside.map(Edit::Remove))
}

impl Rule for MissingSignature {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let firsts = history.rounds().map(|round| &history.blocks[round[0]]);
        let prompt = history.last_prompt();
        let (current, earlier): (Vec<&Block>, Vec<&Block>) =
            firsts.filter(|call| call.signature.is_none_or(Json::is_empty)).partition(|call| Some(call.turn) > prompt);

        // Earlier calls need no signature, but they got one when they were current, and the prompt cache has that.
        let mut earlier = earlier.into_iter();
        for call in current {
            cx.report(call.json, format!("the call to {} has no `thoughtSignature`", quote(call.name_text())))
                .help("send each part back as the model gave it")
                .safe_fix("add its signature, or else the placeholder", earlier.by_ref().chain([call]).flat_map(sign));
        }
    }
}
