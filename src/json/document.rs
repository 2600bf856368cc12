//! Parses text into a `simd-json` tape, and recovers what the tape leaves out: parents and source spans.

use std::cell::OnceCell;
use std::ops::Range;

use arrayvec::ArrayVec;
use foldhash::{HashMap, HashMapExt};
use simd_json::{Buffers, ErrorType, INPUT_PADDING, Node, StaticNode, Tape};

use super::buffers::ParserBuffers;
use super::places::{Place, Places};
use super::{Json, NameFilter, is_same_name, syntax};

/// The largest input that is read, in bytes of UTF-8.
pub const MAX_BYTES: usize = 128 << 20;
/// The deepest nesting of arrays and objects that is read.
pub const MAX_DEPTH: usize = 256;

/// Up to this many keys, comparing every pair is quicker than hashing.
const FEW_KEYS: usize = 16;

/// Why a text could not be read.
#[derive(Debug)]
pub(crate) enum Unreadable {
    TooLarge,
    TooDeep,
    Syntax { message: String, offset: usize },
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::TooLarge => write!(formatter, "the input is larger than the limit of {} MiB", MAX_BYTES >> 20),
            Self::TooDeep => {
                write!(formatter, "the input is nested deeper than the limit of {MAX_DEPTH} levels, or contains itself")
            }
            Self::Syntax { message, .. } => write!(formatter, "this is not valid JSON: {message}"),
        }
    }
}

impl From<Unreadable> for crate::Error {
    fn from(reason: Unreadable) -> Self {
        Self::Input(reason.to_string())
    }
}

/// A parsed JSON text.
pub(crate) struct Document<'a> {
    pub text: &'a str,
    pub(super) tape: Vec<Node<'a>>,
    /// For each slot of the tape: an object's keys, a key itself, and for any other slot nothing.
    pub(super) keys: Vec<NameFilter>,
    /// The members that a later one with the same key overrides, as in `JSON.parse`: each value's index, and its key.
    shadowed: HashMap<u32, &'a str>,
    /// The offsets of escapes that are half of a surrogate pair. They read as U+FFFD.
    pub lone_surrogates: Vec<usize>,
    buffers: ParserBuffers,
    /// Built when first needed, so that a clean input never pays for it.
    places: OnceCell<Places>,
}

impl<'a> Document<'a> {
    /// Parses `text`. Its strings are unescaped into `scratch`.
    pub fn parse(text: &'a str, scratch: &'a mut Scratch) -> Result<Self, Unreadable> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if text.len() > MAX_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let mut buffers = ParserBuffers::for_text(text);
        let mut lone_surrogates = Vec::new();
        let mut parsed = fill_tape(text, &[], &mut scratch.first, buffers.get_mut());
        if parsed.is_err() {
            lone_surrogates = syntax::lone_surrogates(text);
            if !lone_surrogates.is_empty() {
                parsed = fill_tape(text, &lone_surrogates, &mut scratch.second, buffers.get_mut());
            }
        }
        let mut tape = parsed.map_err(|error| match error.error() {
            ErrorType::DepthLimitExceeded => Unreadable::TooDeep,
            _ => syntax::diagnose(text, error.index()),
        })?;
        buffers.trim(text, &mut tape);
        let mut keys = vec![NameFilter::default(); tape.len()];
        let mut shadowed = HashMap::new();
        for at in 0..tape.len() {
            if let Node::Object { len, .. } = tape[at]
                && note_keys(&tape, at, len, &mut keys).least_count() < len
            {
                blank_repeated_keys(&mut tape, at, len, &mut shadowed);
            }
        }
        Ok(Self { text, tape, keys, shadowed, lone_surrogates, buffers, places: OnceCell::new() })
    }

    pub fn root(&'a self) -> Json<'a> {
        Json { document: self, at: 0 }
    }

    /// The members whose key comes again later in the same object. Iterating over that object leaves them out.
    pub fn shadowed(&'a self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        self.shadowed.iter().map(|(&at, &key)| (key, Json { document: self, at }))
    }

    pub fn repeats_keys(&self) -> bool {
        !self.shadowed.is_empty()
    }

    pub(super) fn shadowed_key(&self, at: u32) -> Option<&'a str> {
        self.shadowed.get(&at).copied()
    }

    /// The string or key whose text holds `offset`.
    pub fn string_at(&'a self, offset: usize) -> Json<'a> {
        let after = self.places().partition_point(|place| place.start as usize <= offset);
        Json { document: self, at: after.saturating_sub(1) as u32 }
    }

    pub(super) fn span(&self, at: u32) -> Range<usize> {
        let place = self.places()[at as usize];
        place.start as usize..place.end as usize
    }

    #[inline]
    pub(super) fn places(&self) -> &[Place] {
        &self.survey().of_nodes
    }

    /// Whether the text is spelt as [`Json::write`] would spell it, so that any value of it can be copied whole.
    pub(super) fn is_compact(&self) -> bool {
        self.survey().is_compact
    }

    /// Whether writing the document would give its `input` again. A lone surrogate may have been escaped on its way in
    /// from JavaScript.
    pub fn is_written_as(&self, input: &str) -> bool {
        self.is_compact() && self.span(0).len() == input.len() && self.lone_surrogates.is_empty()
    }

    #[inline]
    fn survey(&self) -> &Places {
        self.places.get_or_init(|| Places::find(self.text, self.buffers.token_starts(), &self.tape))
    }
}

/// Holds the unescaped strings of a [`Document`].
#[derive(Default)]
pub(crate) struct Scratch {
    first: Vec<u8>,
    second: Vec<u8>,
}

fn fill_tape<'a>(
    text: &str,
    lone_surrogates: &[usize],
    copy: &'a mut Vec<u8>,
    buffers: &mut Buffers,
) -> simd_json::Result<Vec<Node<'a>>> {
    copy.clear();
    copy.reserve_exact(text.len() + INPUT_PADDING);
    copy.extend_from_slice(text.as_bytes());
    copy.extend_from_slice(&[b' '; INPUT_PADDING]);
    for &offset in lone_surrogates {
        copy[offset..offset + 6].copy_from_slice(br"\uFFFD");
    }
    let mut tape = Tape(Vec::new());
    simd_json::fill_tape_padded(copy, text.len(), buffers, &mut tape)?;
    Ok(tape.0)
}

/// How many tape slots a value takes, its own included.
#[inline]
pub(super) fn width(node: &Node) -> u32 {
    match node {
        Node::Object { count, .. } | Node::Array { count, .. } => *count as u32 + 1,
        _ => 1,
    }
}

/// Notes the `len` keys of the object at `object`, each in its own slot and all in the object's, and returns them.
#[inline]
fn note_keys(tape: &[Node], object: usize, len: usize, keys: &mut [NameFilter]) -> NameFilter {
    let mut all = NameFilter::default();
    let mut at = object + 1;
    for _ in 0..len {
        let Node::String(key) = tape[at] else { break };
        keys[at] = NameFilter::of(key);
        all |= keys[at];
        at += 1 + width(&tape[at + 1]) as usize;
    }
    keys[object] = all;
    all
}

fn blank_repeated_keys<'a>(tape: &mut [Node<'a>], object: usize, len: usize, shadowed: &mut HashMap<u32, &'a str>) {
    let mut few = ArrayVec::<(&str, u32), FEW_KEYS>::new();
    let mut many = (len > FEW_KEYS).then(|| HashMap::with_capacity(len));
    let mut value = object as u32 + 2;
    for _ in 0..len {
        let Node::String(key) = tape[value as usize - 1] else { break };
        let earlier = match &mut many {
            Some(many) => many.insert(key, value),
            None => {
                let earlier = few.iter().rfind(|(other, _)| is_same_name(other, key)).map(|&(_, earlier)| earlier);
                few.push((key, value));
                earlier
            }
        };
        if let Some(earlier) = earlier {
            tape[earlier as usize - 1] = Node::Static(StaticNode::Null);
            shadowed.insert(earlier, key);
        }
        value += width(&tape[value as usize]) + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_source_text_of_each_value() {
        let mut scratch = Scratch::default();
        let document = Document::parse("{ \"a/b\" : [ 1.0 , 123456789012345678901234567890 ] }", &mut scratch).unwrap();
        let big = document.root().get("a/b").unwrap().items().last().unwrap();
        assert_eq!((big.source(), big.pointer().as_str()), ("123456789012345678901234567890", "/a~1b/1"));
    }

    #[test]
    fn the_last_of_repeated_keys_counts() {
        let mut scratch = Scratch::default();
        let document = Document::parse(r#"{"a":1,"b":2,"a":3}"#, &mut scratch).unwrap();
        assert_eq!(document.root().to_string(), r#"{"b":2,"a":3}"#);
        assert_eq!(document.shadowed().map(|(key, value)| (key, value.source())).collect::<Vec<_>>(), [("a", "1")]);
    }

    #[test]
    fn only_a_member_has_a_key() {
        let mut scratch = Scratch::default();
        let document = Document::parse(r#"{"":["a",{"b":"c"},{},"d"],"e":1,"e":2}"#, &mut scratch).unwrap();
        let keys: Vec<&str> = document.root().descendants().filter_map(Json::key).collect();
        assert_eq!(keys, ["", "b", "e", "e"]);
    }

    #[test]
    fn a_large_text_keeps_its_places() {
        let text = format!(r#"["{}", 1.50]"#, "a".repeat(2 << 20));
        let mut scratch = Scratch::default();
        let document = Document::parse(&text, &mut scratch).unwrap();
        assert_eq!(document.root().items().last().unwrap().source(), "1.50");
    }

    #[test]
    fn reads_to_the_depth_limit_and_no_further() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(Document::parse(&nested(MAX_DEPTH), &mut Scratch::default()).is_ok());
        assert!(matches!(Document::parse(&nested(MAX_DEPTH + 1), &mut Scratch::default()), Err(Unreadable::TooDeep)));
    }
}
