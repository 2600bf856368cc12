//! Runs a tool's codecs.

use foldhash::HashMap;

use super::codec::{Branch, Codec, Codecs};
use super::{map, opaque, union};
use crate::json::{Json, Kind, Value};

/// References and unions can lead round and round without going into the value.
const DEEPEST: usize = 3 * crate::MAX_DEPTH;

/// What is wrong with a part of the model's value, as the end of a sentence about it.
pub(crate) struct Fault<'a> {
    pub at: Json<'a>,
    pub message: String,
}

/// One pass over one value. A part that is not in the expected shape goes through as it is, for the validator to judge.
pub(crate) struct Coder<'a> {
    codecs: &'a Codecs,
    /// How many errors some JSON text has against the branch schema at a position.
    count_errors: &'a dyn Fn(usize, &str) -> usize,
    depth: usize,
    /// Whether some part of the value being written would not read back as it is.
    pub(super) has_mismatch: bool,
    /// Unions inside unions would otherwise try each value once for every path to it.
    attempts: HashMap<(*const Codec, u32), Option<String>>,
}

impl<'a> Coder<'a> {
    pub fn new(codecs: &'a Codecs, count_errors: &'a dyn Fn(usize, &str) -> usize) -> Self {
        Self { codecs, count_errors, depth: 0, has_mismatch: false, attempts: HashMap::default() }
    }

    /// The codec that does the work, past any references.
    fn resolve(&self, codec: &'a Codec) -> &'a Codec {
        let next = |codec: &&'a Codec| match codec {
            Codec::Defined(position) => self.codecs.definitions.get(*position),
            Codec::Root => Some(&self.codecs.root),
            _ => None,
        };
        let chain = std::iter::successors(Some(codec), next).take(self.codecs.definitions.len() + 2);
        chain.last().filter(|_| self.depth < DEEPEST).unwrap_or(&Codec::Same)
    }

    /// The handler's value, from the model's.
    pub fn decode(&mut self, codec: &'a Codec, wire: Json<'a>) -> Result<Value<'a>, Fault<'a>> {
        self.depth += 1;
        let value = match (self.resolve(codec), wire.kind()) {
            (Codec::Text, _) => opaque::decode(wire),
            (Codec::Boxed(key, inner), _) => match wire.get(key).filter(|_| wire.count() == 1) {
                Some(content) => self.decode(inner, content),
                None => Err(Fault { at: wire, message: format!("has to be an object with the one property `{key}`") }),
            },
            (Codec::List(items), Kind::Array) => {
                wire.items().map(|item| self.decode(items, item)).collect::<Result<_, _>>().map(Value::Array)
            }
            (Codec::Map(values), Kind::Array) => {
                map::decode_entries(self, values, wire).and_then(|members| map::distinct(members, wire))
            }
            (Codec::Object(fields), Kind::Object) => fields.decode_object(self, wire),
            (Codec::Tuple(fields), Kind::Object) => fields.decode_tuple(self, wire),
            (Codec::Union(branches), _) if !wire.is(Kind::Null) => {
                self.decode(union::branch_of(self, branches, wire).unwrap_or(&Codec::Same), wire)
            }
            _ => Ok(wire.into()),
        };
        self.depth -= 1;
        value
    }

    /// The model's value, from the handler's.
    pub fn encode(&mut self, codec: &'a Codec, value: Json<'a>) -> Value<'a> {
        self.depth += 1;
        let wire = match (self.resolve(codec), value.kind()) {
            (Codec::Text, _) => opaque::encode(value),
            (Codec::Boxed(key, inner), _) => Value::Object(vec![(key.as_str().into(), self.encode(inner, value))]),
            (Codec::List(items), Kind::Array) => Value::list(value.items().map(|item| self.encode(items, item))),
            (Codec::Map(values), Kind::Object) => map::encode_entries(self, values, value.entries().collect()),
            (Codec::Object(fields), Kind::Object) => fields.encode_object(self, value),
            (Codec::Tuple(fields), Kind::Array) => fields.encode_tuple(self, value),
            (Codec::Union(branches), _) => union::encode(self, branches, value),
            (Codec::Same | Codec::Defined(_) | Codec::Root, _) | (_, Kind::Null) => value.into(),
            _ => self.mismatch(value),
        };
        self.depth -= 1;
        wire
    }

    /// Lets a value through that its codec has no form for.
    pub(super) fn mismatch(&mut self, value: Json<'a>) -> Value<'a> {
        self.has_mismatch |= !value.is(Kind::Null);
        value.into()
    }

    /// The JSON of the model's value, if the codec has a form for all of `value`.
    pub(super) fn attempt(&mut self, codec: &'a Codec, value: Json<'a>) -> Option<String> {
        let key = (std::ptr::from_ref(codec), value.at);
        if let Some(known) = self.attempts.get(&key) {
            return known.clone();
        }
        // A cycle that comes back to this same attempt fails.
        self.attempts.insert(key, None);
        let had_mismatch = std::mem::take(&mut self.has_mismatch);
        let wire = self.encode(codec, value).to_json();
        let wire = (!std::mem::replace(&mut self.has_mismatch, had_mismatch)).then_some(wire);
        self.attempts.insert(key, wire.clone());
        wire
    }

    pub(super) fn misfit(&self, branch: &Branch, wire: &str) -> usize {
        branch.schema.map_or(0, |position| (self.count_errors)(position, wire))
    }

    /// Follows a path through the handler's value in the model's. Returns the last value reached, its codec, and the
    /// rest of the path.
    pub fn locate<'p>(&mut self, mut wire: Json<'a>, path: &'p [String]) -> (Json<'a>, &'a Codec, &'p [String]) {
        let (mut codec, mut path) = (&self.codecs.root, path);
        for _ in 0..DEEPEST {
            codec = self.resolve(codec);
            let token = path.first().map(String::as_str);
            let item =
                |list: Json<'a>, skipped: usize| list.items().nth(token?.parse::<usize>().ok()?.checked_sub(skipped)?);
            let entry = |list: Json<'a>| list.items().find(|entry| Some(entry.text_of("key")) == token)?.get("value");
            let next = match (codec, wire.kind()) {
                (Codec::Boxed(key, inner), _) => wire.get(key).map(|content| (content, &**inner, 0)),
                (Codec::Union(branches), _) => {
                    Some((wire, union::branch_of(self, branches, wire).unwrap_or(&Codec::Same), 0))
                }
                (Codec::Map(values), Kind::Array) => entry(wire).map(|value| (value, &**values, 1)),
                (Codec::List(items), _) => item(wire, 0).map(|item| (item, &**items, 1)),
                (Codec::Object(fields) | Codec::Tuple(fields), Kind::Object) => {
                    let is_tuple = matches!(codec, Codec::Tuple(_));
                    let position = token.and_then(|token| {
                        if is_tuple {
                            token.parse().ok()
                        } else {
                            fields.fields.iter().position(|field| field.name == token)
                        }
                    });
                    let listed = position
                        .and_then(|i| fields.fields.get(i))
                        .and_then(|field| Some((wire.get(&field.wire_name)?, &field.codec, 1)));
                    let further = |(name, codec): &'a (String, Box<Codec>)| {
                        let list = wire.get(name)?;
                        Some((if is_tuple { item(list, fields.fields.len()) } else { entry(list) }?, &**codec, 1))
                    };
                    listed
                        .or_else(|| further(fields.rest.as_ref()?))
                        .or_else(|| Some((wire.get(token?)?, &Codec::Same, 1)))
                }
                _ => token
                    .and_then(|token| wire.get(token))
                    .or_else(|| item(wire, 0))
                    .map(|child| (child, &Codec::Same, 1)),
            };
            let Some((value, inner, taken)) = next else { break };
            (wire, codec, path) = (value, inner, &path[taken..]);
        }
        (wire, codec, path)
    }
}
