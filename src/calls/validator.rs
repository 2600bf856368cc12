//! Compiles a tool's schema for `jsonschema`.

use foldhash::HashSet;
use jsonschema::{Draft, PatternOptions, Registry, ValidationError};
use serde_json::{Value, json};

use super::failure::{describe, leaves};
use super::pattern::strict_syntax;
use crate::json::{Document, Json, Scratch};
use crate::rules::Judge;
use crate::schema::{Flaw, Keyword, Schema, keywords};

const BASE: &str = "https://toolvet.invalid/schema";
/// The steps that one match may backtrack. Only patterns with lookaround or backreferences backtrack at all.
const BACKTRACK_LIMIT: usize = 100_000;

/// A compiled schema.
pub(super) struct Validator {
    compiled: jsonschema::Validator,
    /// The schema itself, for naming what it allows.
    pub schema: Value,
}

impl Validator {
    /// Where `$schema` names a draft in which formats only annotate, only the `moved_formats` are enforced.
    pub fn of(schema: &Schema, moved_formats: &HashSet<String>) -> Result<Self, String> {
        let standard = crate::convert::standardize(schema);
        let text = standard.as_ref().map_or(schema.root().json.source(), |(text, _)| text);
        let mut value: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let draft = draft_of(schema);
        if let Some(members) = value.as_object_mut() {
            members.remove("$schema");
        }
        if !schema.keywords.is_disjoint(keywords!(Pattern | Format)) {
            let only_annotates = schema.declares(&["2019-09", "2020-12"]);
            prepare(&mut value, &|format| !only_annotates || moved_formats.contains(format));
        }
        Ok(Self { compiled: compile(&value, draft, "", true)?, schema: value })
    }

    /// A branch of a union, which may refer to the definitions of the schema that was `sent`.
    pub fn of_branch(sent: &str, branch: &str) -> Option<Self> {
        let mut value: Value = serde_json::from_str(sent).ok()?;
        let members = value.as_object_mut()?;
        members.retain(|key, _| key != "$schema" && key != "$id");
        let mut scratch = Scratch::default();
        let standard =
            crate::convert::standardize(&Schema::walk(Document::parse(branch, &mut scratch).ok()?.root(), false));
        members.insert("branch".into(), serde_json::from_str(standard.as_ref().map_or(branch, |(text, _)| text)).ok()?);
        Some(Self { compiled: compile(&value, Draft::Draft202012, "#/branch", false).ok()?, schema: Value::Null })
    }

    pub fn errors<'v>(&'v self, value: &'v Value) -> Vec<ValidationError<'v>> {
        if self.compiled.is_valid(value) { Vec::new() } else { self.compiled.iter_errors(value).take(64).collect() }
    }
}

/// Respells each pattern, and drops each format that is not enforced.
fn prepare(schema: &mut Value, is_enforced: &dyn Fn(&str) -> bool) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| prepare(item, is_enforced)),
        Value::Object(members) => members.retain(|key, value| {
            match (key.as_str(), value) {
                ("format", Value::String(format)) => return is_enforced(format),
                ("pattern", Value::String(pattern)) => *pattern = strict_syntax(pattern),
                ("const" | "enum", _) => {}
                ("properties", Value::Object(named)) => named.values_mut().for_each(|one| prepare(one, is_enforced)),
                (_, value) => prepare(value, is_enforced),
            }
            true
        }),
        _ => {}
    }
}

/// The draft that `$schema` names, or else the latest that has what the schema uses.
fn draft_of(schema: &Schema) -> Draft {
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

/// Reaching the schema through a registry skips its meta-validation, which costs more than the rest of compiling.
/// The walker has already checked its keywords. No retriever is built in, so nothing is ever fetched.
fn compile(
    schema: &Value,
    draft: Draft,
    fragment: &str,
    asserts_formats: bool,
) -> Result<jsonschema::Validator, String> {
    let registry = Registry::new()
        .draft(draft)
        .add(BASE, draft.create_resource_ref(schema))
        .and_then(jsonschema::RegistryBuilder::prepare);
    jsonschema::options()
        .offline()
        .with_draft(Draft::Draft4)
        .with_registry(&registry.map_err(|error| error.to_string())?)
        .should_validate_formats(asserts_formats)
        .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(BACKTRACK_LIMIT))
        .build(&json!({ "$ref": format!("{BASE}{fragment}") }))
        .map_err(|error| error.to_string())
}

/// For the rules that test examples and past calls. A schema that does not compile has findings of its own.
pub(crate) fn judge(schema: &Schema) -> Option<Judge> {
    let validator = Validator::of(schema, &HashSet::default()).ok()?;
    Some(Box::new(move |text| {
        let Ok(value) = serde_json::from_str::<Value>(if text.trim().is_empty() { "{}" } else { text }) else {
            return Some("they are not valid JSON".into());
        };
        let errors = validator.errors(&value);
        let first = *leaves(&errors).first()?;
        let place = Some(first.instance_path().as_str()).filter(|pointer| !pointer.is_empty()).unwrap_or("the object");
        Some(format!("{place} {}", describe(first, &validator.schema, &|name| name.to_owned())))
    }))
}
