//! The parser's working memory. A small text takes over that of the last one.

use std::cell::Cell;

use simd_json::{Buffers, Node};

use super::MAX_DEPTH;

/// The memory for a longer text is given back.
const SMALL_TEXT: usize = 16 << 10;
/// Past this, it is worth a copy of what is still needed to free the rest early.
const LARGE_TEXT: usize = 1 << 20;

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

pub(super) struct ParserBuffers {
    buffers: Option<Box<Buffers>>,
    /// What is left of the buffers for a large text.
    token_starts: Vec<u32>,
    is_small: bool,
}

impl ParserBuffers {
    pub fn for_text(text: &str) -> Self {
        let is_small = text.len() <= SMALL_TEXT;
        Self { buffers: if is_small { SPARE.take() } else { None }, token_starts: Vec::new(), is_small }
    }

    pub fn get_mut(&mut self) -> &mut Buffers {
        self.buffers.get_or_insert_with(|| Box::new(Buffers::with_max_depth(0, MAX_DEPTH)))
    }

    /// After a large text has been parsed, frees the room that the parser set aside, so that the model can take it.
    pub fn trim(&mut self, text: &str, tape: &mut Vec<Node>) {
        if text.len() > LARGE_TEXT {
            tape.shrink_to_fit();
            self.token_starts = self.token_starts().to_vec();
            self.buffers = None;
        }
    }

    /// The offsets at which the parser found a token.
    pub fn token_starts(&self) -> &[u32] {
        self.buffers.as_ref().map_or(&self.token_starts, |buffers| buffers.structural_indexes())
    }
}

impl Drop for ParserBuffers {
    fn drop(&mut self) {
        if self.is_small {
            // A thread that is ending has no more use for them.
            let _ = SPARE.try_with(|spare| spare.set(self.buffers.take()));
        }
    }
}
