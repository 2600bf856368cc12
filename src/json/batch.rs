//! Applies many repairs in one pass over the input.

use foldhash::{HashMap, HashSet};

use super::value::{write_array, write_object};
use super::{Edit, Json, Kind, Value};

/// The value is replaced, removed or renamed.
const TAKEN: u8 = 1;
/// The value is copied to another place.
const COPIED: u8 = 2;
/// Something at or below the value is edited.
const HOLDS_EDIT: u8 = 4;
/// Something at or below the value is copied.
const HOLDS_COPY: u8 = 8;

/// A set of repairs that do not touch each other.
pub(crate) struct Batch<'e, 'a> {
    root: Json<'a>,
    claims: Vec<u8>,
    new_keys: HashSet<(u32, &'e str)>,
    edits: HashMap<u32, Vec<&'e Edit<'a>>>,
}

enum Piece<'e, 'a> {
    Kept(Json<'a>),
    New(&'e Value<'a>),
}

impl<'e, 'a> Batch<'e, 'a> {
    pub fn new(root: Json<'a>) -> Self {
        Self { root, claims: vec![0; root.end() as usize], new_keys: HashSet::default(), edits: HashMap::default() }
    }

    /// Adds all the edits of one repair, or none if any of them meets an earlier repair.
    pub fn try_add(&mut self, repair: &'e [Edit<'a>]) -> bool {
        if repair.iter().any(|edit| self.collides(edit)) {
            return false;
        }
        for edit in repair {
            self.claim(edit.subject(), if takes_subject(edit) { TAKEN } else { 0 }, HOLDS_EDIT);
            if let Some(value) = edit.value() {
                value.each_original(&mut |original| self.claim(original, COPIED, HOLDS_COPY));
            }
            self.new_keys.extend(new_key(edit));
            self.edits.entry(edit.subject().at).or_default().push(edit);
        }
        true
    }

    fn collides(&self, edit: &'e Edit<'a>) -> bool {
        let claimed = |value: Json, claims: u8| self.claims[value.at as usize] & claims != 0;
        let within = |value: Json, claims: u8| value.ancestors().any(|ancestor| claimed(ancestor, claims));
        let mut copies_an_edit = false;
        if let Some(value) = edit.value() {
            value.each_original(&mut |piece| copies_an_edit |= claimed(piece, HOLDS_EDIT) || within(piece, TAKEN));
        }
        copies_an_edit
            || within(edit.subject(), TAKEN | COPIED)
            || (takes_subject(edit) && claimed(edit.subject(), HOLDS_EDIT | HOLDS_COPY))
            || new_key(edit).is_some_and(|key| self.new_keys.contains(&key))
    }

    fn claim(&mut self, value: Json, own: u8, enclosing: u8) {
        self.claims[value.at as usize] |= own;
        value.ancestors().for_each(|ancestor| self.claims[ancestor.at as usize] |= enclosing);
    }

    /// The input with every edit made, as compact JSON.
    pub fn apply(&self) -> String {
        let mut out = String::with_capacity(self.root.source().len());
        if let Some(root) = self.piece(self.root) {
            self.write(&mut out, root);
        }
        out
    }

    fn edits_of(&self, value: Json) -> impl Iterator<Item = &'e Edit<'a>> {
        let is_edited = self.claims[value.at as usize] & HOLDS_EDIT != 0;
        let edits = if is_edited { self.edits.get(&value.at) } else { None };
        edits.into_iter().flatten().copied()
    }

    fn piece(&self, value: Json<'a>) -> Option<Piece<'e, 'a>> {
        self.edits_of(value).try_fold(Piece::Kept(value), |piece, edit| match edit {
            Edit::Remove(_) => None,
            Edit::Replace(_, new) => Some(Piece::New(new)),
            _ => Some(piece),
        })
    }

    fn write(&self, out: &mut String, piece: Piece<'e, 'a>) {
        match piece {
            Piece::New(value) => value.write(out),
            Piece::Kept(value) if self.claims[value.at as usize] & HOLDS_EDIT == 0 => write_unchanged(out, value),
            Piece::Kept(array) if array.is(Kind::Array) => {
                write_array(out, self.items(array).into_iter(), |out, item| self.write(out, item));
            }
            Piece::Kept(object) if object.is(Kind::Object) => {
                write_object(out, self.members(object).into_iter(), |out, value| self.write(out, value));
            }
            Piece::Kept(value) => value.write(out),
        }
    }

    fn items(&self, array: Json<'a>) -> Vec<Piece<'e, 'a>> {
        let mut inserted: HashMap<usize, Vec<Piece>> = HashMap::default();
        for edit in self.edits_of(array) {
            if let Edit::Insert(_, index, value) = edit {
                inserted.entry(*index).or_default().push(Piece::New(value));
            }
        }
        let mut items = Vec::with_capacity(array.count());
        for (index, item) in array.items().map(Some).chain([None]).enumerate() {
            items.extend(inserted.remove(&index).unwrap_or_default());
            items.extend(item.and_then(|item| self.piece(item)));
        }
        items
    }

    fn members(&self, object: Json<'a>) -> Vec<(&'e str, Piece<'e, 'a>)> {
        let mut members = Vec::with_capacity(object.count());
        for (key, value) in object.written_entries() {
            let renamed = self.edits_of(value).find_map(|edit| match edit {
                Edit::Rename(_, new) => Some(&**new),
                _ => None,
            });
            members.extend(self.piece(value).map(|piece| (renamed.unwrap_or(key), piece)));
        }
        for edit in self.edits_of(object) {
            if let Edit::Add(_, key, value) = edit {
                members.push((key, Piece::New(value)));
            }
        }
        members
    }
}

/// Writes a value without white space, and with any repeated keys.
fn write_unchanged(out: &mut String, value: Json) {
    match value.kind() {
        _ if value.document.is_compact() => value.write(out),
        Kind::Array => write_array(out, value.items(), write_unchanged),
        Kind::Object => write_object(out, value.written_entries(), write_unchanged),
        _ => value.write(out),
    }
}

fn takes_subject(edit: &Edit) -> bool {
    !matches!(edit, Edit::Add(..) | Edit::Insert(..))
}

/// The object and key that an edit creates.
fn new_key<'e>(edit: &'e Edit) -> Option<(u32, &'e str)> {
    match edit {
        Edit::Add(object, key, _) => Some((object.at, key)),
        Edit::Rename(member, key) => Some((member.parent()?.at, key)),
        _ => None,
    }
}
