//! Strings on their way in.
//!
//! For a `&str`, `wasm-bindgen` copies a character at a time, takes three times the room after the first that is not
//! ASCII, and replaces a lone surrogate silently. None of that will do for a document.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{Error, MAX_BYTES};

/// Up to this length, copying each character is quicker than calling the encoder.
const SHORT: usize = 64;

/// A text past the limit is refused unread, so the rest is not copied. The excess covers a byte order mark, and a
/// character that does not fit.
const MOST_COPIED: usize = MAX_BYTES + 8;

#[wasm_bindgen]
extern "C" {
    /// A JavaScript string. Its length and its indexes count UTF-16 units.
    #[wasm_bindgen(typescript_type = "string")]
    pub type Text;
    #[wasm_bindgen(method, getter)]
    pub(super) fn length(this: &Text) -> usize;
    #[wasm_bindgen(method)]
    fn slice(this: &Text, start: usize) -> Text;
    #[wasm_bindgen(method, js_name = charCodeAt)]
    fn unit_at(this: &Text, index: usize) -> u16;
    #[wasm_bindgen(method, js_name = isWellFormed)]
    fn is_well_formed(this: &Text) -> bool;

    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &Text, bytes: &mut [u8]) -> Progress;

    type Progress;
    #[wasm_bindgen(method, getter)]
    fn read(this: &Progress) -> usize;
    #[wasm_bindgen(method, getter)]
    fn written(this: &Progress) -> usize;
}

thread_local! {
    static ENCODER: TextEncoder = TextEncoder::new();
}

impl Text {
    /// The text, with each lone surrogate as a JSON escape, so that it reaches the rule that reports it.
    pub(super) fn read(&self) -> String {
        let units = self.length();
        let short = if units <= SHORT { self.as_string() } else { None };
        let text = short.unwrap_or_else(|| self.encode(units));
        // `isWellFormed` is slow, and the tests before it rule out nearly every text.
        let is_intact =
            text.len() == units || text.len() > MAX_BYTES || !has_replacement(&text) || self.is_well_formed();
        if is_intact { text } else { self.escape_surrogates(&text) }
    }

    /// The settings whose JSON this is.
    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str(&self.read()).map_err(|error| {
            let message = error.to_string();
            // The position is in a text that the caller never wrote.
            Error::Usage(message.split_once(" at line ").map_or(&*message, |(fault, _)| fault).to_owned())
        })
    }

    fn encode(&self, units: usize) -> String {
        let encode_into = |text: &Self, bytes: &mut [u8]| ENCODER.with(|encoder| encoder.encode_into(text, bytes));
        // Most documents are nearly all ASCII.
        let mut bytes = vec![0; (units + units / 16).min(MOST_COPIED)];
        let progress = encode_into(self, &mut bytes);
        let read = progress.read();
        let mut written = progress.written();
        if read < units {
            bytes.resize((units - read).saturating_mul(3).saturating_add(written).min(MOST_COPIED), 0);
            written += encode_into(&self.slice(read), &mut bytes[written..]).written();
        }
        bytes.truncate(written);
        // SAFETY: `encodeInto` writes only whole characters of UTF-8.
        #[allow(unsafe_code)]
        unsafe {
            String::from_utf8_unchecked(bytes)
        }
    }

    /// Gives an escape for each U+FFFD in `encoded` that was a surrogate before the encoder replaced it.
    fn escape_surrogates(&self, encoded: &str) -> String {
        let mut escaped = String::with_capacity(encoded.len());
        let mut index = 0;
        for character in encoded.chars() {
            if character == char::REPLACEMENT_CHARACTER && self.unit_at(index) != 0xFFFD {
                escaped.push_str(&format!("\\u{:04x}", self.unit_at(index)));
            } else {
                escaped.push(character);
            }
            index += character.len_utf16();
        }
        escaped
    }
}

fn has_replacement(text: &str) -> bool {
    let replacement = "\u{FFFD}".as_bytes();
    memchr::memchr_iter(replacement[0], text.as_bytes()).any(|at| text.as_bytes()[at..].starts_with(replacement))
}
