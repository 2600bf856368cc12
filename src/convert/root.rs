//! The root, which has to be a plain object. Any other schema becomes the one property of such an object.

use super::boxes::boxed;
use super::change::Safety::{Safe, Unsafe};
use super::codec::{Codec, Codecs};
use super::refusal::Refusal;
use super::rewriter::{Rewriter, Rewritten};
use super::shape::Shape;
use crate::Change;
use crate::json::Value;
use crate::rules::{Need, Needs, RuleId};
use crate::schema::{DEFINITIONS, Keyword, Schema, Type, keywords};

/// The one property of a root that stands for a value of another shape.
pub(super) const WRAPPER: &str = "input";

/// A whole schema for the target.
pub(super) struct Whole {
    pub schema: String,
    pub codecs: Codecs,
    pub changes: Vec<Change>,
}

pub(super) fn rewrite(schema: &Schema, needs: &Needs) -> Result<Whole, Refusal> {
    if super::ordinary::is_taken_as_it_is(schema, needs) {
        debug_assert!(
            attempt(Rewriter::new(schema, needs)).is_ok_and(|(whole, _)| whole.changes.is_empty()),
            "a schema that was taken for ordinary needs a change"
        );
        return Ok(Whole { schema: unchanged(schema), codecs: Codecs::default(), changes: Vec::new() });
    }
    let (whole, has_boxes) = attempt(Rewriter::new(schema, needs))?;
    // Whether a definition is reshaped is known only afterwards. If none is, no branch needed a box for its sake.
    if has_boxes && schema.keywords.contains(Keyword::Ref) {
        let mut rewriter = Rewriter::new(schema, needs);
        rewriter.references.are_inert = true;
        let (plainer, _) = attempt(rewriter)?;
        if plainer.codecs.root.is_same() && plainer.codecs.definitions.is_empty() {
            return Ok(plainer);
        }
    }
    Ok(whole)
}

fn attempt(mut rewriter: Rewriter) -> Result<(Whole, bool), Refusal> {
    let Rewritten { schema: root, codec } = rewriter.root()?;
    let root = crate::wire::extended(root, rewriter.definitions()?);
    let Rewriter { schema, mut codecs, changes, boxes, .. } = rewriter;
    codecs.root = codec;
    codecs.simplify();
    let schema = if changes.is_empty() { unchanged(schema) } else { root.to_json() };
    Ok((Whole { schema, codecs, changes }, boxes.are_used()))
}

fn unchanged(schema: &Schema) -> String {
    Value::from(schema.root().json).to_json()
}

impl<'s, 'a> Rewriter<'s, 'a> {
    fn root(&mut self) -> Result<Rewritten<'a>, Refusal> {
        let (needs, origin) = (self.needs, self.schema.root().json);
        let mut shape = Shape::of(self.schema.root()).without(DEFINITIONS);
        let is_plain =
            !shape.has_any(keywords!(Ref)) && shape.declared_types().is_none_or(|types| types == Type::Object);
        if !self.reshapes() && !needs.has(Need::RootType) && is_plain && !shape.has_any(needs.banned_at_root) {
            return self.rewrite(shape);
        }
        self.expand(&mut shape).map_err(|_| Refusal::RecursiveRoot)?;
        if shape.has_any(keywords!(Ref)) {
            return Err(Refusal::DanglingReference);
        }
        let unions = shape.keywords() & keywords!(AnyOf | OneOf);
        let is_object = shape.types().map_or(unions.is_empty(), |types| types.contains(Type::Object));
        let is_union_refused = !unions.is_empty() && (self.reshapes() || !needs.banned_at_root.is_disjoint(unions));
        let is_literal = self.reshapes() && self.has_compound_literals(&shape);
        if !is_object || is_literal || (is_union_refused && !self.only_constrains(&shape)) {
            return self.wrap(shape);
        }
        if needs.has(Need::Closed) && shape.declared_types().is_none() && !shape.has_any(keywords!(Properties)) {
            return Err(Refusal::Untyped);
        } else if needs.has(Need::Closed) && !shape.origin().stray_properties().is_empty() {
            return Err(Refusal::StrayParameters);
        } else if needs.has(Need::Closed)
            && shape.get(Keyword::AdditionalProperties).is_some()
            && self.takes_anything(&shape)
        {
            return Err(Refusal::AnyArguments);
        }
        if shape.get(Keyword::Type).is_none_or(|written| written.text() != "object") {
            self.change(RuleId::NonObjectRoot, origin, "declare the root as an object", Safe);
        }
        shape.only = Type::Object.into();
        self.plain(shape)
    }

    fn wrap(&mut self, shape: Shape<'s, 'a>) -> Result<Rewritten<'a>, Refusal> {
        self.references.root_is_intact = false;
        let rule = if shape.has_any(keywords!(AnyOf | OneOf)) { RuleId::RootCombinator } else { RuleId::NonObjectRoot };
        self.change(rule, shape.origin().json, "make the arguments one property, `input`, of an object", Unsafe);
        let Rewritten { schema, codec } = self.rewrite_inside(shape.without(keywords!(Dialect | Id)))?;
        Ok(Rewritten { schema: boxed(WRAPPER, schema, None, self.needs), codec: Codec::boxed(WRAPPER, codec) })
    }
}
