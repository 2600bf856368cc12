//! Why a call cannot be run, in words that the model can act on.

use jsonschema::ValidationError;
use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use serde::Serialize;
use serde_json::Value;

use crate::text::{all_of, clip, join, nearest, one_of, quote};

/// A retry text names this many faults. The model does better with a few than with all.
const MOST_ERRORS: usize = 8;

/// What sort of failure it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum Reason {
    /// The set has no tool of that name.
    UnknownTool,
    /// The arguments were cut off.
    Truncated,
    /// The arguments are not JSON.
    Syntax,
    /// The arguments do not fit the original schema.
    Invalid,
}

/// One fault in a call's arguments.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct ArgumentError {
    /// A JSON Pointer into the arguments, as the model wrote them.
    pub pointer: String,
    /// What is wrong with the value there, as the end of a sentence about it.
    pub message: String,
}

/// A call that must not be run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Failure {
    /// What sort of failure it is.
    pub reason: Reason,
    /// Each fault.
    pub errors: Vec<ArgumentError>,
    /// A short text for the model, in the names and the shape that it saw.
    pub retry: String,
}

impl Failure {
    fn whole(reason: Reason, message: String, retry: String) -> Self {
        Self { reason, errors: vec![ArgumentError { pointer: String::new(), message }], retry }
    }

    pub(super) fn unknown_tool(name: &str, known: &[&str]) -> Self {
        let hint = match nearest(name, &mut known.iter().copied()) {
            Some(likely) => format!(" Did you mean {}?", quote(likely)),
            None if known.is_empty() => String::new(),
            None => format!(" The tools are {}.", all_of(known)),
        };
        let message = format!("there is no tool named {}", quote(name));
        Self::whole(Reason::UnknownTool, message, format!("There is no tool named {}.{hint}", quote(name)))
    }

    pub(super) fn truncated(name: &str) -> Self {
        let retry = format!(
            "The call to {} was cut off, so it was not run. Call it again, with shorter arguments if you can.",
            quote(name)
        );
        Self::whole(Reason::Truncated, "are cut off".into(), retry)
    }

    pub(super) fn syntax(name: &str, error: &str) -> Self {
        let retry = format!(
            "The arguments for {} are not valid JSON: {error}. Call it again with one JSON object.",
            quote(name)
        );
        Self::whole(Reason::Syntax, format!("are not valid JSON: {error}"), retry)
    }

    pub(super) fn broken_schema(name: &str, error: &str) -> Self {
        let retry =
            format!("The tool {} cannot be used, because its definition is broken. Do not call it again.", quote(name));
        Self::whole(
            Reason::Invalid,
            format!("cannot be checked, because the tool's schema is broken: {}", clip(error, 200)),
            retry,
        )
    }

    pub(super) fn invalid(name: &str, errors: Vec<ArgumentError>) -> Self {
        let mut retry = format!("The arguments for {} are not valid:\n", quote(name));
        for ArgumentError { pointer, message } in errors.iter().take(MOST_ERRORS) {
            let place = if pointer.is_empty() { "the arguments object".into() } else { clip(pointer, 120) };
            retry.push_str(&format!("- {place} {message}\n"));
        }
        if errors.len() > MOST_ERRORS {
            retry.push_str("- and more\n");
        }
        retry.push_str("Call it again with corrected arguments.");
        Self { reason: Reason::Invalid, errors, retry }
    }
}

/// The errors worth telling. For a union, those of the branch that the value was plainly meant for.
pub(super) fn leaves<'e, 'v>(errors: &'e [ValidationError<'v>]) -> Vec<&'e ValidationError<'v>> {
    let mut found = Vec::new();
    for error in errors {
        let (Kind::AnyOf { context } | Kind::OneOfNotValid { context }) = error.kind() else {
            found.push(error);
            continue;
        };
        let is_other_type = |inner: &ValidationError| {
            matches!(inner.kind(), Kind::Type { .. }) && inner.instance_path() == error.instance_path()
        };
        let wrong_tags = |branch: &[ValidationError]| {
            branch.iter().filter(|inner| matches!(inner.kind(), Kind::Constant { .. })).count()
        };
        if is_choice_of_keys(error, context) {
            found.push(error);
            continue;
        }
        let plausible = context.iter().filter(|branch| !branch.iter().any(is_other_type));
        match plausible
            .min_by_key(|branch| (wrong_tags(branch), branch.len()))
            .filter(|branch| wrong_tags(branch) == 0 || context.len() == 1)
        {
            Some(branch) => found.extend(leaves(branch)),
            None => found.push(error),
        }
    }
    found
}

/// Whether each branch of a union lacks just one key, so that none is likelier than another.
fn is_choice_of_keys(union: &ValidationError, branches: &[Vec<ValidationError>]) -> bool {
    let lacks_one = |branch: &Vec<ValidationError>| matches!(&branch[..], [only] if matches!(only.kind(), Kind::Required { .. }) && only.instance_path() == union.instance_path());
    branches.len() > 1 && branches.iter().all(lacks_one)
}

fn brief(value: &Value) -> String {
    value.as_str().map_or_else(|| clip(&value.to_string(), 72), quote)
}

fn choose_from(given: &Value, allowed: &[&Value]) -> String {
    let texts: Vec<String> = allowed.iter().take(40).map(|value| brief(value)).collect();
    let more = if allowed.len() > texts.len() { ", …" } else { "" };
    let likely =
        given.as_str().and_then(|given| nearest(given, &mut allowed.iter().filter_map(|value| value.as_str())));
    let hint = likely.map(|likely| format!(" (did you mean {}?)", quote(likely))).unwrap_or_default();
    format!("is {}, but has to be one of: {}{more}{hint}", brief(given), texts.join(", "))
}

fn type_names(kind: &TypeKind) -> Vec<&'static str> {
    match kind {
        TypeKind::Single(only) => vec![only.as_str()],
        TypeKind::Multiple(several) => several.iter().map(|one| one.as_str()).collect(),
    }
}

/// What is wrong, as the end of a sentence about the value. `wire_name` gives a property's name as the model saw it.
pub(super) fn describe(error: &ValidationError, schema: &Value, wire_name: &dyn Fn(&str) -> String) -> String {
    let given = &**error.instance();
    let holder = error.schema_path().as_str().rsplit_once('/').and_then(|(holder, _)| schema.pointer(holder));
    let declared = holder.and_then(|holder| holder.get("properties")?.as_object());
    let bound = |relation: &str, limit: &Value| format!("is {}, but has to be {relation} {limit}", brief(given));
    let size = |relation: &str, limit: &u64, unit: &str| format!("has to have {relation} {limit} {unit}");
    let of_type =
        |names: &[&str]| format!("is {}, but has to be of type {}", brief(given), join(names, "or", str::to_owned));
    let either = |keys: Vec<&Value>| {
        let mut names: Vec<String> = keys.iter().filter_map(|key| key.as_str()).map(wire_name).collect();
        names.dedup();
        one_of(&names.iter().map(String::as_str).collect::<Vec<_>>())
    };
    match error.kind() {
        Kind::Required { property } => {
            let name = property.as_str().unwrap_or("");
            let keys = given.as_object().into_iter().flat_map(|object| object.keys());
            let stray = nearest(
                name,
                &mut keys.filter(|key| declared.is_none_or(|all| !all.contains_key(*key))).map(String::as_str),
            );
            let hint = stray.map(|stray| format!(" (you wrote {})", quote(stray))).unwrap_or_default();
            format!("lacks the required {}{hint}", quote(&wire_name(name)))
        }
        Kind::AdditionalProperties { unexpected } | Kind::UnevaluatedProperties { unexpected } => {
            let known: Vec<String> =
                declared.into_iter().flat_map(|all| all.keys()).map(|name| wire_name(name)).collect();
            let known: Vec<&str> = known.iter().map(String::as_str).collect();
            let hint =
                match unexpected.iter().take(MOST_ERRORS).find_map(|name| nearest(name, &mut known.iter().copied())) {
                    Some(likely) => format!(" (did you mean {}?)", quote(likely)),
                    None if known.is_empty() => String::new(),
                    None => format!(" (use only {})", one_of(&known)),
                };
            format!("has the unknown {}{hint}", all_of(&unexpected.iter().map(String::as_str).collect::<Vec<_>>()))
        }
        Kind::Enum { options } => choose_from(given, &options.as_array().into_iter().flatten().collect::<Vec<_>>()),
        Kind::Constant { expected_value } => format!("is {}, but has to be {}", brief(given), brief(expected_value)),
        Kind::Type { kind } => of_type(&type_names(kind)),
        Kind::Minimum { limit } => bound("at least", limit),
        Kind::Maximum { limit } => bound("at most", limit),
        Kind::ExclusiveMinimum { limit } => bound("above", limit),
        Kind::ExclusiveMaximum { limit } => bound("below", limit),
        Kind::MultipleOf { multiple_of } => format!("is {}, but has to be a multiple of {multiple_of}", brief(given)),
        Kind::MinLength { limit } => size("at least", limit, "characters"),
        Kind::MaxLength { limit } => size("at most", limit, "characters"),
        Kind::MinItems { limit } => size("at least", limit, "items"),
        Kind::MaxItems { limit } => size("at most", limit, "items"),
        Kind::MinProperties { limit } => size("at least", limit, "keys"),
        Kind::MaxProperties { limit } => size("at most", limit, "keys"),
        Kind::UniqueItems => "has to have no item twice".into(),
        Kind::Pattern { pattern } => {
            format!("is {}, but has to match the pattern {}", brief(given), clip(pattern, 200))
        }
        Kind::Format { format } => format!("is {}, but has to be in the format {format}", brief(given)),
        Kind::BacktrackLimitExceeded { .. } => "is too costly to match against its pattern".into(),
        Kind::PropertyNames { error } => format!("has a key that {}", describe(error, schema, wire_name)),
        Kind::FalseSchema => "is not allowed here".into(),
        Kind::OneOfMultipleValid { .. } => {
            let branches = holder.and_then(|holder| holder.get("oneOf")?.as_array()).into_iter().flatten();
            let keys: Option<Vec<&Value>> = branches
                .map(|branch| branch.pointer("/required/0").filter(|_| branch.get("properties").is_none()))
                .collect();
            match keys.filter(|keys| !keys.is_empty()) {
                Some(keys) => format!("has to have exactly one of {}", either(keys)),
                None => "fits more than one of its alternatives, but has to fit exactly one".into(),
            }
        }
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } if is_choice_of_keys(error, context) => {
            let missing = context.iter().flatten().filter_map(|inner| match inner.kind() {
                Kind::Required { property } => Some(property),
                _ => None,
            });
            format!("needs {}", either(missing.collect()))
        }
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => {
            let inner = || context.iter().flatten();
            let tag = inner().find(|inner| matches!(inner.kind(), Kind::Constant { .. }));
            let constants = inner().filter(|inner| tag.is_some_and(|tag| tag.instance_path() == inner.instance_path()));
            let allowed: Vec<&Value> = constants
                .filter_map(|inner| {
                    if let Kind::Constant { expected_value } = inner.kind() { Some(&**expected_value) } else { None }
                })
                .collect();
            let types: Vec<&str> = inner()
                .flat_map(|inner| if let Kind::Type { kind } = inner.kind() { type_names(kind) } else { Vec::new() })
                .collect();
            match tag.map(|tag| (tag, &tag.instance_path().as_str()[error.instance_path().as_str().len()..])) {
                Some((tag, "")) => choose_from(tag.instance(), &allowed),
                Some((tag, key)) => {
                    format!("has a {} that {}", quote(&key[1..]), choose_from(tag.instance(), &allowed))
                }
                None => of_type(&types),
            }
        }
        _ => format!("is not allowed: {}", clip(&error.masked().to_string(), 200)),
    }
}
