//! Patterns as people write them, for JavaScript without the `u` flag or for Python, in the syntax that JSON Schema has.

/// `pattern` with the same meaning, and without the liberties that a strict engine refuses or reads another way.
pub(super) fn strict_syntax(pattern: &str) -> String {
    let is_class = |text: &str| matches!(text.as_bytes(), [b'\\', b'd' | b'D' | b's' | b'S' | b'w' | b'W', ..]);
    let is_count = |byte: &u8| matches!(byte, b'0'..=b'9' | b',');
    let (mut strict, mut rest) = (String::with_capacity(pattern.len()), pattern);
    let (mut in_class, mut previous) = (false, "");
    while let Some(first) = rest.chars().next() {
        let second = rest[first.len_utf8()..].chars().next();
        let length = match (first, second) {
            ('\\', Some('p' | 'P' | 'u' | 'x')) if rest[2..].starts_with('{') => {
                rest.find('}').map_or(rest.len(), |end| end + 1)
            }
            ('\\', Some(escaped)) => 1 + escaped.len_utf8(),
            ('{', Some('0'..='9')) if !in_class => {
                let end = 1 + rest.bytes().skip(1).take_while(is_count).count();
                if rest[end..].starts_with('}') { end + 1 } else { 1 }
            }
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        in_class = token == "[" || (in_class && token != "]");
        strict.push_str(match token {
            r"\A" if !in_class => "^",
            r"\Z" | r"\z" if !in_class => "$",
            r"\<" | r"\>" => &token[1..],
            "{" => r"\{",
            "}" => r"\}",
            "-" if in_class && (is_class(previous) || is_class(rest)) => r"\-",
            _ => token,
        });
        previous = token;
    }
    strict
}

#[test]
fn only_the_liberties_change() {
    assert_eq!(strict_syntax(r"\A[\w-.]+{a}\<\Z"), r"^[\w\-.]+\{a\}<$");
    let strict = r"^\p{L}{2,3}[a-z\]]\\Z\{é\u{1F600}$";
    assert_eq!(strict_syntax(strict), strict);
}
