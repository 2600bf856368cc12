//! What a schema allows at one place of a value.

use crate::calls::validator::{Demand, DemandId, Demands};
use crate::schema::{Type, Types};

/// Past this many steps through references and unions, a place is taken to allow anything, and so is not repaired.
const MOST_STEPS: usize = 4096;

/// The ways in which a place can be valid. Each way is a list of demands that all hold.
#[derive(Clone)]
pub(super) struct Expected<'d> {
    demands: &'d Demands,
    ways: Vec<Vec<DemandId>>,
}

/// A way whose references and unions are still being followed.
#[derive(Clone)]
struct Unfolding {
    met: Vec<DemandId>,
    ahead: Vec<DemandId>,
}

impl<'d> Expected<'d> {
    pub fn root(demands: &'d Demands) -> Self {
        Self::unfold(demands, vec![vec![Demands::ROOT]])
    }

    fn unfold(demands: &'d Demands, starts: Vec<Vec<DemandId>>) -> Self {
        let mut open: Vec<Unfolding> = starts.into_iter().map(|ahead| Unfolding { met: Vec::new(), ahead }).collect();
        let mut ways = Vec::new();
        for _ in 0..MOST_STEPS {
            let Some(mut way) = open.pop() else {
                ways.sort_unstable();
                ways.dedup();
                return Self { demands, ways };
            };
            match way.ahead.pop() {
                None => ways.push(way.met),
                Some(id) if demands[id].is_union => open.extend(demands[id].parts.iter().map(|&branch| {
                    let mut fork = way.clone();
                    fork.ahead.push(branch);
                    fork
                })),
                Some(id) => {
                    if !way.met.contains(&id) {
                        way.met.push(id);
                        way.ahead.extend(&demands[id].parts);
                    }
                    open.push(way);
                }
            }
        }
        Self { demands, ways: vec![Vec::new()] }
    }

    fn demands_of(&self, way: &[DemandId]) -> impl Iterator<Item = &'d Demand> {
        let demands = self.demands;
        way.iter().map(move |&id| &demands[id])
    }

    fn types_of(&self, way: &[DemandId]) -> Types {
        self.demands_of(way).fold(Types::all(), |types, demand| types & demand.types())
    }

    pub fn types(&self) -> Types {
        self.ways.iter().map(|way| self.types_of(way)).collect()
    }

    fn only(&self, is_kept: impl Fn(&[DemandId]) -> bool) -> Self {
        Self { demands: self.demands, ways: self.ways.iter().filter(|way| is_kept(way)).cloned().collect() }
    }

    /// The ways for a value of this type.
    pub fn of_type(&self, kind: Type) -> Self {
        self.only(|way| self.types_of(way).contains(kind))
    }

    /// The ways for an object that has this string under `key`, which may be the tag of a union.
    pub fn with_string(self, key: &str, text: &str) -> Self {
        if self.ways.len() < 2 {
            return self;
        }
        let is_other_tag = |demand: &Demand| {
            let choices = demand.property(key).demand.and_then(|id| self.demands[id].choices.as_ref());
            choices.is_some_and(|choices| !choices.is_empty() && !choices.iter().any(|choice| choice == text))
        };
        let tagged = self.only(|way| !self.demands_of(way).any(is_other_tag));
        if tagged.ways.is_empty() { self } else { tagged }
    }

    fn inside(&self, demand_inside: impl Fn(&Demand) -> Option<DemandId>) -> Self {
        let starts = self.ways.iter().map(|way| self.demands_of(way).filter_map(&demand_inside).collect());
        Self::unfold(self.demands, starts.collect())
    }

    pub fn member(&self, key: &str) -> Self {
        self.inside(|demand| demand.property(key).demand)
    }

    pub fn item(&self, index: usize) -> Self {
        self.inside(|demand| demand.item(index))
    }

    /// Whether some way lists `key`, and can do without it.
    pub fn is_optional(&self, key: &str) -> bool {
        self.ways.iter().any(|way| {
            self.demands_of(way).any(|demand| demand.properties.contains_key(key))
                && !self.demands_of(way).any(|demand| demand.property(key).is_required)
        })
    }

    /// The properties that any way lists.
    pub fn declared(&self) -> impl Iterator<Item = &'d str> {
        self.ways
            .iter()
            .flat_map(|way| self.demands_of(way))
            .flat_map(|demand| demand.properties.keys().map(String::as_str))
    }

    /// Whether every way lists properties. One that lists none may hold anything.
    pub fn lists_keys(&self) -> bool {
        self.ways.iter().all(|way| self.demands_of(way).any(|demand| !demand.properties.is_empty()))
    }

    pub fn declares(&self, key: &str) -> bool {
        self.ways.iter().any(|way| self.demands_of(way).any(|demand| demand.properties.contains_key(key)))
    }

    /// Whether the schema says nothing of `key`. That of a map does, and so does that of a closed object.
    pub fn ignores(&self, key: &str) -> bool {
        let may_need = |demand: &Demand| demand.choices.is_some() || demand.required.iter().any(|name| name == key);
        let is_needed = self.ways.iter().any(|way| self.demands_of(way).any(may_need));
        !is_needed && !self.declares(key) && self.member(key).types() == Types::all()
    }

    pub fn has_tuple(&self) -> bool {
        self.ways.iter().any(|way| self.demands_of(way).any(Demand::is_tuple))
    }
}
