//! What a provider allows in a name or an id, and stable replacements for those that it refuses.

/// The characters of a name: ASCII letters, digits, and some punctuation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Alphabet {
    /// A bit for each ASCII character that is allowed. `None` allows every character.
    punctuation: Option<u128>,
    /// Whether the first character has to be a letter or `_`.
    pub letter_first: bool,
    pub max_dots: Option<usize>,
}

impl Alphabet {
    /// Letters, digits, `_` and `-`, which every provider takes.
    pub const PLAIN: Self = Self::with("_-");

    /// Any name that is not empty.
    pub const ANY: Self = Self { punctuation: None, ..Self::PLAIN };

    /// Letters, digits and this ASCII `punctuation`.
    pub const fn with(punctuation: &str) -> Self {
        let mut bits = 0;
        let mut rest = punctuation.as_bytes();
        while let [mark, after @ ..] = rest {
            bits |= 1 << *mark;
            rest = after;
        }
        Self { punctuation: Some(bits), letter_first: false, max_dots: None }
    }

    /// The part of this alphabet that every provider takes.
    pub fn portable(self) -> Self {
        let punctuation = Self::PLAIN.punctuation.map(|plain| plain & self.punctuation.unwrap_or(plain));
        Self { punctuation, letter_first: true, ..self }
    }

    fn allows(&self, character: char) -> bool {
        self.refused_byte(character.encode_utf8(&mut [0; 4])).is_none()
    }

    /// The offset of the first character that is not allowed. Ids mix letters and digits at random, so this takes no
    /// branch on which a byte is.
    fn refused_byte(&self, name: &str) -> Option<usize> {
        const DIGITS_AND_LETTERS: u128 = 0x3FF << b'0' | 0x3FF_FFFF << b'A' | 0x3FF_FFFF << b'a';
        let ascii = self.punctuation? | DIGITS_AND_LETTERS;
        let words = [ascii as u64, (ascii >> 64) as u64, 0, 0];
        name.bytes().position(|byte| words[usize::from(byte / 64)] >> (byte % 64) & 1 == 0)
    }

    fn starts_badly(&self, name: &str) -> bool {
        self.letter_first && !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }

    /// What is wrong with `name`, as the end of a sentence about it.
    pub fn fault(&self, name: &str) -> Option<String> {
        if name.is_empty() {
            return Some("is empty".into());
        }
        if let Some(at) = self.refused_byte(name) {
            let character = name[at..].chars().next()?;
            return Some(format!("contains {}", crate::text::quote(character.encode_utf8(&mut [0; 4]))));
        }
        if self.starts_badly(name) {
            return Some("does not start with a letter or \"_\"".into());
        }
        let (max, dots) = (self.max_dots?, name.matches('.').count());
        (dots > max).then(|| format!("has {dots} dots, and the limit is {max}"))
    }

    pub fn help(&self) -> String {
        const USUAL: &str = "_-.:";
        if self.punctuation.is_none() {
            return "give it a name".into();
        }
        let others = (' '..='~').filter(|&mark| !mark.is_ascii_alphanumeric() && !USUAL.contains(mark));
        let marks = USUAL.chars().chain(others).filter(|&mark| self.allows(mark)).map(|mark| format!("`{mark}`"));
        let parts: Vec<String> = ["letters".into(), "digits".into()].into_iter().chain(marks).collect();
        let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
        format!("use only {}", crate::text::join(&parts, "and", str::to_owned))
    }

    /// The nearest name in this alphabet.
    pub fn spell(&self, name: &str) -> String {
        let mut surplus_dots = self.max_dots.map_or(0, |max| name.matches('.').count().saturating_sub(max));
        let mut spelled = String::with_capacity(name.len());
        for character in name.chars() {
            let is_surplus = character == '.' && surplus_dots > 0;
            surplus_dots -= usize::from(is_surplus);
            spelled.push(if is_surplus || !self.allows(character) { '_' } else { character });
        }
        if spelled.is_empty() || self.starts_badly(&spelled) {
            spelled.insert(0, '_');
        }
        spelled
    }
}

/// The length of a tool's name that every provider takes.
pub(crate) const PORTABLE_LENGTH: usize = 64;

/// The length of a [`digest`], below which no alias can be made.
pub(crate) const SHORTEST_ALIAS: usize = 9;

/// What stands between the name of a namespace or a server and that of its tool.
pub(crate) const SEPARATOR: &str = "__";

/// Nine letters and digits that depend on `text` and `salt` alone.
///
/// The hash is FNV-1a, spelled out because stored aliases and prompt caches depend on its never changing.
pub(crate) fn digest(text: &str, salt: usize) -> String {
    const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let bytes = text.bytes().chain((salt as u32).to_le_bytes());
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    (0..9).map(|place| char::from(DIGITS[(hash / 62_u64.pow(place) % 62) as usize])).collect()
}

/// `spelled` cut to fit `max` characters, ending in the digest of `original`.
pub(crate) fn with_digest(spelled: &str, original: &str, salt: usize, max: usize) -> String {
    let stem: String = spelled.chars().take(max.saturating_sub(10)).collect();
    if stem.is_empty() { digest(original, salt) } else { format!("{stem}_{}", digest(original, salt)) }
}

/// The names in use, which hands out free ones.
#[derive(Default)]
pub(crate) struct Names {
    taken: foldhash::HashSet<String>,
    /// How many variants have been tried for each original.
    salts: foldhash::HashMap<String, usize>,
}

impl Names {
    pub fn of<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        Self { taken: names.map(str::to_owned).collect(), ..Self::default() }
    }

    /// Takes `spelled` if it is free, fits `max` and says something, or else a stable variant of it.
    pub fn alias(&mut self, spelled: &str, original: &str, max: usize) -> String {
        let mut alias = spelled.to_owned();
        while self.taken.contains(&alias) || crate::text::length(&alias) > max || alias.bytes().all(|byte| byte == b'_')
        {
            let salt = self.salts.entry(original.to_owned()).or_default();
            alias = with_digest(spelled, original, *salt, max);
            *salt += 1;
        }
        self.taken.insert(alias.clone());
        alias
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_mends_every_fault() {
        let alphabet = Alphabet { letter_first: true, max_dots: Some(1), ..Alphabet::with("_-.") };
        for name in ["", "7 days", "a.b.c", "naïve"] {
            assert!(alphabet.fault(name).is_some());
            assert_eq!(alphabet.fault(&alphabet.spell(name)), None);
        }
    }

    #[test]
    fn aliases_are_distinct_and_fit() {
        let mut names = Names::of(["a_b"].into_iter());
        let aliases = [names.alias("a_b", "a.b", 16), names.alias("a_b", "a.b", 16)];
        assert_ne!(aliases[0], aliases[1]);
        assert!(aliases.iter().all(|alias| alias.starts_with("a_b_") && alias.len() <= 16));
    }
}
