//! The exports behind `output`. Its source is like a toolset's, with a schema in place of the tools.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::cache::Kept;
use super::calls::{ToolsetSource, with_kept};
use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, document, json, with_member};
use crate::calls::{Output, OutputFailure, Stop};

fn with_output<T>(source: &ToolsetSource, work: impl FnOnce(&Output) -> Returned<T>) -> Returned<T> {
    let mut build = || Ok(Kept::Output(Output::new(&source.tools().read(), &source.target().parse()?)?));
    with_kept(source.id(), &mut build, |kept| match kept {
        Kept::Output(output) => work(output),
        Kept::Toolset(_) => unreachable!("no two sources have the same id"),
    })
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = openOutput, unchecked_return_type = "{ changes: types.Change[]; json: string }")]
pub fn open_output(source: &ToolsetSource) -> Returned {
    with_output(source, |output| {
        let opened = with_member(js_sys::Object::new().into(), "changes", &document(&output.changes())?)?;
        with_member(opened, "json", &output.format().into())
    })
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = outputReply, unchecked_return_type = "types.Reply")]
pub fn output_reply(source: &ToolsetSource, response: &Text) -> Returned {
    with_output(source, |output| document(&output.reply(&response.read())?))
}

/// The JSON of the value in a reply, or what is wrong with it.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = readAnswer, unchecked_return_type = "string | types.OutputFailure")]
pub fn read_answer(source: &ToolsetSource, reply: &Text) -> Returned {
    #[derive(Deserialize)]
    struct Answer {
        stop: Stop,
        refusal: Option<String>,
        text: String,
    }
    let Answer { stop, refusal, text } = reply.parse()?;
    with_output(source, |output| match output.read_answer(&text, stop, refusal.as_deref()) {
        Ok(value) => Ok(value.into()),
        Err(failure) => document(&failure),
    })
}

/// The JSON of an `Unfit`, or of null.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = unfitAnswer)]
pub fn unfit_answer(source: &ToolsetSource, text: &Text) -> Returned<String> {
    with_output(source, |output| json(&output.unfit(&text.read())))
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = refuseAnswer, unchecked_return_type = "types.OutputFailure")]
pub fn refuse_answer(source: &ToolsetSource, value: &Text, issues: &Text) -> Returned {
    let issues = issues.parse()?;
    with_output(source, |output| document(&OutputFailure::from(output.refuse(&value.read(), issues)?)))
}
