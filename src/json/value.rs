//! New JSON, which may hold pieces of the input without copying them.

use std::borrow::Cow;
use std::fmt;

use serde_json::value::RawValue;

use super::{Json, write_string};

/// The members of a new object, in order.
pub(crate) type Members<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

/// A value to write into the output or into a patch.
#[derive(Clone)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Count(usize),
    String(Cow<'a, str>),
    Array(Vec<Value<'a>>),
    Object(Members<'a>),
    /// JSON text that is known at compile time, or is kept elsewhere.
    Literal(&'a str),
    /// JSON text from a table, or from a string of the input.
    Parsed(String),
    /// A piece of the input, written with its numbers and key order untouched.
    Original(Json<'a>),
}

/// Builds a [`Value::Object`]. A value that is `None` is left out.
macro_rules! object {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::json::Value::from_optional_members(vec![
            $(($key, $crate::json::Value::optional($value))),*
        ])
    };
}
pub(crate) use object;

/// What [`object!`] takes as a value.
pub(crate) trait Optional<'a> {
    fn into_option(self) -> Option<Value<'a>>;
}

impl<'a, T: Into<Value<'a>>> Optional<'a> for T {
    fn into_option(self) -> Option<Value<'a>> {
        Some(self.into())
    }
}

impl<'a, T: Into<Value<'a>>> Optional<'a> for Option<T> {
    fn into_option(self) -> Option<Value<'a>> {
        self.map(Into::into)
    }
}

impl<'a> Value<'a> {
    pub fn optional(value: impl Optional<'a>) -> Option<Self> {
        value.into_option()
    }

    pub fn from_optional_members(members: Vec<(&'a str, Option<Self>)>) -> Self {
        let mut present = Members::with_capacity(members.len());
        for (key, value) in members {
            if let Some(value) = value {
                present.push((key.into(), value));
            }
        }
        Self::Object(present)
    }

    /// The object that `text` is the JSON of, if it is one.
    pub fn parse_object(text: &str) -> Option<Self> {
        let mut scratch = super::Scratch::default();
        let document = super::Document::parse(text, &mut scratch).ok()?;
        document.root().is(super::Kind::Object).then(|| Self::Parsed(document.root().to_string()))
    }

    /// An array of anything that converts to a value.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }

    /// Calls `visit` on each piece of the input that this value holds.
    pub fn each_original(&self, visit: &mut dyn FnMut(Json<'a>)) {
        match self {
            Self::Original(original) => visit(*original),
            Self::Array(items) => items.iter().for_each(|item| item.each_original(visit)),
            Self::Object(members) => members.iter().for_each(|(_, value)| value.each_original(visit)),
            _ => {}
        }
    }

    pub fn write(&self, out: &mut String) {
        match self {
            Self::Null => out.push_str("null"),
            Self::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
            Self::Count(count) => out.push_str(itoa::Buffer::new().format(*count)),
            Self::String(text) => write_string(out, text),
            Self::Array(items) => write_array(out, items.iter(), |out, item| item.write(out)),
            Self::Object(members) => {
                write_object(out, members.iter().map(|(key, value)| (&**key, value)), |out, value| value.write(out));
            }
            Self::Literal(text) => out.push_str(text),
            Self::Parsed(text) => out.push_str(text),
            Self::Original(original) => original.write(out),
        }
    }

    pub fn to_json(&self) -> String {
        let mut text = String::with_capacity(64);
        self.write(&mut text);
        text
    }

    /// The JSON, in the form that `serde_json` writes as it is.
    pub fn to_raw(&self) -> Box<RawValue> {
        let json = if let Self::Parsed(json) = self { json.trim_ascii().to_owned() } else { self.to_json() };
        // SAFETY: every value writes valid JSON, which `serde_json` confirms in debug builds.
        #[allow(unsafe_code)]
        unsafe {
            RawValue::from_string_unchecked(json)
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.to_json())
    }
}

pub(super) fn write_array<T>(out: &mut String, items: impl Iterator<Item = T>, write: impl Fn(&mut String, T)) {
    out.push('[');
    for (i, item) in items.enumerate() {
        if i > 0 {
            out.push(',');
        }
        write(out, item);
    }
    out.push(']');
}

pub(super) fn write_object<'k, T>(
    out: &mut String,
    members: impl Iterator<Item = (&'k str, T)>,
    write: impl Fn(&mut String, T),
) {
    out.push('{');
    for (i, (key, value)) in members.enumerate() {
        if i > 0 {
            out.push(',');
        }
        write_string(out, key);
        out.push(':');
        write(out, value);
    }
    out.push('}');
}

impl From<bool> for Value<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl<'a> From<Cow<'a, str>> for Value<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        Self::String(text)
    }
}

impl<'a> From<Json<'a>> for Value<'a> {
    fn from(original: Json<'a>) -> Self {
        Self::Original(original)
    }
}
