//! Repeated keys. Only the last value of a key is judged, but the earlier ones were written too, so no edit may lose them.

use foldhash::HashSet;

use super::{Document, Edit, Json};
use crate::json::sort_by_number;

/// The members of a document that a later one with the same key overrides.
pub(crate) struct Repeats<'a> {
    /// Their values' indexes on the tape, in ascending order.
    shadowed: Vec<u32>,
    /// The object and the key of each.
    keys: HashSet<(u32, &'a str)>,
}

impl<'a> Repeats<'a> {
    /// `None` if no key is repeated.
    pub fn of(document: &'a Document<'a>) -> Option<Self> {
        if !document.repeats_keys() {
            return None;
        }
        let mut shadowed: Vec<u32> = document.shadowed().map(|(_, value)| value.at).collect();
        sort_by_number(&mut shadowed, |&at| at as usize);
        let keys = document.shadowed().filter_map(|(key, value)| Some((value.parent()?.at, key))).collect();
        Some(Self { shadowed, keys })
    }

    /// Whether `edit` would drop an overridden value, bring one to light, or act on one, which no pointer can name.
    pub fn stand_in_the_way_of(&self, edit: &Edit<'a>) -> bool {
        let subject = edit.subject();
        subject.ancestors().any(|value| self.shadowed.binary_search(&value.at).is_ok())
            || match edit {
                Edit::Add(..) | Edit::Insert(..) => false,
                Edit::Replace(..) => self.are_inside(subject),
                Edit::Rename(..) => self.are_behind(subject),
                Edit::Remove(_) => self.are_inside(subject) || self.are_behind(subject),
            }
    }

    fn are_inside(&self, value: Json) -> bool {
        let first = self.shadowed.partition_point(|&at| at < value.at);
        self.shadowed.get(first).is_some_and(|&at| at < value.end())
    }

    fn are_behind(&self, member: Json<'a>) -> bool {
        member.parent().zip(member.key()).is_some_and(|(object, key)| self.keys.contains(&(object.at, key)))
    }
}
