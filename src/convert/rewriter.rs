//! Rewrites one schema, from the root down.

use std::borrow::Cow;

use super::boxes::BoxKeys;
use super::change::Safety::{self, Safe};
use super::change::change;
use super::codec::{Codec, Codecs};
use super::reference::References;
use super::refusal::Refusal;
use super::shape::Shape;
use crate::Change;
use crate::json::{Json, Kind, Value};
use crate::rules::{Need, Needs, RuleId};
use crate::schema::{Keyword, Keywords, OF_ARRAYS, OF_OBJECTS, Schema, Type, Types, keywords};

/// A schema for the target, and how its values relate to the original's.
pub(super) struct Rewritten<'a> {
    pub schema: Value<'a>,
    pub codec: Codec,
}

/// What has been decided for one schema object. The rest of its keywords are carried over by `finish`.
#[derive(Default)]
pub(super) struct Draft<'a> {
    /// New values for keywords.
    pub members: Vec<(Keyword, Value<'a>)>,
    /// Keywords that are dealt with, and not to be carried over.
    pub handled: Keywords,
    /// Keywords that go into the description.
    pub described: Keywords,
    pub notes: Vec<String>,
    pub types: Option<Types>,
    pub codec: Codec,
}

impl<'a> Draft<'a> {
    pub fn set(&mut self, keyword: Keyword, value: impl Into<Value<'a>>) {
        self.members.push((keyword, value.into()));
        self.handled |= keyword;
    }

    /// Makes the value one of another type. What was said of its old shape then goes into the description.
    pub fn retype(&mut self, to: Type, codec: Codec) {
        self.types = Some(self.types.unwrap_or_default() & Type::Null | to);
        self.described |= OF_OBJECTS | OF_ARRAYS | keywords!(Default | Examples | Example | Enum | Const);
        self.codec = codec;
    }
}

pub(super) struct Rewriter<'s, 'a> {
    pub schema: &'s Schema<'a>,
    pub needs: &'s Needs,
    pub changes: Vec<Change>,
    pub codecs: Codecs,
    pub references: References<'s, 'a>,
    /// How many objects and arrays enclose the schema being rewritten.
    pub level: usize,
    pub boxes: BoxKeys<'a>,
    /// The positions in `changes` of the merges that enclose the schema being rewritten.
    pub merges: Vec<usize>,
    nesting: usize,
    /// How many more schemas may be written. Inlining and merging can multiply them.
    fuel: usize,
}

impl<'s, 'a> Rewriter<'s, 'a> {
    pub fn new(schema: &'s Schema<'a>, needs: &'s Needs) -> Self {
        Self {
            schema,
            needs,
            changes: Vec::new(),
            codecs: Codecs::default(),
            references: References::new(schema, needs),
            level: 0,
            boxes: BoxKeys::default(),
            merges: Vec::new(),
            nesting: 0,
            fuel: 5_000 + 8 * schema.nodes.len(),
        }
    }

    pub fn reshapes(&self) -> bool {
        self.needs.reshapes()
    }

    pub fn is_exhausted(&self) -> bool {
        self.fuel == 0
    }

    pub fn spend(&mut self, schemas: usize) {
        self.fuel = self.fuel.saturating_sub(schemas);
    }

    pub fn change(&mut self, rule: RuleId, at: Json, message: impl Into<Cow<'static, str>>, safety: Safety) {
        self.changes.push(change(rule, at.pointer(), message, safety));
    }

    /// Records that schemas are merged. That is safe unless some part of them turns out not to merge exactly.
    pub fn merge(&mut self, rule: RuleId, at: Json, message: &'static str) {
        self.merges.push(self.changes.len());
        self.change(rule, at, message, Safe);
    }

    pub fn rewrite(&mut self, mut shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        if self.nesting > crate::MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.nesting += 1;
        self.spend(1);
        let inlined = self.references.inlined.len();
        let merges = self.merges.len();
        let rewritten = match self.expand(&mut shape) {
            Err(rule) => self.cut(&shape, rule),
            Ok(()) if shape.has_any(keywords!(Ref)) => self.reference(&shape),
            Ok(()) if self.must_rewrite_union(&shape) => self.union(shape),
            Ok(()) => self.plain(shape),
        };
        self.references.inlined.truncate(inlined);
        self.merges.truncate(merges);
        self.nesting -= 1;
        rewritten
    }

    /// Rewrites a schema one level further in.
    pub fn rewrite_inside(&mut self, shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        self.level += 1;
        let rewritten = self.rewrite(shape);
        self.level -= 1;
        rewritten
    }

    /// Whether `enum` or `const` lists objects or arrays that might not fit once their parts are rewritten.
    pub fn has_compound_literals(&self, shape: &Shape<'s, 'a>) -> bool {
        let has_scalar_items = || {
            let types = shape.child(self.schema, Keyword::Items).and_then(|items| items.declared_types());
            types.is_some_and(|types| types.is_disjoint(Type::Object | Type::Array))
                && !shape.has_any(keywords!(PrefixItems))
        };
        shape.literals().any(|value| value.is(Kind::Object))
            || (shape.literals().any(|value| value.is(Kind::Array)) && !has_scalar_items())
    }

    pub fn plain(&mut self, shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        if let Some(schema) = super::leaf::bare_scalar(&shape) {
            return Ok(Rewritten { schema, codec: Codec::Same });
        }
        let origin = shape.origin().json;
        let reshapes = self.reshapes();
        if shape.is_false() || origin.is_true() && shape.parts.len() == 1 {
            if !reshapes && !self.needs.has(Need::NoBooleanSchemas) {
                return Ok(Rewritten { schema: (!shape.is_false()).into(), codec: Codec::Same });
            } else if shape.is_false() && reshapes {
                return Err(Refusal::NoValue);
            } else if shape.is_false() {
                self.change(RuleId::BooleanSchema, origin, "write `false` as a schema object", Safe);
                return Ok(Rewritten { schema: Value::Literal(r#"{"not":{}}"#), codec: Codec::Same });
            }
            self.change(RuleId::BooleanSchema, origin, "write `true` as a schema object", Safe);
        }
        let declared = shape.declared_types();
        let needs_type = reshapes || (self.needs.has(Need::TypedLiterals) && shape.has_any(keywords!(Enum | Const)));
        let types = if needs_type { shape.types() } else { declared };
        let kinds = types.unwrap_or_default() - Type::Null;
        let is_container =
            !kinds.is_disjoint(Type::Object | Type::Array) || shape.has_any(keywords!(Properties | Items));
        match types {
            Some(types) if types.is_empty() && reshapes => return Err(Refusal::NoValue),
            None if self.needs.has(Need::Types) => return self.as_text(&shape, RuleId::MissingType),
            _ if reshapes && self.has_compound_literals(&shape) => {
                return self.as_text(&shape, RuleId::UnsupportedLiteral);
            }
            _ if kinds.len() > 1 && reshapes && (is_container || self.needs.has(Need::NoTypeLists)) => {
                return self.split_types(shape);
            }
            _ if is_container && self.needs.max_depth.is_some_and(|max| self.level >= max) => {
                return self.cut(&shape, RuleId::DeepSchema);
            }
            _ => {}
        }
        let mut draft = Draft { types, ..Draft::default() };
        if types != declared {
            // Listed values fix the type. `properties` and `items` only suggest it.
            let is_implied = shape.has_any(keywords!(Enum | Const));
            self.change(
                RuleId::MissingType,
                origin,
                "add the type that the schema implies",
                Safety::safe_if(is_implied),
            );
        }
        if !shape.merges_exactly() {
            self.merges.iter().for_each(|&position| self.changes[position].safe = false);
        }
        if self.needs.has(Need::Closed) {
            self.refuse_nested_conditions(&shape)?;
        }
        for (kind, keywords) in [(Type::Object, OF_OBJECTS), (Type::Array, OF_ARRAYS)] {
            let applies = kinds.contains(kind) || (!reshapes && shape.has_any(keywords));
            match kind {
                Type::Object if applies && self.is_free_form(&shape) => {
                    return self.as_text(&shape, RuleId::OpenObject);
                }
                Type::Object if applies => self.object(&shape, &mut draft)?,
                _ if applies => self.array(&shape, &mut draft)?,
                _ if shape.has_any(keywords - draft.described) && draft.codec.is_same() => {
                    self.change(
                        RuleId::MisplacedKeyword,
                        origin,
                        "leave out the keywords for another type",
                        Safety::safe_if(types.is_some()),
                    );
                    draft.handled |= keywords;
                }
                _ => {}
            }
        }
        self.finish(&shape, draft)
    }
}
