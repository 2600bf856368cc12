//! `translate`, of `toolvet/history`.

use wasm_bindgen::prelude::*;

use super::text::Text;
use super::values::{Returned, document, with_json};
use crate::Options;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type TranslatedText = types.Translated & { json?: string };";

/// The request is JSON text, in which no integer is rounded. It is left out if it is the input.
#[wasm_bindgen(unchecked_return_type = "TranslatedText")]
pub fn translate(request: &Text, from: Option<Text>, to: &Text) -> Returned {
    let input = request.read();
    let from = from.map_or_else(|| Ok(Options::default()), |from| from.parse())?;
    let translated = crate::history::translate(&input, &from, &to.parse()?)?;
    let notes = document(&translated)?;
    Ok(if translated.request == input { notes } else { with_json(notes, &translated.request) })
}
