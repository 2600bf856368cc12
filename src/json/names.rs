//! Quick tests on short texts, such as keys. Most lookups are for a key that is not there.

use std::ops::{BitOr, BitOrAssign};

/// A Bloom filter of names. If two do not overlap, they have no name in common.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct NameFilter(pub u64);

impl NameFilter {
    /// Overlaps with every filter that has a name.
    pub const ANY: Self = Self(u64::MAX);

    #[inline]
    pub fn of(name: &str) -> Self {
        const GOLDEN_RATIO: u32 = 0x9E37_79B1;
        let bytes = name.as_bytes();
        let (first, last) = if let [first, .., last] = *bytes { (first, last) } else { (0, 0) };
        let sample = u32::from(first) | u32::from(last) << 8 | (bytes.len() as u32) << 16;
        Self(1 << (sample.wrapping_mul(GOLDEN_RATIO) >> 26))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// There are at least this many different names in it.
    pub(super) fn least_count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl BitOr for NameFilter {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for NameFilter {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Self> for NameFilter {
    fn from_iter<I: IntoIterator<Item = Self>>(filters: I) -> Self {
        filters.into_iter().fold(Self::default(), Self::bitor)
    }
}

/// The same as `==`, which WebAssembly works out a byte at a time.
#[inline]
pub(crate) fn is_same_name(name: &str, other: &str) -> bool {
    name.len() == other.len() && has_same_bytes(name.as_bytes(), other.as_bytes())
}

fn has_same_bytes(bytes: &[u8], other: &[u8]) -> bool {
    match bytes.len() {
        2..=3 => bytes.first_chunk::<2>() == other.first_chunk() && bytes.last() == other.last(),
        4..=8 => bytes.first_chunk::<4>() == other.first_chunk() && bytes.last_chunk::<4>() == other.last_chunk(),
        9..=16 => bytes.first_chunk::<8>() == other.first_chunk() && bytes.last_chunk::<8>() == other.last_chunk(),
        17..=32 => bytes.first_chunk::<16>() == other.first_chunk() && bytes.last_chunk::<16>() == other.last_chunk(),
        _ => bytes == other,
    }
}

/// The first key of a dotted path, and the path after it.
pub(crate) fn split_path(path: &str) -> (&str, Option<&str>) {
    // `split_once` takes longer to set up its search than this takes in all.
    match path.bytes().position(|byte| byte == b'.') {
        Some(dot) => (&path[..dot], Some(&path[dot + 1..])),
        None => (path, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_differ_by_any_one_byte_at_any_length() {
        for length in 0..40 {
            let name = "a".repeat(length);
            assert!(is_same_name(&name, &name.clone()));
            assert!(!is_same_name(&name, &"a".repeat(length + 1)));
            for place in 0..length {
                let mut other = name.clone();
                other.replace_range(place..=place, "b");
                assert!(!is_same_name(&name, &other), "{other}");
            }
        }
    }
}
