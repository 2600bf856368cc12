//! JSON Schema: one walk turns a schema into a flat list of nodes, which every rule then reads.

mod correction;
mod draft;
mod graph;
mod keyword;
mod notes;
pub(crate) mod pattern;
mod reach;
mod refs;
mod shape;
mod types;
mod walk;

pub(crate) use draft::Draft;
pub(crate) use graph::{Cycles, Depth, Nesting};
pub(crate) use keyword::*;
pub(crate) use notes::{is_informative, note, with_notes};
pub(crate) use shape::{Defect, Flaw};
pub(crate) use types::*;

use std::cell::OnceCell;

use crate::json::sort_by_number;
use crate::json::{Json, Kind};

/// One schema object, or boolean schema, inside a [`Schema`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub json: Json<'a>,
    pub keywords: Keywords,
    /// What `type` names.
    pub types: Types,
    /// The keyword of the parent that holds this node. `Unknown` for the root, and where only a `$ref` leads.
    pub via: Keyword,
    /// The key that this node stands under, if `via` holds a map.
    pub name: &'a str,
    pub index: u32,
    pub parent: Option<u32>,
    /// The index just past this node's descendants.
    end: u32,
    /// Where `$ref` leads, if it resolves.
    pub target: Option<u32>,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    #[inline]
    pub fn has_any(&self, keywords: Keywords) -> bool {
        !self.keywords.is_disjoint(keywords)
    }

    #[inline]
    pub fn get(&self, keyword: Keyword) -> Option<Json<'a>> {
        if self.has(keyword) { self.find(keyword) } else { None }
    }

    fn find(&self, keyword: Keyword) -> Option<Json<'a>> {
        let respelled = || self.json.entries().find(|(key, _)| Keyword::parse_openapi(key) == keyword);
        self.json.get(keyword.name()).or_else(|| Some(respelled()?.1))
    }

    pub fn number(&self, keyword: Keyword) -> Option<f64> {
        self.get(keyword)?.number()
    }

    pub fn is_root(&self) -> bool {
        self.index == 0
    }

    /// Whether the node describes objects, by its type or else by listing properties.
    pub fn is_object(&self) -> bool {
        self.types.contains(Type::Object) || (!self.has(Keyword::Type) && self.has(Keyword::Properties))
    }

    pub fn properties(&self) -> impl Iterator<Item = (&'a str, Json<'a>)> + use<'a> {
        self.get(Keyword::Properties).into_iter().flat_map(Json::entries)
    }

    /// Whether a member has a schema where no keyword holds one, as a misplaced property does.
    pub fn is_stray(key: &str, value: Json) -> bool {
        let holds_schema = matches!(Keyword::parse(key).shape(), Shape::Schema | Shape::SchemaMap) || key == "items";
        !holds_schema && !key.starts_with("x-") && value.get("type").is_some_and(|name| !Type::read(name).is_empty())
    }

    /// What was meant to be under `properties`, in an object that lists none.
    pub fn stray_properties(&self) -> Vec<Json<'a>> {
        let is_unknown = |(key, value)| Keyword::parse(key) == Keyword::Unknown && Self::is_stray(key, value);
        if !self.has(Keyword::Unknown) || self.properties().next().is_some() || !self.json.entries().any(is_unknown) {
            return Vec::new();
        }
        self.json.entries().filter(|&(key, value)| Self::is_stray(key, value)).map(|(_, value)| value).collect()
    }

    /// The entries of `required` that are strings.
    pub fn required(&self) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.get(Keyword::Required).into_iter().flat_map(Json::items).filter(|name| name.is(Kind::String))
    }

    /// Whether `type`, and OpenAPI's `nullable`, allow a value of this type.
    pub fn admits_type_of(&self, value: Json) -> bool {
        let is_nullable = || value.is(Kind::Null) && self.get(Keyword::Nullable).is_some_and(Json::is_true);
        self.types.is_empty() || widened(self.types).contains(Type::of(value)) || is_nullable()
    }

    /// The members of `enum`, and the value of `const`.
    pub fn literals(&self) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.get(Keyword::Enum).into_iter().flat_map(Json::items).chain(self.get(Keyword::Const))
    }
}

/// A set of names that is a plain list while it is small, since most objects have few properties.
pub(crate) enum NameSet<'a> {
    Few(Vec<&'a str>),
    Many(foldhash::HashSet<&'a str>),
}

impl<'a> FromIterator<&'a str> for NameSet<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let names: Vec<&str> = names.into_iter().collect();
        if names.len() <= 24 { Self::Few(names) } else { Self::Many(names.into_iter().collect()) }
    }
}

impl NameSet<'_> {
    pub fn contains(&self, name: &str) -> bool {
        match self {
            Self::Few(names) => names.contains(&name),
            Self::Many(names) => names.contains(name),
        }
    }
}

/// A walked schema.
pub(crate) struct Schema<'a> {
    /// The root first, and each node before its descendants.
    pub nodes: Vec<Node<'a>>,
    /// Every keyword that any node has.
    pub keywords: Keywords,
    /// The keywords whose values have the wrong shape.
    pub defects: Vec<Defect<'a>>,
    /// Whether the schema is written in Gemini's OpenAPI dialect.
    pub openapi: bool,
    /// For [`Self::references_into`]: each node whose `$ref` resolves, in the order of the targets.
    links: OnceCell<Vec<Link>>,
    /// For [`Self::means_the_same_in_later_drafts`].
    is_portable: OnceCell<bool>,
}

/// A reference that resolves.
struct Link {
    /// The index of the node that has the `$ref`.
    node: u32,
    /// Its target's index on the tape.
    target: u32,
}

/// A property whose one value tells an object from the other branches of a union.
#[derive(Clone, Copy)]
struct Tag<'a> {
    key: &'a str,
    value: &'a str,
}

impl<'a> Schema<'a> {
    pub fn root(&self) -> &Node<'a> {
        &self.nodes[0]
    }

    pub fn node(&self, index: u32) -> &Node<'a> {
        &self.nodes[index as usize]
    }

    pub fn parent(&self, node: &Node) -> Option<&Node<'a>> {
        node.parent.map(|index| self.node(index))
    }

    pub fn target(&self, node: &Node) -> Option<&Node<'a>> {
        node.target.map(|index| self.node(index))
    }

    pub fn children<'s>(&'s self, node: &Node) -> impl Iterator<Item = &'s Node<'a>> + use<'s, 'a> {
        let siblings = &self.nodes[..node.end as usize];
        std::iter::successors(siblings.get(node.index as usize + 1), |child| siblings.get(child.end as usize))
    }

    /// The children that `keyword` holds.
    pub fn under<'s>(&'s self, node: &Node, keyword: Keyword) -> impl Iterator<Item = &'s Node<'a>> + use<'s, 'a> {
        self.children(node).filter(move |child| child.via == keyword)
    }

    /// The properties of `node` that `required` does not list.
    pub fn optional_properties(&self, node: &Node<'a>) -> Vec<&Node<'a>> {
        if node.properties().map(|(name, _)| name).eq(node.required().map(Json::text)) {
            return Vec::new();
        }
        let required: NameSet = node.required().map(Json::text).collect();
        self.under(node, Keyword::Properties).filter(|property| !required.contains(property.name)).collect()
    }

    /// The nodes whose `$ref` leads to `value` or to a part of it, in the order of their targets.
    pub fn references_into(&self, value: Json) -> impl DoubleEndedIterator<Item = &Node<'a>> {
        let links = self.links.get_or_init(|| {
            let link = |node: &Node| Some(Link { node: node.index, target: self.target(node)?.json.at });
            let mut links: Vec<Link> = self.nodes.iter().filter_map(link).collect();
            sort_by_number(&mut links, |link| link.target as usize);
            links
        });
        let first = links.partition_point(|link| link.target < value.at);
        let end = links.partition_point(|link| link.target < value.end());
        links[first..end].iter().map(|link| self.node(link.node))
    }

    /// Whether a `$ref` leads to `value` itself.
    pub fn is_referenced(&self, value: Json) -> bool {
        self.references_into(value).next().and_then(|node| self.target(node)).is_some_and(|first| first.json == value)
    }

    /// Whether the schema has references whose targets are found only while a value is validated.
    pub fn has_dynamic_references(&self) -> bool {
        !self.keywords.is_disjoint(keywords!(DynamicRef | RecursiveRef))
    }

    /// Whether an `unevaluated` keyword of another node may depend on which keys or items `node` looks at.
    pub fn is_watched_by(&self, unevaluated: Keyword, node: &Node) -> bool {
        self.keywords.contains(unevaluated)
            && (IN_PLACE.contains(node.via) || self.is_referenced(node.json) || self.has_dynamic_references())
    }

    /// Whether no value can fit two of the branches under `keyword`: by their types, or by a `const` property.
    pub fn are_exclusive(&self, node: &Node, keyword: Keyword) -> bool {
        let branches = || self.under(node, keyword).map(|branch| self.target(branch).unwrap_or(branch));
        let mut seen = Types::empty();
        let differ_in_type = branches().all(|branch| {
            let mut types = widened(branch.types);
            if branch.has(Keyword::Nullable) {
                types |= Type::Null;
            }
            let is_new = !branch.types.is_empty() && seen.is_disjoint(types);
            seen |= types;
            is_new && !self.ignored_keywords(branch).contains(Keyword::Type)
        });
        let first = branches().next().and_then(|branch| self.tag(branch));
        let mut values = foldhash::HashSet::default();
        let has_own_tag = |branch| match (first, self.tag(branch)) {
            (Some(first), Some(tag)) => tag.key == first.key && values.insert(tag.value),
            _ => false,
        };
        differ_in_type || branches().all(has_own_tag)
    }

    /// The first property of an object that has only one value, if it is required and that value is a string.
    fn tag(&self, object: &Node<'a>) -> Option<Tag<'a>> {
        let property = self.under(object, Keyword::Properties).find(|property| property.literals().count() == 1)?;
        let is_as_written = |node: &Node| !node.has(Keyword::Nullable) && self.ignored_keywords(node).is_empty();
        let is_required = object.required().any(|name| name.text() == property.name);
        let tag = Tag { key: property.name, value: property.literals().next()?.str()? };
        (is_required && object.types == Type::Object && is_as_written(object) && is_as_written(property)).then_some(tag)
    }

    /// The keyword that a key of a node stands for.
    pub fn keyword(&self, key: &str) -> Keyword {
        if self.openapi { Keyword::parse_openapi(key) } else { Keyword::parse(key) }
    }

    /// Whether `$schema` names one of these drafts, such as `draft-07`.
    pub fn declares(&self, drafts: &[&str]) -> bool {
        self.root().get(Keyword::Dialect).is_some_and(|uri| drafts.iter().any(|draft| uri.text().contains(draft)))
    }
}
