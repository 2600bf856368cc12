//! Protobuf's JSON, which takes each field's name in camel case or in snake case.

use super::{Json, Kind, NameFilter, is_same_name, split_path};

/// Whether `key` is `camel`, or its snake-case form.
#[inline]
pub(crate) fn is_proto_name(key: &str, camel: &str) -> bool {
    is_same_name(key, camel) || (key.len() > camel.len() && is_snake_case_of(key, camel))
}

fn is_snake_case_of(key: &str, camel: &str) -> bool {
    let mut rest = key.as_bytes();
    for letter in camel.bytes() {
        rest = match (rest, letter.is_ascii_uppercase()) {
            ([b'_', next, after @ ..], true) | ([next, after @ ..], false) if *next == letter.to_ascii_lowercase() => {
                after
            }
            _ => return false,
        };
    }
    rest.is_empty()
}

impl NameFilter {
    /// The first key of a dotted path, in both of its spellings.
    pub fn of_proto_path(path: &str) -> Self {
        let (camel, _) = split_path(path);
        let mut snake = String::new();
        for letter in camel.chars() {
            snake.extend(letter.is_ascii_uppercase().then_some('_'));
            snake.push(letter.to_ascii_lowercase());
        }
        Self::of(camel) | Self::of(&snake)
    }
}

/// The field with this name in either spelling, unless it is null.
pub(crate) fn proto_field<'a>(object: Json<'a>, camel: &str) -> Option<Json<'a>> {
    if !camel.bytes().any(|letter| letter.is_ascii_uppercase()) {
        return object.field(camel);
    }
    object.entries().find(|(key, value)| is_proto_name(key, camel) && !value.is(Kind::Null)).map(|(_, value)| value)
}

/// The field at a dotted path, with each key in either spelling.
pub(crate) fn proto_path<'a>(object: Json<'a>, path: &str) -> Option<Json<'a>> {
    let (key, rest) = split_path(path);
    let field = proto_field(object, key)?;
    rest.map_or(Some(field), |rest| proto_path(field, rest))
}
