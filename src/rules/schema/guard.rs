//! What no repair of a schema may do, whichever rule offers it. Each rule only has to keep the meaning of the place
//! that it reports; references to the parts of that place are looked after here.

use foldhash::HashSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::json::sort_by_number;
use crate::json::{Edit, Json, Kind, Value, push_pointer_token};
use crate::model::Request;
use crate::rules::{Problem, Repair};
use crate::schema::{Keyword, Schema, keywords};

/// The keys that give a schema a name for references to use.
const NAMES: [&str; 5] = ["$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"];
/// What a pointer has to escape when it is the fragment of a URI.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'$').remove(b'~').remove(b'-').remove(b'_').remove(b'.');

/// Makes each reference follow a target that a repair moves. A repair that changes what a reference stands for becomes
/// unsafe, and one that would leave it dangling is withdrawn.
pub(crate) fn protect_references<'a>(request: &Request<'a>, problems: &mut [Problem<'a>]) {
    if problems.iter().all(|problem| problem.repair.is_none()) {
        return;
    }
    let has_references = |schema: &&Schema| !schema.keywords.is_disjoint(keywords!(Ref | DynamicRef | RecursiveRef));
    let mut schemas: Vec<&Schema> = request.schemas.iter().map(|usage| &usage.schema).filter(has_references).collect();
    sort_by_number(&mut schemas, |schema| schema.root().json.at as usize);
    for problem in problems {
        let at = problem.at;
        let later = schemas.partition_point(|schema| schema.root().json.at <= at.at);
        if let Some(schema) = schemas[..later].last().filter(|schema| schema.root().json.contains(at)) {
            problem.repair = problem.repair.take().and_then(|repair| protect(schema, at, repair));
        }
    }
}

fn protect<'a>(schema: &Schema<'a>, fault: Json<'a>, mut repair: Repair<'a>) -> Option<Repair<'a>> {
    let root = schema.root().json;
    let is_inside = |edit: &&Edit| match edit {
        Edit::Rename(member, _) if *member == root => false,
        _ => root.contains(edit.subject()),
    };
    let mut copied = HashSet::default();
    for value in repair.edits.iter().filter_map(Edit::value) {
        value.each_original(&mut |original| _ = copied.insert(original.at));
    }
    let mut follow_ups = Vec::new();
    for edit in repair.edits.iter().filter(is_inside) {
        if changes_a_target(schema, fault, edit) {
            repair.safe = false;
        }
        if shifts_a_target(schema, edit) {
            return None;
        }
        follow_ups.extend(follow_targets(schema, edit, &repair.edits, &copied)?);
    }
    // A reference may lie inside what is renamed, so it is edited while its pointer still holds.
    repair.edits.splice(..0, follow_ups);
    Some(repair)
}

/// Whether some reference may stand for other values after `edit`, though it still resolves.
fn changes_a_target(schema: &Schema, fault: Json, edit: &Edit) -> bool {
    let subject = edit.subject();
    let is_taken = !matches!(edit, Edit::Add(..) | Edit::Insert(..));
    let is_name = subject.key().is_some_and(|key| NAMES.contains(&key)) && subject.is(Kind::String);
    let may_hold_a_schema = subject.count() > 0 || matches!(subject.kind(), Kind::Object | Kind::Boolean);
    if is_taken && (is_name || (may_hold_a_schema && schema.has_dynamic_references())) {
        return true;
    }
    let is_moved_whole = matches!(edit, Edit::Rename(..) | Edit::Remove(_));
    let changed = subject.ancestors().skip(usize::from(is_moved_whole));
    changed.take_while(|value| !value.contains(fault)).any(|value| schema.is_referenced(value))
}

/// Whether `edit` gives another index to an item that a reference leads to or through.
fn shifts_a_target(schema: &Schema, edit: &Edit) -> bool {
    let last_target_in = |array: Json| Some(schema.target(schema.references_into(array).next_back()?)?.json.at);
    let (array, first_shifted) = match edit {
        Edit::Remove(item) => (item.parent(), Some(item.end())),
        Edit::Insert(array, index, _) => (Some(*array), array.items().nth(*index).map(|item| item.at)),
        _ => return false,
    };
    let last_target = array.filter(|array| array.is(Kind::Array)).and_then(last_target_in);
    last_target.zip(first_shifted).is_some_and(|(target, first)| target >= first)
}

/// New texts for the references into what `edit` takes from its place. `None` if one of them cannot follow.
fn follow_targets<'a>(
    schema: &Schema<'a>,
    edit: &Edit<'a>,
    repair: &[Edit<'a>],
    copied: &HashSet<u32>,
) -> Option<Vec<Edit<'a>>> {
    let subject = edit.subject();
    // The innermost value that keeps its pointer.
    let base = match edit {
        Edit::Add(..) | Edit::Insert(..) => return Some(Vec::new()),
        Edit::Replace(..) => subject,
        Edit::Remove(_) | Edit::Rename(..) => subject.parent()?,
    };
    let mut edits = Vec::new();
    for node in schema.references_into(subject) {
        let target = schema.target(node)?.json;
        let reference = node.get(Keyword::Ref)?;
        let is_copied = reference.ancestors().any(|value| copied.contains(&value.at));
        let is_deleted = subject.contains(reference) && !is_copied && !matches!(edit, Edit::Rename(..));
        if target == base || is_deleted {
            continue;
        }
        let moved = match edit {
            Edit::Rename(_, key) => Moved { piece: subject, pointer: pointer_of(key) },
            Edit::Replace(_, new) => find_piece(new, target)?,
            _ => repair.iter().find_map(|other| match other {
                Edit::Add(object, key, new) if *object == base => Some(find_piece(new, target)?.under(key)),
                _ => None,
            })?,
        };
        let text = redirect(reference.text(), target, base, &moved);
        if text != reference.text() {
            if is_copied {
                return None;
            }
            edits.push(Edit::replace(reference, text));
        }
    }
    Some(edits)
}

/// A piece of the input in its new place.
struct Moved<'a> {
    piece: Json<'a>,
    /// The pointer of that place, from a value around it.
    pointer: String,
}

impl Moved<'_> {
    fn under(self, token: &str) -> Self {
        Self { pointer: pointer_of(token) + &self.pointer, ..self }
    }
}

fn pointer_of(token: &str) -> String {
    let mut pointer = String::new();
    push_pointer_token(&mut pointer, token);
    pointer
}

/// Where in `value` the piece of the input that holds `target` is.
fn find_piece<'a>(value: &Value<'a>, target: Json) -> Option<Moved<'a>> {
    match value {
        Value::Original(piece) if piece.contains(target) => Some(Moved { piece: *piece, pointer: String::new() }),
        Value::Array(items) => {
            items.iter().enumerate().find_map(|(i, item)| Some(find_piece(item, target)?.under(&i.to_string())))
        }
        Value::Object(members) => members.iter().find_map(|(key, member)| Some(find_piece(member, target)?.under(key))),
        _ => None,
    }
}

/// `reference`, with its way from `base` to the moved piece replaced by the new one.
fn redirect(reference: &str, target: Json, base: Json, moved: &Moved) -> String {
    let fragment = reference.find('#').unwrap_or(reference.len());
    let slashes = || reference.rmatch_indices('/').map(|(offset, _)| offset).take_while(|&offset| offset > fragment);
    // The offset in `reference` just past the token that names an ancestor of the target.
    let end_of = |ancestor: Json| match target.ancestors().position(|value| value == ancestor)? {
        0 => Some(reference.len()),
        steps => slashes().nth(steps - 1),
    };
    // An anchor, or a pointer that starts further in, moves along with its target.
    let (Some(start), Some(end)) = (end_of(base), end_of(moved.piece)) else { return reference.to_owned() };
    format!("{}{}{}", &reference[..start], utf8_percent_encode(&moved.pointer, ESCAPED), &reference[end..])
}
