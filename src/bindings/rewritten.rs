//! The results of `convert` and `translate` on their way out. Their notes are short and say much the same each time, so
//! a call for each is quicker than writing and parsing their JSON.

use std::borrow::Cow;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::values::{Returned, document};
use super::words::word;
use crate::{Change, Converted};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type Conversion = Omit<types.Converted, 'tools'> & { json: string };";

#[wasm_bindgen(raw_module = "../core/rewritten.js")]
extern "C" {
    #[wasm_bindgen(js_name = newConversion)]
    fn new_conversion(json: &str, skipped: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = addChange)]
    fn add_change(result: &JsValue, rule: &JsValue, message: &JsValue, pointer: &str, tool: &JsValue, safe: bool);
}

/// A conversion whose tools are still JSON text, in which no integer is rounded.
pub(super) fn conversion(Converted { tools, changes, skipped }: &Converted) -> Returned {
    let skipped = if skipped.is_empty() { JsValue::UNDEFINED } else { document(skipped)? };
    let result = new_conversion(tools.get(), &skipped);
    add_changes(&result, changes);
    Ok(result)
}

pub(super) fn add_changes(result: &JsValue, changes: &[Change]) {
    for of_one_tool in changes.chunk_by(|a, b| a.tool == b.tool) {
        let tool = of_one_tool[0].tool.as_deref().map_or(JsValue::UNDEFINED, JsValue::from);
        for Change { rule, message, pointer, safe, .. } in of_one_tool {
            add_change(result, &word(rule), &wording(message), pointer, &tool, *safe);
        }
    }
}

/// The JavaScript string for a message. Only one that quotes nothing is kept.
#[allow(clippy::ptr_arg, reason = "it matters whether the text is borrowed")]
pub(super) fn wording(message: &Cow<'static, str>) -> Rc<JsValue> {
    match message {
        Cow::Borrowed(fixed) => word(fixed),
        Cow::Owned(composed) => Rc::new(composed.into()),
    }
}
