//! Positions and syntax errors. Nothing here runs on a well-formed input.

use serde::Serialize;
use serde::de::IgnoredAny;

use super::Unreadable;

/// A place in the input's text, for faults that a pointer cannot name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in UTF-16 code units.
    pub column: usize,
    /// Counted from 0, in UTF-16 code units, after any byte order mark.
    pub offset: usize,
}

/// Turns byte offsets into positions, in one pass over the text if they come in ascending order.
pub(crate) struct Locator<'a> {
    text: &'a str,
    byte: usize,
    position: Position,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { text, byte: 0, position: Position { line: 1, column: 1, offset: 0 } }
    }

    pub fn locate(&mut self, byte: usize) -> Position {
        if byte < self.byte {
            *self = Self::new(self.text);
        }
        for character in self.text[self.byte..].chars() {
            if self.byte + character.len_utf8() > byte {
                break;
            }
            self.byte += character.len_utf8();
            self.position.offset += character.len_utf16();
            self.position.column += character.len_utf16();
            if character == '\n' {
                self.position.line += 1;
                self.position.column = 1;
            }
        }
        self.position
    }
}

/// Asks `serde_json` what is wrong with `text`, because `simd-json` neither explains nor reliably places an error.
pub(super) fn diagnose(text: &str, fallback_offset: usize) -> Unreadable {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
        return Unreadable::Syntax { message: "number out of range".into(), offset: fallback_offset };
    };
    if error.is_eof() {
        return Unreadable::Syntax { message: "the text ends too soon".into(), offset: text.trim_end().len() };
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = (line_start + error.column()).saturating_sub(1);
    if let Some((before, rest)) = text.split_at_checked(offset)
        && let Some(before_comma) = before.trim_end().strip_suffix(',')
        && rest.starts_with(['}', ']'])
    {
        return Unreadable::Syntax { message: "trailing comma".into(), offset: before_comma.len() };
    }
    let mut message = error.to_string();
    message.truncate(message.rfind(" at line ").unwrap_or(message.len()));
    Unreadable::Syntax { message, offset }
}

/// The offsets of `\uXXXX` escapes that are a surrogate without its other half.
pub(super) fn lone_surrogates(text: &str) -> Vec<usize> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut found = Vec::new();
    let mut unread = 0;
    for (at, _) in text.match_indices('\\') {
        if at < unread {
            continue;
        }
        unread = at + 2;
        match unit(at) {
            Some(0xD800..0xDC00) if matches!(unit(at + 6), Some(0xDC00..0xE000)) => unread = at + 12,
            Some(0xD800..0xE000) => found.push(at),
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_lone_surrogates_from_pairs_and_escaped_backslashes() {
        assert_eq!(lone_surrogates(r#""\ud83d\ude00 \\ud83d \ude00\ud83d""#), [22, 28]);
    }

    #[test]
    fn points_at_a_trailing_comma() {
        let found = diagnose("{\"a\":1,\n}", 0);
        assert!(matches!(found, Unreadable::Syntax { message, offset: 6 } if message == "trailing comma"));
    }

    #[test]
    fn counts_columns_as_javascript_does() {
        assert_eq!(Locator::new("a\n😀x").locate(6), Position { line: 2, column: 3, offset: 4 });
    }
}
