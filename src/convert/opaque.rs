//! A value whose shape the target cannot be told: free-form, recursive, or too deep. It is sent as a string of JSON,
//! or left undescribed where the target allows that.

use super::codec::Codec;
#[cfg(feature = "calls")]
use super::coder::Fault;
use super::rewriter::{Draft, Refusal, Rewriter, Rewritten};
use super::shape::{Part, Shape};
#[cfg(feature = "calls")]
use crate::json::{Document, Json, Scratch, Value};
use crate::schema::{ANNOTATIONS, BOOKKEEPING, Keyword, Keywords, Type, keywords};

/// The longest schema that is quoted in a description, in place of being sent.
const LONGEST_QUOTED: usize = 2_000;

impl<'s, 'a> Rewriter<'s, 'a> {
    /// Gives up on describing a value.
    pub(super) fn cut(&mut self, shape: &Shape<'s, 'a>, rule: &'static str) -> Result<Rewritten<'a>, Refusal> {
        if self.reshapes() {
            return self.as_text(shape, rule);
        }
        self.change(rule, shape.origin().json, "describe the value in words from here down", false);
        let target = shape.holders(Keyword::Ref).find_map(|holder| self.schema.target(holder));
        let types =
            shape.declared_types().or(target.map(|target| target.types)).filter(|types| !types.contains(Type::Array));
        let draft = Draft {
            types,
            handled: !keywords!(Description | Title),
            notes: self.quote_schema(shape).into_iter().collect(),
            ..Draft::default()
        };
        self.finish(shape, draft)
    }

    pub(super) fn as_text(&mut self, shape: &Shape<'s, 'a>, rule: &'static str) -> Result<Rewritten<'a>, Refusal> {
        self.change(rule, shape.origin().json, "send the value as a string of JSON", false);
        let types = shape.types();
        let noun = match types.map(|types| types - Type::Null) {
            Some(kind) if kind == Type::Object => "a JSON object",
            Some(kind) if kind == Type::Array => "a JSON array",
            _ => "any JSON value",
        };
        let handled: Keywords = !keywords!(Description | Title | Default | Examples);
        let mut draft =
            Draft { types, handled, notes: vec![format!("{noun}, written out as a string")], ..Draft::default() };
        draft.notes.extend(self.quote_schema(shape));
        draft.retype(Type::String, Codec::Text);
        self.finish(shape, draft)
    }

    /// What the schema would have told the model, if it is more than a type.
    fn quote_schema(&self, shape: &Shape<'s, 'a>) -> Option<String> {
        let plain = ANNOTATIONS | BOOKKEEPING | keywords!(Type | AdditionalProperties | PropertyNames);
        let is_empty = |part: &Part| {
            part.node.properties().next().is_none() && plain.is_superset(part.keywords - Keyword::Properties)
        };
        let part = shape.parts.iter().find(|part| !plain.is_superset(part.keywords) && !is_empty(part))?;
        let node = self.schema.target(part.node).unwrap_or(part.node);
        let is_short = node.json.source().len() <= 4 * LONGEST_QUOTED && !node.is_root();
        match Some(node)
            .filter(|_| is_short)
            .map(|node| node.json.to_string())
            .filter(|text| text.len() <= LONGEST_QUOTED)
        {
            Some(text) => Some(format!("its schema: {text}")),
            None => part
                .node
                .target
                .map(|_| format!("in the same shape as {}", if node.is_root() { "the arguments" } else { node.name })),
        }
    }
}

/// The JSON that the model wrote out. Any other value is left for the validator to judge.
#[cfg(feature = "calls")]
pub(super) fn decode(wire: Json<'_>) -> Result<Value<'_>, Fault<'_>> {
    let Some(text) = wire.str() else { return Ok(wire.into()) };
    let mut scratch = Scratch::default();
    match Document::parse(text, &mut scratch) {
        Ok(document) => Ok(Value::Parsed(document.text.to_owned())),
        Err(reason) => Err(Fault {
            at: wire,
            message: format!("has to be a string that holds JSON, where text has quotes of its own; {reason}"),
        }),
    }
}

#[cfg(feature = "calls")]
pub(super) fn encode(value: Json<'_>) -> Value<'_> {
    value.to_string().into()
}
