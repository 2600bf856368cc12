//! Words for messages, and near-miss spellings.

pub(crate) mod endpoint;
pub(crate) mod fence;
pub(crate) mod names;

use crate::json::{Json, Value, write_string};
use crate::secrets;

/// A user's text is cut to this many characters in a message.
const LONGEST_QUOTE: usize = 72;
/// This many are searched for secrets first, so that one which the cut would halve is still recognised.
const LONGEST_SEARCH: usize = 512;
/// A list in a message names this many entries, and counts the rest.
const LONGEST_LIST: usize = 8;
// These two keep a suggestion for each of many faults from taking quadratic time.
const MOST_CANDIDATES: usize = 128;
const LONGEST_WORD: usize = 80;

/// `text`, cut to `max` characters.
pub(crate) fn clip(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's text as a JSON string, with its secrets hidden, and cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len().min(LONGEST_QUOTE) + 2);
    if text.len() <= LONGEST_QUOTE && secrets::is_ordinary_word(text) {
        write_string(&mut quoted, text);
    } else {
        write_string(&mut quoted, &clip(&secrets::hide(&clip(text, LONGEST_SEARCH)), LONGEST_QUOTE));
    }
    quoted
}

/// A keyword or a field as code, or in quotes if it is not a plain word.
pub(crate) fn code(key: &str) -> String {
    let is_plain = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-$".contains(&byte));
    if is_plain && (1..LONGEST_QUOTE).contains(&key.len()) {
        ["`", &secrets::hide(key), "`"].concat()
    } else {
        quote(key)
    }
}

/// A user's value as JSON, with its secrets hidden, and cut short if it is long.
pub(crate) fn show(value: Json) -> String {
    match value.str() {
        Some(text) => {
            let hidden = secrets::hide_in_string(&clip(text, LONGEST_SEARCH), value);
            Value::from(clip(&hidden, LONGEST_QUOTE)).to_json()
        }
        None => clip(&secrets::hide_in_json(&clip(&value.to_string(), LONGEST_SEARCH), value), LONGEST_QUOTE),
    }
}

/// `a, b and c`, with `word` in place of "and" and each entry passed through `format`.
pub(crate) fn join(entries: &[&str], word: &str, format: fn(&str) -> String) -> String {
    let shown = if entries.len() > LONGEST_LIST + 1 { LONGEST_LIST } else { entries.len() };
    let mut text = String::with_capacity(16 * shown);
    for (i, entry) in entries[..shown].iter().enumerate() {
        if i > 0 && i + 1 == entries.len() {
            text.extend([" ", word, " "]);
        } else if i > 0 {
            text.push_str(", ");
        }
        text.push_str(&format(entry));
    }
    if shown < entries.len() { format!("{text} {word} {} more", entries.len() - shown) } else { text }
}

/// `"a", "b" and "c"`.
pub(crate) fn all_of(names: &[&str]) -> String {
    join(names, "and", quote)
}

/// `"a", "b" or "c"`.
pub(crate) fn one_of(names: &[&str]) -> String {
    join(names, "or", quote)
}

/// `one` for a count of one, or else `many`.
pub(crate) fn plural<'t>(count: usize, one: &'t str, many: &'t str) -> &'t str {
    if count == 1 { one } else { many }
}

/// The length that providers count: in characters, not bytes.
pub(crate) fn length(text: &str) -> usize {
    text.chars().count()
}

/// Says that `name` is none of the `known` names of its `kind`, and lists them.
pub(crate) fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    let mut message = format!("unknown {kind} `{}`", clip(name, LONGEST_QUOTE));
    if let Some(likely) = nearest_of_all(name, &mut known.iter().copied()) {
        message.extend([" (did you mean `", likely, "`?)"]);
    }
    if !known.is_empty() {
        message.extend([", expected one of ", &known.join(", ")]);
    }
    message
}

/// The candidate that `word` most likely misspells, among the first few. It is cheap enough to ask for each fault.
pub(crate) fn nearest<'c>(word: &str, candidates: &mut dyn Iterator<Item = &'c str>) -> Option<&'c str> {
    nearest_of_all(word, &mut candidates.take(MOST_CANDIDATES))
}

/// The candidate that `word` most likely misspells, ignoring case and separators.
pub(crate) fn nearest_of_all<'c>(word: &str, candidates: &mut dyn Iterator<Item = &'c str>) -> Option<&'c str> {
    let fold = |text: &str| -> String {
        text.chars().filter(|c| !matches!(c, '_' | '-' | ' ' | '$')).map(|c| c.to_ascii_lowercase()).collect()
    };
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = fold(word);
    let tolerance = usize::from(word.len() > 3) + usize::from(word.len() > 8);
    // One edit adds a letter, takes one away, or both, which rules most candidates out cheaply.
    let letters =
        |text: &str| text.bytes().filter(u8::is_ascii_alphabetic).fold(0_u32, |set, letter| set | 1 << (letter & 31));
    let own = letters(&word);
    let may_be_near = |candidate: &str| (letters(candidate) ^ own).count_ones() as usize <= 2 * tolerance;
    candidates
        .filter(|candidate| candidate.len() <= LONGEST_WORD && may_be_near(candidate))
        .map(|candidate| (strsim::osa_distance(&word, &fold(candidate)), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_prose_and_stay_short() {
        assert_eq!(one_of(&["a", "b", "c"]), r#""a", "b" or "c""#);
        assert!(all_of(&["x"; 20]).ends_with(r#""x" and 12 more"#));
    }

    #[test]
    fn suggests_only_near_words() {
        let words = ["required", "maxLength", "if"];
        assert_eq!(nearest("requried", &mut words.into_iter()), Some("required"));
        assert_eq!(nearest("max_length", &mut words.into_iter()), Some("maxLength"));
        assert_eq!(nearest("id", &mut words.into_iter()), None);
    }
}
