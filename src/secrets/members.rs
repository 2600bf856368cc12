//! Finds the names in a text that say something about the value after them.

use std::ops::Range;

use super::looks::is_among;
use super::place::{Place, Spelling};
use super::plain::{DEEPEST, Plain, is_blank, is_line_break, is_quote, is_space, is_word};
use super::values::{Reader, Syntax};

/// How many times over the anchors of YAML may make the text be read.
const MOST_REREADS: usize = 8;

/// A name, and where its value starts.
struct Member {
    place: Place,
    value: usize,
    syntax: Syntax,
}

/// Has `reader` read the value after each name that matters.
pub(super) fn find(plain: &Plain, reader: &mut Reader) {
    // How far values have been read, for each depth of JSON and for other text. Reading one twice would be quadratic.
    let mut read_json = [0; DEEPEST as usize + 1];
    let mut read_other = 0;
    for word in plain.words() {
        let Some(Member { place, value, syntax }) = member_at(plain, word) else { continue };
        let read = match syntax {
            Syntax::Json { depth } => &mut read_json[usize::from(depth)],
            _ => &mut read_other,
        };
        if value >= *read {
            *read = reader.value(value, place, syntax);
        } else {
            reader.scalar(value, place, syntax);
        }
    }
    follow_aliases(plain, reader);
}

/// In YAML, the value behind an alias is written at its anchor. That comes earlier, and may have aliases of its own.
fn follow_aliases(plain: &Plain, reader: &mut Reader) {
    if reader.aliases.is_empty() {
        return;
    }
    let anchors: Vec<_> = plain.words().filter(|word| plain.bytes[..word.start].ends_with(b"&")).collect();
    let mut budget = MOST_REREADS * plain.bytes.len();
    for anchor in anchors.into_iter().rev() {
        let Some(&place) = reader.aliases.get(&plain.bytes[anchor.clone()]) else { continue };
        let line = plain.skip_back(anchor.start, |byte| !is_line_break(byte));
        let indent = plain.skip(line, |byte| is_blank(byte) || byte == b'-') - line;
        let end = reader.value(anchor.end, place, Syntax::Yaml { indent, depth: depth_of_text(plain, anchor.start) });
        let Some(left) = budget.checked_sub(end - line) else { return };
        budget = left;
    }
}

/// How many strings the text at `at` is nested in, going by the last quote or line break before it.
fn depth_of_text(plain: &Plain, at: usize) -> u8 {
    let Some(mark) = plain.skip_back(at, |byte| byte != b'"' && !is_line_break(byte)).checked_sub(1) else { return 0 };
    let opens_string = plain.byte(mark) == b'"' && !plain.ends_string(mark);
    plain.depth(mark) + u8::from(opens_string)
}

fn member_at(plain: &Plain, word: Range<usize>) -> Option<Member> {
    let is_quoted = is_quote(plain.byte(word.end));
    let after = plain.skip(word.end + usize::from(is_quoted), is_blank);
    let is_flag = plain.byte(word.start) == b'-';
    let in_json = Syntax::Json { depth: plain.depth(word.end) };
    let of_key = if plain.byte(word.end) == b'"' { in_json } else { Syntax::Loose(Spelling::Bare) };

    let (value, syntax) = match plain.from(after) {
        [b':', b':' | b'/', ..] | [b'=', b'=', ..] => return None,
        [b'=', b'>', ..] | [b':', b'=', ..] => (after + 2, of_key),
        [b':' | b'=', ..] if is_quoted => (after + 1, of_key),
        [b'=', ..] => (after + 1, Syntax::Loose(Spelling::Bare)),
        [b':', ..] => (after + 1, syntax_after_colon(plain, &word)),
        // `["--token", "…"]`
        [b',', ..] if is_quoted && is_flag => (after + 1, of_key),
        // `{ "name": "Authorization", "value": "…" }`
        [b',' | b'\r' | b'\n', ..] => return pair_value(plain, word, after),
        // Broken JSON may lack the colon.
        [b'{' | b'"', ..] if plain.byte(word.end) == b'"' && after > word.end + 1 => (after, of_key),
        _ if is_quoted || after == word.end => return None,
        [b'-', ..] => return None,
        _ if is_flag => (after, Syntax::Loose(Spelling::Bare)),
        [b'i', b's', b' ' | b':', ..] => (after + 3, Syntax::Loose(Spelling::Prose)),
        _ => return None,
    };
    member(plain, place_of(plain, word, value), value, syntax)
}

fn member(plain: &Plain, place: Place, after_name: usize, syntax: Syntax) -> Option<Member> {
    let value = plain.skip(after_name, if matches!(syntax, Syntax::Json { .. }) { is_space } else { is_blank });
    let is_another_flag = plain.from(value + 1).starts_with(b"--");
    (place != Place::Ordinary && !is_another_flag).then_some(Member { place, value, syntax })
}

/// The member that an object makes of a `name` and a `value`, as in a HAR file or a trace.
fn pair_value(plain: &Plain, name: Range<usize>, after: usize) -> Option<Member> {
    let key = plain.skip(after + 1, |byte| is_space(byte) || is_quote(byte));
    let value = match plain.from(key).strip_prefix(b"value")? {
        [b':', ..] => key + "value:".len(),
        [b'"' | b'\'', b':', ..] => key + "value':".len(),
        _ => return None,
    };
    let is_json = plain.byte(value - 2) == b'"';
    let syntax = if is_json { Syntax::Json { depth: plain.depth(value - 2) } } else { Syntax::Loose(Spelling::Bare) };
    member(plain, Place::named(&plain.bytes[name]), value, syntax)
}

/// A name that starts its line is a key of YAML or a header. Any other is part of a sentence.
fn syntax_after_colon(plain: &Plain, name: &Range<usize>) -> Syntax {
    let line = plain.skip_back(name.start, |byte| is_blank(byte) || byte == b'-');
    let indent = name.start - line;
    let line_end = plain.skip(name.end + 1, is_blank);
    match line.checked_sub(1) {
        None => Syntax::Yaml { indent, depth: 0 },
        Some(previous) if is_line_break(plain.byte(previous)) => Syntax::Yaml { indent, depth: plain.depth(previous) },
        // The first line of a string.
        Some(previous) if plain.byte(previous) == b'"' && is_line_break(plain.byte(line_end)) => {
            Syntax::Yaml { indent, depth: plain.depth(previous) + 1 }
        }
        Some(_) => Syntax::Loose(Spelling::Prose),
    }
}

/// The place that a word makes, together with the word before it.
fn place_of(plain: &Plain, word: Range<usize>, value: usize) -> Place {
    let name = &plain.bytes[word.clone()];
    if matches!(name, b"-u" | b"--user" | b"-U" | b"--proxy-user") {
        return Place::Login;
    }
    // curl's short form of `--cookie`. Other programs have a `-b` too, but give it no `name=value`.
    if name == b"-b" && plain.from(plain.skip(plain.skip(value, is_quote), is_word)).starts_with(b"=") {
        return Place::named(b"--cookie");
    }
    let gap = plain.skip_back(word.start, |byte| is_blank(byte) || is_quote(byte));
    let previous = &plain.bytes[plain.skip_back(gap, is_word)..gap];
    if (previous == b"-H" || previous == b"--header") && plain.bytes[..value].ends_with(b":") {
        return Place::Settings.member(name);
    }
    // "API key"
    let is_phrase = is_among(name, "key token") && plain.bytes[gap..word.start] == *b" ";
    Place::named(if is_phrase { &plain.bytes[gap - previous.len()..word.end] } else { name })
}
