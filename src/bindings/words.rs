//! The JavaScript strings for short texts that many results have. Decoding one takes longer than finding it.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use wasm_bindgen::JsValue;

const MOST_KEPT: usize = 512;
const LONGEST_KEPT: usize = 512;

pub(super) fn word(text: &str) -> Rc<JsValue> {
    thread_local! {
        static KEPT: RefCell<HashMap<String, Rc<JsValue>>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        if let Some(word) = kept.get(text) {
            return word.clone();
        }
        let word = Rc::new(JsValue::from(text));
        if kept.len() == MOST_KEPT {
            kept.clear();
        }
        if text.len() <= LONGEST_KEPT {
            kept.insert(text.to_owned(), word.clone());
        }
        word
    })
}
