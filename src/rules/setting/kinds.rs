//! Numbers, texts and collections as settings.

use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};

#[cfg(feature = "generate")]
use super::{Choice, Shape};
use super::{Chosen, Fields, Invalid, Setting, one_or_many, text};
use crate::json::{Json, NameFilter, Value, is_same_name};

/// Above any real limit, and low enough that sums of limits fit on every platform.
const LARGEST_COUNT: f64 = 1e9;

impl Setting for bool {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Flag;

    fn read(json: Json) -> Result<Self, Invalid> {
        json.bool().ok_or_else(|| Invalid::expected(json, "true or false"))
    }

    fn absent() -> Option<Self> {
        Some(false)
    }
}

impl Setting for usize {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Count;

    fn read(json: Json) -> Result<Self, Invalid> {
        match json.number() {
            Some(number) if (0.0..=LARGEST_COUNT).contains(&number) && number.fract() == 0.0 => Ok(number as usize),
            _ => Err(Invalid::expected(json, "a whole number from 0 to 1000000000")),
        }
    }
}

impl Setting for f64 {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Number;

    fn read(json: Json) -> Result<Self, Invalid> {
        json.number().ok_or_else(|| Invalid::expected(json, "a number"))
    }
}

impl Setting for String {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Text;

    fn read(json: Json) -> Result<Self, Invalid> {
        text(json).map(str::to_owned)
    }
}

impl<T: Setting> Setting for Option<T> {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = T::SHAPE;

    fn read(json: Json) -> Result<Self, Invalid> {
        T::read(json).map(Some)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Setting + EnumSetType> Setting for EnumSet<T> {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Set(&T::SHAPE);

    fn read(json: Json) -> Result<Self, Invalid> {
        if json.text() == "all" {
            return Ok(Self::all());
        }
        one_or_many(json).map(T::read).collect()
    }
}

/// An object of strings, in its order.
impl Setting for Vec<(String, String)> {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Map(&Shape::Text);

    fn read(json: Json) -> Result<Self, Invalid> {
        Fields::of(json)?.object.entries().map(|(key, value)| Ok((key.to_owned(), String::read(value)?))).collect()
    }
}

/// A list of strings, which is cheap to clone.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Strings(Arc<[String]>);

impl Strings {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn contains(&self, wanted: &str) -> bool {
        self.iter().any(|text| is_same_name(text, wanted))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn to_vec(&self) -> Vec<&str> {
        self.iter().collect()
    }
}

impl FromIterator<String> for Strings {
    fn from_iter<I: IntoIterator<Item = String>>(texts: I) -> Self {
        Self(Vec::from_iter(texts).into())
    }
}

impl Setting for Strings {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::List(&Shape::Text);

    fn read(json: Json) -> Result<Self, Invalid> {
        let texts: Vec<String> = one_or_many(json).map(String::read).collect::<Result<_, _>>()?;
        Ok(Self(texts.into()))
    }
}

/// Any JSON value, as text.
pub(crate) struct JsonText(pub String);

impl JsonText {
    pub fn value<'a>(&self) -> Value<'a> {
        Value::Parsed(self.0.clone())
    }
}

impl std::fmt::Display for JsonText {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Setting for JsonText {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Value;

    fn read(json: Json) -> Result<Self, Invalid> {
        Ok(Self(json.to_string()))
    }
}

/// A value for the field at a dotted path, written as an object with that one key.
pub(crate) struct Assignment {
    pub path: String,
    pub value: JsonText,
}

/// No body has a deeper field, and a repair writes one object for each step.
const LONGEST_PATH: usize = 16;

impl Setting for Assignment {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Map(&Shape::Value);

    fn read(json: Json) -> Result<Self, Invalid> {
        match json.entries().next() {
            Some((path, value)) if json.count() == 1 && path.split('.').count() <= LONGEST_PATH => {
                Ok(Self { path: path.to_owned(), value: JsonText::read(value)? })
            }
            _ => Err(Invalid::expected(json, &format!("an object with one key, a path of up to {LONGEST_PATH} steps"))),
        }
    }
}

/// A list of the values that are taken, or of those that are not.
#[derive(Clone, PartialEq)]
pub(crate) enum Listed {
    Only(Strings),
    Except(Strings),
}

impl Listed {
    /// A filter of the values that it does not allow.
    pub fn refused(&self) -> NameFilter {
        match self {
            Self::Only(_) => NameFilter::ANY,
            Self::Except(refused) => refused.iter().map(NameFilter::of).collect(),
        }
    }

    pub fn allows(&self, value: &str) -> bool {
        match self {
            Self::Only(allowed) => allowed.contains(value),
            Self::Except(refused) => !refused.contains(value),
        }
    }
}

impl Setting for Listed {
    #[cfg(feature = "generate")]
    const SHAPE: Shape = Shape::Choice(&[
        Choice { name: "only", docs: "Only", value: Some(Strings::SHAPE) },
        Choice { name: "except", docs: "Any but", value: Some(Strings::SHAPE) },
    ]);

    fn read(json: Json) -> Result<Self, Invalid> {
        let mut chosen = Chosen::read(json)?;
        match chosen.name {
            "only" => chosen.take_value().map(Self::Only),
            "except" => chosen.take_value().map(Self::Except),
            _ => Err(chosen.unknown(&["only", "except"])),
        }
    }
}
