//! Turns edits into JSON Patch (RFC 6902).

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Edit, Json, Kind, Value, push_pointer_token};

/// What a JSON Patch operation does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum Op {
    /// Inserts `value` at `path`.
    Add,
    /// Removes what is at `path`.
    Remove,
    /// Puts `value` in place of what is at `path`.
    Replace,
    /// Moves what is at `from` to `path`.
    Move,
}

/// One step of a JSON Patch.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Operation {
    /// What the step does.
    pub op: Op,
    /// For `move`, the JSON Pointer of the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The JSON Pointer of the target.
    pub path: String,
    /// For `add` and `replace`, the new value.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "generate", ts(optional, type = "unknown"))]
    pub value: Option<Box<RawValue>>,
    /// `value` as JSON text. Present only if it holds a number that JavaScript would round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub json: Option<String>,
}

/// The input's indexes at which an array has gained and lost items so far, each list in ascending order.
#[derive(Default)]
struct Shifts {
    inserted: Vec<usize>,
    removed: Vec<usize>,
}

/// Where a new value goes.
#[derive(Clone, Copy)]
enum Slot<'e, 'a> {
    Member { object: Json<'a>, key: &'e str },
    Item { array: Json<'a>, before: usize },
}

/// A piece of the input that is moved into a new value.
struct Move<'a> {
    source: Json<'a>,
    /// Its pointer from the top of the new value.
    destination: String,
}

/// Writes repairs one after another, giving each index as the earlier operations have left it.
#[derive(Default)]
pub(crate) struct PatchWriter {
    pub operations: Vec<Operation>,
    shifts: HashMap<u32, Shifts>,
    /// What the current repair removes, and so may move.
    removed: HashSet<u32>,
    moved: HashSet<u32>,
}

impl PatchWriter {
    /// Writes one repair. Its removals come last, so that what it reuses of them can be moved out first.
    pub fn write(&mut self, repair: &[Edit]) {
        let removals = repair.iter().filter(|edit| matches!(edit, Edit::Remove(_))).map(Edit::subject);
        self.removed = removals.clone().map(|value| value.at).collect();
        for edit in repair {
            match edit {
                Edit::Remove(_) => {}
                Edit::Replace(old, new) => self.push_value(Op::Replace, self.pointer(*old), new),
                Edit::Add(object, key, new) => self.add(Slot::Member { object: *object, key }, new),
                Edit::Insert(array, index, new) => self.add(Slot::Item { array: *array, before: *index }, new),
                Edit::Rename(member, key) => {
                    let slot = Slot::Member { object: member.parent().unwrap_or(*member), key };
                    self.push_move(self.pointer(*member), self.path(slot));
                }
            }
        }
        for value in removals {
            if !self.moved.contains(&value.at) {
                let path = self.vacate(value);
                self.operations.push(Operation { op: Op::Remove, from: None, path, value: None, json: None });
            }
        }
    }

    /// Adds `value`. What it takes from a removed place is moved and not copied, so an editor can keep its comments.
    fn add(&mut self, slot: Slot, value: &Value) {
        if let Value::Original(source) = value
            && self.claim_move(*source)
        {
            let from = self.vacate(*source);
            self.occupy(slot);
            return self.push_move(from, self.path(slot));
        }
        self.occupy(slot);
        if self.removed.is_empty() {
            return self.push_value(Op::Add, self.path(slot), value);
        }
        let mut moves = Vec::new();
        let frame = self.without_moves(value, "", &mut moves);
        self.push_value(Op::Add, self.path(slot), &frame);
        for Move { source, destination } in moves {
            let from = self.vacate(source);
            self.push_move(from, self.path(slot) + &destination);
        }
    }

    /// `value` without the arrays and objects that can be moved into it afterwards. Those go to `moves`.
    fn without_moves<'a>(&mut self, value: &Value<'a>, pointer: &str, moves: &mut Vec<Move<'a>>) -> Value<'a> {
        let mut unless_moved = |token: &str, part: &Value<'a>| {
            let mut destination = pointer.to_owned();
            push_pointer_token(&mut destination, token);
            match part {
                Value::Original(source) if source.count() > 0 && self.claim_move(*source) => {
                    moves.push(Move { source: *source, destination });
                    None
                }
                _ => Some(self.without_moves(part, &destination, moves)),
            }
        };
        match value {
            Value::Array(items) => {
                Value::list(items.iter().enumerate().filter_map(|(i, item)| unless_moved(&i.to_string(), item)))
            }
            // A null holds the place of a moved member, so that the keys keep their order.
            Value::Object(members) => Value::Object(
                members
                    .iter()
                    .map(|(key, part)| (key.clone(), unless_moved(key, part).unwrap_or(Value::Null)))
                    .collect(),
            ),
            other => other.clone(),
        }
    }

    /// Whether `source` can be moved: the repair removes it, and has not moved it already.
    fn claim_move(&mut self, source: Json) -> bool {
        source.ancestors().any(|ancestor| self.removed.contains(&ancestor.at)) && self.moved.insert(source.at)
    }

    /// Notes that `value` leaves its place, and gives the pointer that it had there.
    fn vacate(&mut self, value: Json) -> String {
        let pointer = self.pointer(value);
        if let Some(array) = value.parent().filter(|parent| parent.is(Kind::Array)) {
            insert_sorted(&mut self.shifts.entry(array.at).or_default().removed, value.index());
        }
        pointer
    }

    /// Notes that `slot` gets a value.
    fn occupy(&mut self, slot: Slot) {
        if let Slot::Item { array, before } = slot {
            insert_sorted(&mut self.shifts.entry(array.at).or_default().inserted, before);
        }
    }

    /// The pointer of the value that was last put into `slot`.
    fn path(&self, slot: Slot) -> String {
        match slot {
            Slot::Item { array, before } => format!("{}/{}", self.pointer(array), self.index(array, before) - 1),
            Slot::Member { object, key } => {
                let mut pointer = self.pointer(object);
                push_pointer_token(&mut pointer, key);
                pointer
            }
        }
    }

    fn pointer(&self, value: Json) -> String {
        let mut pointer = String::with_capacity(96);
        value.write_pointer(&mut pointer, &|item| self.index(item.parent().unwrap_or(item), item.index()));
        pointer
    }

    /// The index that an item of the input has now.
    fn index(&self, array: Json, original: usize) -> usize {
        let Some(Shifts { inserted, removed }) = self.shifts.get(&array.at) else { return original };
        original + inserted.partition_point(|&i| i <= original) - removed.partition_point(|&i| i < original)
    }

    fn push_move(&mut self, from: String, path: String) {
        self.operations.push(Operation { op: Op::Move, from: Some(from), path, value: None, json: None });
    }

    fn push_value(&mut self, op: Op, path: String, value: &Value) {
        let value = value.to_raw();
        let json = holds_long_number(value.get()).then(|| value.get().to_owned());
        self.operations.push(Operation { op, from: None, path, value: Some(value), json });
    }
}

fn insert_sorted(indexes: &mut Vec<usize>, index: usize) {
    indexes.insert(indexes.partition_point(|&other| other <= index), index);
}

/// Whether `json` may hold a number that a double would round. Digits inside a string count too, which does no harm.
pub(crate) fn holds_long_number(json: &str) -> bool {
    /// A double holds any number with fewer digits than this exactly.
    const LONG: usize = 16;
    let is_digit = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.');
    let digits_around = |at: usize| {
        let (before, after) = json.as_bytes().split_at(at);
        before.iter().rev().take(LONG).take_while(is_digit).count()
            + after.iter().take(LONG).take_while(is_digit).count()
    };
    // Looking only at every `LONG`th byte is enough, as a long number cannot fit between two of them.
    !json.starts_with('"') && (LONG - 1..json.len()).step_by(LONG).any(|at| digits_around(at) >= LONG)
}
