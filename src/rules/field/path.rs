//! Dotted paths, as rows write them. `*` stands for each item or member, and a key in camel case for its snake case too.

use crate::json::{proto_field, proto_path, split_path};
use crate::rules::prelude::*;

/// Calls `visit` on each value at `path` that is not null.
pub(super) fn each_at<'a>(object: Json<'a>, path: &str, visit: &mut dyn FnMut(Json<'a>)) {
    let mut value = object;
    let mut rest = path;
    while !rest.is_empty() {
        let (key, after) = split_path(rest);
        let after = after.unwrap_or("");
        if key == "*" {
            let children = value.items().chain(value.entries().map(|(_, child)| child));
            return children.filter(|child| !child.is(Kind::Null)).for_each(|child| each_at(child, after, visit));
        }
        let Some(child) = proto_field(value, key) else { return };
        value = child;
        rest = after;
    }
    visit(value);
}

/// The value at a path that has no `*`.
pub(super) fn find<'a>(object: Json<'a>, path: &str) -> Option<Json<'a>> {
    proto_path(object, path)
}

/// The keys of which an object needs one to have a value at `path`.
pub(super) fn first_keys(path: &str) -> NameFilter {
    if split_path(path).0 == "*" { NameFilter::ANY } else { NameFilter::of_proto_path(path) }
}

/// Sets the value at a path, and adds the objects on the way that are missing.
pub(super) fn set<'a>(object: Json<'a>, path: &str, value: Value<'a>) -> Edit<'a> {
    let Some((key, rest)) = path.split_once('.') else { return Edit::set(object, path.to_owned(), value) };
    match proto_field(object, key).filter(|inner| inner.is(Kind::Object)) {
        Some(inner) => set(inner, rest, value),
        None => {
            let nested = rest.rsplit('.').fold(value, |inner, key| Value::Object(vec![(key.to_owned().into(), inner)]));
            Edit::set(object, key.to_owned(), nested)
        }
    }
}

/// What a message calls the value at `path`.
pub(super) fn subject(path: &str) -> String {
    match path.strip_suffix(".*") {
        Some(list) => format!("an entry of `{list}`"),
        None => format!("`{}`", path.rsplit("*.").next().unwrap_or(path)),
    }
}

/// Why a row cannot have this path, if it cannot. A walk or a repair goes one level down for each step.
pub(super) fn fault(path: &str) -> Option<&'static str> {
    (path.is_empty() || path.split('.').count() > 16).then_some("a path has to have from 1 to 16 steps")
}
