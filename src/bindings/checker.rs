//! The exports that need no part: checking, and those that add little code to it.

use wasm_bindgen::prelude::*;

use super::report::report;
use super::text::Text;
use super::values::{Returned, document, with_member};

#[wasm_bindgen(unchecked_return_type = "types.Report")]
pub fn check(input: &Text, options: &Text) -> Returned {
    report(&crate::check(&input.read(), &*options.options()?)?)
}

#[wasm_bindgen(unchecked_return_type = "types.Fixed")]
pub fn fix(input: &Text, options: &Text) -> Returned {
    document(&crate::fix(&input.read(), &*options.options()?)?)
}

/// `fix`, with the repaired text if that keeps the input's layout. Patching a text in JavaScript takes longer.
#[wasm_bindgen(js_name = fixText, unchecked_return_type = "types.Fixed & { output?: string }")]
pub fn fix_text(input: &Text, options: &Text) -> Returned {
    let fixed = crate::fix(&input.read(), &*options.options()?)?;
    let result = document(&fixed)?;
    if fixed.keeps_layout && !fixed.patch.is_empty() {
        with_member(result, "output", &fixed.output.into())
    } else {
        Ok(result)
    }
}

#[wasm_bindgen(unchecked_return_type = "types.Route")]
pub fn route(url: &Text, options: &Text) -> Returned {
    document(&crate::route(&url.read(), &options.parse()?)?)
}

/// Which of a JSON list of `choices` the word most likely misspells.
#[wasm_bindgen]
pub fn nearest(word: &Text, choices: &Text) -> Returned<Option<String>> {
    let choices: Vec<String> = choices.parse()?;
    Ok(crate::text::nearest_of_all(&word.read(), &mut choices.iter().map(String::as_str)).map(str::to_owned))
}

/// The message for tools that were skipped. The JSON list has the name, the pointer and the reason of each, in a row.
#[wasm_bindgen(js_name = refusalOfSkipped)]
pub fn refusal_of_skipped(fields: &Text) -> Returned<String> {
    let fields: Vec<String> = fields.parse()?;
    let of = |[tool, pointer, reason]: [String; 3]| crate::Skipped { tool, pointer, reason };
    Ok(crate::Skipped::refusal(&fields.as_chunks().0.iter().cloned().map(of).collect::<Vec<_>>()))
}

#[wasm_bindgen(unchecked_return_type = "types.Measure[]")]
pub fn measure(input: &Text, target: &Text) -> Returned {
    document(&crate::measure(&input.read(), &*target.options()?)?)
}

#[wasm_bindgen(unchecked_return_type = "types.Outline")]
pub fn outline(input: &Text, target: &Text) -> Returned {
    document(&crate::outline(&input.read(), &*target.options()?)?)
}

#[wasm_bindgen(js_name = openCalls, unchecked_return_type = "types.Call[]")]
pub fn open_calls(input: &Text, options: &Text) -> Returned {
    document(&crate::open_calls(&input.read(), &options.parse()?)?)
}

#[wasm_bindgen(js_name = describeTables, unchecked_return_type = "import('../generated/tables.js').ProviderInfo[]")]
pub fn describe_tables(options: &Text) -> Returned {
    document(&options.parse::<crate::Options>()?.tables.describe())
}
