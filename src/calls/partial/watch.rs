//! Holds a growing value to a schema's demands, and says when no way is left to meet them.
//!
//! Each open value has a check for each demand on it, so all branches of a union are followed at once. A check that
//! fails takes a life from those that depend on it. A union has a life for each branch, and any other check has one.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use serde_json::Value;

use super::{Halt, Step, Token};
use crate::calls::validator::{Demand, DemandId, Demands};
use crate::schema::{Type, Types, type_names};
use crate::text::join;

/// `read` takes about this many levels, and is left to judge the last of them.
const DEEPEST: usize = 120;
/// Up to this many keys, comparing with each is quicker than a set.
const FEW_KEYS: usize = 16;

/// Why the value cannot be valid. It is about the part that the last token belongs to.
pub(super) enum Flaw {
    /// An object has ended without this key.
    Lacks(String),
    /// The end of a sentence about the part.
    Says(String),
}

#[derive(Default)]
pub(super) struct Watch {
    /// The open values, from the outside in. The lists below are stacks, of which each level has the end.
    levels: Vec<Level>,
    checks: Vec<Check>,
    links: Vec<Link>,
    /// The hashes of the open objects' keys.
    keys: Vec<u64>,
    /// Those that come after the first few of their object.
    later_keys: HashSet<u64>,
    /// Where each demand last had a check.
    last_check: Vec<usize>,
    /// The open string, if a demand needs it.
    string: Option<String>,
    /// How many checks have failed by the latest test.
    misses: usize,
    has_failed: bool,
    /// Set once, when the value can no longer be valid.
    pub flaw: Option<Flaw>,
}

struct Level {
    first_check: usize,
    first_link: usize,
    first_key: usize,
    /// Unset between a key and its value.
    kind: Option<Type>,
    /// The members, items or characters so far.
    count: usize,
}

struct Check {
    demand: DemandId,
    lives: usize,
    required_keys_seen: usize,
    last_link: Option<usize>,
}

/// One entry in the list of those that depend on a check.
struct Link {
    dependent: usize,
    previous: Option<usize>,
}

impl Watch {
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether a demand bears on the text of the open string.
    pub fn needs_text(&self) -> bool {
        self.string.is_some()
    }

    pub fn take(&mut self, token: Token<&str>, demands: &Demands) -> Step {
        if let Some(kind) = token.starts() {
            self.start_value(kind, demands)?;
        }
        match token {
            Token::Key(key) => self.start_member(key, demands)?,
            Token::Text(text) if self.needs_text() => self.extend_string(text, demands),
            Token::OpenString => {
                let is_needed = self.own_checks().any(|at| demands[self.checks[at].demand].judges_strings());
                self.string = is_needed.then(String::new);
            }
            Token::CloseString if self.needs_text() => self.end_string(demands),
            Token::Number(digits) => self.test_scalar(demands, || serde_json::from_str(digits).ok()),
            Token::Bool(value) => self.test_scalar(demands, || Some(value.into())),
            Token::Null => self.test_scalar(demands, || Some(Value::Null)),
            Token::Close => self.end_container(demands),
            Token::OpenObject | Token::OpenArray | Token::Text(_) | Token::CloseString => {}
        }
        if token.ends_value() {
            self.leave();
        }
        Ok(())
    }

    /// Notes a key of the model's that the handler may not see.
    pub fn note_wire_key(&mut self, key: &str) -> Step {
        self.note_key(!self.hash_of(key))
    }

    /// The second of two values for a key would undo the first, so it is not followed.
    fn note_key(&mut self, hash: u64) -> Step {
        if self.has_key(hash) {
            return Err(Halt::Unsure);
        }
        if self.own_keys().len() >= FEW_KEYS {
            self.later_keys.insert(hash);
        }
        self.keys.push(hash);
        Ok(())
    }

    #[inline(always)]
    fn has_key(&self, hash: u64) -> bool {
        let own = self.own_keys();
        own.iter().take(FEW_KEYS).any(|&key| key == hash) || (own.len() > FEW_KEYS && self.later_keys.contains(&hash))
    }

    #[inline(always)]
    fn own_keys(&self) -> &[u64] {
        &self.keys[self.levels.last().map_or(0, |level| level.first_key)..]
    }

    fn hash_of(&self, key: &str) -> u64 {
        FixedState::default().hash_one((self.levels.len(), key))
    }

    #[inline(always)]
    fn own_checks(&self) -> Range<usize> {
        self.levels.last().map_or(0, |level| level.first_check)..self.checks.len()
    }

    /// Adds to the size of the open value, and returns the new size.
    #[inline(always)]
    fn grow(&mut self, by: usize) -> usize {
        let Some(level) = self.levels.last_mut() else { return 0 };
        level.count += by;
        level.count
    }

    fn start_value(&mut self, kind: Type, demands: &Demands) -> Step {
        match self.levels.last().map(|level| level.kind) {
            _ if self.levels.len() > DEEPEST => return Err(Halt::Unsure),
            None => {
                self.last_check.resize(demands.count(), 0);
                self.enter(demands, |_, _| None);
                self.check_for(Demands::ROOT, demands);
                self.add_parts(demands);
            }
            Some(Some(Type::Array)) => self.start_item(demands),
            Some(_) => {}
        }
        if let Some(level) = self.levels.last_mut() {
            level.kind = Some(kind);
        }
        let is_refused = |demand: &Demand| !demand.types().contains(kind);
        if self.test(demands, |_, demand| is_refused(demand)).is_some() {
            let own = self.own_checks().map(|at| &demands[self.checks[at].demand]);
            let allowed: Types = own.filter(|demand| is_refused(demand)).map(Demand::types).collect();
            self.flaw = Some(Flaw::Says(wrong_type(allowed)));
        }
        Ok(())
    }

    fn start_item(&mut self, demands: &Demands) {
        let count = self.grow(1);
        if self.test(demands, |_, demand| demand.items.max.is_some_and(|max| count > max)).is_some() {
            self.flaw = Some(Flaw::Says(format!("is past the limit of {} items", count - 1)));
        }
        self.enter(demands, |_, demand| demand.item(count - 1));
    }

    fn start_member(&mut self, key: &str, demands: &Demands) -> Step {
        self.note_key(self.hash_of(key))?;
        let count = self.grow(1);
        if self.test(demands, |_, demand| demand.members.max.is_some_and(|max| count > max)).is_some() {
            self.flaw = Some(Flaw::Says(format!("is past the limit of {} keys", count - 1)));
        }
        self.enter(demands, |check, demand| {
            let property = demand.property(key);
            check.required_keys_seen += usize::from(property.is_required);
            property.demand
        });
        if self.test(demands, |_, demand| demand.types().is_empty()).is_some() {
            self.flaw = Some(Flaw::Says(wrong_type(Types::empty())));
        }
        Ok(())
    }

    fn extend_string(&mut self, text: &str, demands: &Demands) {
        let count = self.grow(text.chars().count());
        let too_long = self.test(demands, |_, demand| demand.characters.max.is_some_and(|max| count > max));
        if let Some(max) = too_long.and_then(|demand| demand.characters.max) {
            self.flaw = Some(Flaw::Says(format!("has to have at most {max} characters")));
        }
        let Some(mut string) = self.string.take() else { return };
        string.push_str(text);
        if let Some(demand) = self.test(demands, |_, demand| !demand.has_choice_from(&string)) {
            self.explain_scalar(demands, demand, &format!("{string}…").into());
        }
        self.string = Some(string);
    }

    fn end_string(&mut self, demands: &Demands) {
        let count = self.grow(0);
        if let Some(demand) = self.test(demands, |_, demand| count < demand.characters.min) {
            self.flaw = Some(Flaw::Says(format!("has to have at least {} characters", demand.characters.min)));
        }
        let string = self.string.take();
        self.test_scalar(demands, || string.map(Value::from));
    }

    fn test_scalar(&mut self, demands: &Demands, value: impl FnOnce() -> Option<Value>) {
        if !self.own_checks().any(|at| demands[self.checks[at].demand].judges_scalars()) {
            return;
        }
        let Some(value) = value() else { return };
        let misses = |_: &Check, demand: &Demand| demand.judges_scalars() && !demands.takes_scalar(demand, &value);
        if let Some(demand) = self.test(demands, misses) {
            self.explain_scalar(demands, demand, &value);
        }
    }

    /// If several branches of a union have failed at once, the words of one would mislead.
    #[cold]
    fn explain_scalar(&mut self, demands: &Demands, demand: &Demand, value: &Value) {
        let fault = if self.misses == 1 { demands.scalar_fault(demand, value) } else { None };
        self.flaw = Some(Flaw::Says(fault.unwrap_or_else(|| "is not among the values that its schema allows".into())));
    }

    fn end_container(&mut self, demands: &Demands) {
        let count = self.grow(0);
        if self.levels.last().is_some_and(|level| level.kind == Some(Type::Array)) {
            if let Some(demand) = self.test(demands, |_, demand| count < demand.items.min) {
                self.flaw = Some(Flaw::Says(format!("has to have at least {} items", demand.items.min)));
            }
            return;
        }
        let is_short = |check: &Check, demand: &Demand| {
            check.required_keys_seen < demand.required.len() || count < demand.members.min
        };
        if let Some(demand) = self.test(demands, is_short) {
            self.flaw = Some(match demand.required.iter().find(|key| !self.has_key(self.hash_of(key))) {
                Some(key) => Flaw::Lacks(key.clone()),
                None => Flaw::Says(format!("has to have at least {} keys", demand.members.min)),
            });
        }
    }

    /// Opens a level, with what each check of the level around it demands there.
    #[inline(always)]
    fn enter(&mut self, demands: &Demands, demand_inside: impl Fn(&mut Check, &Demand) -> Option<DemandId>) {
        let outer_checks = self.own_checks();
        self.levels.push(Level {
            first_check: self.checks.len(),
            first_link: self.links.len(),
            first_key: self.keys.len(),
            kind: None,
            count: 0,
        });
        for at in outer_checks {
            let check = &mut self.checks[at];
            let demand = &demands[check.demand];
            if check.lives > 0
                && let Some(inner) = demand_inside(check, demand)
            {
                self.depend(at, inner, demands);
            }
        }
        self.add_parts(demands);
    }

    #[inline(always)]
    fn add_parts(&mut self, demands: &Demands) {
        let mut at = self.own_checks().start;
        while let Some(check) = self.checks.get(at) {
            for &part in &demands[check.demand].parts {
                self.depend(at, part, demands);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn depend(&mut self, dependent: usize, demand: DemandId, demands: &Demands) {
        let at = self.check_for(demand, demands);
        let previous = self.checks[at].last_link.replace(self.links.len());
        self.links.push(Link { dependent, previous });
    }

    /// The one check that the open value has for a demand, however many ways lead to it.
    #[inline(always)]
    fn check_for(&mut self, demand: DemandId, demands: &Demands) -> usize {
        let known = self.last_check[demand];
        if !self.own_checks().contains(&known) || self.checks[known].demand != demand {
            let lives = if demands[demand].is_union { demands[demand].parts.len() } else { 1 };
            self.last_check[demand] = self.checks.len();
            self.checks.push(Check { demand, lives, required_keys_seen: 0, last_link: None });
        }
        self.last_check[demand]
    }

    fn leave(&mut self) {
        let Some(level) = self.levels.pop() else { return };
        self.checks.truncate(level.first_check);
        self.links.truncate(level.first_link);
        for hash in self.keys.iter().skip(level.first_key + FEW_KEYS) {
            self.later_keys.remove(hash);
        }
        self.keys.truncate(level.first_key);
    }

    /// Fails each check of the open value that `misses`. Returns the demand that took the last life of the whole.
    #[inline(always)]
    fn test<'d>(&mut self, demands: &'d Demands, misses: impl Fn(&Check, &Demand) -> bool) -> Option<&'d Demand> {
        self.misses = 0;
        if self.has_failed {
            return None;
        }
        for at in self.own_checks() {
            let check = &self.checks[at];
            let demand = &demands[check.demand];
            if check.lives > 0 && misses(check, demand) {
                self.fail(at);
                if self.has_failed {
                    return Some(demand);
                }
            }
        }
        None
    }

    #[cold]
    fn fail(&mut self, at: usize) {
        self.misses += 1;
        self.checks[at].lives = 0;
        let mut failed = vec![at];
        while let Some(at) = failed.pop() {
            let mut next = self.checks[at].last_link;
            while let Some(link) = next.map(|link| &self.links[link]) {
                let lives = &mut self.checks[link.dependent].lives;
                if *lives == 1 {
                    failed.push(link.dependent);
                }
                *lives = lives.saturating_sub(1);
                next = link.previous;
            }
        }
        self.has_failed = self.checks[0].lives == 0;
    }
}

fn wrong_type(mut allowed: Types) -> String {
    if allowed.is_empty() {
        return "is not allowed here".into();
    }
    if allowed.contains(Type::Number) {
        allowed -= Type::Integer;
    }
    format!("has to be of type {}", join(&type_names(allowed), "or", str::to_owned))
}
