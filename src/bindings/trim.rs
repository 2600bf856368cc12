//! The exports that count and cut.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, document, with_member};
use crate::history::{self, Count};

#[apply(split_off!)]
#[part(trim)]
#[wasm_bindgen(js_name = estimateTokens, unchecked_return_type = "types.TokenEstimate")]
pub fn estimate_tokens(input: &Text, target: &Text, count: Option<Function>) -> Returned {
    let count = count.map(tokenizer);
    let count = count.as_ref().map(|count| count as Count);
    document(&history::estimate_tokens(&input.read(), &*target.options()?, count)?)
}

/// For a caller who `wants_text`, also the trimmed text, if that keeps the layout. Patching it in JavaScript is slower.
#[apply(split_off!)]
#[part(trim)]
#[wasm_bindgen(unchecked_return_type = "types.Trimmed & { json?: string }")]
pub fn trim(input: &Text, target: &Text, budget: &Text, wants_text: bool, count: Option<Function>) -> Returned {
    let count = count.map(tokenizer);
    let count = count.as_ref().map(|count| count as Count);
    let trimmed = history::trim(&input.read(), &*target.options()?, &budget.parse()?, count)?;
    let result = document(&trimmed)?;
    if wants_text && trimmed.keeps_layout && !trimmed.patch.is_empty() {
        with_member(result, "json", &trimmed.request.into())
    } else {
        Ok(result)
    }
}

/// `pkg/history/trim.ts` wraps the caller's function in one that always returns a count.
fn tokenizer(count: Function) -> impl Fn(&str) -> usize {
    move |text| {
        let tokens = count.call1(&JsValue::UNDEFINED, &text.into()).ok().and_then(|tokens| tokens.as_f64());
        tokens.expect("the wrapper of `count` returns a number") as usize
    }
}
