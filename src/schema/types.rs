//! The names that `type` takes.

use enumset::{EnumSet, EnumSetType};

use crate::json::{Json, Kind};

/// A JSON Schema type. The order is that of Gemini's `Type` enum, whose numbers start at 1.
#[derive(Debug, EnumSetType, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Type {
    String,
    Number,
    Integer,
    Boolean,
    Array,
    Object,
    Null,
}

/// A set of types.
pub(crate) type Types = EnumSet<Type>;

impl Type {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Reads a type as protobuf spells it: in any case, or by number.
    pub fn parse_openapi(name: Json) -> Option<Self> {
        let spells = |(i, candidate): &(usize, Self)| {
            name.text().eq_ignore_ascii_case(candidate.name()) || name.number() == Some(*i as f64 + 1.0)
        };
        Types::all().iter().enumerate().find(spells).map(|(_, found)| found)
    }

    /// The narrowest type of a value.
    pub fn of(value: Json) -> Self {
        match value.kind() {
            Kind::Null => Self::Null,
            Kind::Boolean => Self::Boolean,
            Kind::Number if value.number().is_some_and(|number| number.fract() == 0.0) => Self::Integer,
            Kind::Number => Self::Number,
            Kind::String => Self::String,
            Kind::Array => Self::Array,
            Kind::Object => Self::Object,
        }
    }

    /// The types that the value of a `type` keyword names. What it misspells is left out.
    pub fn read(value: Json) -> Types {
        std::iter::once(value).chain(value.items()).filter_map(Self::parse_openapi).collect()
    }
}

/// `types`, and integers too if it has numbers.
pub(crate) fn widened(types: Types) -> Types {
    if types.contains(Type::Number) { types | Type::Integer } else { types }
}

/// The names of `types`, in a fixed order.
pub(crate) fn type_names(types: Types) -> Vec<&'static str> {
    types.iter().map(Type::name).collect()
}
