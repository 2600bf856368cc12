//! The exports behind `output`. Its source is like a toolset's, with a schema in place of the tools.

use std::cell::RefCell;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::cache::Cache;
use super::calls::{CACHE_LIMIT, ToolsetSource};
use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, document, json, with_member};
use crate::calls::{Output, OutputFailure, Stop};

thread_local! {
    static OUTPUTS: RefCell<Cache<Output>> = RefCell::default();
}

fn with_output<T>(source: &ToolsetSource, work: impl FnOnce(&Output) -> Returned<T>) -> Returned<T> {
    let build = || Output::new(&source.tools().read(), &source.target().parse()?);
    OUTPUTS.with_borrow_mut(|outputs| {
        let result = work(outputs.get_or_build(source.id() as u64, build)?);
        outputs.shrink_to(CACHE_LIMIT.get());
        result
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
