//! Secrets that their own form gives away.

use std::ops::Range;

use super::looks::{is_identifier, is_mixed, is_placeholder, is_random, runs};
use super::plain::{Plain, is_space, is_word};
use super::{Certainty, Secret};

/// Keys that have a known start.
pub(super) struct Form {
    prefixes: &'static [&'static str],
    /// Whether what follows the prefix makes it a key.
    is_body: fn(&[u8]) -> bool,
}

const FORMS: &[Form] = &[
    Form {
        prefixes: &[
            "sk-ant-",
            "sk-proj-",
            "sk-svcacct-",
            "sk-admin-",
            "sk-or-",
            "sk_live_",
            "sk_test_",
            "rk_live_",
            "rk_test_",
            "whsec_",
            "ghp_",
            "gho_",
            "ghu_",
            "ghs_",
            "ghr_",
            "github_pat_",
            "glpat-",
            "xoxa-",
            "xoxb-",
            "xoxe-",
            "xoxp-",
            "xoxr-",
            "xoxs-",
            "xapp-",
            "tvly-",
            "nvapi-",
            "shpat_",
            "GOCSPX-",
            "lsv2_",
            "dop_v1_",
            "sb_secret_",
            "lin_api_",
            "ya29.",
            "AIza",
        ],
        is_body: |body| body.len() >= 8 && !is_phrase(body),
    },
    Form { prefixes: &["sk-"], is_body: |body| is_mixed(body) || runs(body).any(|run| run.len() >= 16) },
    // A name may start like these, as the tool `hf_search_models` does.
    Form {
        prefixes: &[
            "sk_", "xai-", "gsk_", "csk-", "pplx-", "fw_", "r8_", "hf_", "npm_", "pypi-", "ntn_", "pcsk_", "tgp_",
            "SG.", "ABSK", "LLM|",
        ],
        is_body: |body| is_random(body) || runs(body).any(|run| run.len() >= 30),
    },
    Form {
        prefixes: &["AKIA", "ASIA"],
        is_body: |body| body.len() == 16 && body.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()),
    },
    // A JSON Web Token. Without its dots it is any JSON in base64, such as a page's cursor.
    Form { prefixes: &["eyJ"], is_body: |body| body.len() >= 16 && body.contains(&b'.') },
];

const SHORTEST_KEY: usize = 12;

const PEM_START: &[u8] = b"PRIVATE KEY-----";

pub(super) fn find(plain: &Plain, found: &mut Vec<Secret>) {
    // The words inside a candidate are not tried again, which would take quadratic time.
    let mut searched = 0;
    for word in plain.words() {
        if word.start < searched {
            continue;
        }
        let candidate = after_scheme(plain, &word).or_else(|| private_key(plain, &word)).or_else(|| key(plain, &word));
        match candidate {
            Some(Candidate::Secret(span)) => {
                searched = span.end;
                found.push(Secret { span, certainty: Certainty::Certain });
            }
            Some(Candidate::Ordinary { end }) => searched = end,
            None => {}
        }
    }
}

/// A text that starts as a secret does.
enum Candidate {
    Secret(Range<usize>),
    Ordinary { end: usize },
}

/// The bytes from `start` on that are `is_part`, without the full stop of a sentence.
fn token_at(plain: &Plain, start: usize, is_part: fn(u8) -> bool) -> Range<usize> {
    start..plain.skip_back(plain.skip(start, is_part), |byte| byte == b'.').max(start)
}

/// The credential in `Bearer …` or `Basic …`.
fn after_scheme(plain: &Plain, word: &Range<usize>) -> Option<Candidate> {
    let is_credential = match &plain.bytes[word.clone()] {
        b"Bearer" | b"bearer" => is_bearer_token,
        b"Basic" => is_basic_login,
        _ => return None,
    };
    if plain.byte(word.end) != b' ' {
        return None;
    }
    let span = token_at(plain, word.end + 1, |byte| is_word(byte) || b".~+/=|".contains(&byte));
    is_credential(&plain.bytes[span.clone()]).then_some(Candidate::Secret(span))
}

/// The lines of base64 in a PEM file.
fn private_key(plain: &Plain, word: &Range<usize>) -> Option<Candidate> {
    if !plain.from(word.start).starts_with(PEM_START) {
        return None;
    }
    let start = plain.skip(word.start + PEM_START.len(), is_space);
    let end = plain.skip(start, |byte| byte.is_ascii_alphanumeric() || is_space(byte) || b"+/=".contains(&byte));
    let span = start..plain.skip_back(end, is_space).max(start);
    let first_line = start..plain.until(start, |i| i == span.end || is_space(plain.bytes[i]));
    (first_line.len() >= 16).then_some(Candidate::Secret(span))
}

/// A key that starts with its service's prefix.
fn key(plain: &Plain, word: &Range<usize>) -> Option<Candidate> {
    // In a URL, the `%20` before a key is no part of it.
    let start = if plain.bytes[..word.start].ends_with(b"%") { word.start + 2 } else { word.start };
    let (prefix, form) = key_prefix(plain.from(start))?;
    let is_part: fn(u8) -> bool = match prefix {
        b"eyJ" | b"ya29." | b"SG." => |byte| is_word(byte) || byte == b'.',
        b"LLM|" => |byte| is_word(byte) || byte == b'|',
        b"ABSK" => |byte| is_word(byte) || b"+/=".contains(&byte),
        _ => is_word,
    };
    let body = token_at(plain, start + prefix.len(), is_part);
    let text = &plain.bytes[body.clone()];
    let is_by_chance = prefix.iter().all(u8::is_ascii_alphabetic) && is_in_base64(plain, start);
    let is_key = (form.is_body)(text) && !is_by_chance && !text.iter().all(|byte| b"xX-_".contains(byte));
    Some(if is_key { Candidate::Secret(start..body.end) } else { Candidate::Ordinary { end: body.end } })
}

/// The service's prefix that `text` starts with, if it is long enough for a key.
pub(super) fn key_prefix(text: &[u8]) -> Option<(&'static [u8], &'static Form)> {
    // This spares nearly all words the search through the prefixes.
    if !text.get(..SHORTEST_KEY)?.iter().all(|&byte| is_word(byte) || b".|".contains(&byte)) {
        return None;
    }
    FORMS.iter().find_map(|form| {
        let mut prefixes = form.prefixes.iter().map(|prefix| prefix.as_bytes());
        Some((prefixes.find(|prefix| prefix[0] == text[0] && text.starts_with(prefix))?, form))
    })
}

/// Whether a long run of base64 leads up to `at`. Any four letters turn up in a picture.
fn is_in_base64(plain: &Plain, at: usize) -> bool {
    const LONG_RUN: usize = 48;
    at >= LONG_RUN
        && plain.bytes[at - LONG_RUN..at].iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte))
}

/// Whether it is short lower-case words, as in the tool `ghs_list_alerts`.
fn is_phrase(body: &[u8]) -> bool {
    runs(body).all(|run| run.len() < 12 && run.iter().all(u8::is_ascii_lowercase))
}

/// Tells a token from the next word of "Bearer authentication".
fn is_bearer_token(value: &[u8]) -> bool {
    let is_prose = is_identifier(value) && runs(value).all(|run| run.len() < 16);
    value.len() >= 6 && !is_prose && !is_placeholder(value)
}

/// Whether it is `user:password` in base64, and not the next word of "Basic authentication".
fn is_basic_login(value: &[u8]) -> bool {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits: Vec<u32> =
        value.iter().map_while(|byte| Some(ALPHABET.iter().position(|digit| digit == byte)? as u32)).collect();
    let decode = |group: &[u32]| {
        let [_, bytes @ ..] = group.iter().fold(0, |bits, digit| bits << 6 | digit).to_be_bytes();
        bytes
    };
    let login: Vec<u8> = digits.chunks_exact(4).flat_map(decode).collect();
    is_random(value) || (login.contains(&b':') && login.iter().all(u8::is_ascii_graphic))
}
