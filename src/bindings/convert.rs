//! The export behind `convert`.

use wasm_bindgen::prelude::*;

use super::part::{apply, split_off};
use super::rewritten::conversion;
use super::text::Text;
use super::values::Returned;

#[apply(split_off!)]
#[part(convert)]
#[wasm_bindgen(unchecked_return_type = "Conversion")]
pub fn convert(tools: &Text, target: &Text) -> Returned {
    conversion(&crate::convert(&tools.read(), &*target.options()?)?)
}
