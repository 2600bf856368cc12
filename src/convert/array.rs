//! Arrays. Where the target has no tuples, one becomes an object with a property for each position.

use super::codec::Codec;
use super::object::Property;
use super::rewriter::{Draft, Refusal, Rewriter, Rewritten};
use super::shape::Shape;
#[cfg(feature = "calls")]
use super::{
    codec::Fields,
    coder::{Coder, Fault},
};
#[cfg(feature = "calls")]
use crate::json::{Json, Value};
use crate::json::{Kind, object};
use crate::rules::Need;
use crate::schema::{Keyword, Node, Type, keywords};

impl<'s, 'a> Rewriter<'s, 'a> {
    /// The keyword that lists the positions of a tuple, and the one that describes the items after them.
    pub(super) fn tuple_keywords(shape: &Shape) -> Option<(Keyword, Keyword)> {
        let has_list = shape.get(Keyword::Items).is_some_and(|items| items.is(Kind::Array));
        let modern = shape.has_any(keywords!(PrefixItems)).then_some((Keyword::PrefixItems, Keyword::Items));
        has_list.then_some((Keyword::Items, Keyword::AdditionalItems)).or(modern)
    }

    pub(super) fn array(&mut self, shape: &Shape<'s, 'a>, draft: &mut Draft<'a>) -> Result<(), Refusal> {
        let origin = shape.origin();
        let lacks_items = self.needs.has(Need::Items) && draft.types.is_some_and(|types| types.contains(Type::Array));
        let Some((positions, after)) = Self::tuple_keywords(shape) else {
            let items = shape.child(self.schema, Keyword::Items);
            if items.is_none() && lacks_items {
                self.change("missing-items", origin.json, "say that the array takes any item", true);
            }
            return items.or(lacks_items.then(|| Shape::any(origin))).map_or(Ok(()), |items| self.items(items, draft));
        };
        let holder = shape.holders(positions).next().unwrap_or(origin);
        let rest = shape.child(self.schema, after);
        draft.handled |= keywords!(Items | PrefixItems | AdditionalItems);
        if self.reshapes() {
            return self.tuple(shape, self.schema.under(holder, positions).collect(), rest, draft);
        }
        if positions == Keyword::Items && self.needs.has(Need::NoTupleItems) {
            self.change("tuple-items", origin.json, "write the tuple with `prefixItems`", true);
        } else if rest.is_none() && lacks_items && positions == Keyword::PrefixItems {
            self.change("missing-items", origin.json, "say that the array takes any further item", true);
        }
        if let Some(list) = holder.get(positions).filter(|list| list.count() > 0) {
            let schemas = self.subschemas(holder, positions, list)?;
            draft.set(Keyword::PrefixItems, schemas);
        }
        rest.or(lacks_items.then(|| Shape::any(origin))).map_or(Ok(()), |rest| self.items(rest, draft))
    }

    fn items(&mut self, items: Shape<'s, 'a>, draft: &mut Draft<'a>) -> Result<(), Refusal> {
        let Rewritten { schema, codec } = self.rewrite_inside(items)?;
        draft.set(Keyword::Items, schema);
        if !codec.is_same() {
            draft.codec = Codec::List(Box::new(codec));
        }
        Ok(())
    }

    /// Whether a tuple's positions are all alike, and nothing may follow them.
    pub(super) fn is_uniform(shape: &Shape, positions: &[&Node], rest: Option<&Shape>) -> bool {
        let is_capped = shape.number(Keyword::MaxItems).is_some_and(|max| max <= positions.len() as f64);
        positions.iter().all(|position| position.json.same(positions[0].json))
            && !positions.is_empty()
            && (is_capped || rest.is_none_or(Shape::is_false))
    }

    fn tuple(
        &mut self,
        shape: &Shape<'s, 'a>,
        positions: Vec<&'s Node<'a>>,
        rest: Option<Shape<'s, 'a>>,
        draft: &mut Draft<'a>,
    ) -> Result<(), Refusal> {
        let origin = shape.origin().json;
        if Self::is_uniform(shape, &positions, rest.as_ref()) {
            self.change("tuple-items", origin, "give one schema for all the items of the tuple", true);
            if !shape.has_any(keywords!(MaxItems)) {
                draft.notes.push(format!("{} items", positions.len()));
            }
            return self.items(Shape::of(positions[0]), draft);
        }
        self.change("tuple-items", origin, "send the tuple as an object with a property for each position", false);
        let (min, count) = (shape.number(Keyword::MinItems).unwrap_or(0.0), positions.len());
        let property = |(i, node)| Property {
            name: format!("item_{}", i + 1).into(),
            shape: Shape::of(node),
            is_required: (i as f64) < min,
        };
        let mut listing = self.list(positions.into_iter().enumerate().map(property).collect(), origin, false)?;
        // As an object that lists its properties is closed, a tuple that says nothing of further items has none.
        if let Some(rest) =
            rest.filter(|rest| !rest.is_false() && shape.number(Keyword::MaxItems).is_none_or(|max| max > count as f64))
        {
            self.level += 1;
            let rewritten = self.rewrite_inside(rest);
            self.level -= 1;
            let Rewritten { schema, codec } = rewritten?;
            listing.push(
                "rest".into(),
                object! { "type" => "array", "items" => schema },
                self.needs.has(Need::AllRequired),
            );
            listing.fields.rest = Some(("rest".into(), Box::new(codec)));
        } else {
            draft.handled |= keywords!(MinItems | MaxItems);
        }
        let fields = std::mem::take(&mut listing.fields);
        self.write_listing(listing, true, draft);
        draft.retype(Type::Object, Codec::Tuple(fields));
        Ok(())
    }
}

#[cfg(feature = "calls")]
impl Fields {
    pub(super) fn decode_tuple<'a>(&'a self, coder: &mut Coder<'a>, wire: Json<'a>) -> Result<Value<'a>, Fault<'a>> {
        let rest = self.rest.as_ref().and_then(|(name, codec)| Some((wire.get(name)?, &**codec)));
        let given: foldhash::HashMap<&str, Json> = wire.entries().collect();
        if self.fields.iter().filter(|field| given.contains_key(&*field.wire_name)).count()
            + usize::from(rest.is_some())
            < given.len()
        {
            return Err(Fault { at: wire, message: "has a property that is not one of its positions".into() });
        }
        let mut items = Vec::new();
        let present = self.fields.iter().enumerate().filter_map(|(i, field)| {
            let value = given.get(&*field.wire_name).filter(|value| !(field.null_is_absent && value.is(Kind::Null)))?;
            Some((i, &field.codec, *value))
        });
        let further = rest.into_iter().flat_map(|(list, codec)| {
            list.items().enumerate().map(move |(i, item)| (self.fields.len() + i, codec, item))
        });
        for (position, codec, value) in present.chain(further) {
            if position != items.len() {
                return Err(Fault {
                    at: value,
                    message: format!("is given, so `item_{}` has to be too", items.len() + 1),
                });
            }
            items.push(coder.decode(codec, value)?);
        }
        Ok(Value::Array(items))
    }

    pub(super) fn encode_tuple<'a>(&'a self, coder: &mut Coder<'a>, value: Json<'a>) -> Value<'a> {
        let mut items = value.items();
        let mut members = self.encode_fields(coder, self.fields.iter().map(|_| items.next()).collect());
        match &self.rest {
            Some((name, codec)) => {
                members.push((name.as_str().into(), Value::list(items.map(|item| coder.encode(codec, item)))))
            }
            None if items.next().is_some() => return coder.mismatch(value),
            None => {}
        }
        Value::Object(members)
    }
}
