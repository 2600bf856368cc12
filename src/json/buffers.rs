//! The parser's working memory. A small text takes over that of the last one.

use std::cell::Cell;

use simd_json::Buffers;

use super::MAX_DEPTH;

/// The memory for a longer text is given back.
const LONGEST_TEXT: usize = 16 << 10;

thread_local! {
    static SPARE: Cell<Option<Box<Buffers>>> = const { Cell::new(None) };
}

pub(super) struct ParserBuffers {
    buffers: Option<Box<Buffers>>,
    is_small: bool,
}

impl ParserBuffers {
    pub fn for_text(text: &str) -> Self {
        let is_small = text.len() <= LONGEST_TEXT;
        Self { buffers: if is_small { SPARE.take() } else { None }, is_small }
    }

    pub fn get_mut(&mut self) -> &mut Buffers {
        self.buffers.get_or_insert_with(|| Box::new(Buffers::with_max_depth(0, MAX_DEPTH)))
    }

    /// The offsets at which the parser found a token.
    pub fn token_starts(&self) -> &[u32] {
        self.buffers.as_ref().map_or(&[], |buffers| buffers.structural_indexes())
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
