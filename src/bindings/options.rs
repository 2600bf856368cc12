//! A caller's options. A program sends the same few with every call, so each text is copied in and parsed once.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::text::Text;
use crate::{Error, Options};

const MOST_KEPT: usize = 512;
const LONGEST_TEXT: usize = 512;

#[wasm_bindgen]
extern "C" {
    /// Gives each text its index among the kept options.
    #[wasm_bindgen(js_name = Map)]
    type Indexes;
    #[wasm_bindgen(constructor, js_class = "Map")]
    fn new() -> Indexes;
    #[wasm_bindgen(method, js_class = "Map")]
    fn get(this: &Indexes, text: &Text) -> Option<u16>;
    #[wasm_bindgen(method, js_class = "Map")]
    fn set(this: &Indexes, text: &Text, index: u16);
}

struct Kept {
    indexes: Indexes,
    options: Vec<Rc<Options>>,
}

impl Kept {
    fn new() -> Self {
        Self { indexes: Indexes::new(), options: Vec::new() }
    }

    fn add(&mut self, text: &Text, options: Rc<Options>) {
        if self.options.len() == MOST_KEPT {
            *self = Self::new();
        }
        self.indexes.set(text, self.options.len() as u16);
        self.options.push(options);
    }
}

impl Text {
    /// The options whose JSON this is.
    pub(super) fn options(&self) -> Result<Rc<Options>, Error> {
        thread_local! {
            static KEPT: RefCell<Kept> = RefCell::new(Kept::new());
        }
        KEPT.with_borrow_mut(|kept| {
            if let Some(index) = kept.indexes.get(self) {
                return Ok(kept.options[usize::from(index)].clone());
            }
            let options: Rc<Options> = Rc::new(self.parse()?);
            // Tables are large however short their text is, and have a cache of their own.
            if self.length() <= LONGEST_TEXT && options.tables.are_built_in() {
                kept.add(self, options.clone());
            }
            Ok(options)
        })
    }
}
