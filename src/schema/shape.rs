//! Whether a keyword's value has the shape that the meta-schemas ask for.

use super::{Keyword, Shape, Type, Types};
use crate::json::{Json, Kind};

/// What is wrong with a keyword's value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flaw {
    /// The value is not what these words describe.
    Expected(&'static str),
    NotASchema,
    Repeated,
    /// No JSON Schema type has this name. It may still be one in protobuf's spelling.
    UnknownType,
    /// `items` is a list, as drafts before 2020-12 allow.
    TupleItems,
    /// An exclusive bound is a boolean, as draft 4 has it.
    BooleanBound,
}

/// A flaw and its place.
#[derive(Clone, Copy)]
pub(crate) struct Defect<'a> {
    pub node: u32,
    pub keyword: Keyword,
    /// The keyword's value, or the part of it at fault.
    pub value: Json<'a>,
    pub flaw: Flaw,
}

/// The first flaw of `value`. Whether its subschemas are schemas is the walker's to say.
pub(super) fn flaw(shape: Shape, value: Json) -> Option<(Json, Flaw)> {
    let number = value.number();
    let (fits, expected) = match shape {
        Shape::Any | Shape::Schema | Shape::Types => return None,
        Shape::Bound if value.is(Kind::Boolean) => return Some((value, Flaw::BooleanBound)),
        Shape::SchemaOrSchemas => return value.is(Kind::Array).then_some((value, Flaw::TupleItems)),
        Shape::Names => return names_flaw(value),
        Shape::NameLists if value.is(Kind::Object) => return value.entries().find_map(|(_, names)| names_flaw(names)),
        Shape::Dependencies if value.is(Kind::Object) => {
            return value.entries().filter(|(_, entry)| entry.is(Kind::Array)).find_map(|(_, names)| names_flaw(names));
        }
        Shape::Boolean => (value.is(Kind::Boolean), "true or false"),
        Shape::Text => (value.is(Kind::String), "a string"),
        Shape::Number | Shape::Bound => (number.is_some(), "a number"),
        Shape::Positive => (number.is_some_and(|number| number > 0.0), "a number above 0"),
        Shape::Count => (number.is_some_and(|n| n >= 0.0 && n.fract() == 0.0), "a whole number of 0 or more"),
        Shape::List => (value.is(Kind::Array), "an array"),
        Shape::Schemas => (value.is(Kind::Array) && value.count() > 0, "an array of at least one schema"),
        Shape::Uri => (value.str().is_some_and(|uri| fluent_uri::UriRef::parse(uri).is_ok()), "a URI reference"),
        Shape::SchemaMap | Shape::NameLists | Shape::Dependencies => (value.is(Kind::Object), "an object"),
    };
    (!fits).then_some((value, Flaw::Expected(expected)))
}

fn names_flaw(names: Json) -> Option<(Json, Flaw)> {
    if !names.is(Kind::Array) {
        return Some((names, Flaw::Expected("an array of property names")));
    }
    if let Some(other) = names.items().find(|name| !name.is(Kind::String)) {
        return Some((other, Flaw::Expected("a property name")));
    }
    let repeated = if names.count() <= 16 {
        names.items().find(|name| names.items().take_while(|other| other != name).any(|o| o.text() == name.text()))
    } else {
        let mut seen = foldhash::HashSet::default();
        names.items().find(|name| !seen.insert(name.text()))
    };
    repeated.map(|name| (name, Flaw::Repeated))
}

/// Reads the value of `type`, and notes its defects.
pub(super) fn read_types<'a>(value: Json<'a>, node: u32, defects: &mut Vec<Defect<'a>>) -> Types {
    if let Ok(only) = value.text().parse::<Type>() {
        return only.into();
    }
    let earlier_defects = defects.len();
    let mut note = |value, flaw| defects.push(Defect { node, keyword: Keyword::Type, value, flaw });
    if value.count() == 0 || value.is(Kind::Object) {
        note(value, Flaw::UnknownType);
    }
    let mut types = Types::empty();
    for name in value.items() {
        match name.text().parse() {
            Ok(named) if types.insert(named) => {}
            Ok(_) => note(name, Flaw::Repeated),
            Err(_) => note(name, Flaw::UnknownType),
        }
    }
    if defects.len() == earlier_defects { types } else { Type::read(value) }
}
