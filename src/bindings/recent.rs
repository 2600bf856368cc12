//! Keeps what was made of short texts that come again and again, such as a caller's options.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

const MOST_TEXTS: usize = 512;
const LONGEST_TEXT: usize = 512;

/// When it is full it starts afresh, which costs no more than making each value once again.
pub(super) struct Recent<T>(RefCell<HashMap<String, Rc<T>>>);

impl<T> Recent<T> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, text: &str) -> Option<Rc<T>> {
        self.0.borrow().get(text).cloned()
    }

    pub fn keep(&self, text: &str, value: T) -> Rc<T> {
        let (mut kept, value) = (self.0.borrow_mut(), Rc::new(value));
        if kept.len() == MOST_TEXTS {
            kept.clear();
        }
        if text.len() <= LONGEST_TEXT {
            kept.insert(text.to_owned(), value.clone());
        }
        value
    }
}
