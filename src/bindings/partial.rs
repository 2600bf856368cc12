//! The exports behind `stream.partial()` and `read` with `repair`.
//!
//! A poll has to cost about a microsecond, so a call's place in its text stays here, and tokens go straight to methods
//! of JavaScript. The place is only a cache: if it is lost, `startPartial` finds it again from the text.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::calls::{ToolsetSource, reading_json};
use super::part::{apply, split_off};
use super::text::Text;
use super::values::{Returned, document, record, setting};
use crate::calls::{Partial, Progress, Repair, Repaired, Token};
use crate::json::{Document, Scratch};
use crate::wire::stream::Run;
use crate::{Call, Error};

/// A stream can be dropped in the middle of a call, so past this many open calls the oldest is forgotten.
const MOST_OPEN_CALLS: usize = 4096;
/// A number holds any this many digits.
const SAFE_DIGITS: usize = 15;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Builder = {
  openObject(): void;
  openArray(): void;
  close(): void;
  key(key: string): void;
  keyAt(start: number, end: number): void;
  openString(): void;
  text(text: string): void;
  textAt(start: number, end: number): void;
  scalar(value: number | boolean | null): void;
  longNumber(digits: string): void;
  report(progress: types.Progress, failure: types.Failure | undefined): void;
};
export type CalledTool = Omit<types.Success, 'value'>;
";

#[wasm_bindgen]
extern "C" {
    /// Builds the value. A method that ends in `At` takes a range of the piece, which saves decoding a string.
    #[wasm_bindgen(typescript_type = "Builder")]
    pub type Builder;
    #[wasm_bindgen(method, js_name = openObject)]
    fn open_object(this: &Builder);
    #[wasm_bindgen(method, js_name = openArray)]
    fn open_array(this: &Builder);
    #[wasm_bindgen(method)]
    fn close(this: &Builder);
    #[wasm_bindgen(method)]
    fn key(this: &Builder, key: &str);
    #[wasm_bindgen(method, js_name = keyAt)]
    fn key_at(this: &Builder, start: usize, end: usize);
    #[wasm_bindgen(method, js_name = openString)]
    fn open_string(this: &Builder);
    #[wasm_bindgen(method)]
    fn text(this: &Builder, text: &str);
    #[wasm_bindgen(method, js_name = textAt)]
    fn text_at(this: &Builder, start: usize, end: usize);
    #[wasm_bindgen(method, js_name = scalar)]
    fn number(this: &Builder, value: f64);
    #[wasm_bindgen(method)]
    fn scalar(this: &Builder, value: &JsValue);
    #[wasm_bindgen(method, js_name = longNumber)]
    fn long_number(this: &Builder, digits: &str);
    #[wasm_bindgen(method)]
    fn report(this: &Builder, progress: JsValue, failure: JsValue);
}

struct OpenCall {
    source_id: f64,
    partial: Partial,
}

thread_local! {
    static OPEN_CALLS: RefCell<BTreeMap<u64, Box<OpenCall>>> = RefCell::default();
}

impl Builder {
    /// `ascii` is the piece, if its offsets are the same in JavaScript.
    fn take(&self, token: Token<&str>, ascii: Option<&str>) {
        let start_of = |part: &str| {
            let piece = ascii?.as_bytes().as_ptr_range();
            piece.contains(&part.as_ptr()).then(|| part.as_ptr().addr() - piece.start.addr())
        };
        match token {
            Token::OpenObject => self.open_object(),
            Token::OpenArray => self.open_array(),
            Token::Close => self.close(),
            Token::Key(key) => match start_of(key) {
                Some(start) => self.key_at(start, start + key.len()),
                None => self.key(key),
            },
            Token::OpenString => self.open_string(),
            Token::Text(text) => match start_of(text) {
                Some(start) => self.text_at(start, start + text.len()),
                None => self.text(text),
            },
            Token::CloseString => {}
            Token::Number(digits) => match digits.parse() {
                Ok(number) if digits.len() <= SAFE_DIGITS => self.number(number),
                _ => self.long_number(digits),
            },
            Token::Bool(value) => self.scalar(&value.into()),
            Token::Null => self.scalar(&JsValue::NULL),
        }
    }
}

/// Starts following a call under `id`, after the text that has been `shown`, and reads the next piece. Returns its tool.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = startPartial, unchecked_return_type = "CalledTool | undefined")]
pub fn start_partial(
    source: &ToolsetSource,
    id: f64,
    call: &Text,
    #[wasm_bindgen(unchecked_param_type = "'json' | 'updates'")] content: &str,
    shown: &Text,
    piece: &str,
    builder: &Builder,
) -> Returned {
    #[derive(Serialize)]
    struct CalledTool {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        namespace: Option<String>,
        index: usize,
    }
    let call = Call::parse(&call.read())?;
    let tool = source.with(|set| {
        let tool = set.find(&call).ok().map(|binding| match call.built_in_type() {
            Some(_) => CalledTool { name: call.name.clone(), namespace: call.toolset.clone(), index: binding.index },
            None => {
                CalledTool { name: binding.name.clone(), namespace: binding.namespace.clone(), index: binding.index }
            }
        });
        let mut partial = if content == "updates" { Partial::of_updates(call) } else { Partial::new(call) };
        partial.push(set, &shown.read(), &mut |_| {});
        OPEN_CALLS.with_borrow_mut(|calls| {
            if calls.len() == MOST_OPEN_CALLS {
                calls.pop_first();
            }
            calls.insert(id as u64, Box::new(OpenCall { source_id: source.id(), partial }));
        });
        Ok(tool)
    })?;
    grow_partial(source, id, piece, builder)?;
    record(&tool)
}

/// Reads the next piece of a call, and says whether it ends in free text: see `Partial::is_in_free_text`. If the call's
/// place has been lost, it does nothing and returns `undefined`.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = growPartial)]
pub fn grow_partial(source: &ToolsetSource, id: f64, piece: &str, builder: &Builder) -> Returned<Option<bool>> {
    OPEN_CALLS.with_borrow_mut(|calls| {
        let Some(OpenCall { source_id, partial }) = calls.get_mut(&(id as u64)).map(Box::as_mut) else {
            return Ok(None);
        };
        let progress = partial.progress();
        let had_failed = partial.failure().is_some();
        let ascii = piece.is_ascii().then_some(piece);
        source.with_known_id(*source_id, |set| {
            partial.push(set, piece, &mut |token| builder.take(token, ascii));
            Ok(())
        })?;
        if partial.progress() != progress || partial.failure().is_some() != had_failed {
            builder.report(record(&partial.progress())?, record(&partial.failure())?);
        }
        let is_in_free_text = partial.is_in_free_text();
        if progress == Progress::Open && partial.progress() != Progress::Open {
            calls.remove(&(id as u64));
        }
        Ok(Some(is_in_free_text))
    })
}

/// The run that an event can start, given that it has added a piece to a call.
#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = runOf, unchecked_return_type = "types.Run | null")]
pub fn run_of(#[wasm_bindgen(unchecked_param_type = "types.Api")] api: JsValue, event: &Text) -> Returned {
    let event = event.read();
    let mut scratch = Scratch::default();
    let event = Document::parse(&event, &mut scratch).map_err(Error::from)?;
    document(&Run::of(setting(api)?, event.root()))
}

#[apply(split_off!)]
#[part(calls)]
#[wasm_bindgen(js_name = readRepairing, unchecked_return_type = "{ reading: string; repairs: types.Repair[] }")]
pub fn read_repairing(source: &ToolsetSource, call: &Text) -> Returned {
    #[derive(Serialize)]
    struct Answer {
        /// The JSON of a `Reading`.
        reading: String,
        repairs: Vec<Repair>,
    }
    source.with(|set| match set.read_repairing(&Call::parse(&call.read())?) {
        Ok(Repaired { success, repairs }) => document(&Answer { reading: reading_json(Ok(success))?, repairs }),
        Err(failure) => document(&Answer { reading: reading_json(Err(failure))?, repairs: Vec::new() }),
    })
}
