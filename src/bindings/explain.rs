//! The exports that need the tables' evidence.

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

/// The rows of each provider that the caller's tables add or change.
#[apply(split_off!)]
#[part(explain)]
#[wasm_bindgen(
    js_name = ownRows,
    unchecked_return_type = "{ provider: types.Provider; rule: types.RuleName; severity: types.Severity; settings: string; isConditional: boolean; evidence?: types.Evidence }[]"
)]
pub fn own_rows(options: &Text) -> Returned {
    document(&options.parse::<crate::Options>()?.tables.cited()?.own_rows())
}
