//! The edge to JavaScript, with a file of exports for each module.
//!
//! JavaScript never holds a Rust object, so nobody frees anything, and the instance can be replaced between any two
//! calls. `unchecked_return_type` names a type of `pkg/generated/types.ts`, and `tsc` holds the callers to it.

#[cfg(feature = "wasm-calls")]
mod cache;
#[cfg(feature = "wasm-calls")]
mod calls;
#[cfg(feature = "wasm-checker")]
mod checker;
mod errors;
mod memory;
mod options;
#[cfg(feature = "wasm-calls")]
mod output;
#[cfg(feature = "wasm-calls")]
mod partial;
mod recent;
#[cfg(feature = "wasm-calls")]
mod reply;
mod report;
mod rewritten;
#[cfg(feature = "wasm-checker")]
mod secrets;
mod slabs;
#[cfg(feature = "wasm-calls")]
mod stream;
mod text;
#[cfg(feature = "wasm-calls")]
mod translate;
#[cfg(feature = "wasm-calls")]
mod trim;
mod values;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "import type * as types from '../generated/types.js';";
