//! The exports of `toolvet/calls`.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use super::cache::{Cache, Kept};
use super::part::{apply, split_off};
use super::rewritten::conversion;
use super::text::Text;
use super::values::{Returned, document, json, record, setting, with_member};
use crate::calls::{self, Failure, Outcome, Success, Toolset};
use crate::{Api, Call, Converted, Error};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type ToolsetSource = { readonly id: number; readonly tools: string; readonly target: string };
export type OpenedToolset = { api?: types.Api; listPointer?: string; conversion?: Conversion };
";

#[wasm_bindgen]
extern "C" {
    /// All that it takes to build a toolset again, which any call does if the cache has lost it.
    #[wasm_bindgen(typescript_type = "ToolsetSource")]
    pub type ToolsetSource;
    #[wasm_bindgen(method, getter)]
    pub(super) fn id(this: &ToolsetSource) -> f64;
    #[wasm_bindgen(method, getter)]
    pub(super) fn tools(this: &ToolsetSource) -> Text;
    /// The JSON of the target, or of null.
    #[wasm_bindgen(method, getter)]
    pub(super) fn target(this: &ToolsetSource) -> Text;
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
    static CACHE_LIMIT: Cell<usize> = const { Cell::new(0) };
}

impl ToolsetSource {
    pub(super) fn with<T>(&self, work: impl FnOnce(&Toolset) -> Returned<T>) -> Returned<T> {
        self.with_known_id(self.id(), work)
    }

    /// The same without asking JavaScript for the id, for the calls that have to take well under a microsecond.
    pub(super) fn with_known_id<T>(&self, id: f64, work: impl FnOnce(&Toolset) -> Returned<T>) -> Returned<T> {
        with_kept(id, &mut || Ok(Kept::Toolset(self.build()?.0)), |kept| match kept {
            Kept::Toolset(set) => work(set),
            Kept::Output(_) => unreachable!("no two sources have the same id"),
        })
    }

    /// The set, and its converted tools, which only JavaScript keeps.
    fn build(&self) -> Returned<(Toolset, Option<Converted>)> {
        let mut set = Toolset::skipping(&self.tools().read(), self.target().parse()?)?;
        let converted = set.take_converted();
        Ok((set, converted))
    }
}

pub(super) fn with_kept<T>(
    id: f64,
    build: &mut dyn FnMut() -> Returned<Kept>,
    work: impl FnOnce(&Kept) -> Returned<T>,
) -> Returned<T> {
    CACHE.with_borrow_mut(|cache| {
        let result = work(cache.get_or_build(id as u64, build)?);
        // A set also grows in use, as it compiles each tool on its first call.
        cache.shrink_to(CACHE_LIMIT.get());
        result
    })
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = checkValidating, unchecked_return_type = "types.Report")]
pub fn check_validating(input: &Text, options: &Text) -> Returned {
    document(&calls::check(&input.read(), &options.parse()?)?)
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = fixValidating, unchecked_return_type = "types.Fixed")]
pub fn fix_validating(input: &Text, options: &Text) -> Returned {
    document(&calls::fix(&input.read(), &options.parse()?)?)
}

#[wasm_bindgen(js_name = setCacheLimit)]
pub fn set_cache_limit(bytes: usize) {
    CACHE_LIMIT.set(bytes);
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = openToolset, unchecked_return_type = "OpenedToolset")]
pub fn open_toolset(source: &ToolsetSource) -> Returned {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Opened<'s> {
        api: Option<Api>,
        list_pointer: Option<&'s str>,
    }
    let mut opened = JsValue::UNDEFINED;
    let mut build = || {
        let (set, converted) = source.build()?;
        opened = record(&Opened { api: set.api(), list_pointer: set.list_pointer() })?;
        if let Some(converted) = converted {
            opened = with_member(opened.clone(), "conversion", &conversion(&converted)?)?;
        }
        Ok(Kept::Toolset(set))
    };
    // The source is new, so the cache cannot have it yet.
    with_kept(source.id(), &mut build, |_| Ok(()))?;
    Ok(opened)
}

/// The JSON of a `Reading`.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen]
pub fn read(source: &ToolsetSource, call: &Text) -> Returned<String> {
    source.with(|set| reading_json(set.read(&Call::parse(&call.read())?)))
}

/// The JSON of a `Reading`. For a call that comes through unchanged, only its tool's index: the caller has the rest.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = readText, unchecked_return_type = "string | number")]
pub fn read_text(source: &ToolsetSource, id: f64, name: &str, arguments: &Text) -> Returned {
    read_plain(source, id, name, &arguments.read())
}

/// The same for a short text without lone surrogates, which crosses sooner in this way.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = readShortText, unchecked_return_type = "string | number")]
pub fn read_short_text(source: &ToolsetSource, id: f64, name: &str, arguments: &str) -> Returned {
    read_plain(source, id, name, arguments)
}

fn read_plain(source: &ToolsetSource, id: f64, name: &str, arguments: &str) -> Returned {
    source.with_known_id(id, |set| {
        let reading = set.find_by_name(name, None).and_then(|tool| Ok((tool, tool.value_of(arguments)?)));
        let is_unchanged = |value: &str| std::ptr::eq(value, arguments) || value == arguments;
        match reading {
            Ok((tool, value)) if tool.name == name && tool.namespace.is_none() && is_unchanged(&value) => {
                Ok(tool.index.into())
            }
            reading => Ok(reading_json(reading.map(|(tool, value)| tool.success(value)))?.into()),
        }
    })
}

pub(super) fn reading_json(reading: Result<Success, Failure>) -> Returned<String> {
    #[derive(Serialize)]
    struct Accepted<'c> {
        ok: bool,
        name: &'c str,
        #[serde(skip_serializing_if = "Option::is_none")]
        namespace: Option<&'c str>,
        index: usize,
        value: &'c RawValue,
    }
    #[derive(Serialize)]
    struct Refused {
        ok: bool,
        #[serde(flatten)]
        failure: Failure,
    }
    match reading {
        Ok(Success { name, namespace, index, value }) => {
            let value = serde_json::from_str(&value).map_err(|error| Error::Input(error.to_string()))?;
            json(&Accepted { ok: true, name: &name, namespace: namespace.as_deref(), index, value })
        }
        Err(failure) => json(&Refused { ok: false, failure }),
    }
}

/// The JSON of an `Unfit`, or of null.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = unfitCall)]
pub fn unfit_call(source: &ToolsetSource, call: &Text, is_repairing: bool) -> Returned<String> {
    source.with(|set| json(&set.unfit(&Call::parse(&call.read())?, is_repairing)))
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = refuseReading, unchecked_return_type = "types.Failure")]
pub fn refuse_reading(source: &ToolsetSource, reading: &Text, issues: &Text) -> Returned {
    let issues = issues.parse()?;
    source.with(|set| document(&set.refuse(&reading.read(), issues)?))
}

/// The JSON of a `Call`.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen]
pub fn write(source: &ToolsetSource, call: &Text) -> Returned<String> {
    source.with(|set| json(&set.write(&call.read())?))
}

/// The JSON of the item that answers `call`.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen]
pub fn result(
    source: &ToolsetSource,
    call: &Text,
    output: &Text,
    #[wasm_bindgen(unchecked_param_type = "{ failed: boolean; api?: types.Api }")] options: JsValue,
) -> Returned<String> {
    #[derive(Deserialize)]
    struct ResultOptions {
        failed: bool,
        api: Option<Api>,
    }
    let ResultOptions { failed, api } = setting(options)?;
    source.with(|set| Ok(set.result(&Call::parse(&call.read())?, &output.read(), failed, api)?))
}

/// The JSON of the turns that answer a list of calls.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen]
pub fn results(
    source: &ToolsetSource,
    outcomes: &Text,
    #[wasm_bindgen(unchecked_param_type = "types.Api | undefined")] api: JsValue,
) -> Returned<String> {
    #[derive(Deserialize)]
    struct Texts {
        call: String,
        json: String,
        failed: bool,
    }
    let api = setting(api)?;
    let texts: Vec<Texts> = outcomes.parse()?;
    let calls = texts.iter().map(|texts| Call::parse(&texts.call)).collect::<Result<Vec<_>, _>>()?;
    let outcomes: Vec<Outcome> = calls
        .iter()
        .zip(&texts)
        .map(|(call, texts)| Outcome { call, output: &texts.json, failed: texts.failed })
        .collect();
    source.with(|set| Ok(set.results(&outcomes, api)?))
}

/// The JSON of an `McpResult`, or of null for any other output.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = readMcpResult)]
pub fn read_mcp_result(
    output: &Text,
    #[wasm_bindgen(unchecked_param_type = "types.Api")] api: JsValue,
) -> Returned<String> {
    json(&calls::McpResult::read(&output.read(), setting(api)?)?)
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = webhookRequest, unchecked_return_type = "types.WebhookRequest")]
pub fn webhook_request(tool: &Text, arguments: &Text) -> Returned {
    record(&calls::webhook_request(&tool.read(), &arguments.read())?)
}
