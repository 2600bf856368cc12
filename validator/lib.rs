//! `jsonschema` is generic, so its keywords are compiled in whichever crate builds a validator. The core is built for
//! speed, where they would take a third more room. This crate is built for size.

use jsonschema::{ValidationError, ValidationOptions, Validator};
use serde_json::Value;

/// Compiles `schema`. Inlining this would take the keywords back into the caller's crate.
#[inline(never)]
pub fn build(options: &ValidationOptions, schema: &Value) -> Result<Validator, ValidationError<'static>> {
    options.build(schema)
}
