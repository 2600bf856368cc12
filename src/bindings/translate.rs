//! `translate`, of `toolvet/history`.

use wasm_bindgen::prelude::*;

use super::part::{apply, split_off};
use super::report::report;
use super::rewritten::{add_changes, wording};
use super::text::Text;
use super::values::Returned;
use super::words::word;
use crate::history::Loss;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type TranslatedText = types.Translated & { json?: string };";

#[wasm_bindgen(raw_module = "../core/rewritten.js")]
extern "C" {
    #[wasm_bindgen(js_name = newTranslation)]
    fn new_translation(json: Option<&str>, report: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = addLoss)]
    fn add_loss(result: &JsValue, kind: &JsValue, pointer: &str, message: &JsValue, needs_lossy: bool);
}

/// The request is JSON text, in which no integer is rounded. It is left out if it is the input.
#[apply(split_off!)]
#[part(translate)]
#[wasm_bindgen(unchecked_return_type = "TranslatedText")]
pub fn translate(request: &Text, from: Option<Text>, to: &Text) -> Returned {
    let input = request.read();
    let from = from.map(|from| from.options()).transpose()?.unwrap_or_default();
    let translated = crate::history::translate(&input, &from, &*to.options()?)?;
    let json = Some(&*translated.request).filter(|&json| json != input);
    let result = new_translation(json, &report(&translated.report)?);
    add_changes(&result, &translated.changes);
    for Loss { kind, pointer, message, needs_lossy } in &translated.losses {
        add_loss(&result, &word(kind.into()), pointer, &wording(message), *needs_lossy);
    }
    Ok(result)
}
