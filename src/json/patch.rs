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
    pub fn write(&mut self, repair: &[Edit]) {
        let removals = repair.iter().filter(|edit| matches!(edit, Edit::Remove(_))).map(Edit::subject);
        self.removed = removals.clone().map(|value| value.at).collect();
        for edit in repair {
            match edit {
                Edit::Remove(_) => {}
                Edit::Replace(old, new) => self.put(Op::Replace, new, &|writer| writer.pointer(*old), None),
                Edit::Add(object, key, new) => self.put(Op::Add, new, &|writer| writer.member(*object, key), None),
                Edit::Rename(member, key) => {
                    let path = self.member(member.parent().unwrap_or(*member), key);
                    self.push(Op::Move, Some(self.pointer(*member)), path);
                }
                Edit::Insert(array, index, new) => {
                    let last_inserted =
                        |writer: &Self| format!("{}/{}", writer.pointer(*array), writer.index(*array, *index) - 1);
                    self.put(Op::Add, new, &last_inserted, Some((*array, *index)));
                }
            }
        }
        for value in removals {
            if !self.moved.contains(&value.at) {
                let path = self.take(value);
                self.push(Op::Remove, None, path);
            }
        }
    }

    /// Puts `value` at `path`. What it takes from a removed place is moved, so an editor can keep its comments.
    fn put(&mut self, op: Op, value: &Value, path: &dyn Fn(&Self) -> String, insertion: Option<(Json, usize)>) {
        let mut moves = Vec::new();
        let skeleton = (op == Op::Add && !self.removed.is_empty()).then(|| self.skeleton(value, "", &mut moves));
        let rest = skeleton.as_ref().map_or(Some(value), Option::as_ref);
        let whole = if rest.is_none() { moves.pop().map(|(_, source)| self.take(source)) } else { None };
        if let Some((array, index)) = insertion {
            insert_sorted(&mut self.shifts.entry(array.at).or_default().inserted, index);
        }
        match rest {
            None => self.push(Op::Move, whole, path(self)),
            Some(rest) => {
                let text = rest.to_json();
                let json = holds_long_number(&text).then(|| text.clone());
                let value = RawValue::from_string(text).ok();
                self.operations.push(Operation { op, from: None, path: path(self), value, json });
            }
        }
        for (suffix, source) in moves {
            let from = self.take(source);
            self.push(Op::Move, Some(from), path(self) + &suffix);
        }
    }

    /// `value` without the pieces that can be moved into it. Those go to `moves`, with their relative pointers.
    fn skeleton<'a>(&mut self, value: &Value<'a>, at: &str, moves: &mut Vec<(String, Json<'a>)>) -> Option<Value<'a>> {
        let mut child = |token: &str, child: &Value<'a>| {
            let mut pointer = at.to_owned();
            push_pointer_token(&mut pointer, token);
            self.skeleton(child, &pointer, moves)
        };
        Some(match value {
            Value::Array(items) => {
                Value::Array(items.iter().enumerate().filter_map(|(i, item)| child(&i.to_string(), item)).collect())
            }
            Value::Object(members) => {
                // A null holds the place of a moved member, so that the keys keep their order.
                let member = |(key, value): &(std::borrow::Cow<'a, str>, _)| {
                    (key.clone(), child(key, value).unwrap_or(Value::Null))
                };
                Value::Object(members.iter().map(member).collect())
            }
            Value::Original(source)
                if (at.is_empty() || source.count() > 0)
                    && source.ancestors().any(|ancestor| self.removed.contains(&ancestor.at))
                    && self.moved.insert(source.at) =>
            {
                moves.push((at.to_owned(), *source));
                return None;
            }
            other => other.clone(),
        })
    }

    /// The pointer of a value that is about to leave its place.
    fn take(&mut self, value: Json) -> String {
        let pointer = self.pointer(value);
        if let Some(array) = value.parent().filter(|parent| parent.is(Kind::Array)) {
            insert_sorted(&mut self.shifts.entry(array.at).or_default().removed, value.index());
        }
        pointer
    }

    fn push(&mut self, op: Op, from: Option<String>, path: String) {
        self.operations.push(Operation { op, from, path, value: None, json: None });
    }

    fn index(&self, array: Json, original: usize) -> usize {
        let Some(Shifts { inserted, removed }) = self.shifts.get(&array.at) else { return original };
        original + inserted.partition_point(|&i| i <= original) - removed.partition_point(|&i| i < original)
    }

    fn pointer(&self, value: Json) -> String {
        let mut pointer = String::with_capacity(96);
        value.write_pointer(&mut pointer, &|item| self.index(item.parent().unwrap_or(item), item.index()));
        pointer
    }

    fn member(&self, object: Json, key: &str) -> String {
        let mut pointer = self.pointer(object);
        push_pointer_token(&mut pointer, key);
        pointer
    }
}

fn insert_sorted(indexes: &mut Vec<usize>, index: usize) {
    indexes.insert(indexes.partition_point(|&other| other <= index), index);
}

/// A double holds any 15 decimal digits exactly. Digits inside a string count too, which does no harm.
pub(crate) fn holds_long_number(json: &str) -> bool {
    let is_digit = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.');
    let run_at = |at: usize| {
        let (before, after) = json.as_bytes().split_at(at);
        before.iter().rev().take(16).take_while(is_digit).count() + after.iter().take(16).take_while(is_digit).count()
    };
    // A run of 16 covers one of every 16th byte.
    !json.starts_with('"') && (15..json.len()).step_by(16).any(|at| run_at(at) > 15)
}
