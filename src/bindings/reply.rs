//! The exports behind `reply`, `prompt` and `append`.

use serde::Deserialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use super::calls::ToolsetSource;
use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, json, setting};
use crate::json::{Document, Scratch, Value, object};
use crate::wire::reply::NextRequest;
use crate::{Api, Call, Error, calls};

/// The JSON of a `Reply`.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen]
pub fn reply(
    source: &ToolsetSource,
    response: &Text,
    #[wasm_bindgen(unchecked_param_type = "types.Api | undefined")] api: JsValue,
) -> Returned<String> {
    let api = setting(api)?;
    source.with(|set| json(&set.reply(&response.read(), api)?))
}

/// The JSON of a list of turns.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen]
pub fn prompt(
    source: &ToolsetSource,
    text: &Text,
    #[wasm_bindgen(unchecked_param_type = "types.Api | undefined")] api: JsValue,
) -> Returned<String> {
    let api = setting(api)?;
    source.with(|set| Ok(set.prompt(&text.read(), api)?))
}

/// What answering a reply takes of it, and the outputs.
#[derive(Deserialize)]
struct Round {
    api: Api,
    container: Option<String>,
    calls: Vec<Box<RawValue>>,
    outputs: Vec<OutputText>,
}

#[derive(Deserialize)]
struct OutputText {
    json: String,
    failed: bool,
}

impl Round {
    fn results(&self, source: &ToolsetSource) -> Returned<String> {
        let calls = self.calls.iter().map(|call| Call::parse(call.get())).collect::<Result<Vec<_>, _>>()?;
        let outputs: Vec<_> =
            self.outputs.iter().map(|output| calls::Returned { output: &output.json, failed: output.failed }).collect();
        source.with(|set| Ok(set.answer_all(&calls, &outputs, self.api)?))
    }
}

/// The JSON of how a request goes on. Neither the turns of its history nor those of the reply have to cross for that.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = nextRequest)]
pub fn next_request(source: &ToolsetSource, request: &Text, round: &Text) -> Returned<String> {
    let round: Round = round.parse()?;
    let request = request.read();
    let mut scratch = Scratch::default();
    let request = Document::parse(&request, &mut scratch).map_err(Error::from)?;
    let next = NextRequest::after(request.root(), round.api, round.container.as_deref())?;
    let changes = object! {
        "key" => next.key,
        "earlier" => next.earlier.map(Value::Array),
        "repeatsReply" => next.repeats_reply,
        "results" => Value::Parsed(round.results(source)?),
        "settings" => next.setting.map(|(key, value)| object! { key => value }),
    };
    Ok(changes.to_json())
}

/// The JSON of the next request, for one that is text.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = appendToText)]
pub fn append_to_text(source: &ToolsetSource, request: &Text, round: &Text, turns: &Text) -> Returned<String> {
    let round: Round = round.parse()?;
    let results = round.results(source)?;
    Ok(calls::appended(&request.read(), round.api, round.container.as_deref(), &turns.read(), &results)?)
}
