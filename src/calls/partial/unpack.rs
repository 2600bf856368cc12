//! Turns the tokens of the model's value into those of the handler's, as `Coder::decode` does for a whole value.

use super::lexer::Lexer;
use super::output::Output;
use super::union::Undecided;
use super::watch::Flaw;
use super::{Halt, Step, Token};
use crate::calls::ArgumentError;
use crate::calls::packing::{Choice, Members, Packing, PackingId, Packings};
use crate::json::push_pointer_token;
use crate::schema::Type;
use crate::text::quote;

/// References and unions can lead round and round without going into the value.
const MOST_DETOURS: usize = 16;
const NO_ENTRY: &str = "has to be an object with a string `key` and a `value`, and nothing else";

#[derive(Default)]
pub(super) struct Unpacker {
    /// The open objects and arrays of the model's value.
    frames: Vec<Frame>,
    /// The latest key of each, end to end.
    keys: String,
    /// The value that takes the tokens for now, if they do not pass straight through.
    inside: Option<Inside>,
    /// Whether a branch of a union was chosen that `read` might not choose.
    pub has_chosen: bool,
    /// How many frames are around the open union whose branch is a guess. No fault inside it is certain.
    guess_depth: Option<usize>,
    /// Set once, when the value can no longer be valid.
    pub fault: Option<ArgumentError>,
}

struct Frame {
    role: Role,
    packing: PackingId,
    /// The members or items so far.
    count: usize,
    key_start: usize,
}

/// What an object or array of the model's stands for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Object,
    List,
    Boxed,
    /// With a second key, it would be an object of another branch.
    ProbablyBoxed,
    Map,
    /// The entries for the keys that an object does not list.
    OtherEntries,
    Entry,
    /// With the number of items that it has given.
    Tuple(usize),
    OtherItems,
}

enum Inside {
    EntryKey(String),
    Text(Lexer),
    Union(Undecided),
}

impl Unpacker {
    pub fn take(&mut self, token: Token<&str>, out: &mut Output) -> Step {
        if self.inside.is_some() {
            return self.take_inside(token, out);
        }
        self.guess_depth.take_if(|depth| *depth >= self.frames.len());
        match (token, token.starts()) {
            (_, Some(kind)) => self.take_value(token, kind, out),
            (Token::Key(key), _) => self.take_key(key, out),
            (Token::Close, _) => self.close(out),
            _ => self.send(token, out),
        }
    }

    /// Whether the text of an open string goes on as it is.
    #[cfg(feature = "wasm")]
    pub fn passes_text(&self) -> bool {
        self.inside.is_none()
    }

    fn take_inside(&mut self, token: Token<&str>, out: &mut Output) -> Step {
        match (&mut self.inside, token) {
            (Some(Inside::Union(union)), _) => {
                let Some(packing) = union.take(token, out.binding)? else { return Ok(()) };
                self.replay(packing, out)
            }
            (Some(Inside::EntryKey(key)), Token::Text(text)) => {
                key.push_str(text);
                Ok(())
            }
            (Some(Inside::EntryKey(key)), _) => {
                let key = std::mem::take(key);
                self.inside = None;
                self.send(Token::Key(&key), out)
            }
            (Some(Inside::Text(lexer)), Token::Text(text)) => {
                let step = lexer.push(text, &mut |token| out.send(token));
                self.after_text(step, out)
            }
            (Some(Inside::Text(lexer)), _) => {
                let step = lexer.finish(&mut |token| out.send(token));
                self.inside = None;
                self.after_text(step, out)
            }
            (None, _) => Ok(()),
        }
    }

    /// Says what has gone wrong in a string of JSON, at the place of that string.
    fn after_text(&mut self, step: Step, out: &mut Output) -> Step {
        if let Some(flaw) = out.take_flaw() {
            let message = format!("holds JSON with a part that {}", wording(flaw, None));
            self.fault = self.error_at(self.frames.len(), message);
        }
        step.map_err(|halt| match halt {
            Halt::Syntax(reason) => self.refuse_value(&format!(
                "has to be a string that holds JSON, where text has quotes of its own; {reason}"
            )),
            other => other,
        })
    }

    /// Goes through the tokens that a union has held, now that its packing is known.
    fn replay(&mut self, packing: PackingId, out: &mut Output) -> Step {
        let Some(Inside::Union(union)) = self.inside.take() else { return Ok(()) };
        if union.is_guess {
            self.guess_depth.get_or_insert(self.frames.len());
        }
        let mut tokens = union.held.iter().map(|token| token.map(|text| text));
        if let Some(first) = tokens.next() {
            self.start(packing, first, union.detours + 1, out)?;
        }
        match self.frames.last_mut() {
            Some(frame) if union.has_rivals() && frame.role == Role::Boxed && frame.count == 0 => {
                frame.role = Role::ProbablyBoxed;
            }
            _ => {}
        }
        tokens.try_for_each(|token| self.take(token, out))
    }

    fn take_key(&mut self, key: &str, out: &mut Output) -> Step {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        frame.count += 1;
        self.keys.truncate(frame.key_start);
        self.keys.push_str(key);
        match (frame.role, &out.packings[frame.packing]) {
            (Role::Entry, _) => match (frame.count, key) {
                (1, "key") | (2, "value") => Ok(()),
                (_, "key" | "value") => Err(Halt::Unsure),
                _ => Err(self.refuse_container(NO_ENTRY)),
            },
            (_, Packing::Boxed(own_key, _)) if key == own_key && frame.count == 1 => Ok(()),
            (role, Packing::Boxed(own_key, _)) if key == own_key || role == Role::ProbablyBoxed => Err(Halt::Unsure),
            (_, Packing::Boxed(own_key, _)) => Err(self.refuse_container(&no_box(own_key))),
            (_, Packing::Tuple(members)) if members.listed.contains_key(key) || members.rest_named(key).is_some() => {
                out.watch.note_wire_key(key)
            }
            (_, Packing::Tuple(_)) => Err(self.refuse_container("has a property that is not one of its positions")),
            (_, Packing::Object(members)) => match members.listed.get(key).or_else(|| members.rest_named(key)) {
                // Only its value will show whether it is there.
                Some(member) if member.null_is_absent => out.watch.note_wire_key(key),
                Some(member) if member.name != key => self.send(Token::Key(&member.name), out),
                _ => self.send(Token::Key(key), out),
            },
            _ => self.send(Token::Key(key), out),
        }
    }

    #[inline(always)]
    fn take_value(&mut self, token: Token<&str>, kind: Type, out: &mut Output) -> Step {
        let packings = out.packings;
        let Some(frame) = self.frames.last_mut() else { return self.start(packings.root, token, 0, out) };
        frame.count += usize::from(frame.role.is_array());
        let packing = match (frame.role, &packings[frame.packing]) {
            (Role::Map | Role::OtherEntries, _) if kind == Type::Object => {
                let values = frame.packing;
                self.open(Role::Entry, values);
                return Ok(());
            }
            (Role::Map | Role::OtherEntries, _) => return Err(self.refuse_value(NO_ENTRY)),
            (Role::Entry, _) if frame.count == 1 && kind == Type::String => {
                self.inside = Some(Inside::EntryKey(String::new()));
                return Ok(());
            }
            (Role::Entry, _) if frame.count == 1 => return Err(self.refuse_container(NO_ENTRY)),
            (Role::Entry | Role::List | Role::OtherItems, _) => frame.packing,
            (_, Packing::Boxed(_, inner)) => *inner,
            (_, Packing::Object(members)) => return self.take_member(members, token, out),
            (_, Packing::Tuple(members)) => return self.take_position(members, token, out),
            _ => Packings::SAME,
        };
        self.start(packing, token, 0, out)
    }

    fn take_member(&mut self, members: &Members, token: Token<&str>, out: &mut Output) -> Step {
        let key = self.latest_key();
        match (members.listed.get(key), members.rest_named(key), token) {
            (Some(member), _, _) if !member.null_is_absent => self.start(member.packing, token, 0, out),
            (Some(_), _, Token::Null) | (_, Some(_), Token::Null) => Ok(()),
            (Some(member), _, _) => {
                self.send(Token::Key(&member.name), out)?;
                self.start(member.packing, token, 0, out)
            }
            (_, Some(rest), Token::OpenArray) => {
                self.open(Role::OtherEntries, rest.packing);
                Ok(())
            }
            (_, Some(_), _) => Err(Halt::Unsure),
            (None, None, _) => self.start(Packings::SAME, token, 0, out),
        }
    }

    fn take_position(&mut self, members: &Members, token: Token<&str>, out: &mut Output) -> Step {
        let key = self.latest_key();
        let is_rest = !members.listed.contains_key(key);
        let Some(member) = members.listed.get(key).or(members.rest.as_ref()) else { return Ok(()) };
        if member.null_is_absent && token == Token::Null {
            return Ok(());
        }
        match (self.frames.last_mut().map(|frame| &mut frame.role), token) {
            (_, Token::OpenArray) if is_rest => self.open(Role::OtherItems, member.packing),
            _ if is_rest => return Err(self.refuse_value("has to be a list of the further items")),
            (Some(Role::Tuple(given)), _) if *given == member.position => {
                *given += 1;
                return self.start(member.packing, token, 0, out);
            }
            // The items before it may still come.
            _ => return Err(Halt::Unsure),
        }
        Ok(())
    }

    /// Whether an item that starts now follows all the listed positions of its tuple.
    #[inline(always)]
    fn is_in_turn(&self, packings: &Packings) -> bool {
        let [.., tuple, Frame { role: Role::OtherItems, .. }] = &self.frames[..] else { return true };
        matches!(&packings[tuple.packing], Packing::Tuple(members) if tuple.role == Role::Tuple(members.listed.len()))
    }

    /// Starts a value. One that is not in the shape of its packing goes through as it is.
    fn start(&mut self, packing: PackingId, token: Token<&str>, detours: usize, out: &mut Output) -> Step {
        let packings = out.packings;
        if detours > MOST_DETOURS || !self.is_in_turn(packings) {
            return Err(Halt::Unsure);
        }
        let (role, packing, shown) = match (&packings[packing], token) {
            (Packing::Text, Token::OpenString) => {
                self.inside = Some(Inside::Text(Lexer::default()));
                return Ok(());
            }
            (Packing::Boxed(..), Token::OpenObject) => {
                self.open(Role::Boxed, packing);
                return Ok(());
            }
            (Packing::Boxed(key, _), _) => return Err(self.refuse_value(&no_box(key))),
            (Packing::Union(choices), _) if token != Token::Null => {
                return self.start_union(choices, token, detours, out);
            }
            (Packing::List(items), Token::OpenArray) => (Role::List, *items, token),
            (Packing::Map(values), Token::OpenArray) => (Role::Map, *values, Token::OpenObject),
            (Packing::Tuple(_), Token::OpenObject) => (Role::Tuple(0), packing, Token::OpenArray),
            (Packing::Object(_), Token::OpenObject) => (Role::Object, packing, token),
            (_, Token::OpenObject) => (Role::Object, Packings::SAME, token),
            (_, Token::OpenArray) => (Role::List, Packings::SAME, token),
            _ => return self.send(token, out),
        };
        self.send(shown, out)?;
        self.open(role, packing);
        Ok(())
    }

    fn start_union(&mut self, choices: &[Choice], token: Token<&str>, detours: usize, out: &mut Output) -> Step {
        let kind = token.starts();
        let of_its_type = choices.iter().filter(|choice| kind.is_some_and(|kind| choice.types.contains(kind)));
        let first = of_its_type.clone().next().map_or(Packings::SAME, |choice| choice.packing);
        if of_its_type.clone().all(|choice| choice.packing == first) {
            return self.start(first, token, detours + 1, out);
        }
        self.has_chosen = true;
        self.inside = Some(Inside::Union(Undecided::new(of_its_type.copied().collect(), detours, out.binding)));
        self.take_inside(token, out)
    }

    fn open(&mut self, role: Role, packing: PackingId) {
        self.frames.push(Frame { role, packing, count: 0, key_start: self.keys.len() });
    }

    fn close(&mut self, out: &mut Output) -> Step {
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        self.keys.truncate(frame.key_start);
        let members = match (frame.role, &out.packings[frame.packing]) {
            (Role::Entry, _) if frame.count < 2 => return Err(self.refuse_value(NO_ENTRY)),
            (Role::Boxed | Role::ProbablyBoxed, Packing::Boxed(key, _)) if frame.count == 0 => {
                return Err(self.refuse_value(&no_box(key)));
            }
            (Role::Entry | Role::Boxed | Role::ProbablyBoxed | Role::OtherEntries | Role::OtherItems, _) => {
                return Ok(());
            }
            (Role::Object, Packing::Object(members)) => Some(members),
            _ => None,
        };
        self.send_within(members, Token::Close, out)
    }

    #[inline(always)]
    fn send(&mut self, token: Token<&str>, out: &mut Output) -> Step {
        self.send_within(None, token, out)
    }

    /// `members` are those of the object that the token ends.
    fn send_within(&mut self, members: Option<&Members>, token: Token<&str>, out: &mut Output) -> Step {
        out.send(token)?;
        if out.watch.flaw.is_some() {
            self.place_flaw(members, out);
        }
        Ok(())
    }

    #[cold]
    fn place_flaw(&mut self, members: Option<&Members>, out: &mut Output) {
        if let Some(flaw) = out.take_flaw() {
            self.fault = self.error_at(self.frames.len(), wording(flaw, members));
        }
    }

    fn latest_key(&self) -> &str {
        &self.keys[self.frames.last().map_or(0, |frame| frame.key_start)..]
    }

    fn refuse_value(&self, message: &str) -> Halt {
        self.error_at(self.frames.len(), message.into()).map_or(Halt::Unsure, Halt::Invalid)
    }

    fn refuse_container(&self, message: &str) -> Halt {
        self.error_at(self.frames.len() - 1, message.into()).map_or(Halt::Unsure, Halt::Invalid)
    }

    /// An error about the value that the first `depth` frames lead to, if it is certain.
    fn error_at(&self, depth: usize, message: String) -> Option<ArgumentError> {
        if self.guess_depth.is_some() {
            return None;
        }
        let mut pointer = String::new();
        for (at, frame) in self.frames[..depth].iter().enumerate() {
            if frame.role.is_array() {
                push_pointer_token(&mut pointer, &frame.count.saturating_sub(1).to_string());
            } else {
                let key_end = self.frames.get(at + 1).map_or(self.keys.len(), |inner| inner.key_start);
                push_pointer_token(&mut pointer, &self.keys[frame.key_start..key_end]);
            }
        }
        Some(ArgumentError { pointer, message })
    }
}

impl Role {
    fn is_array(self) -> bool {
        matches!(self, Self::List | Self::Map | Self::OtherEntries | Self::OtherItems)
    }
}

fn no_box(key: &str) -> String {
    format!("has to be an object with the one property `{key}`")
}

/// The end of a sentence, with the names that the model saw for an object's `members`.
fn wording(flaw: Flaw, members: Option<&Members>) -> String {
    match flaw {
        Flaw::Says(message) => message,
        Flaw::Lacks(name) => {
            let renamed = members.and_then(|members| members.listed.iter().find(|(_, member)| member.name == name));
            format!("lacks the required {}", quote(renamed.map_or(&name, |(wire_name, _)| wire_name)))
        }
    }
}
