//! A report on its way out. Most have no finding, and writing and parsing their JSON would be a fifth of a small check.

use wasm_bindgen::prelude::*;

use super::values::{Returned, document};
use super::words::word;
use crate::{Report, Unchecked};

#[wasm_bindgen(raw_module = "../core/report.js")]
extern "C" {
    #[wasm_bindgen(js_name = newReport)]
    fn new_report(ok: bool, findings: &JsValue, kind: &JsValue, api: &JsValue, model: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = addProvider)]
    fn add_provider(report: &JsValue, provider: &JsValue);
    #[wasm_bindgen(js_name = addUnchecked)]
    fn add_unchecked(report: &JsValue, pointer: &str, reason: &JsValue, needs_validator: bool);
}

pub(super) fn report(Report { ok, findings, unchecked, kind, api, model, providers }: &Report) -> Returned {
    let findings = if findings.is_empty() { JsValue::UNDEFINED } else { document(findings)? };
    let (api, model) = (api.map(|api| word(api.into())), model.as_deref().map(word));
    let unset = &JsValue::UNDEFINED;
    let kind = word(kind.into());
    let report = new_report(*ok, &findings, &kind, api.as_deref().unwrap_or(unset), model.as_deref().unwrap_or(unset));
    for provider in providers {
        add_provider(&report, &word(provider.name()));
    }
    for Unchecked { pointer, reason, needs_validator } in unchecked {
        add_unchecked(&report, pointer, &word(reason), *needs_validator);
    }
    Ok(report)
}
