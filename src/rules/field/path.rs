//! Dotted paths, as rows write them. `*` stands for each item or member, and a key in camel case for its snake case too.

use crate::json::{proto_field, proto_path, split_path};
use crate::rules::prelude::*;
use crate::rules::setting::{Invalid, Setting};

/// Keys and dotted paths, sorted out once for a rule that looks for all of them in each object.
pub(super) struct Paths {
    pub all: Strings,
    /// Those of more than one step.
    pub nested: Strings,
    /// An object needs one of these keys to have any of them.
    pub filter: NameFilter,
}

impl Paths {
    pub fn contains(&self, key: &str) -> bool {
        self.filter.overlaps(NameFilter::of(key)) && self.all.contains(key)
    }
}

impl Setting for Paths {
    #[cfg(feature = "generate")]
    const SHAPE: crate::rules::setting::Shape = Strings::SHAPE;

    fn read(json: Json) -> Result<Self, Invalid> {
        let all = Strings::read(json)?;
        let nested: Strings = all.iter().filter(|path| path.contains('.')).map(str::to_owned).collect();
        let filter = all.iter().map(NameFilter::of).chain(nested.iter().map(first_keys)).collect();
        Ok(Self { all, nested, filter })
    }
}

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
