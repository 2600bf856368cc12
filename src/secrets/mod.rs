//! Finds secrets in any text: by their form, by the name before them, or by their place in a URL.
//!
//! Nothing here parses the text, so it may be broken JSON, JSON inside strings, YAML, prose, a log or a command line.

mod looks;
mod members;
mod place;
mod plain;
mod tokens;
mod urls;
mod values;

use std::ops::Range;

use crate::json::Json;
use crate::json::sort_by_number;
use place::{Place, Spelling};
use plain::Plain;
use values::{Reader, Syntax};

/// How sure it is that a text is a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Secrets are often kept in such a place, as in the value of an unknown header, but so are ordinary values.
    Likely,
    /// It has the form of a credential, or stands under a name such as `password`.
    Certain,
}

/// A secret in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// Its bytes. They never include the quotes around it, or a part of an escape.
    pub span: Range<usize>,
    /// How sure it is that they are secret.
    pub certainty: Certainty,
}

/// The secrets in `text`, in order and without overlaps. The time is linear in its length.
///
/// ```
/// let text = r#"{ "user": "emma", "password": "hunter2" }"#;
/// let secrets = toolvet::find_secrets(text);
/// assert_eq!(&text[secrets[0].span.clone()], "hunter2");
/// ```
pub fn find_secrets(text: &str) -> Vec<Secret> {
    let plain = Plain::of(text);
    search(&plain, Reader::new(&plain))
}

/// `text` with a star for each character of its secrets.
pub(crate) fn hide(text: &str) -> String {
    if is_ordinary_word(text) { text.to_owned() } else { star(text, &find_secrets(text)) }
}

/// Whether `text` is one word that does not start as a key does. Most names are, and they need no search.
pub(crate) fn is_ordinary_word(text: &str) -> bool {
    text.bytes().all(plain::is_word) && tokens::key_prefix(text.as_bytes()).is_none()
}

/// Hides the secrets in `text`, which is the string `value` or the start of it. The keys above `value` count too.
pub(crate) fn hide_in_string(text: &str, value: Json) -> String {
    let plain = Plain::of(text);
    let mut reader = Reader::new(&plain);
    reader.judge(0..plain.bytes.len(), place_of(value), Spelling::Quoted);
    star(text, &search(&plain, reader))
}

/// Hides the secrets in `json`, which is the JSON of `value` or the start of it. The keys above `value` count too.
pub(crate) fn hide_in_json(json: &str, value: Json) -> String {
    let plain = Plain::of(json);
    let mut reader = Reader::new(&plain);
    reader.value(0, place_of(value), Syntax::Json { depth: 0 });
    star(json, &search(&plain, reader))
}

/// Hides the secrets of `source` in a short message that quotes from it, without the names that give them away.
#[cfg(feature = "calls")]
pub(crate) fn hide_quoted(message: &str, source: &str) -> String {
    let starts: Vec<usize> = message.match_indices(['"', ' ', ':', '=']).map(|(mark, _)| mark + 1).collect();
    let mut found = Vec::new();
    for Secret { span, certainty } in find_secrets(source) {
        let secret = &source[span];
        for &start in &starts {
            let rest = &message[start..];
            let same = rest.chars().zip(secret.chars()).take_while(|(quoted, own)| quoted == own);
            let length: usize = same.map(|(quoted, _)| quoted.len_utf8()).sum();
            let is_whole = length == secret.len() && !rest[length..].starts_with(char::is_alphanumeric);
            let is_cut = length > 0 && rest[length..].starts_with('…');
            if is_whole || is_cut {
                found.push(Secret { span: start..start + length, certainty });
            }
        }
    }
    star(message, &merge(found))
}

fn place_of(value: Json) -> Place {
    let keys: Vec<&[u8]> = value.ancestors().filter_map(Json::key).map(str::as_bytes).collect();
    keys.into_iter().rfold(Place::Ordinary, Place::member)
}

/// The secrets that `reader` has found so far, and all others in the text.
fn search(plain: &Plain, mut reader: Reader) -> Vec<Secret> {
    members::find(plain, &mut reader);
    let mut found = reader.found;
    tokens::find(plain, &mut found);
    urls::find(plain, &mut found);
    let mut secrets = merge(found);
    plain.restore_offsets(&mut secrets);
    secrets
}

/// Sorts secrets, and joins those that overlap.
fn merge(mut found: Vec<Secret>) -> Vec<Secret> {
    sort_by_number(&mut found, |secret| secret.span.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.span.start < kept.span.end;
        if overlaps {
            kept.span.end = kept.span.end.max(next.span.end);
            kept.certainty = kept.certainty.max(next.certainty);
        }
        overlaps
    });
    found
}

fn star(text: &str, secrets: &[Secret]) -> String {
    let mut hidden = String::with_capacity(text.len());
    let mut copied = 0;
    for Secret { span, .. } in secrets {
        hidden.push_str(&text[copied..span.start]);
        hidden.extend(text[span.clone()].chars().map(|_| '*'));
        copied = span.end;
    }
    hidden + &text[copied..]
}
