//! Objects: closed, with every property required where the target wants that, and with names that it allows.

use std::borrow::Cow;

use super::change::Safety::{self, Safe, Unsafe};
use super::codec::{Codec, Field, Fields};
use super::refusal::Refusal;
use super::rewriter::{Draft, Rewriter, Rewritten};
use super::shape::Shape;
use crate::json::{Json, Members, Value};
use crate::rules::{Need, RuleId};
use crate::schema::{IN_PLACE, Keyword, NameSet, Type, keywords};
use crate::text::names::{Alphabet, Names};
use crate::text::{all_of, plural, quote};

/// One property to write.
pub(super) struct Property<'s, 'a> {
    pub name: Cow<'a, str>,
    pub shape: Shape<'s, 'a>,
    pub is_required: bool,
}

/// The properties of a new object.
#[derive(Default)]
pub(super) struct Listing<'a> {
    pub properties: Members<'a>,
    pub required: Vec<Value<'a>>,
    pub fields: Fields,
    /// Whether `properties` is written even if it is empty.
    is_always_written: bool,
}

impl<'a> Listing<'a> {
    pub fn push(&mut self, name: Cow<'a, str>, schema: Value<'a>, is_required: bool) {
        self.required.extend(is_required.then(|| name.clone().into()));
        self.properties.push((name, schema));
    }
}

impl<'s, 'a> Rewriter<'s, 'a> {
    pub(super) fn object(&mut self, shape: &Shape<'s, 'a>, draft: &mut Draft<'a>) -> Result<(), Refusal> {
        let needs = self.needs;
        let origin = shape.origin();
        let is_root = self.level == 0 && origin.is_root();
        let mut undeclared = Vec::new();
        let mut properties = self.properties(shape, &mut undeclared);
        let keys = shape.get(Keyword::PropertyNames).and_then(|names| names.field("enum"));
        let lists_every_key = keys.is_some_and(|keys| {
            let listed: NameSet = properties.iter().map(|property| &*property.name).collect();
            keys.items().all(|key| listed.contains(key.text()))
        });
        let others = if self.reshapes() && !lists_every_key { self.other_values(shape) } else { None };
        if properties.is_empty()
            && !is_root
            && let Some(values) = others
        {
            return self.map(shape, values, draft);
        }
        let is_silent = !shape.has_any(keywords!(AdditionalProperties));
        if needs.has(Need::Closed) && is_silent && others.is_none() {
            self.declare_conditional_properties(shape, &mut properties)?;
        }
        let is_bare_root = is_root && needs.has(Need::RootProperties) && !shape.has_any(keywords!(Properties));
        let name_limits = if is_root { needs.property_names } else { None };
        let mut listing = self.list(properties, origin.json, name_limits)?;
        listing.required.extend(undeclared.into_iter().map(Value::from));
        if let Some(values) = others {
            self.other_entries(shape, values, &mut listing, draft)?;
        }
        if listing.fields.fields.iter().any(|field| field.wire_name != field.name) {
            draft.described |= IN_PLACE | keywords!(DependentRequired | PropertyNames);
        }
        if is_bare_root {
            self.change(RuleId::MissingProperties, origin.json, "add empty `properties`", Safe);
        }
        if needs.has(Need::NoEmptyRequired)
            && listing.required.is_empty()
            && shape.has_any(keywords!(Required))
            && listing.properties.is_empty()
        {
            self.change(RuleId::MissingProperties, origin.json, "leave out the empty `required`", Safe);
        }
        if needs.has(Need::Closed) && (keys.is_some() || is_silent) {
            self.change(RuleId::OpenObject, origin.json, "close the object", Safety::safe_if(lists_every_key));
        }
        let fields = std::mem::take(&mut listing.fields);
        // The model's object then has other keys than the handler's, so their number cannot be stated.
        if fields.rest.is_some() || fields.fields.iter().any(|field| field.null_is_absent) {
            draft.described |= keywords!(MinProperties | MaxProperties | DependentRequired | Dependencies);
        }
        listing.is_always_written = is_bare_root || shape.has_any(keywords!(Properties));
        draft.handled |= keywords!(Properties | Required);
        self.write_listing(listing, draft);
        if fields.rest.is_some() || fields.fields.iter().any(Field::changes_values) {
            draft.codec = Codec::Object(fields);
        }
        Ok(())
    }

    /// The properties that can have a value. A name that is only required is declared, or else put in `undeclared`.
    fn properties(&mut self, shape: &Shape<'s, 'a>, undeclared: &mut Vec<&'a str>) -> Vec<Property<'s, 'a>> {
        let origin = shape.origin();
        let required: NameSet = shape.required().collect();
        let mut listed = shape.properties(self.schema);
        let count = listed.len();
        let required_count = shape.required().count();
        if self.reshapes() || self.needs.has(Need::NoBooleanSchemas) {
            listed.retain(|(_, property)| !property.is_impossible());
        }
        if listed.len() < count {
            let is_closed = shape.get(Keyword::AdditionalProperties).and_then(Json::bool) == Some(false);
            let is_required = required_count > listed.iter().filter(|(name, _)| required.contains(name)).count();
            let safety = Safety::safe_if(is_closed && !is_required && !shape.has_any(keywords!(PatternProperties)));
            self.change(RuleId::BooleanSchema, origin.json, "leave out the properties that can have no value", safety);
        }
        let mut properties: Vec<Property> = listed
            .into_iter()
            .map(|(name, shape)| Property { name: name.into(), shape, is_required: required.contains(name) })
            .collect();
        if required_count != properties.iter().filter(|property| property.is_required).count() {
            let mut declared: foldhash::HashSet<String> =
                properties.iter().map(|property| property.name.to_string()).collect();
            let is_shared = (IN_PLACE.contains(origin.via) && !origin.has(Keyword::Properties))
                || shape.has_any(IN_PLACE | keywords!(Ref));
            let must_declare = self.reshapes() || (self.needs.has(Need::DeclaredRequired) && !is_shared);
            for name in shape.required().filter(|name| declared.insert((*name).to_owned())) {
                if !must_declare {
                    undeclared.push(name);
                    continue;
                }
                let values = self.other_values(shape);
                // Declaring a name takes it out of the reach of the keywords for other keys.
                let limits_others = keywords!(PatternProperties | UnevaluatedProperties);
                let is_forbidden = values.is_none() && shape.has_any(keywords!(AdditionalProperties));
                let safety = Safety::safe_if(!is_forbidden && !shape.has_any(limits_others));
                let message = format!("declare {}, which is required", quote(name));
                self.change(RuleId::UndeclaredRequired, origin.json, message, safety);
                let values = values.unwrap_or_else(|| Shape::any(origin));
                properties.push(Property { name: name.into(), shape: values, is_required: true });
            }
        }
        properties
    }

    /// Rewrites each property. `limits` are the alphabet and the length that their names have to keep to.
    pub(super) fn list(
        &mut self,
        properties: Vec<Property<'s, 'a>>,
        at: Json<'a>,
        limits: Option<(Alphabet, usize)>,
    ) -> Result<Listing<'a>, Refusal> {
        let is_refused =
            |name: &str| limits.is_some_and(|(alphabet, max)| name.len() > max || alphabet.fault(name).is_some());
        let mut names = properties
            .iter()
            .any(|property| is_refused(&property.name))
            .then(|| Names::of(properties.iter().map(|property| &*property.name)));
        let mut listing = Listing::default();
        listing.properties.reserve(properties.len());
        listing.required.reserve(properties.len());
        listing.fields.fields.reserve(properties.len());
        let mut optional = Vec::new();
        for Property { name, shape, is_required } in properties {
            let mut wire_name = name.clone();
            if is_refused(&name)
                && let Some((names, (alphabet, max))) = names.as_mut().zip(limits)
            {
                wire_name = names.alias(&alphabet.spell(&name), &name, max).into();
                self.change(
                    RuleId::InvalidPropertyName,
                    shape.origin().json,
                    format!("send the parameter as {}", quote(&wire_name)),
                    Unsafe,
                );
            }
            let null_is_default = shape.has_null_default();
            let null_is_absent = !is_required && self.needs.has(Need::AllRequired);
            let Rewritten { schema, codec } =
                if null_is_absent { self.optional(shape)? } else { self.rewrite_inside(shape)? };
            optional.extend(null_is_absent.then(|| name.clone()));
            listing.fields.fields.push(Field {
                name: name.into(),
                wire_name: wire_name.to_string(),
                codec,
                null_is_absent,
                null_is_default,
            });
            listing.push(wire_name, schema, is_required || null_is_absent);
        }
        if !optional.is_empty() {
            let names: Vec<&str> = optional.iter().map(|name| &**name).collect();
            self.change(
                RuleId::OptionalProperty,
                at,
                format!(
                    "require {}, with null for {} absent",
                    all_of(&names),
                    plural(names.len(), "when it is", "those that are")
                ),
                Unsafe,
            );
        }
        Ok(listing)
    }

    /// Puts a listing's `properties` and `required` into a draft, and closes it if the target wants that.
    pub(super) fn write_listing(&self, listing: Listing<'a>, draft: &mut Draft<'a>) {
        let Listing { properties, required, is_always_written, .. } = listing;
        let is_closed = self.needs.has(Need::Closed);
        if !properties.is_empty() || is_always_written || is_closed {
            draft.set(Keyword::Properties, Value::Object(properties));
        }
        if !required.is_empty() || self.needs.has(Need::AllRequired) {
            draft.set(Keyword::Required, Value::Array(required));
        }
        if is_closed {
            draft.handled |= Keyword::UnevaluatedProperties;
            draft.set(Keyword::AdditionalProperties, false);
            draft.types.get_or_insert(Type::Object.into());
        }
    }
}
