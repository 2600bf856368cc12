//! Where a value was read from, so that writing it back in the same API loses nothing.

use super::Api;
use crate::json::{Json, Kind, Members, Value, is_proto_name, proto_path};

/// An object of the input, and which of its members were read into typed values.
#[derive(Clone)]
pub(crate) struct Origin<'a> {
    pub api: Api,
    pub json: Json<'a>,
    taken: Vec<Json<'a>>,
    kept: Vec<&'static str>,
}

impl<'a> Origin<'a> {
    pub fn new(api: Api, json: Json<'a>) -> Self {
        Self { api, json, taken: Vec::new(), kept: Vec::new() }
    }

    /// The value at a dotted path. A key may be in snake case, as protobuf allows.
    pub fn find(&self, path: &str) -> Option<Json<'a>> {
        proto_path(self.json, path)
    }

    /// Notes that a typed value now holds `value`, so that a writer has to write it.
    pub fn take(&mut self, value: Option<Json<'a>>) -> Option<Json<'a>> {
        self.taken.extend(value);
        value
    }

    /// Takes `value` if it is a string.
    pub fn take_text(&mut self, value: Option<Json<'a>>) -> Option<&'a str> {
        self.take(value.filter(|value| value.is(Kind::String))).map(Json::text)
    }

    /// Takes the string at a dotted path.
    pub fn text_at(&mut self, path: &str) -> Option<&'a str> {
        self.take_text(self.find(path))
    }

    /// Leaves the members with this key as they were found, even if absent, whatever a writer would put there.
    pub fn keep(&mut self, key: &'static str) {
        self.kept.push(key);
    }

    /// The members that no typed value holds. Only the same API gets them back.
    pub fn unread(&self) -> Vec<Json<'a>> {
        let mut unread = Vec::new();
        let mut objects = Vec::new();
        let mut top = Some(self.json);
        while let Some(object) = top.take().or_else(|| objects.pop()) {
            for (_, value) in object.entries().filter(|(_, value)| !self.taken.contains(value)) {
                if self.holds_taken(value) { objects.push(value) } else { unread.push(value) }
            }
        }
        unread
    }

    /// `written` with the members that were not read, and with its keys in their original order and spelling.
    pub fn restore(&self, written: Value<'a>) -> Value<'a> {
        match written {
            Value::Object(members) if self.json.is(Kind::Object) => self.merge(self.json, members),
            other => other,
        }
    }

    fn holds_taken(&self, value: Json) -> bool {
        self.taken.iter().any(|&taken| value.contains(taken))
    }

    fn merge(&self, original: Json<'a>, mut written: Members<'a>) -> Value<'a> {
        written.retain(|(key, _)| !self.kept.contains(&&**key));
        let mut members = Members::with_capacity(original.count());
        for (key, old) in original.entries() {
            let position = written.iter().position(|(new_key, _)| is_proto_name(key, new_key));
            let new = position.map(|position| written.remove(position).1);
            members.extend(self.merge_member(old, new).map(|value| (key.into(), value)));
        }
        members.extend(written);
        Value::Object(members)
    }

    fn merge_member(&self, old: Json<'a>, new: Option<Value<'a>>) -> Option<Value<'a>> {
        let is_taken = self.taken.contains(&old);
        match new {
            Some(Value::Array(mut items)) if is_taken && stands_for_list(old, &items) => items.pop(),
            Some(Value::Object(members)) if !is_taken && old.is(Kind::Object) => Some(self.merge(old, members)),
            Some(new) => Some(new),
            None if is_taken => None,
            None if self.holds_taken(old) => Some(self.merge(old, Members::new())),
            None => Some(old.into()),
        }
    }
}

/// Whether the input had one item in place of a list of it, as protobuf allows for objects and Chat for stop words.
fn stands_for_list(old: Json, items: &[Value]) -> bool {
    match items {
        [Value::Original(only)] if *only == old => true,
        [_] => old.is(Kind::Object),
        _ => false,
    }
}
