//! Unions. `oneOf` becomes `anyOf`, and what stands beside a union moves into its branches.
//!
//! Reading a call has to know which branch the model meant. So a reshaped branch that could be mistaken for another,
//! such as JSON text beside a plain string, goes into a box of its own.

use super::codec::{Branch, Codec};
#[cfg(feature = "calls")]
use super::coder::Coder;
use super::rewriter::{Draft, Refusal, Rewriter, Rewritten};
use super::shape::Shape;
use crate::json::{Json, Value};
use crate::rules::Need;
use crate::schema::{ANNOTATIONS, BOOKKEEPING, Keyword, Keywords, NameSet, Type, Types, keywords, widened};

const UNIONS: Keywords = keywords!(AnyOf | OneOf);
/// Telling reshaped branches apart compares every pair.
const MOST_RESHAPED_BRANCHES: usize = 500;

/// What the model's value for a branch looks like from the outside.
struct Outline<'a> {
    types: Types,
    /// For a plain object, each property and whether it is always present. Empty if that is not known.
    keys: Vec<(&'a str, bool)>,
    /// The properties that are always present, and have listed values.
    tags: Vec<(&'a str, Vec<Json<'a>>)>,
}

impl Outline<'_> {
    fn overlaps(&self, other: &Self) -> bool {
        let common = (widened(self.types) & widened(other.types)) - Type::Null;
        let lacks = |a: &Self, b: &Self| {
            !b.keys.is_empty()
                && a.keys.iter().any(|&(key, always)| always && b.keys.iter().all(|&(name, _)| name != key))
        };
        let differs = |(key, values): &(&str, Vec<Json>)| {
            other.tags.iter().any(|(name, others)| {
                name == key && !values.iter().any(|value| others.iter().any(|other| other.same(*value)))
            })
        };
        !common.is_empty()
            && (common != Type::Object || !(lacks(self, other) || lacks(other, self) || self.tags.iter().any(differs)))
    }
}

impl<'s, 'a> Rewriter<'s, 'a> {
    pub(super) fn must_rewrite_union(&self, shape: &Shape<'s, 'a>) -> bool {
        let crowded = shape.has_any(keywords!(AnyOf))
            && shape.has_any(self.needs.banned_beside_union - Keyword::AnyOf)
            && !shape.origin().is_root();
        crowded || (shape.has_any(UNIONS) && self.reshapes() && !self.only_constrains(shape))
    }

    /// Whether a shape's unions add nothing to it but conditions, as in "one of these two properties is required".
    pub(super) fn only_constrains(&self, shape: &Shape<'s, 'a>) -> bool {
        let Some(types) = shape.types() else { return false };
        let listed: NameSet = shape.properties(self.schema).into_iter().map(|(name, _)| name).collect();
        let adds_shape = keywords!(Ref | AllOf | AnyOf | OneOf | Items | PrefixItems | Enum | Const);
        let mut branches = UNIONS
            .iter()
            .flat_map(|keyword| shape.holders(keyword).flat_map(move |holder| self.schema.under(holder, keyword)));
        branches.all(|branch| {
            let names_are_listed = branch
                .properties()
                .map(|(name, _)| name)
                .chain(branch.required().map(Json::text))
                .all(|name| listed.contains(name));
            !branch.has_any(adds_shape) && names_are_listed && (branch.types.is_empty() || branch.types == types)
        })
    }

    pub(super) fn union(&mut self, mut shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        let find = |keyword| Some((shape.parts.iter().position(|part| part.keywords.contains(keyword))?, keyword));
        let Some((i, keyword)) = find(Keyword::AnyOf).or(find(Keyword::OneOf)) else { return self.plain(shape) };
        if self.is_exhausted() {
            return self.cut(&shape, "oversized-schema");
        }
        let holder = shape.parts[i].node;
        shape.parts[i].keywords -= keyword;
        if keyword == Keyword::OneOf {
            self.change(
                "unsupported-keyword",
                holder.json,
                "write `oneOf` as `anyOf`",
                self.schema.are_exclusive(holder, keyword),
            );
        }
        let outer = (ANNOTATIONS | BOOKKEEPING) - self.needs.banned_beside_union;
        let inner = shape.clone().without(outer | BOOKKEEPING);
        let is_shared = !inner.keywords().is_empty() || inner.only != Types::all();
        if is_shared {
            self.change("sibling-keywords", holder.json, "move what stands beside the union into each branch", true);
        }
        let branches = self.schema.under(holder, keyword).map(|branch| {
            let mut both = Shape { only: inner.only, ..Shape::of(branch) };
            both.parts.extend(inner.parts.iter().filter(|_| is_shared));
            both
        });
        self.branches(&shape.without(!outer), branches.collect())
    }

    /// Makes a branch of each type in a list.
    pub(super) fn split_types(&mut self, shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        self.change("type-list", shape.origin().json, "write the list of types as `anyOf`", true);
        let outer = (ANNOTATIONS | BOOKKEEPING) - self.needs.banned_beside_union;
        let inner = shape.clone().without(outer | BOOKKEEPING);
        let branches =
            shape.types().unwrap_or_default().iter().map(|kind| Shape { only: kind.into(), ..inner.clone() });
        self.branches(&shape.clone().without(!outer), branches.collect())
    }

    fn branches(&mut self, outer: &Shape<'s, 'a>, mut shapes: Vec<Shape<'s, 'a>>) -> Result<Rewritten<'a>, Refusal> {
        shapes.retain(|shape| {
            !shape.is_false()
                && shape.declared_types() != Some(Types::empty())
                && shape.get(Keyword::Not).is_none_or(|refused| !refused.is_empty())
        });
        let is_null = |shape: &Shape| shape.types() == Some(Type::Null.into());
        let says_nullable =
            self.needs.has(Need::NoTypeLists) && shapes.iter().any(is_null) && !shapes.iter().all(is_null);
        if says_nullable {
            shapes.retain(|shape| !is_null(shape));
            self.change("type-list", outer.origin().json, "say with `nullable` that it may be null", true);
        }
        let mut rewritten = shapes.iter().map(|shape| self.rewrite(shape.clone())).collect::<Result<Vec<_>, _>>()?;
        let mut draft = Draft { codec: self.tell_apart(&shapes, &mut rewritten)?, ..Draft::default() };
        let mut schemas: Vec<Value> = rewritten.into_iter().map(|branch| branch.schema).collect();
        if says_nullable && let Some(Value::Object(first)) = schemas.first_mut() {
            first.retain(|(key, _)| key != "nullable");
            first.push(("nullable".into(), true.into()));
        }
        match &mut schemas[..] {
            [] => Err("a part of its schema can have no value"),
            [Value::Object(only)] if says_nullable => {
                let mut own = std::mem::take(only);
                let mut merged = self.finish(outer, draft)?;
                if let Value::Object(members) = &mut merged.schema {
                    super::leaf::merge_descriptions(members, &mut own);
                    members.append(&mut own);
                }
                Ok(merged)
            }
            _ => {
                draft.set(Keyword::AnyOf, Value::Array(schemas));
                self.finish(outer, draft)
            }
        }
    }

    /// Boxes each reshaped branch that overlaps another, and returns the union's codec.
    fn tell_apart(&mut self, shapes: &[Shape<'s, 'a>], rewritten: &mut [Rewritten<'a>]) -> Result<Codec, Refusal> {
        if rewritten.iter().all(|branch| branch.codec.is_same()) {
            return Ok(Codec::Same);
        } else if shapes.len() > MOST_RESHAPED_BRANCHES {
            return Err("a union in its schema has too many branches");
        }
        let mut outlines: Vec<Option<Outline>> =
            shapes.iter().zip(&*rewritten).map(|(shape, branch)| Some(self.outline(shape, &branch.codec))).collect();
        let is_contested = outlines.iter().flatten().filter(|outline| outline.types != Type::Null).nth(1).is_some();
        let mut branches = Vec::new();
        for (i, branch) in rewritten.iter_mut().enumerate() {
            let Some(outline) = outlines[i].take() else { continue };
            let mut types = outline.types;
            if !branch.codec.is_same() && outlines.iter().flatten().any(|other| other.overlaps(&outline)) {
                self.boxes += 1;
                let key = format!("option_{}", self.boxes);
                self.change(
                    "ambiguous-union",
                    shapes[i].origin().json,
                    format!("send this branch as `{{ \"{key}\": … }}`, to tell it from the others"),
                    false,
                );
                branch.schema = self.boxed(&key, std::mem::replace(&mut branch.schema, Value::Null), None);
                (branch.codec, types) = (Codec::boxed(&key, std::mem::take(&mut branch.codec)), Type::Object.into());
            } else {
                outlines[i] = Some(outline);
            }
            let schema = is_contested.then(|| {
                self.codecs.branches.push(branch.schema.to_json());
                self.codecs.branches.len() - 1
            });
            branches.push(Branch { types, schema, codec: std::mem::take(&mut branch.codec) });
        }
        Ok(Codec::Union(branches))
    }

    /// Errs towards overlapping, which costs only a box.
    fn outline(&self, shape: &Shape<'s, 'a>, codec: &Codec) -> Outline<'a> {
        let plain = |types| Outline { types, keys: Vec::new(), tags: Vec::new() };
        let mut shape = shape.clone();
        let target = shape.holders(Keyword::Ref).next().and_then(|holder| self.schema.target(holder));
        if let Some(target) = target {
            shape = shape.without(keywords!(Ref));
            shape.add(target);
        }
        let is_tuple = Self::tuple_keywords(&shape).is_some();
        let is_vague = shape.has_any(keywords!(Ref | AllOf)) || self.must_rewrite_union(&shape);
        let types = match (codec, shape.types()) {
            (Codec::Text, _) => return plain(Type::String | Type::Null),
            (Codec::Map(_), _) => return plain(Type::Array | Type::Null),
            (Codec::Tuple(_), _) => return plain(Type::Object | Type::Null),
            (Codec::Defined(_), _) if is_tuple => return plain(Types::all()),
            (_, Some(types)) if !is_vague => types,
            _ => return plain(Types::all()),
        };
        let properties = shape.properties(self.schema);
        let is_open = self.other_values(&shape).is_some() || self.takes_anything(&shape);
        if !types.contains(Type::Object) {
            return plain(types);
        } else if types - Type::Null != Type::Object || (is_open && properties.is_empty()) {
            return plain(Types::all());
        }
        let required: NameSet = shape.required().collect();
        let is_tag = |(name, property): &&(&str, Shape)| {
            required.contains(name) && property.literals().next().is_some() && !self.has_banned_literal(property)
        };
        let tags =
            properties.iter().filter(is_tag).map(|(name, property)| (*name, property.literals().collect())).collect();
        let is_always = |name, property: &Shape| {
            required.contains(name)
                || (self.needs.has(Need::AllRequired) && !property.is_false() && !property.has_any(keywords!(Not)))
        };
        let knows_keys = self.needs.has(Need::Closed)
            && !is_open
            && shape.required().all(|name| properties.iter().any(|(listed, _)| *listed == name));
        let keys = properties
            .iter()
            .filter(|_| knows_keys)
            .map(|(name, property)| (*name, is_always(name, property)))
            .collect();
        Outline { types, keys, tags }
    }
}

/// The branch that the model's value is for: the one that it fits, or else the one that it misses by least.
#[cfg(feature = "calls")]
pub(super) fn branch_of<'a>(coder: &Coder<'a>, branches: &'a [Branch], wire: Json<'a>) -> Option<&'a Codec> {
    let candidates = || branches.iter().filter(|branch| widened(branch.types).contains(Type::of(wire)));
    let is_its_box = |branch: &&Branch| matches!(&branch.codec, Codec::Boxed(key, _) if wire.count() == 1 && wire.get(key).is_some());
    if let Some(boxed) = branches.iter().find(is_its_box) {
        return Some(&boxed.codec);
    } else if candidates().nth(1).is_none() {
        return candidates().next().map(|branch| &branch.codec);
    }
    let text = wire.to_string();
    candidates().min_by_key(|branch| coder.misfit(branch, &text)).map(|branch| &branch.codec)
}

/// Writes a value for the first branch that takes it, trying those that leave it as it is first.
#[cfg(feature = "calls")]
pub(super) fn encode<'a>(coder: &mut Coder<'a>, branches: &'a [Branch], value: Json<'a>) -> Value<'a> {
    let (same, reshaped): (Vec<&Branch>, Vec<&Branch>) = branches.iter().partition(|branch| branch.codec.is_same());
    for branch in same.into_iter().filter(|branch| widened(branch.types).contains(Type::of(value))).chain(reshaped) {
        if let Some(wire) = coder
            .attempt(&branch.codec, value)
            .filter(|wire| branch.schema.is_none() || coder.misfit(branch, wire) == 0)
        {
            return Value::Parsed(wire);
        }
    }
    coder.mismatch(value)
}
