//! Finds a value's errors one reference at a time.
//!
//! `jsonschema` says in linear time whether a value is valid. But it lists the errors of every branch of a union, and
//! through references that takes exponential time. So errors come from a copy of the schema in which a reference only
//! says that it failed, and the caller chooses which of those to look behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, ValidationError};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::compile::{BASE, ENTRY, Formats, compile, each_subschema, options};

pub(super) const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];
/// The keyword that holds a step's number.
const STEP: &str = "x-toolvet-step";
const ESCAPED_IN_FRAGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');

/// Where to start validating: at the root, or behind one reference.
#[derive(Clone, Copy)]
pub(super) struct Step(usize);

impl Step {
    pub const ROOT: Self = Self(0);

    /// The step behind `error`, if all that it says is that a reference failed.
    pub fn behind(error: &ValidationError) -> Option<Self> {
        let ValidationErrorKind::Not { schema } = error.kind() else { return None };
        schema.get(STEP)?.as_u64().map(|number| Self(number as usize))
    }
}

/// One validator for all steps, so that the schema is compiled only once more.
pub(super) struct Stepwise {
    compiled: jsonschema::Validator,
    chosen: Arc<AtomicUsize>,
}

impl Stepwise {
    /// `root` is a JSON Pointer into `schema`.
    pub fn new(mut schema: Value, root: &str, draft: Draft, formats: Formats) -> Result<Self, String> {
        let mut steps = vec![root.to_owned()];
        each_subschema(&mut schema, &mut String::new(), &mut |subschema, pointer| {
            hide_references(subschema, pointer, draft, &mut steps);
        });
        let case = |(number, pointer): (usize, &String)| {
            let target = format!("{BASE}#{}", utf8_percent_encode(pointer, ESCAPED_IN_FRAGMENT));
            json!({ "if": { "x-toolvet-chosen": number }, "then": { "$ref": target } })
        };
        let entry = json!({ "allOf": steps.iter().enumerate().map(case).collect::<Vec<_>>() });
        let chosen = Arc::new(AtomicUsize::new(0));
        let shared = Arc::clone(&chosen);
        let options = options(formats).with_keyword("x-toolvet-chosen", move |_, number, _| {
            Ok(Box::new(IsChosen { number: number.as_u64(), chosen: Arc::clone(&shared) }))
        });
        Ok(Self { compiled: compile(ENTRY, Some(&entry), &schema, draft, options)?, chosen })
    }

    pub fn errors<'v>(&'v self, Step(number): Step, value: &'v Value) -> Vec<ValidationError<'v>> {
        self.chosen.store(number, Ordering::Relaxed);
        self.compiled.iter_errors(value).collect()
    }
}

/// Puts each reference under a double `not`, which keeps its verdict and hides its errors.
fn hide_references(subschema: &mut Map<String, Value>, pointer: &str, draft: Draft, steps: &mut Vec<String>) {
    for keyword in REFERENCES {
        let Some(target) = subschema.remove(keyword) else { continue };
        if keyword == "$ref" && matches!(draft, Draft::Draft4 | Draft::Draft6 | Draft::Draft7) {
            // These drafts ignore what stands beside a reference.
            subschema.retain(|key, _| key == "definitions" || key == "$defs");
        }
        let Value::Array(parts) = subschema.entry("allOf").or_insert(json!([])) else { continue };
        let number = steps.len();
        steps.push(format!("{pointer}/allOf/{}/not/not", parts.len()));
        parts.push(json!({ "not": { "not": { keyword: target }, STEP: number } }));
        // A lone `if` refuses nothing, and lets `unevaluatedProperties` see what the target evaluated.
        parts.push(json!({ "if": { keyword: target } }));
    }
}

/// The keyword that holds only for the step that is being asked for.
struct IsChosen {
    number: Option<u64>,
    chosen: Arc<AtomicUsize>,
}

impl<'i> jsonschema::Keyword<'i> for IsChosen {
    fn is_valid(&self, _: &'i Value) -> bool {
        self.number == Some(self.chosen.load(Ordering::Relaxed) as u64)
    }

    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) { Ok(()) } else { Err(ValidationError::custom("another step is chosen")) }
    }
}
