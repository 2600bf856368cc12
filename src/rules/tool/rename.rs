//! Renames a tool everywhere that the request mentions it.

use foldhash::HashMap;

use crate::model::Request;
use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::text::names::{Names, PORTABLE_LENGTH};

pub(super) struct Renamer<'r, 'a> {
    request: &'r Request<'a>,
    /// Made for the first fault, as most requests have none.
    uses: Option<Uses<'a>>,
}

/// The names that are taken, and where each is mentioned.
struct Uses<'a> {
    names: Names,
    mentions: HashMap<&'a str, Vec<Json<'a>>>,
}

impl<'a> Uses<'a> {
    fn of(request: &Request<'a>) -> Self {
        let mut mentions: HashMap<&str, Vec<Json>> = HashMap::default();
        let namespaces = request.history.calls().filter_map(|call| call.namespace);
        for mention in request.mentions().chain(namespaces) {
            mentions.entry(mention.text()).or_default().push(mention);
        }
        Self { names: Names::of(request.tools.iter().map(Tool::label)), mentions }
    }
}

impl<'r, 'a> Renamer<'r, 'a> {
    pub fn new(request: &'r Request<'a>) -> Self {
        Self { request, uses: None }
    }

    fn uses(&mut self) -> &mut Uses<'a> {
        self.uses.get_or_insert_with(|| Uses::of(self.request))
    }

    /// Offers to rename the tool that `problem` is at to `spelled`, or to a free variant of it that fits `max`.
    pub fn offer(&mut self, problem: &mut Problem<'a>, spelled: &str, max: usize) {
        let name = problem.at;
        let Uses { names, mentions } = self.uses();
        let alias = names.alias(spelled, name.text(), max);
        let places = mentions.remove(name.text()).unwrap_or_default().into_iter().chain([name]);
        problem.unsafe_fix(
            format!("rename it to {}", quote(&alias)),
            places.map(|place| Edit::replace(place, alias.clone())),
        );
    }

    /// Offers a free name, but every mention stays with the name that it has.
    pub fn offer_alone(&mut self, problem: &mut Problem<'a>) {
        self.uses().mentions.clear();
        self.offer(problem, problem.at.text(), PORTABLE_LENGTH);
    }
}
