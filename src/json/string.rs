//! Writes strings as JSON. `serde_json` would give the same text, but only in a new buffer, and a byte at a time.

/// Writes `text` in quotes, with the fewest escapes.
pub(crate) fn write_string(out: &mut String, mut text: &str) {
    out.push('"');
    while let Some(offset) = find_escape(text.as_bytes()) {
        out.push_str(&text[..offset]);
        out.push('\\');
        match text.as_bytes()[offset] {
            b'\n' => out.push('n'),
            b'\r' => out.push('r'),
            b'\t' => out.push('t'),
            0x08 => out.push('b'),
            0x0c => out.push('f'),
            byte @ (b'"' | b'\\') => out.push(byte.into()),
            byte => out.push_str(&format!("u{byte:04x}")),
        }
        text = &text[offset + 1..];
    }
    out.push_str(text);
    out.push('"');
}

/// The offset of the first byte that a JSON string cannot hold as it is.
fn find_escape(bytes: &[u8]) -> Option<usize> {
    let (words, _) = bytes.as_chunks();
    let clean = 8 * words.iter().take_while(|&&word| !has_escape(u64::from_ne_bytes(word))).count();
    Some(clean + bytes[clean..].iter().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\'))?)
}

/// The same test for eight bytes at once. Subtracting from a byte that is less sets its top bit.
#[inline]
fn has_escape(word: u64) -> bool {
    let repeated = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let below = |word: u64, limit: u8| word.wrapping_sub(repeated(limit)) & !word & repeated(0x80);
    below(word, b' ') | below(word ^ repeated(b'"'), 1) | below(word ^ repeated(b'\\'), 1) != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_each_character_at_each_offset_as_serde_json_does() {
        for character in ('\0'..='\u{ff}').chain(['\u{2028}', '😀']) {
            for offset in 0..20 {
                let text = format!("{}{character}{}", "a".repeat(offset), "é".repeat(offset % 7));
                let mut written = String::new();
                write_string(&mut written, &text);
                assert_eq!(written, serde_json::to_string(&text).unwrap());
            }
        }
    }
}
