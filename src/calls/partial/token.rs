//! The steps in which a JSON value grows.

use crate::json::Value;
use crate::schema::Type;

/// One step of a growing value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<Text> {
    /// An object starts.
    OpenObject,
    /// An array starts.
    OpenArray,
    /// The innermost object or array ends.
    Close,
    /// The key of the value that comes next.
    Key(Text),
    /// A string starts.
    OpenString,
    /// More of that string, in whole characters.
    Text(Text),
    /// That string ends.
    CloseString,
    /// A whole number, as the model spelt it.
    Number(Text),
    /// `true` or `false`.
    Bool(bool),
    /// `null`.
    Null,
}

impl<Text: AsRef<str>> Token<Text> {
    pub(super) fn map<'t, Other>(&'t self, convert: impl Fn(&'t str) -> Other) -> Token<Other> {
        match self {
            Self::OpenObject => Token::OpenObject,
            Self::OpenArray => Token::OpenArray,
            Self::Close => Token::Close,
            Self::Key(key) => Token::Key(convert(key.as_ref())),
            Self::OpenString => Token::OpenString,
            Self::Text(text) => Token::Text(convert(text.as_ref())),
            Self::CloseString => Token::CloseString,
            Self::Number(digits) => Token::Number(convert(digits.as_ref())),
            Self::Bool(value) => Token::Bool(*value),
            Self::Null => Token::Null,
        }
    }

    /// The narrowest type of the value that this starts, if it starts one.
    #[inline(always)]
    pub(super) fn starts(&self) -> Option<Type> {
        Some(match self {
            Self::OpenObject => Type::Object,
            Self::OpenArray => Type::Array,
            Self::OpenString => Type::String,
            Self::Number(digits) if is_integer(digits.as_ref()) => Type::Integer,
            Self::Number(_) => Type::Number,
            Self::Bool(_) => Type::Boolean,
            Self::Null => Type::Null,
            Self::Close | Self::Key(_) | Self::Text(_) | Self::CloseString => return None,
        })
    }

    #[inline(always)]
    pub(super) fn ends_value(&self) -> bool {
        matches!(self, Self::Close | Self::CloseString | Self::Number(_) | Self::Bool(_) | Self::Null)
    }
}

fn is_integer(digits: &str) -> bool {
    digits.bytes().all(|byte| matches!(byte, b'-' | b'0'..=b'9'))
        || digits.parse::<f64>().is_ok_and(|number| number.fract() == 0.0)
}

/// The JSON of the value that `tokens` make up.
pub(super) fn to_json(tokens: &[Token<String>]) -> String {
    let mut json = String::new();
    let mut closers = Vec::new();
    let mut string = String::new();
    let mut follows_value = false;
    for token in tokens {
        if follows_value && *token != Token::Close {
            json.push(',');
        }
        follows_value = token.ends_value();
        match token {
            Token::OpenObject => {
                json.push('{');
                closers.push('}');
            }
            Token::OpenArray => {
                json.push('[');
                closers.push(']');
            }
            Token::Close => json.extend(closers.pop()),
            Token::Key(key) => {
                Value::from(key.as_str()).write(&mut json);
                json.push(':');
            }
            Token::OpenString => string.clear(),
            Token::Text(text) => string.push_str(text),
            Token::CloseString => Value::from(string.as_str()).write(&mut json),
            Token::Number(digits) => json.push_str(digits),
            Token::Bool(value) => Value::Bool(*value).write(&mut json),
            Token::Null => Value::Null.write(&mut json),
        }
    }
    json
}
