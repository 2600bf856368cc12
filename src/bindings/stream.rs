//! The exports behind a stream. They keep nothing: its state comes in as text, and goes back out.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, document, json, setting};
use crate::Error;
use crate::json::{Document, Scratch};
use crate::wire::stream::{Delta, Form, Joined, Joiner};

/// The state of a stream that has had no event.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = startStream)]
pub fn start_stream(#[wasm_bindgen(unchecked_param_type = "types.Api")] api: JsValue) -> Returned<String> {
    json(&Joiner::new(setting(api)?)?)
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(
    js_name = joinEvents,
    unchecked_return_type = "{ state: string; deltas: types.Delta[]; calls: types.Joined[]; transcript: string }"
)]
pub fn join_events(state: &Text, events: &Text) -> Returned {
    #[derive(Serialize)]
    struct Progress {
        state: String,
        deltas: Vec<Delta>,
        calls: Vec<Joined>,
        transcript: String,
    }
    let mut joiner: Joiner = state.parse()?;
    let events = events.read();
    let mut scratch = Scratch::default();
    let events = Document::parse(&events, &mut scratch).map_err(Error::from)?;
    events.root().items().try_for_each(|event| joiner.push(event))?;
    document(&Progress {
        state: json(&joiner)?,
        deltas: joiner.take_deltas(),
        calls: joiner.joined(),
        transcript: joiner.transcript(),
    })
}

/// The JSON of a `Reply`. `texts` is that of the list of the stream's texts.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = joinedReply)]
pub fn joined_reply(state: &Text, transcript: &Text, texts: &Text) -> Returned<String> {
    json(&state.parse::<Joiner>()?.reply(&transcript.read(), &texts.parse::<Vec<String>>()?)?)
}

/// The JSON of the arguments that one of a stream's texts stands for.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = joinedArguments)]
pub fn joined_arguments(
    #[wasm_bindgen(unchecked_param_type = "types.Form")] form: JsValue,
    text: &Text,
) -> Returned<String> {
    Ok(setting::<Form>(form)?.arguments(&text.read()).get().into())
}
