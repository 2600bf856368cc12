//! Retells the work of a hosted tool as text, for a framework's package that cannot send it back.

use crate::Api;
use crate::model::{PartKind, tool_name};
use crate::rules::prelude::*;
use crate::text::fence::{Fence, Producer};

/// The part with this `index` is a hosted call, or a record that needs no counterpart.
pub(super) fn report_hosted(cx: &mut Context, index: usize, api: Api) {
    /// A longer word is a file in base64, which would cost the model many tokens and tell it nothing.
    const LONGEST_WORD: usize = 20_000;
    let (history, wire) = (cx.history, cx.wire());
    let part = &history.parts[index];
    let message = format!("the package for {} cannot send back a tool that another provider ran", api.wire().title());
    let problem = cx.report(part.json, message).help("keep what the tool found as text");
    let as_text = |json, text: String| Edit::Replace(json, wire.write_text(text.into()));
    let mut output = part.json;
    let edits = if let PartKind::HostedCall(call) = part.kind {
        let id = call.id.map_or("", Json::text);
        let name = call.name.map_or("", tool_name);
        let mut asked =
            format!("[The provider ran {name}: {}]", call.payload.map(Json::text_or_json).unwrap_or_default());
        let mut edits = Vec::new();
        let mut later =
            history.parts[index + 1..].iter().take_while(|later| history.turns[later.turn].role != Role::User);
        if let Some(other) = later.find(|other| wire.is_about_hosted_call(other.json, id)) {
            // A request for approval would be left without its call.
            let PartKind::HostedResult(result) = other.kind else { return };
            let producer =
                Producer { tool: Some(name), call_id: Some(id), failed: wire.has_hosted_call_failed(other.json) };
            let text = Fence::around(producer, &result.payload.map(readable).unwrap_or_default());
            output = other.json;
            if other.json == part.json {
                asked = format!("{asked}\n{text}");
            } else {
                edits.push(as_text(other.json, text));
            }
        }
        edits.push(as_text(part.json, asked));
        edits
    } else {
        vec![as_text(part.json, Fence::around(Producer::default(), &readable(part.json)))]
    };
    let is_file = |text: &str| text.len() > LONGEST_WORD && !text.contains(' ');
    let has_file =
        output.descendants().filter(|it| !it.key().is_some_and(is_ciphertext)).filter_map(Json::str).any(is_file);
    problem.fix(!has_file, "keep it as text, marked as a tool's output", edits);
}

/// A hosted tool's output, without the ciphertext that only its own provider can read.
fn readable(output: Json) -> String {
    fn clear(json: Json) -> Value {
        let is_readable = |(key, _): &(&str, Json)| !is_ciphertext(key);
        match json.kind() {
            Kind::Array => Value::list(json.items().map(clear)),
            Kind::Object => {
                Value::Object(json.entries().filter(is_readable).map(|(key, it)| (key.into(), clear(it))).collect())
            }
            _ => json.into(),
        }
    }
    output.str().map_or_else(|| clear(output).to_json(), str::to_owned)
}

fn is_ciphertext(key: &str) -> bool {
    matches!(key, "encryptedContent" | "encrypted_content")
}
