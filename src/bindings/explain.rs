//! The export behind `explain`.

use wasm_bindgen::prelude::*;

use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, document};

#[apply(split_off!)]
#[part(explain)]
#[wasm_bindgen(unchecked_return_type = "types.Explanation[]")]
pub fn explain(message: &Text, request: Option<Text>, target: &Text) -> Returned {
    let request = request.map(|request| request.read()).filter(|request| !request.is_empty());
    document(&crate::explain(&message.read(), request.as_deref(), &*target.options()?)?)
}
