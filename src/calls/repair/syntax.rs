//! Rewrites text that is nearly JSON as JSON, where it can mean only one thing.
//!
//! The libraries for this also close what was cut off and pick among joined values, and do not say what they did.

use super::RepairKind;
use crate::json::Value;

/// The JSON that a text stands for.
pub(super) struct Mended {
    pub json: String,
    /// Each kind of slip that it had, once.
    pub slips: Vec<RepairKind>,
}

pub(super) enum Unmendable {
    CutOff,
    SeveralValues,
    /// A string ends in the middle of a word, as in `'it's'`.
    StrayQuote,
    /// A backslash may be an escape, or may stand for itself.
    UnclearBackslash,
    Unclear,
}

pub(super) fn mend(text: &str) -> Result<Mended, Unmendable> {
    let mut mender = Mender::of(text);
    mender.mend()?;
    Ok(Mended { json: mender.json, slips: mender.slips })
}

/// The slips that a text has, as far as it can be followed.
pub(super) fn slips_in(text: &str) -> Vec<RepairKind> {
    let mut mender = Mender::of(text);
    let _ = mender.mend();
    mender.slips
}

struct Mender<'t> {
    rest: &'t str,
    json: String,
    slips: Vec<RepairKind>,
    /// Whether a string has an escape that could also be a backslash and a letter.
    has_escapes: bool,
}

impl<'t> Mender<'t> {
    fn of(text: &'t str) -> Self {
        Self { rest: text.trim(), json: String::new(), slips: Vec::new(), has_escapes: false }
    }

    fn mend(&mut self) -> Result<(), Unmendable> {
        self.remove_fence()?;
        self.remove_empty_objects();
        let copied = self.copy_value();
        let parsed = serde_json::from_str::<serde::de::IgnoredAny>(&self.json);
        // A stray quote also leaves a string open, and that is no cut.
        if parsed.as_ref().is_err_and(|error| !error.is_eof()) {
            return Err(Unmendable::Unclear);
        }
        copied?;
        // Where a backslash is not escaped, the `\n` of `C:\Users\new` may well be no line break.
        if self.has_escapes && self.slips.contains(&RepairKind::Backslash) {
            return Err(Unmendable::UnclearBackslash);
        }
        match parsed {
            Ok(_) if self.rest.is_empty() => Ok(()),
            Ok(_) if self.rest.trim_start_matches([',', ' ', '\n', '\r']).starts_with('{') => {
                Err(Unmendable::SeveralValues)
            }
            _ => Err(Unmendable::Unclear),
        }
    }

    fn note(&mut self, slip: RepairKind) {
        if !self.slips.contains(&slip) {
            self.slips.push(slip);
        }
    }

    fn remove_fence(&mut self) -> Result<(), Unmendable> {
        let Some(fenced) = self.rest.strip_prefix("```") else { return Ok(()) };
        let content = fenced.trim_start_matches('`').trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
        let Some(content) = content.strip_suffix("```") else {
            return Err(if content.contains("\n```") { Unmendable::Unclear } else { Unmendable::CutOff });
        };
        self.rest = content.trim_end_matches('`').trim();
        self.note(RepairKind::Fence);
        Ok(())
    }

    /// Some servers start a stream's arguments with `{}`, and then send the real ones.
    fn remove_empty_objects(&mut self) {
        while let Some(rest) = self.rest.strip_prefix('{').and_then(|inside| inside.trim_start().strip_prefix('}'))
            && rest.trim_start().starts_with('{')
        {
            self.rest = rest.trim_start();
            self.note(RepairKind::EmptyObject);
        }
    }

    /// Copies up to the end of the first value. The grammar is left for a real parser to check.
    fn copy_value(&mut self) -> Result<(), Unmendable> {
        let mut depth = 0_usize;
        loop {
            let first = self.rest.chars().next().ok_or(Unmendable::CutOff)?;
            match first {
                '"' | '\'' => self.copy_string(first)?,
                '{' | '[' | '}' | ']' | ':' | ',' => {
                    depth += usize::from(matches!(first, '{' | '['));
                    depth = depth.checked_sub(usize::from(matches!(first, '}' | ']'))).ok_or(Unmendable::Unclear)?;
                    self.copy_mark(first);
                }
                _ => self.copy_word()?,
            }
            self.rest = self.rest.trim_ascii_start();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn copy_mark(&mut self, mark: char) {
        self.rest = self.rest[1..].trim_ascii_start();
        if mark == ',' && self.rest.starts_with(['}', ']']) && !self.json.ends_with(['{', '[', ',']) {
            self.note(RepairKind::TrailingComma);
        } else {
            self.json.push(mark);
        }
    }

    fn copy_word(&mut self) -> Result<(), Unmendable> {
        let is_inside = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$' | '-' | '+' | '.');
        let (word, rest) = self.rest.split_at(self.rest.find(|letter| !is_inside(letter)).unwrap_or(self.rest.len()));
        if rest.is_empty() && !self.json.is_empty() {
            return Err(Unmendable::CutOff);
        }
        self.rest = rest;
        let constant = match word {
            "" => return Err(Unmendable::Unclear),
            "True" => Some("true"),
            "False" => Some("false"),
            "None" => Some("null"),
            _ => None,
        };
        if rest.trim_ascii_start().starts_with(':') {
            self.note(RepairKind::BareKey);
            Value::from(word).write(&mut self.json);
            return Ok(());
        }
        if constant.is_some() {
            self.note(RepairKind::PythonConstant);
        }
        // The space keeps `1 2` from becoming 12.
        self.json.extend([constant.unwrap_or(word), " "]);
        Ok(())
    }

    fn copy_string(&mut self, quote: char) -> Result<(), Unmendable> {
        if quote == '\'' {
            self.note(RepairKind::SingleQuotes);
        }
        self.json.push('"');
        let mut characters = self.rest[1..].chars();
        loop {
            match characters.next().ok_or(Unmendable::CutOff)? {
                last if last == quote => break,
                '"' => self.json.push_str("\\\""),
                '\\' => characters = self.copy_escape(characters.as_str(), quote)?.chars(),
                control @ ..' ' => {
                    self.note(RepairKind::ControlCharacter);
                    self.json.push_str(&format!("\\u{:04x}", u32::from(control)));
                }
                other => self.json.push(other),
            }
        }
        self.json.push('"');
        self.rest = characters.as_str();
        if self.rest.starts_with(char::is_alphanumeric) { Err(Unmendable::StrayQuote) } else { Ok(()) }
    }

    /// Takes the text after a backslash, and returns what is left of it.
    fn copy_escape(&mut self, text: &'t str, quote: char) -> Result<&'t str, Unmendable> {
        let has_digits =
            |count| text.get(1..=count).is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match text.chars().next().ok_or(Unmendable::CutOff)? {
            '\'' if quote == '\'' => self.json.push('\''),
            letter @ ('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't') => self.json.extend(['\\', letter]),
            'u' if has_digits(4) => self.json.push_str("\\u"),
            // These are escapes in Python or JavaScript, and may as well be meant as they stand.
            '\n' | '\r' => return Err(Unmendable::UnclearBackslash),
            'a' | 'v' | '0'..='7' if quote == '\'' => return Err(Unmendable::UnclearBackslash),
            'x' if has_digits(2) => return Err(Unmendable::UnclearBackslash),
            'U' if has_digits(8) => return Err(Unmendable::UnclearBackslash),
            // So are these in Markdown or a shell, as in `my\_file.txt`.
            mark if mark.is_ascii_punctuation() || mark == ' ' => return Err(Unmendable::UnclearBackslash),
            _ => {
                self.note(RepairKind::Backslash);
                self.json.push_str("\\\\");
                return Ok(text);
            }
        }
        self.has_escapes = true;
        Ok(&text[1..])
    }
}
