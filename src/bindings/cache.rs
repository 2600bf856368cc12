//! The toolsets and outputs that the module keeps between calls, within a bound in bytes.
//!
//! Building a set costs as much as all its tools, and takes little room. Compiling a tool is the other way round. So an
//! idle set first loses what it has compiled, and its next call then costs only that call's tool.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::memory;
use crate::calls::{Binding, Output, Parameters, Toolset};

/// A value that can be built again.
pub(super) enum Kept {
    Toolset(Toolset),
    Output(Output),
}

struct Entry {
    value: Kept,
    /// What it took up before it had compiled anything.
    bytes: usize,
    last_used: u64,
}

type Entries = IndexMap<u64, Box<Entry>, RandomState>;

#[derive(Default)]
pub(super) struct Cache {
    active: Entries,
    /// Those that hold nothing compiled.
    idle: Entries,
    /// The sum of all entries' `bytes`.
    built_bytes: usize,
    uses: u64,
    /// The parameters of the kept tools, by their hash.
    parameters: HashMap<u64, Weak<Parameters>>,
}

impl Kept {
    fn bindings(&mut self) -> &mut [Binding] {
        match self {
            Self::Toolset(set) => set.bindings_mut(),
            Self::Output(output) => std::slice::from_mut(output.binding_mut()),
        }
    }
}

impl Cache {
    pub fn get_or_build<E>(&mut self, id: u64, build: impl FnOnce() -> Result<Kept, E>) -> Result<&Kept, E> {
        let position = match self.active.get_index_of(&id) {
            Some(position) => position,
            None => {
                let entry = self.idle.swap_remove(&id).map_or_else(|| self.build(build), Ok)?;
                self.active.insert_full(id, entry).0
            }
        };
        self.uses += 1;
        let entry = &mut self.active[position];
        entry.last_used = self.uses;
        Ok(&entry.value)
    }

    fn build<E>(&mut self, build: impl FnOnce() -> Result<Kept, E>) -> Result<Box<Entry>, E> {
        let before = memory::in_use();
        let mut entry = Box::new(Entry { value: build()?, bytes: 0, last_used: 0 });
        entry.value.bindings().iter_mut().for_each(|binding| self.share(&mut binding.parameters));
        entry.bytes = memory::in_use().saturating_sub(before);
        self.built_bytes += entry.bytes;
        Ok(entry)
    }

    /// Replaces `own` with equal parameters that another tool has, if there are any.
    fn share(&mut self, own: &mut Arc<Parameters>) {
        if self.parameters.len() == self.parameters.capacity() {
            self.parameters.retain(|_, known| known.strong_count() > 0);
            self.parameters.reserve(self.parameters.len());
        }
        let known = self.parameters.entry(self.parameters.hasher().hash_one(&own)).or_default();
        match known.upgrade() {
            Some(equal) if equal == *own => *own = equal,
            _ => *known = Arc::downgrade(own),
        }
    }

    /// Frees memory until at most `limit` bytes are in use, or only the value that was last used is left. It counts all
    /// that the allocator has handed out, because a schema's text says little about the size of its compiled patterns.
    pub fn shrink_to(&mut self, limit: usize) {
        while memory::in_use() > limit {
            // Sets that nobody will use again must not crowd out all that is compiled.
            let has_too_many_sets = self.built_bytes > limit / 4 * 3;
            if !self.idle.is_empty() && (has_too_many_sets || self.active.len() <= 1) {
                self.built_bytes -= take_old(&mut self.idle).1.bytes;
            } else if self.active.len() > 1 {
                let (id, mut entry) = take_old(&mut self.active);
                entry.value.bindings().iter_mut().for_each(Binding::forget_compiled);
                self.idle.insert(id, entry);
            } else {
                break;
            }
        }
    }
}

/// Of two entries picked at random, the older. Always taking the oldest would miss every time as soon as the values
/// that are used in turn are one too many.
fn take_old(entries: &mut Entries) -> (u64, Box<Entry>) {
    let count = entries.len();
    let first = random_below(count);
    let second = (first + 1 + random_below(count - 1)) % count;
    let older = std::cmp::min_by_key(first, second, |&index| entries[index].last_used);
    entries.swap_remove_index(older).expect("the index is below the count")
}

fn random_below(end: usize) -> usize {
    (js_sys::Math::random() * end as f64) as usize
}
