//! Finds what a validator lets through, though a handler would then do something else than the model meant.

use super::expected::Expected;
use crate::calls::binding::Binding;
use crate::calls::validator::Fault;
use crate::calls::{ArgumentError, Failure};
use crate::json::{Document, Json, Kind, Scratch};
use crate::schema::Type;
use crate::text::{nearest, quote};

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
    if let Some(fault) = envelope(binding, value, &expected) {
        return Err(binding.failure(value, vec![fault]));
    }
    let left_out = absent_keys(value, &narrowed(value, &expected));
    let mut keys = StrayKeys { left_out, path: Vec::new(), faults: Vec::new() };
    keys.search(value, &expected, false);
    if keys.faults.is_empty() { Ok(()) } else { Err(binding.failure(value, keys.faults)) }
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

/// Finds the keys that the schema says nothing of, and that stand for a declared key which is absent.
struct StrayKeys<'n> {
    /// The parameters that the call leaves out.
    left_out: Vec<&'n str>,
    path: Vec<String>,
    faults: Vec<Fault>,
}

impl StrayKeys<'_> {
    /// `is_unasked` says that the schema lists other keys where `value` stands, so that no handler reads it.
    fn search(&mut self, value: Json, expected: &Expected, is_unasked: bool) {
        let is_holder = |inner: Json| inner.is(Kind::Object) || inner.is(Kind::Array);
        if value.is(Kind::Array) {
            let expected = expected.of_type(Type::Array);
            for (index, item) in value.items().enumerate().filter(|&(_, item)| is_holder(item)) {
                self.search_inside(index.to_string(), item, &expected.item(index), is_unasked);
            }
            return;
        }
        let expected = narrowed(value, expected);
        let reads_no_others = is_unasked || expected.lists_keys();
        for (key, member) in value.entries().filter(|&(_, member)| is_holder(member)) {
            self.search_inside(key.into(), member, &expected.member(key), reads_no_others && expected.ignores(key));
        }
        let absent = absent_keys(value, &expected);
        for (key, _) in value.entries().filter(|(key, _)| reads_no_others && expected.ignores(key)) {
            if self.faults.len() >= MOST_FAULTS {
                return;
            }
            let advice = match nearest(key, &mut absent.iter().copied()) {
                Some(meant) => format!("write {} if you mean that", quote(meant)),
                None if self.left_out.contains(&key) => "move it to the top level".into(),
                None => continue,
            };
            let message = format!("has the unknown key {}: {advice}", quote(key));
            self.faults.push(Fault { path: self.path.clone(), message });
        }
    }

    fn search_inside(&mut self, token: String, value: Json, expected: &Expected, is_unasked: bool) {
        self.path.push(token);
        self.search(value, expected, is_unasked);
        self.path.pop();
    }
}

/// What is expected of `object`, given the members of a union that its strings rule out.
fn narrowed<'d>(object: Json, expected: &Expected<'d>) -> Expected<'d> {
    let tags = object.entries().filter_map(|(key, member)| Some((key, member.str()?)));
    tags.fold(expected.of_type(Type::Object), |expected, (key, text)| expected.with_string(key, text))
}

/// In a fixed order, so that the same one of two equally near keys is always suggested.
fn absent_keys<'d>(object: Json, expected: &Expected<'d>) -> Vec<&'d str> {
    let mut absent: Vec<&str> = expected.declared().filter(|name| object.get(name).is_none()).collect();
    absent.sort_unstable();
    absent
}
