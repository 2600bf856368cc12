//! The names that the model sees.
//!
//! A stored call must never reach another tool because the list has grown or been shuffled. So each tool has a row of
//! candidate names that depends on that tool alone, and a name that two tools ask for is given to neither. A name that
//! a tool has in a short list is one that it still asks for in any longer one, and so it is that tool's or nobody's.

use std::borrow::Cow;

use foldhash::HashMap;

use super::Entry;
use crate::model::ToolKind;
use crate::rules::{Needs, RuleId};
use crate::text::names::{Alphabet, SEPARATOR, with_digest};

/// A tool in search of a name.
struct Claimant<'a> {
    /// Its position among the entries.
    position: usize,
    /// The namespace that it is sent in. Names in different ones do not meet.
    scope: Option<&'a str>,
    /// Its own name, after its namespace if that is not sent.
    full: Cow<'a, str>,
    /// That name in the target's alphabet.
    spelled: Cow<'a, str>,
    /// How many of its candidates it has asked for.
    asked: usize,
    /// How many earlier tools are the same in every way, once that matters.
    twins: Option<usize>,
    /// The candidate that it holds.
    name: Cow<'a, str>,
}

/// Who has asked for a name.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// The claimant at this index, alone.
    By(usize),
    Contested,
    /// The entry at this position, whose name cannot change.
    BuiltIn(usize),
}

/// The names that have been asked for, each in its scope.
type Claims<'a> = HashMap<(Option<&'a str>, Cow<'a, str>), Claim>;

pub(super) fn name_all(entries: &mut [Entry], needs: &Needs) {
    let max = needs.max_name.unwrap_or(usize::MAX);
    let mut claimants = claimants(entries, needs);
    let mut claims = Claims::default();
    claims.reserve(entries.len());
    for (position, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.is_sent && is_built_in(entry)) {
        claims.extend(entry.tool.name.map(|name| ((None, name.text().into()), Claim::BuiltIn(position))));
    }
    let mut twins = HashMap::default();
    let mut waiting: Vec<usize> = (0..claimants.len()).rev().collect();
    while let Some(index) = waiting.pop() {
        let claimant = &mut claimants[index];
        claimant.name = claimant.next_candidate(&entries[claimant.position], max, &mut twins);
        if claimant.asked == 1 && !claimant.may_keep_spelling(needs, max) {
            waiting.push(index);
            continue;
        }
        let claim = claims.entry((claimant.scope, claimant.name.clone())).or_insert(Claim::By(index));
        match *claim {
            Claim::By(holder) if holder == index => {}
            Claim::By(rival) => {
                *claim = Claim::Contested;
                waiting.extend([index, rival]);
            }
            Claim::Contested => waiting.push(index),
            Claim::BuiltIn(position) => {
                entries[position].shadows_alias |= claimant.name != entries[claimant.position].tool.label();
                waiting.push(index);
            }
        }
        if waiting.is_empty() {
            waiting = evict_from_namespaces(&claimants, &mut claims);
        }
    }

    for Claimant { position, full, spelled, name, .. } in claimants {
        let entry = &mut entries[position];
        let own = entry.tool.label();
        if name != own {
            let rule = if spelled == full && crate::text::length(&full) > max {
                RuleId::LongName
            } else if spelled != own {
                RuleId::InvalidName
            } else {
                RuleId::DuplicateName
            };
            entry.rename(rule, name.into_owned());
        }
    }
    for position in 0..entries.len() {
        entries[position].namespace = entries[position].holder.map(|holder| entries[holder].name.clone());
    }
}

/// A call that names no namespace may still reach a tool in one. So a name that is contested outside the namespaces
/// is withdrawn inside them too. Returns the claimants that lose theirs.
fn evict_from_namespaces<'a>(claimants: &[Claimant<'a>], claims: &mut Claims<'a>) -> Vec<usize> {
    let mut evicted = Vec::new();
    for (index, Claimant { scope, name, .. }) in claimants.iter().enumerate() {
        if scope.is_some() && claims.get(&(None, name.clone())) == Some(&Claim::Contested) {
            claims.insert((*scope, name.clone()), Claim::Contested);
            evicted.push(index);
        }
    }
    evicted
}

fn is_built_in(entry: &Entry) -> bool {
    matches!(entry.kind, ToolKind::BuiltIn | ToolKind::Search)
}

/// A skipped tool asks too: it may have been sent, and called, when the list was shorter.
fn claimants<'a>(entries: &[Entry<'_, 'a>], needs: &Needs) -> Vec<Claimant<'a>> {
    let mut claimants = Vec::with_capacity(entries.len());
    for (position, entry) in entries.iter().enumerate() {
        let alphabet = match entry.kind {
            ToolKind::Function | ToolKind::Custom if entry.tool.name.is_some() => {
                needs.alphabet.unwrap_or(Alphabet::ANY)
            }
            ToolKind::Namespace if entry.is_sent => Alphabet::PLAIN,
            _ => continue,
        };
        let own = entry.tool.label();
        let full: Cow<str> = entry.prefix.map_or(own.into(), |prefix| format!("{prefix}{SEPARATOR}{own}").into());
        let spelled = if alphabet.fault(&full).is_none() { full.clone() } else { alphabet.spell(&full).into() };
        let scope = entry.holder.map(|holder| entries[holder].tool.label());
        claimants.push(Claimant { position, scope, full, spelled, asked: 0, twins: None, name: Cow::default() });
    }
    claimants
}

impl<'a> Claimant<'a> {
    /// First its name as it is spelled, then that with a digest of its name, and then with digests of its definition.
    /// `twins` counts the tools that have come this far, by their names and definitions.
    fn next_candidate(&mut self, entry: &Entry, max: usize, twins: &mut HashMap<String, usize>) -> Cow<'a, str> {
        self.asked += 1;
        match self.asked {
            1 => self.spelled.clone(),
            2 => with_digest(&self.spelled, &self.full, 0, max).into(),
            asked => {
                let mut identity = format!("{}{}", self.full, entry.tool.definition);
                let salt = *self.twins.get_or_insert_with(|| {
                    let count = twins.entry(identity.clone()).or_default();
                    std::mem::replace(count, *count + 1)
                });
                if asked > 3 {
                    identity.push_str(&asked.to_string());
                }
                with_digest(&self.spelled, &identity, salt, max).into()
            }
        }
    }

    fn may_keep_spelling(&self, needs: &Needs, max: usize) -> bool {
        // A name in another script is spelled with nothing but underscores.
        let says_nothing = self.spelled != self.full && self.spelled.bytes().all(|byte| byte == b'_');
        let is_reserved = needs.reserved_names.iter().any(|reserved| *reserved == self.spelled);
        crate::text::length(&self.spelled) <= max && !says_nothing && !is_reserved
    }
}
