//! What the tape leaves out: each value's parent, and its span in the text.

use simd_json::Node;

/// Where a value stands in its parent and in the text.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub parent: u32,
    pub index: u32,
    pub start: u32,
    pub end: u32,
}

pub(super) struct Places {
    /// In the order of the tape.
    pub of_nodes: Vec<Place>,
    /// Whether the text has no white space between its tokens, and no key that is repeated or has an escape.
    pub is_compact: bool,
}

impl Places {
    /// Walks the offsets at which the parser found a token. Each token but punctuation is the next node of the tape.
    pub fn find(text: &str, starts: &[u32], tape: &[Node]) -> Self {
        let bytes = text.as_bytes();
        let follows_space = |offset: usize| bytes.get(offset.wrapping_sub(1)).is_some_and(|&byte| byte <= b' ');
        let mut places = vec![Place::default(); tape.len()];
        let mut is_compact = true;
        let mut node = 0;
        // The container being read, and the index in it.
        let (mut parent, mut index) = (0, 0);
        for (i, &start) in starts.iter().enumerate() {
            is_compact &= !follows_space(start as usize);
            match bytes.get(start as usize) {
                None => {}
                Some(b':') => {
                    let written = places[node - 1].end - places[node - 1].start;
                    is_compact &= matches!(tape[node - 1], Node::String(key) if key.len() + 2 == written as usize);
                }
                Some(b',') => index += 1,
                Some(b'}' | b']') => {
                    let container = &mut places[parent as usize];
                    container.end = start + 1;
                    (parent, index) = (container.parent, container.index);
                }
                Some(b'{' | b'[') => {
                    places[node] = Place { parent, index, start, end: start };
                    (parent, index) = (node as u32, 0);
                    node += 1;
                }
                Some(_) => {
                    let mut end = starts.get(i + 1).map_or(bytes.len(), |&next| next as usize);
                    while follows_space(end) {
                        end -= 1;
                    }
                    places[node] = Place { parent, index, start, end: end as u32 };
                    node += 1;
                }
            }
        }
        Self { of_nodes: places, is_compact }
    }
}
