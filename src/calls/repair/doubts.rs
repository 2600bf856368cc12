//! Finds what a validator lets through, though a handler would then do something else than the model meant.

use super::expected::Expected;
use crate::calls::binding::Binding;
use crate::calls::validator::Fault;
use crate::calls::{ArgumentError, Failure};
use crate::json::{Document, Json, Kind, Scratch};
use crate::schema::Type;
use crate::text::quote;

/// Where the APIs and the chat templates keep the arguments of a call.
const ENVELOPE_KEYS: [&str; 7] = ["arguments", "parameters", "input", "args", "params", "properties", "function"];

/// Comparing a repeated key takes a pass over its object, so past this many they count as different.
const MOST_REPEATS: usize = 64;

/// A failure names only a few faults anyway.
const MOST_FAULTS: usize = 16;

/// Refuses the JSON of the model's `arguments` if a part of it would be lost on the way to the handler.
pub(in crate::calls) fn refuse_doubtful(binding: &Binding, arguments: &str) -> Result<(), Failure> {
    refuse_repeated_key(binding, arguments)?;
    let (Ok(json), Ok(demands)) = (binding.decoded(arguments), binding.demands()) else { return Ok(()) };
    let mut scratch = Scratch::default();
    let Ok(document) = Document::parse(&json, &mut scratch) else { return Ok(()) };
    let (value, expected) = (document.root(), Expected::root(demands));
    let mut faults = Vec::from_iter(envelope(binding, value, &expected));
    find_misspelt_keys(value, &expected, &mut Vec::new(), &mut faults);
    if faults.is_empty() { Ok(()) } else { Err(binding.failure(value, faults)) }
}

pub(super) fn refuse_repeated_key(binding: &Binding, arguments: &str) -> Result<(), Failure> {
    let mut scratch = Scratch::default();
    let Ok(document) = Document::parse(arguments, &mut scratch) else { return Ok(()) };
    let Some((key, object)) = repeated_key(&document) else { return Ok(()) };
    let message = format!("has the key {} more than once: give it once, with the value that you mean", quote(key));
    Err(Failure::invalid(&binding.wire_name, vec![ArgumentError { pointer: object.pointer(), message }]))
}

/// The first key that comes again with another value, and its object.
pub(super) fn repeated_key<'a>(document: &'a Document<'a>) -> Option<(&'a str, Json<'a>)> {
    let are_too_many = document.shadowed().nth(MOST_REPEATS).is_some();
    let parsed = |value: Json| serde_json::from_str::<serde_json::Value>(value.source()).ok();
    let differs = |&(key, earlier): &(&str, Json)| {
        are_too_many || earlier.parent().and_then(|object| object.get(key)).and_then(parsed) != parsed(earlier)
    };
    let (key, earlier) = document.shadowed().filter(differs).min_by_key(|(_, earlier)| earlier.at)?;
    Some((key, earlier.parent()?))
}

/// The fault of arguments that are a whole call, as in `{ "name": …, "arguments": … }`.
fn envelope(binding: &Binding, arguments: Json, expected: &Expected) -> Option<Fault> {
    let is_own_name = |name: &str| name == binding.name || name == binding.wire_name;
    let names_tool = |object: Json| object.get("name").and_then(Json::str).is_some_and(is_own_name);
    let holds_arguments = |&(key, inner): &(&str, Json)| {
        let has_lost_key = || inner.entries().any(|(key, _)| expected.declares(key) && arguments.get(key).is_none());
        (ENVELOPE_KEYS.contains(&key) || is_own_name(key))
            && !expected.declares(key)
            && (names_tool(arguments) || names_tool(inner) || has_lost_key())
    };
    let (key, _) = arguments.entries().find(holds_arguments)?;
    let message = format!("is wrapped in {}: give the tool's own arguments, with nothing around them", quote(key));
    Some(Fault { path: Vec::new(), message })
}

/// Adds a fault for each undeclared key that is another spelling of a declared, absent one.
fn find_misspelt_keys(value: Json, expected: &Expected, path: &mut Vec<String>, faults: &mut Vec<Fault>) {
    let mut inside = |token: String, inner: Json, expected: Expected, faults: &mut Vec<Fault>| {
        path.push(token);
        find_misspelt_keys(inner, &expected, path, faults);
        path.pop();
    };
    let is_holder = |inner: Json| inner.is(Kind::Object) || inner.is(Kind::Array);
    if value.is(Kind::Array) {
        let expected = expected.of_type(Type::Array);
        for (index, item) in value.items().enumerate().filter(|&(_, item)| is_holder(item)) {
            inside(index.to_string(), item, expected.item(index), faults);
        }
        return;
    }
    let tags = value.entries().filter_map(|(key, member)| Some((key, member.str()?)));
    let expected = tags.fold(expected.of_type(Type::Object), |expected, (key, text)| expected.with_string(key, text));
    for (key, member) in value.entries().filter(|&(_, member)| is_holder(member)) {
        inside(key.into(), member, expected.member(key), faults);
    }
    for (key, _) in value.entries().filter(|(key, _)| expected.ignores(key)) {
        let is_meant = |name: &&str| letters(name).eq(letters(key)) && value.get(name).is_none();
        if faults.len() < MOST_FAULTS
            && let Some(meant) = expected.declared().filter(is_meant).min()
        {
            let message = format!("has the unknown key {}: write {} if you mean that", quote(key), quote(meant));
            faults.push(Fault { path: path.clone(), message });
        }
    }
}

/// What `dryRun`, `dry_run` and `Dry-Run` have in common.
fn letters(key: &str) -> impl Iterator<Item = char> {
    key.chars().filter(|letter| !matches!(letter, '_' | '-' | ' ')).map(|letter| letter.to_ascii_lowercase())
}
