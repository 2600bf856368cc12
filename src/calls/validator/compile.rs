//! Makes a schema ready for `jsonschema`, and compiles it.

use fluent_uri::{Iri, IriRef};
use jsonschema::{Draft, PatternOptions, Registry, ValidationError, ValidationOptions};
use serde_json::{Map, Value, json};

use crate::calls::pattern::{BACKTRACK_LIMIT, Pattern, backtracking_syntax, can_backtrack};
use crate::json::{Json, push_pointer_token};
use crate::schema::{Flaw, Keyword, Schema};
use crate::text::{clip, quote};

/// The address under which a schema is compiled. Nothing is ever fetched from it.
pub(super) const BASE: &str = "https://toolvet.invalid/schema";
pub(super) const ENTRY: &str = "https://toolvet.invalid/entry";

/// The draft that `$schema` names, or else the latest that has what the schema uses.
pub(super) fn draft_of(schema: &Schema) -> Draft {
    let has = |flaw| schema.defects.iter().any(|defect| defect.flaw == flaw);
    let declared = schema.root().get(Keyword::Dialect).map_or("", Json::text);
    match declared {
        _ if declared.contains("draft-04") || has(Flaw::BooleanBound) => Draft::Draft4,
        _ if declared.contains("draft-06") => Draft::Draft6,
        _ if declared.contains("draft-07") => Draft::Draft7,
        _ if declared.contains("2019-09") || has(Flaw::TupleItems) => Draft::Draft201909,
        _ => Draft::Draft202012,
    }
}

/// What to do with a subschema, given the JSON Pointer to it.
type Visit<'v> = dyn FnMut(&mut Map<String, Value>, &str) + 'v;

/// Visits each subschema, the inner ones first. A reference may point into an unknown keyword, so those count too.
pub(super) fn each_subschema(schema: &mut Value, pointer: &mut String, visit: &mut Visit) {
    let length = pointer.len();
    match schema {
        Value::Array(items) => {
            for (i, item) in items.iter_mut().enumerate() {
                push_pointer_token(pointer, &i.to_string());
                each_subschema(item, pointer, visit);
                pointer.truncate(length);
            }
        }
        Value::Object(members) => {
            for (key, value) in members.iter_mut() {
                push_pointer_token(pointer, key);
                match key.as_str() {
                    "const" | "enum" | "default" | "examples" => {}
                    "properties" | "patternProperties" | "$defs" | "definitions" | "dependentSchemas"
                    | "dependencies" => each_named(value, pointer, visit),
                    _ => each_subschema(value, pointer, visit),
                }
                pointer.truncate(length);
            }
            visit(members, pointer);
        }
        _ => {}
    }
}

fn each_named(schemas: &mut Value, pointer: &mut String, visit: &mut Visit) {
    let length = pointer.len();
    for (name, schema) in schemas.as_object_mut().into_iter().flatten() {
        push_pointer_token(pointer, name);
        each_subschema(schema, pointer, visit);
        pointer.truncate(length);
    }
}

/// `jsonschema` runs the keys of `patternProperties` itself. One that it cannot run may match any key, so it refuses none.
pub(super) fn respell_key_patterns(subschema: &mut Map<String, Value>) {
    let Some(Value::Object(patterns)) = subschema.get_mut("patternProperties") else { return };
    let respell = |(pattern, schema): (String, Value)| {
        if can_backtrack(&pattern) { (backtracking_syntax(&pattern), schema) } else { ("(?:)".into(), json!({})) }
    };
    *patterns = std::mem::take(patterns).into_iter().map(respell).collect();
}

/// Whether `format` is a demand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Formats {
    Enforced,
    Ignored,
}

pub(super) fn options<'r>(formats: Formats) -> ValidationOptions<'r> {
    jsonschema::options()
        .offline()
        .should_validate_formats(formats == Formats::Enforced)
        // People write addresses with letters beyond ASCII, and JavaScript's `URL` takes them.
        .with_format("uri", |text| Iri::parse(text).is_ok())
        .with_format("uri-reference", |text| IriRef::parse(text).is_ok())
        .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(BACKTRACK_LIMIT))
        .with_keyword("pattern", |_, source, _| match source.as_str() {
            Some(source) => Ok(Box::new(Pattern::new(source))),
            None => Err(ValidationError::custom("`pattern` has to be a string")),
        })
}

/// Compiles what `target` leads to: a part of `schema`, which is at [`BASE`], or the `entry` at [`ENTRY`], which is a
/// schema of the latest draft that refers to such parts.
///
/// Reaching both through a registry skips their meta-validation, which costs more than the rest of compiling. The walker
/// has already checked the keywords.
pub(super) fn compile(
    target: &str,
    entry: Option<&Value>,
    schema: &Value,
    draft: Draft,
    options: ValidationOptions,
) -> Result<jsonschema::Validator, String> {
    let words = |error: jsonschema::ReferencingError| error.to_string();
    let mut resources = Registry::new().draft(draft).add(BASE, draft.create_resource_ref(schema)).map_err(words)?;
    if let Some(entry) = entry {
        resources = resources.add(ENTRY, Draft::Draft202012.create_resource_ref(entry)).map_err(words)?;
    }
    let registry = resources.prepare().map_err(words)?;
    let options = options.with_draft(Draft::Draft4).with_registry(&registry);
    toolvet_validator::build(&options, &json!({ "$ref": target })).map_err(|error| error.to_string())
}

impl<'i> jsonschema::Keyword<'i> for Pattern {
    fn is_valid(&self, value: &'i Value) -> bool {
        value.as_str().is_none_or(|text| self.is_match(text).unwrap_or_else(|| !self.can_run()))
    }

    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        let Some(text) = value.as_str() else { return Ok(()) };
        let source = || clip(self.source(), 200);
        let message = match self.is_match(text) {
            Some(false) => format!("is {}, but has to match the pattern {}", quote(text), source()),
            None if self.can_run() => format!("is too costly to match against the pattern {}", source()),
            Some(true) | None => return Ok(()),
        };
        Err(ValidationError::custom(message))
    }
}
