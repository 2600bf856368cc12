//! Carries a schema object's keywords over. One that the target lacks goes into the description.

use super::change::Safety::{self, Safe, Unsafe};
use super::refusal::Refusal;
use super::rewriter::{Draft, Rewriter, Rewritten};
use super::shape::{Part, Shape};
use crate::json::{Json, Kind, Members, Value};
use crate::rules::{Need, RuleId};
use crate::schema::pattern::{features, gbnf};
use crate::schema::{
    self, ANNOTATIONS, BOOKKEEPING, DEFINITIONS, Keyword, Keywords, Node, Type, Types, keywords, note, type_names,
    widened, with_notes,
};
use crate::text::code;

/// The value of `type` for these types.
pub(super) fn type_value<'a>(types: Types) -> Value<'a> {
    if types.len() == 1 { types.iter().next().map_or("", Type::name).into() } else { Value::list(type_names(types)) }
}

/// The schema of a scalar that has nothing but its type and its wording, which every target takes. Most are such.
pub(super) fn bare_scalar<'a>(shape: &Shape<'_, 'a>) -> Option<Value<'a>> {
    let [Part { node, keywords }] = shape.parts[..] else { return None };
    let is_whole = keywords == node.keywords && shape.only == Types::all();
    let is_scalar = node.types.len() == 1 && node.types.is_disjoint(Type::Object | Type::Array);
    if !is_whole || !is_scalar || !keywords!(Type | Title | Description).is_superset(keywords) {
        return None;
    }
    let mut members = Members::with_capacity(node.json.count());
    for (key, value) in node.json.entries() {
        members.push((key.into(), if key == "type" { type_value(node.types) } else { value.into() }));
    }
    Some(Value::Object(members))
}

/// Readies the members of a union's only branch to join the union's own. The union's annotations win.
pub(super) fn merge_descriptions<'a>(outer: &mut Members<'a>, inner: &mut Members<'a>) {
    let text = |value: &Value| match value {
        Value::Original(json) => json.text().to_owned(),
        Value::String(text) => text.to_string(),
        _ => String::new(),
    };
    for (key, value) in outer {
        let Some(i) = inner.iter().position(|(other, _)| other == key) else { continue };
        let (_, own) = inner.remove(i);
        if key == "description" {
            *value = with_notes(&text(value), &[text(&own)]).into();
        }
    }
}

/// What becomes of one keyword.
enum Treatment<'a> {
    Keep,
    Become(Keyword, Value<'a>),
    /// It goes, because it is not worth the model's attention.
    Drop(Safety),
    /// It goes into the description, because of this rule.
    Describe(RuleId),
    /// It goes into the description, as part of a change of shape that is already on record.
    DescribeOldShape,
    /// An earlier part of the shape has said the same.
    Repeat,
}

const CONDITIONAL: Keywords = keywords!(If | Then | Else);

impl<'s, 'a> Rewriter<'s, 'a> {
    /// The schema object for `shape`, with its keywords in their original order.
    pub(super) fn finish(&mut self, shape: &Shape<'s, 'a>, mut draft: Draft<'a>) -> Result<Rewritten<'a>, Refusal> {
        self.settle_type(shape, &mut draft);
        let mut members: Members = Vec::with_capacity(shape.origin().json.count() + 2);
        // The keywords of the parts before this one.
        let mut earlier = Keywords::empty();
        for part in &shape.parts {
            let mut written = earlier;
            for (key, value) in part.node.json.entries() {
                let keyword = Keyword::parse(key);
                if let Some(i) = draft.members.iter().position(|(set, _)| *set == keyword) {
                    let (_, value) = draft.members.remove(i);
                    members.push((key.into(), value));
                }
                if !part.keywords.contains(keyword) || draft.handled.contains(keyword) {
                    continue;
                }
                let is_origin = part.node.json == shape.origin().json;
                let treatment = if draft.described.contains(keyword) {
                    Treatment::DescribeOldShape
                } else if CONDITIONAL.contains(keyword) && !earlier.is_disjoint(CONDITIONAL) {
                    // It would pair up with the `if` of another part.
                    Treatment::Describe(RuleId::UnsupportedKeyword)
                } else if written.contains(keyword) && !(keyword == Keyword::Unknown && is_origin) {
                    treatment_of_second(shape, keyword, value, &mut draft.notes)
                } else {
                    self.treatment(shape, part.node, keyword, value, draft.types)?
                };
                written |= keyword;
                match treatment {
                    Treatment::Keep => members.push((key.into(), value.into())),
                    Treatment::Become(keyword, value) => members.push((keyword.name().into(), value)),
                    Treatment::Drop(safety) => {
                        self.change(RuleId::UnsupportedKeyword, value, format!("leave out {}", code(key)), safety);
                    }
                    Treatment::Repeat => {}
                    _ if keyword == Keyword::Default && value.is(Kind::Null) => {}
                    Treatment::DescribeOldShape => draft.notes.push(note(key, &value.into())),
                    Treatment::Describe(rule) => {
                        draft.notes.push(note(key, &value.into()));
                        let safety = Safety::safe_if(ANNOTATIONS.contains(keyword));
                        self.change(rule, value, format!("move `{key}` into the description"), safety);
                    }
                }
            }
            earlier = written;
        }
        members.extend(draft.members.into_iter().map(|(keyword, value)| (keyword.name().into(), value)));
        if !draft.notes.is_empty() {
            let description = with_notes(shape.get(Keyword::Description).map_or("", Json::text), &draft.notes).into();
            match members.iter_mut().find(|(key, _)| key == "description") {
                Some((_, old)) => *old = description,
                None => members.push(("description".into(), description)),
            }
        }
        Ok(Rewritten { schema: Value::Object(members), codec: draft.codec })
    }

    fn settle_type(&mut self, shape: &Shape<'s, 'a>, draft: &mut Draft<'a>) {
        let Some(mut types) = draft.types.filter(|types| !types.is_empty()) else { return };
        let origin = shape.origin().json;
        let keeps_enum = shape.has_any(keywords!(Enum))
            && !draft.described.contains(Keyword::Enum)
            && !self.has_banned_literal(shape);
        if self.needs.has(Need::NoTypeListBesideEnum) && keeps_enum && types.len() > 1 {
            draft.handled |= Keyword::Type;
            let is_implied = self.reshapes() || shape.literals().all(|value| widened(types).contains(Type::of(value)));
            let message = "leave out the list of types, which `enum` implies";
            return self.change(RuleId::TypeList, origin, message, Safety::safe_if(is_implied));
        }
        if self.needs.has(Need::NoTypeLists) && types.len() > 1 && types.remove(Type::Null) {
            if !shape.has_any(keywords!(Enum | Const)) || shape.literals().any(|value| value.is(Kind::Null)) {
                draft.set(Keyword::Nullable, true);
                self.change(RuleId::TypeList, origin, "say with `nullable` that it may be null", Safe);
            } else {
                self.change(RuleId::TypeList, origin, "leave out the type null, which no listed value has", Safe);
            }
        }
        draft.set(Keyword::Type, type_value(types));
    }

    pub(super) fn has_banned_literal(&self, shape: &Shape) -> bool {
        let Some(holder) = shape.holders(Keyword::Const).chain(shape.holders(Keyword::Enum)).next() else {
            return false;
        };
        let is_banned =
            |value| self.needs.banned_literals.iter().any(|literal| literal.describe(value, holder).is_some());
        shape.literals().any(is_banned)
    }

    fn treatment(
        &mut self,
        shape: &Shape<'s, 'a>,
        node: &'s Node<'a>,
        keyword: Keyword,
        value: Json<'a>,
        types: Option<Types>,
    ) -> Result<Treatment<'a>, Refusal> {
        let needs = self.needs;
        let is_banned = needs.banned.contains(keyword) || (node.is_root() && needs.banned_at_root.contains(keyword));
        let holds_schemas = || self.schema.under(node, keyword).next().is_some();
        Ok(match keyword {
            Keyword::Description | Keyword::Title => Treatment::Keep,
            Keyword::Enum | Keyword::Const => {
                return Ok(self.treatment_of_literals(shape, keyword, value, types, is_banned));
            }
            // The root gets its definitions back at the end, and references are made to point there.
            _ if DEFINITIONS.contains(keyword) => Treatment::Drop(Safe),
            Keyword::Id | Keyword::Anchor
                if self.schema.keywords.contains(Keyword::Ref) && self.references.moves_targets() =>
            {
                Treatment::Drop(Safe)
            }
            Keyword::Dialect if !self.schema.defects.is_empty() => Treatment::Drop(Safe),
            Keyword::Minimum | Keyword::Maximum | Keyword::ExclusiveMinimum | Keyword::ExclusiveMaximum
                if !self.schema.defects.is_empty() =>
            {
                return Ok(self.treatment_of_bound(node, keyword, value));
            }
            Keyword::Unknown if is_banned && schema::is_informative(value.key().unwrap_or(""), value) => {
                Treatment::Describe(RuleId::UnsupportedKeyword)
            }
            _ if is_banned && BOOKKEEPING.contains(keyword) => Treatment::Drop(Safe),
            // Zod bounds every integer so, and saying that in words would only distract.
            Keyword::Minimum | Keyword::Maximum
                if is_banned && value.number().map(f64::abs) == Some(crate::json::LARGEST_SAFE_INTEGER) =>
            {
                Treatment::Drop(Unsafe)
            }
            Keyword::AdditionalProperties | Keyword::UnevaluatedProperties | Keyword::UniqueItems
                if is_banned && value.bool() == Some(false) =>
            {
                Treatment::Drop(Safety::safe_if(keyword == Keyword::UniqueItems))
            }
            Keyword::PropertyNames if is_banned && value.count() == 1 && value.text_of("type") == "string" => {
                Treatment::Drop(Safe)
            }
            _ if is_banned => Treatment::Describe(RuleId::UnsupportedKeyword),
            Keyword::Format
                if types.is_some_and(|types| types.contains(Type::String))
                    && needs.formats.as_ref().is_some_and(|known| !known.contains(value.text())) =>
            {
                Treatment::Describe(RuleId::UnsupportedFormat)
            }
            Keyword::Pattern if !needs.banned_in_patterns.is_disjoint(features(value.text())) => {
                Treatment::Describe(RuleId::UnsupportedPattern)
            }
            _ if needs.max_repetition.is_some_and(|max| repetition(keyword, value) > max) => {
                Treatment::Describe(RuleId::LargeRepetition)
            }
            Keyword::Pattern if needs.has(Need::GrammarPatterns) && gbnf::obstacle(value.text()).is_some() => {
                self.treatment_of_pattern(value)
            }
            Keyword::PatternProperties
                if value.entries().any(|(key, _)| !needs.banned_in_patterns.is_disjoint(features(key))) =>
            {
                Treatment::Describe(RuleId::UnsupportedPattern)
            }
            Keyword::MinItems if needs.has(Need::SmallMinItems) && value.number() > Some(1.0) => {
                Treatment::Describe(RuleId::LargeMinItems)
            }
            _ if value.is(Kind::Boolean) || !holds_schemas() => Treatment::Keep,
            // Values are reshaped only where they stand, so a schema that tests them from the side would be wrong.
            _ if self.reshapes() => Treatment::Describe(RuleId::UnsupportedKeyword),
            _ => self.treatment_of_subschemas(shape, node, keyword, value)?,
        })
    }

    fn treatment_of_pattern(&mut self, pattern: Json<'a>) -> Treatment<'a> {
        let Some(plain) = gbnf::respelled(pattern.text()) else {
            return Treatment::Describe(RuleId::PatternBeyondGrammar);
        };
        self.change(RuleId::PatternBeyondGrammar, pattern, "write out the pattern's characters", Safe);
        Treatment::Become(Keyword::Pattern, plain.into())
    }

    /// A schema that has come to take more values makes `oneOf`, `not` and `if` refuse some that they took.
    fn treatment_of_subschemas(
        &mut self,
        shape: &Shape<'s, 'a>,
        node: &'s Node<'a>,
        keyword: Keyword,
        value: Json<'a>,
    ) -> Result<Treatment<'a>, Refusal> {
        let earlier_changes = self.changes.len();
        let schemas = self.subschemas(node, keyword, value)?;
        let is_exact = self.changes[earlier_changes..].iter().all(|change| change.safe);
        Ok(match keyword {
            _ if is_exact => Treatment::Become(keyword, schemas),
            Keyword::OneOf if !shape.has_any(keywords!(AnyOf)) => {
                self.change(RuleId::UnsupportedKeyword, node.json, "write `oneOf` as `anyOf`", Unsafe);
                Treatment::Become(Keyword::AnyOf, schemas)
            }
            Keyword::OneOf | Keyword::Not | Keyword::If => Treatment::Describe(RuleId::UnsupportedKeyword),
            _ => Treatment::Become(keyword, schemas),
        })
    }

    fn treatment_of_literals(
        &mut self,
        shape: &Shape<'s, 'a>,
        keyword: Keyword,
        value: Json<'a>,
        types: Option<Types>,
        is_banned: bool,
    ) -> Treatment<'a> {
        if self.has_banned_literal(shape) || (is_banned && (keyword == Keyword::Enum || shape.has_any(keywords!(Enum))))
        {
            return Treatment::Describe(RuleId::UnsupportedLiteral);
        } else if keyword == Keyword::Const && is_banned && !value.is(Kind::Null) {
            self.change(RuleId::UnsupportedKeyword, value, "write `const` as an `enum` of one", Safe);
            return Treatment::Become(Keyword::Enum, Value::list([value]));
        } else if keyword == Keyword::Const {
            return if is_banned {
                Treatment::Drop(Safety::safe_if(types == Some(Type::Null.into())))
            } else {
                Treatment::Keep
            };
        }
        let allowed = widened(types.unwrap_or(Types::all()))
            - if self.needs.has(Need::NoTypeLists) { Type::Null.into() } else { Types::empty() };
        let possible = || value.items().filter(|&item| allowed.contains(Type::of(item)));
        if !self.reshapes() || possible().count() == value.count() {
            return Treatment::Keep;
        } else if possible().next().is_none() {
            return Treatment::Describe(RuleId::EnumMismatch);
        }
        self.change(RuleId::EnumMismatch, value, "leave out the values of `enum` that its type rules out", Safe);
        Treatment::Become(keyword, Value::list(possible()))
    }

    /// Draft 4 makes a bound exclusive with a boolean beside it.
    fn treatment_of_bound(&mut self, node: &Node<'a>, keyword: Keyword, value: Json<'a>) -> Treatment<'a> {
        let exclusive = match keyword {
            _ if value.is(Kind::Boolean) => return Treatment::Drop(Safe),
            Keyword::Minimum => Keyword::ExclusiveMinimum,
            Keyword::Maximum => Keyword::ExclusiveMaximum,
            other => other,
        };
        let keyword = if node.get(exclusive).is_some_and(Json::is_true) { exclusive } else { keyword };
        if self.needs.banned.contains(keyword) {
            Treatment::Describe(RuleId::UnsupportedKeyword)
        } else {
            Treatment::Become(keyword, value.into())
        }
    }

    /// The value of a keyword that holds schemas, with each of them rewritten.
    pub(super) fn subschemas(
        &mut self,
        node: &'s Node<'a>,
        keyword: Keyword,
        value: Json<'a>,
    ) -> Result<Value<'a>, Refusal> {
        let mut children = Vec::new();
        for child in self.schema.under(node, keyword) {
            let is_inside = !schema::IN_PLACE.contains(keyword);
            let rewritten =
                if is_inside { self.rewrite_inside(Shape::of(child)) } else { self.rewrite(Shape::of(child)) };
            children.push((child.name.into(), rewritten?.schema));
        }
        Ok(match (keyword.shape(), value.kind()) {
            (schema::Shape::SchemaMap | schema::Shape::Dependencies, _) => {
                children.extend(
                    value
                        .entries()
                        .filter(|(_, names)| names.is(Kind::Array))
                        .map(|(key, names)| (key.into(), names.into())),
                );
                Value::Object(children)
            }
            (_, Kind::Array) => Value::Array(children.into_iter().map(|(_, child)| child).collect()),
            _ => children.pop().map_or(value.into(), |(_, child)| child),
        })
    }
}

/// The most rules of a grammar that a keyword can take, whatever stands beside it.
fn repetition(keyword: Keyword, value: Json) -> usize {
    let bound = || value.number().unwrap_or_default() as usize;
    match keyword {
        Keyword::Pattern => gbnf::largest_repetition(value.text()),
        Keyword::MinLength | Keyword::MaxLength | Keyword::MinItems => bound(),
        Keyword::MaxItems => bound().saturating_add(1),
        _ => 0,
    }
}

/// A keyword that an earlier part of the shape has too. A schema object has room for only one.
fn treatment_of_second<'a>(shape: &Shape, keyword: Keyword, value: Json, notes: &mut Vec<String>) -> Treatment<'a> {
    if shape.get(keyword).is_none_or(|first| first.same(value)) {
        return Treatment::Repeat;
    }
    if keyword == Keyword::Description {
        notes.push(value.text().to_owned());
    }
    if (ANNOTATIONS | BOOKKEEPING).contains(keyword) {
        Treatment::Repeat
    } else {
        Treatment::Describe(RuleId::UnsupportedKeyword)
    }
}
