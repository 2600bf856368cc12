//! A cursor on one value of a [`Document`].

use std::fmt;

use simd_json::{Node, StaticNode};

use super::document::width;
use super::{Document, NameFilter, is_same_name, split_path};

/// The kind of a JSON value.
#[derive(Debug, enumset::EnumSetType)]
pub(crate) enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    /// The kind with its article, for messages.
    pub fn noun(self) -> &'static str {
        ["null", "a boolean", "a number", "a string", "an array", "an object"][self as usize]
    }
}

/// One value of the input. Asking a value of the wrong kind for members or items gives none.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    pub(super) document: &'a Document<'a>,
    /// The value's index on the tape: its identity, and its rank in document order.
    pub at: u32,
}

impl PartialEq for Json<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<'a> Json<'a> {
    #[inline]
    fn node(self) -> &'a Node<'a> {
        &self.document.tape[self.at as usize]
    }

    pub fn document(self) -> &'a Document<'a> {
        self.document
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.node() {
            Node::String(_) => Kind::String,
            Node::Object { .. } => Kind::Object,
            Node::Array { .. } => Kind::Array,
            Node::Static(StaticNode::Null) => Kind::Null,
            Node::Static(StaticNode::Bool(_)) => Kind::Boolean,
            Node::Static(_) => Kind::Number,
        }
    }

    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    #[inline]
    pub fn str(self) -> Option<&'a str> {
        if let Node::String(text) = self.node() { Some(text) } else { None }
    }

    /// The string, or `""` for any other value.
    #[inline]
    pub fn text(self) -> &'a str {
        self.str().unwrap_or("")
    }

    /// The string, or the JSON of any other value.
    pub fn text_or_json(self) -> String {
        self.str().map_or_else(|| self.to_string(), str::to_owned)
    }

    pub fn bool(self) -> Option<bool> {
        if let Node::Static(StaticNode::Bool(value)) = self.node() { Some(*value) } else { None }
    }

    pub fn is_true(self) -> bool {
        self.bool() == Some(true)
    }

    pub fn number(self) -> Option<f64> {
        match self.node() {
            Node::Static(StaticNode::F64(value)) => Some(*value),
            Node::Static(StaticNode::I64(value)) => Some(*value as f64),
            Node::Static(StaticNode::U64(value)) => Some(*value as f64),
            _ => None,
        }
    }

    /// The number of items or members.
    #[inline]
    pub fn count(self) -> usize {
        if let Node::Object { len, .. } | Node::Array { len, .. } = self.node() { *len } else { 0 }
    }

    /// Whether this is null, `""`, `[]` or `{}`.
    pub fn is_empty(self) -> bool {
        match self.kind() {
            Kind::Boolean | Kind::Number => false,
            _ => self.count() == 0 && self.text().is_empty(),
        }
    }

    /// The tape index just past this value.
    #[inline]
    pub fn end(self) -> u32 {
        self.at + width(self.node())
    }

    pub fn contains(self, other: Json) -> bool {
        (self.at..self.end()).contains(&other.at)
    }

    #[inline]
    pub fn items(self) -> Items<'a> {
        let end = if self.is(Kind::Array) { self.end() } else { 0 };
        Items { next: Json { at: self.at + 1, ..self }, end }
    }

    #[inline]
    pub fn entries(self) -> Entries<'a> {
        let end = if self.is(Kind::Object) { self.end() } else { 0 };
        Entries { key: Json { at: self.at + 1, ..self }, end }
    }

    /// The members as they are written, with those that a later one of the same key overrides.
    pub(super) fn written_entries(self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        let end = if self.is(Kind::Object) { self.end() } else { 0 };
        let value_after = move |key: u32| (key < end).then_some(Json { at: key + 1, ..self });
        let values = std::iter::successors(value_after(self.at + 1), move |value| value_after(value.end()));
        values.filter_map(|value| Some((value.written_key()?, value)))
    }

    /// A filter of an object's keys.
    #[inline]
    pub fn keys(self) -> NameFilter {
        self.document.keys[self.at as usize]
    }

    /// The member named `key`, even if it is null.
    pub fn get(self, key: &str) -> Option<Json<'a>> {
        if self.may_have(key) { self.search(key) } else { None }
    }

    /// The member named `key`, unless it is null: every API reads null as unset.
    pub fn field(self, key: &str) -> Option<Json<'a>> {
        if self.may_have(key) { self.search(key).filter(|value| !value.is(Kind::Null)) } else { None }
    }

    #[inline(always)]
    fn may_have(self, key: &str) -> bool {
        self.keys().overlaps(NameFilter::of(key))
    }

    fn search(self, key: &str) -> Option<Json<'a>> {
        let Node::Object { count, .. } = self.node() else { return None };
        let first = self.at as usize + 1;
        let mut members = &self.document.tape[first..first + count];
        while let [name, value, ..] = members {
            if matches!(name, Node::String(name) if is_same_name(name, key)) {
                return Some(Json { at: (first + count - members.len() + 1) as u32, ..self });
            }
            members = &members[1 + width(value) as usize..];
        }
        None
    }

    /// Several fields at once, in one pass over the members. For those that are seldom there, `field` is quicker.
    #[inline(always)]
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> [Option<Json<'a>>; N] {
        let mut found = [None; N];
        for (key, value) in self.entries() {
            if let Some(i) = keys.iter().position(|wanted| *wanted == key) {
                found[i] = Some(value).filter(|value| !value.is(Kind::Null));
            }
        }
        found
    }

    /// Whether any of these members is there, and not null.
    pub fn has_any(self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.may_have(key) && self.has(key))
    }

    pub fn has(self, key: &str) -> bool {
        self.field(key).is_some()
    }

    /// The member named `key` if it is a string, or else `""`.
    pub fn text_of(self, key: &str) -> &'a str {
        self.get(key).map_or("", Json::text)
    }

    /// The field at a dotted path.
    pub fn path(self, path: &str) -> Option<Json<'a>> {
        let (key, rest) = split_path(path);
        let field = self.field(key)?;
        rest.map_or(Some(field), |rest| field.path(rest))
    }

    /// Every value inside this one, at any depth, keys included.
    pub fn descendants(self) -> impl Iterator<Item = Json<'a>> {
        (self.at + 1..self.end()).map(move |at| Json { at, ..self })
    }

    #[inline]
    pub fn parent(self) -> Option<Json<'a>> {
        (self.at > 0).then(|| Json { at: self.document.places()[self.at as usize].parent, ..self })
    }

    /// This value, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Json<'a>> {
        std::iter::successors(Some(self), |value| value.parent())
    }

    /// This value's index in its parent.
    pub fn index(self) -> usize {
        self.document.places()[self.at as usize].index as usize
    }

    /// The key that this value stands under, if its parent is an object.
    pub fn key(self) -> Option<&'a str> {
        let before = Json { at: self.at.checked_sub(1)?, ..self };
        let is_key = before.keys() != NameFilter::default() && !before.is(Kind::Object);
        if is_key { self.written_key() } else { None }
    }

    /// The key of a value that is known to be a member.
    #[inline]
    pub(super) fn written_key(self) -> Option<&'a str> {
        Json { at: self.at - 1, ..self }.str().or_else(|| self.document.shadowed_key(self.at))
    }

    /// For a key, its value. For a value, itself.
    pub fn key_to_value(self) -> Json<'a> {
        let rest = &self.document.text[self.document.span(self.at).end..];
        if rest.trim_ascii_start().starts_with(':') { Json { at: self.at + 1, ..self } } else { self }
    }

    /// The byte offset of this member's key.
    pub fn key_offset(self) -> usize {
        self.document.span(self.at - 1).start
    }

    /// The value as the input spells it.
    pub fn source(self) -> &'a str {
        &self.document.text[self.document.span(self.at)]
    }

    /// Whether the two are the same JSON value, with members in the same order.
    pub fn same(self, other: Json) -> bool {
        let slots = |value: Json<'a>| std::iter::once(value).chain(value.descendants());
        let alike = |(a, b): (Json, Json)| {
            (a.kind(), a.count(), a.str(), a.number(), a.bool()) == (b.kind(), b.count(), b.str(), b.number(), b.bool())
        };
        slots(self).zip(std::iter::once(other).chain(other.descendants())).all(alike)
    }

    /// Writes the value without white space, and with numbers as the input spells them.
    pub fn write(self, out: &mut String) {
        match self.kind() {
            _ if self.document.is_compact() => out.push_str(self.source()),
            Kind::Array => super::value::write_array(out, self.items(), |out, item| item.write(out)),
            Kind::Object => super::value::write_object(out, self.entries(), |out, value| value.write(out)),
            _ => out.push_str(self.source()),
        }
    }
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        formatter.write_str(&text)
    }
}

/// The items of an array.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    next: Json<'a>,
    end: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    #[inline]
    fn next(&mut self) -> Option<Json<'a>> {
        if self.next.at >= self.end {
            return None;
        }
        let item = self.next;
        self.next.at = item.end();
        Some(item)
    }
}

/// The members of an object.
#[derive(Clone)]
pub(crate) struct Entries<'a> {
    key: Json<'a>,
    end: u32,
}

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a str, Json<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.key.at < self.end {
            let key = self.key.str();
            let value = Json { at: self.key.at + 1, ..self.key };
            self.key.at = value.end();
            // A key that comes again later has been blanked out.
            if let Some(key) = key {
                return Some((key, value));
            }
        }
        None
    }
}
