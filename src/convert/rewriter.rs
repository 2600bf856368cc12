//! Rewrites one schema, from the root down.

use std::borrow::Cow;

use super::codec::{Codec, Codecs};
use super::reference::References;
use super::shape::Shape;
use crate::Change;
use crate::json::{Json, Value};
use crate::rules::{Need, Needs};
use crate::schema::{Keyword, Keywords, OF_ARRAYS, OF_OBJECTS, Schema, Type, Types, keywords};

/// Why a schema cannot meet the needs, as the end of a sentence.
pub(super) type Refusal = &'static str;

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
    /// How many union branches have been put in a box of their own.
    pub boxes: usize,
    nesting: usize,
    /// How many more schemas may be written. Inlining and merging can multiply them.
    fuel: usize,
}

impl<'s, 'a> Rewriter<'s, 'a> {
    pub fn new(schema: &'s Schema<'a>, needs: &'s Needs) -> Self {
        let (references, fuel) = (References::new(schema, needs), 5_000 + 8 * schema.nodes.len());
        Self {
            schema,
            needs,
            changes: Vec::new(),
            codecs: Codecs::default(),
            references,
            level: 0,
            boxes: 0,
            nesting: 0,
            fuel,
        }
    }

    /// Whether the target takes only values of a stated shape, so that some have to be sent in another.
    pub fn reshapes(&self) -> bool {
        self.needs.has(Need::Closed) || self.needs.has(Need::Types)
    }

    pub fn is_exhausted(&self) -> bool {
        self.fuel == 0
    }

    /// Records a change. `safe` is whether a value for the new schema is one for the old, and the reverse.
    pub fn change(&mut self, rule: &'static str, at: Json, message: impl Into<Cow<'static, str>>, safe: bool) {
        self.changes.push(Change { rule, message: message.into(), pointer: at.pointer(), tool: None, safe });
    }

    pub fn rewrite(&mut self, mut shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        if self.nesting > crate::MAX_DEPTH {
            return Err("its schema is nested too deeply");
        }
        (self.nesting, self.fuel) = (self.nesting + 1, self.fuel.saturating_sub(1));
        let inlined = self.references.inlined.len();
        let rewritten = match self.expand(&mut shape) {
            Err(rule) => self.cut(&shape, rule),
            Ok(()) if shape.has_any(keywords!(Ref)) => self.reference(&shape),
            Ok(()) if self.must_rewrite_union(&shape) => self.union(shape),
            Ok(()) => self.plain(shape),
        };
        self.references.inlined.truncate(inlined);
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

    pub fn plain(&mut self, shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        let origin = shape.origin().json;
        let reshapes = self.reshapes();
        if shape.is_false() || origin.is_true() && shape.parts.len() == 1 {
            match (reshapes || self.needs.has(Need::NoBooleanSchemas), shape.is_false()) {
                (false, is_false) => return Ok(Rewritten { schema: (!is_false).into(), codec: Codec::Same }),
                (true, true) if reshapes => return Err("a part of its schema can have no value"),
                (true, true) => {
                    self.change("boolean-schema", origin, "write `false` as a schema object", true);
                    return Ok(Rewritten { schema: Value::Literal(r#"{"not":{}}"#), codec: Codec::Same });
                }
                (true, false) => self.change("boolean-schema", origin, "write `true` as a schema object", true),
            }
        }
        let declared = shape.declared_types();
        let needs_type = reshapes || (self.needs.has(Need::TypedLiterals) && shape.has_any(keywords!(Enum | Const)));
        let types = if needs_type { shape.types() } else { declared };
        let kinds = types.unwrap_or_default() - Type::Null;
        let is_container =
            !kinds.is_disjoint(Type::Object | Type::Array) || shape.has_any(keywords!(Properties | Items));
        match types {
            Some(types) if types.is_empty() && reshapes => return Err("a part of its schema can have no value"),
            None if self.needs.has(Need::Types) => return self.as_text(&shape, "missing-type"),
            _ if kinds.len() > 1 && reshapes && (is_container || self.needs.has(Need::NoTypeLists)) => {
                return self.split_types(shape);
            }
            _ if is_container && self.needs.max_depth.is_some_and(|max| self.level >= max) => {
                return self.cut(&shape, "deep-schema");
            }
            _ => {}
        }
        let mut draft = Draft { types, ..Draft::default() };
        if types != declared {
            self.change("missing-type", origin, "add the type that the schema implies", true);
        }
        for (kind, keywords) in [(Type::Object, OF_OBJECTS), (Type::Array, OF_ARRAYS)] {
            let applies = kinds.contains(kind) || (!reshapes && shape.has_any(keywords));
            match kind {
                Type::Object if applies && self.is_free_form(&shape) => return self.as_text(&shape, "open-object"),
                Type::Object if applies => self.object(&shape, &mut draft)?,
                _ if applies => self.array(&shape, &mut draft)?,
                _ if shape.has_any(keywords - draft.described) && draft.codec.is_same() => {
                    self.change("misplaced-keyword", origin, "leave out the keywords for another type", true);
                    draft.handled |= keywords;
                }
                _ => {}
            }
        }
        self.finish(&shape, draft)
    }
}
