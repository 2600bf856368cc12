//! Puts things in the order of their places.

/// A stable sort. Each of the standard library's sorts adds kilobytes to the download for every type that it is used
/// on, and this one sorts pairs of numbers whatever the type.
pub(crate) fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> usize) {
    if !items.is_sorted_by_key(&number) {
        items.sort_by_cached_key(number);
    }
}
