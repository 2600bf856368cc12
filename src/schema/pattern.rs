//! Which regular-expression features a pattern uses.
//!
//! Each provider compiles patterns with another engine, so this only reads the syntax. A regex parser would stop at
//! the first feature that its own engine lacks.

use enumset::{EnumSet, EnumSetType};

/// Something in a pattern that some engine refuses.
#[derive(Debug, EnumSetType, strum::IntoStaticStr)]
pub(crate) enum Feature {
    #[strum(to_string = "an unclosed or stray bracket, a reversed range, or a dangling `\\` or quantifier")]
    Broken,
    #[strum(to_string = "a lookahead or lookbehind")]
    Lookaround,
    #[strum(to_string = "a lookbehind of variable width")]
    VariableLookbehind,
    #[strum(to_string = "a backreference")]
    Backreference,
    #[strum(to_string = "a backslash before a digit")]
    DigitEscape,
    #[strum(to_string = "a Unicode property, `\\p{…}`")]
    UnicodeProperty,
    #[strum(to_string = "a code point in braces, `\\u{…}`")]
    BracedCodePoint,
    #[strum(to_string = "a named group, `(?<name>…)`")]
    NamedGroup,
    #[strum(to_string = "a word boundary, `\\b` or `\\B`")]
    WordBoundary,
    #[strum(to_string = "a lazy quantifier")]
    Lazy,
    #[strum(to_string = "inline flags")]
    InlineFlags,
    #[strum(to_string = "a range that starts or ends at a class, as in `[\\w-.]`")]
    RangeOfClass,
    #[strum(to_string = "syntax that Python lacks, such as `[^]`, `\\cA`, `\\h` or `\\k<…>`")]
    NotInPython,
    #[strum(to_string = "a repeat count above 1,000")]
    LargeRepeat,
}

/// A set of features.
pub(crate) type Features = EnumSet<Feature>;

/// The features of an ECMAScript pattern.
pub(crate) fn features(pattern: &str) -> Features {
    let mut found = Features::empty();
    let mut rest = pattern.as_bytes();
    // Whether each open group is, or lies in, a lookbehind.
    let mut groups: Vec<bool> = Vec::new();
    let mut can_repeat = false;
    while let [first, tail @ ..] = rest {
        let in_lookbehind = groups.last() == Some(&true);
        rest = tail;
        match first {
            b'\\' => rest = escape(rest, false, &mut found),
            b'[' => rest = class(rest, &mut found),
            b'(' => {
                let is_lookbehind = matches!(rest, [b'?', b'<', b'=' | b'!', ..]);
                groups.push(in_lookbehind || is_lookbehind);
                rest = group_head(rest, &mut found);
            }
            b')' if groups.pop().is_none() => found |= Feature::Broken,
            b'*' | b'+' | b'?' => {
                flag(&mut found, Feature::Broken, !can_repeat);
                flag(&mut found, Feature::VariableLookbehind, in_lookbehind);
                flag(&mut found, Feature::Lazy, rest.first() == Some(&b'?'));
                rest = rest.strip_prefix(b"?").or(rest.strip_prefix(b"+")).unwrap_or(rest);
            }
            b'{' => {
                let length = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b',')).count();
                if let (bounds @ [_, ..], [b'}', after @ ..]) = rest.split_at(length) {
                    let is_large = |bound: &[u8]| bound.len() > 3 && bound != b"1000";
                    flag(&mut found, Feature::LargeRepeat, bounds.split(|&byte| byte == b',').any(is_large));
                    let mut counts = bounds.split(|&byte| byte == b',').map(|bound| (bound.len(), bound));
                    flag(
                        &mut found,
                        Feature::Broken,
                        matches!((counts.next(), counts.next()), (Some(min), Some(max)) if max.0 > 0 && min > max),
                    );
                    flag(&mut found, Feature::VariableLookbehind, in_lookbehind && bounds.contains(&b','));
                    flag(&mut found, Feature::Lazy, after.first() == Some(&b'?'));
                    rest = after.strip_prefix(b"?").unwrap_or(after);
                }
            }
            _ => {}
        }
        can_repeat = !matches!(first, b'(' | b'|' | b'^' | b'*' | b'+' | b'?');
    }
    flag(&mut found, Feature::Broken, !groups.is_empty());
    found
}

fn flag(found: &mut Features, feature: Feature, present: bool) {
    if present {
        found.insert(feature);
    }
}

/// Reads what follows `(`.
fn group_head<'p>(rest: &'p [u8], found: &mut Features) -> &'p [u8] {
    match rest {
        [b'?', b'=' | b'!', ..] | [b'?', b'<', b'=' | b'!', ..] => *found |= Feature::Lookaround,
        [b'?', b'<', ..] => *found |= Feature::NamedGroup,
        [b'?', b'a'..=b'z' | b'-', ..] => *found |= Feature::InlineFlags,
        _ => {}
    }
    rest.strip_prefix(b"?").unwrap_or(rest)
}

/// Reads what follows `\`.
fn escape<'p>(rest: &'p [u8], in_class: bool, found: &mut Features) -> &'p [u8] {
    match rest {
        [] => *found |= Feature::Broken,
        [b'1'..=b'9', ..] if !in_class => *found |= Feature::DigitEscape | Feature::Backreference,
        [b'0'..=b'9', ..] => *found |= Feature::DigitEscape,
        [b'k', b'<', ..] => *found |= Feature::Backreference | Feature::NotInPython,
        [b'c' | b'e' | b'h' | b'H' | b'R' | b'Q' | b'K' | b'G', ..] => *found |= Feature::NotInPython,
        [b'p' | b'P', ..] => *found |= Feature::UnicodeProperty,
        [b'u' | b'x', b'{', ..] => {
            *found |= Feature::BracedCodePoint;
            return &rest[2..];
        }
        [b'b' | b'B', ..] if !in_class => *found |= Feature::WordBoundary,
        _ => {}
    }
    rest.get(1..).unwrap_or(rest)
}

/// Reads what follows `[`. A leading `]` closes the class in ECMAScript and is a member of it elsewhere.
fn class<'p>(rest: &'p [u8], found: &mut Features) -> &'p [u8] {
    let is_class = |bytes: &[u8]| matches!(bytes, [b'\\', b'd' | b'D' | b's' | b'S' | b'w' | b'W', ..]);
    let mut rest = rest.strip_prefix(b"^").unwrap_or(rest);
    flag(found, Feature::NotInPython, matches!(rest, [b']', after @ ..] if !after.contains(&b']')));
    // The digits of an escape such as `\x7f` are read here as members, so later ranges cannot be judged.
    let mut after_code = false;
    loop {
        let member = rest;
        after_code |= matches!(member, [b'\\', b'x' | b'u' | b'c' | b'p' | b'P' | b'0'..=b'9', ..] | [b'[', ..]);
        rest = match rest {
            [] => break *found |= Feature::Broken,
            [b']', after @ ..] => return after,
            [b'\\', after @ ..] => escape(after, true, found),
            [_, after @ ..] => after,
        };
        if let [b'-', end @ ..] = rest
            && !matches!(end, [] | [b']', ..])
        {
            flag(found, Feature::RangeOfClass, is_class(member) || is_class(end));
            flag(
                found,
                Feature::Broken,
                member[0].is_ascii_alphanumeric()
                    && end[0].is_ascii_alphanumeric()
                    && member[0] > end[0]
                    && !after_code,
            );
            after_code |= end[0] == b'\\';
            rest = if end[0] == b'\\' { escape(&end[1..], true, found) } else { &end[1..] };
        }
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::Feature::*;
    use super::*;

    #[test]
    fn finds_features_only_where_they_are_syntax() {
        let cases: [(&str, Features); 13] = [
            (r"^[a-z0-9-\w]+(?:\.\d{1,3})?$", Features::empty()),
            (r"[(?=]\\1\(?=x[\w-]", Features::empty()),
            (r"^(?!x).*?$", Lookaround | Lazy),
            (r"(?<=a+)b", Lookaround | VariableLookbehind),
            (r"^[^\0]*$", DigitEscape.into()),
            (r"(?<n>a)\1\b", NamedGroup | DigitEscape | Backreference | WordBoundary),
            (r"[\p{L}\u{1F600}]{1,2000}", UnicodeProperty | BracedCodePoint | LargeRepeat),
            (r"[\w-.]", RangeOfClass.into()),
            (r"*.txt", Broken.into()),
            (r"[z-a]", Broken.into()),
            (r"a{10,9}[^]", Broken | NotInPython),
            (r"[\x20-\x7e-a\u00ff-\u0100]{2,10}a{3,}", Features::empty()),
            (r"(a[b", Broken.into()),
        ];
        for (pattern, expected) in cases {
            assert_eq!(features(pattern), expected, "{pattern}");
        }
    }
}
