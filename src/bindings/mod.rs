//! The edge to JavaScript, with a file of exports for each job.
//!
//! JavaScript never holds a Rust object, so nobody frees anything, and the instance can be replaced between any two
//! calls. `unchecked_return_type` names a type of `pkg/generated/types.ts`, and `tsc` holds the callers to it.

mod cache;
mod calls;
mod checker;
mod convert;
mod errors;
mod explain;
mod memory;
mod options;
mod output;
mod part;
mod partial;
mod reply;
mod report;
mod rewritten;
mod secrets;
mod slabs;
mod stream;
mod text;
mod translate;
mod trim;
mod values;
mod words;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "import type * as types from '../generated/types.js';";
