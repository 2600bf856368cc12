//! Results on their way out, and small settings on their way in.

use js_sys::JSON;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Error;

/// What an export returns, or the exception that it throws.
pub(super) type Returned<T = JsValue> = Result<T, JsValue>;

/// A result as JSON text, for one in which JavaScript has to find the integers that a number would round.
pub(super) fn json(result: &impl Serialize) -> Returned<String> {
    let mut written = Written(Vec::with_capacity(1024));
    serde_json::to_writer(&mut written, result).map_err(|error| Error::Input(error.to_string()))?;
    // SAFETY: `serde_json` writes only UTF-8.
    #[allow(unsafe_code)]
    Ok(unsafe { String::from_utf8_unchecked(written.0) })
}

/// A buffer for `serde_json`, most of whose writes are one mark. In WebAssembly, a copy of any length calls the host.
struct Written(Vec<u8>);

impl std::io::Write for Written {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        match bytes {
            [mark] => self.0.push(*mark),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A result of any size. One `JSON.parse` is several times quicker than a call to JavaScript for each member.
pub(super) fn document(result: &impl Serialize) -> Returned {
    JSON::parse(&json(result)?)
}

/// A result of a few members.
pub(super) fn record(result: &impl Serialize) -> Returned {
    Ok(serde_wasm_bindgen::to_value(result)?)
}

/// A setting of a few members. Keys that `T` lacks are never looked at, so a caller's own options go as text.
pub(super) fn setting<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, Error> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Error::Usage(js_sys::Error::from(JsValue::from(error)).message().into()))
}

pub(super) fn with_member(object: JsValue, key: &str, value: &JsValue) -> Returned {
    js_sys::Reflect::set(&object, &key.into(), value)?;
    Ok(object)
}
