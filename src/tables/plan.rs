//! The rows that can hold for one API and one model, which are worked out once and kept.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use enumset::EnumSet;

use super::condition::{Facts, Truth};
use super::model::Model;
use super::tokens::weights_for;
use super::{Profile, Row};
use crate::json::NameFilter;
use crate::model::Request;
use crate::rules::{Class, Classes, Has, Needs, Subject, Survey, Trigger};
use crate::tokens::Weights;
use crate::{Api, Severity};

/// For each provider. A program seldom uses more, and one that does only works a plan out again.
const MOST_PLANS: usize = 64;
/// A longer name is no model's, and is not worth keeping.
const LONGEST_KEPT_NAME: usize = 256;

/// A provider, reached through one API, with one model.
pub(crate) struct Plan {
    api: Api,
    /// The model as the caller spells it.
    written: Option<String>,
    model: Model,
    /// The model that an unknown one is judged like.
    nearest: Option<Model>,
    /// What is added to a message that holds only if the model behaves like some other.
    doubt: String,
    steps: Vec<Step>,
    /// The positions of the few steps that ask anything of `convert`, once it has been used.
    constraining: OnceLock<Vec<usize>>,
    pub weights: Weights,
}

/// A row that the API and the model do not rule out.
struct Step {
    /// Its place among the provider's rows.
    index: usize,
    subject: Subject,
    /// Whether it holds, unless that depends on the request.
    settled: Option<Truth>,
    lists_models: bool,
}

/// A row whose conditions hold, or may.
pub(crate) struct Holding<'p> {
    pub row: &'p Row,
    /// Its place among the provider's rows.
    pub index: usize,
    /// A turn or a part that has none of these keys is of no concern to it.
    pub keys: NameFilter,
    /// Why it may not hold, if the model is not known.
    pub doubt: Option<&'p str>,
    pub lists_models: bool,
}

impl Plan {
    fn new(profile: &Profile, api: Api, written: Option<&str>) -> Self {
        let model = written.map(|name| profile.models.find(name)).unwrap_or_default();
        let nearest = profile.models.nearest(&model);
        let doubt = match &nearest {
            Some(nearest) => format!("true of {}; toolvet does not know this model", nearest.name),
            None => "true of some models; toolvet does not know which this is".to_owned(),
        };
        let weights = weights_for(&profile.weights, Facts { api, model: &model, request: None }, nearest.as_ref());
        let written = written.map(str::to_owned);
        let mut plan =
            Self { api, written, model, nearest, doubt, steps: Vec::new(), constraining: OnceLock::new(), weights };
        // A rule that judges the others' repairs has to come after them.
        for is_late in [false, true] {
            let rows = profile.rows.iter().enumerate();
            for (index, row) in
                rows.filter(|(_, row)| row.apis.contains(api) && row.checker.judges_repairs() == is_late)
            {
                plan.add_step(index, row);
            }
        }
        plan
    }

    fn add_step(&mut self, index: usize, row: &Row) {
        let truth = self.test(row, None);
        if truth == Truth::No {
            return;
        }
        self.steps.push(Step {
            index,
            subject: row.rule.declaration().subject,
            settled: (!row.when.reads_request()).then_some(truth),
            lists_models: row.when.lists_models(),
        });
    }

    /// Of an unknown model, a row may hold if it holds for the nearest known one.
    fn test(&self, row: &Row, request: Option<&Request>) -> Truth {
        let facts = Facts { api: self.api, model: &self.model, request };
        match (row.when.holds(facts), &self.nearest) {
            (Truth::No | Truth::Maybe, Some(model)) => row.when.holds(Facts { model, ..facts }).min(Truth::Maybe),
            (truth, _) => truth,
        }
    }

    /// The rows of `profile`, whose plan this is, that are about one of `subjects` and hold for `request`.
    pub fn rows<'p>(
        &'p self,
        profile: &'p Profile,
        request: &Request,
        subjects: EnumSet<Subject>,
    ) -> impl Iterator<Item = Holding<'p>> {
        let steps = self.steps.iter().filter(move |step| subjects.contains(step.subject));
        steps.filter_map(move |step| self.holding(step, profile, request))
    }

    /// Those of the rows that ask something of a converted tool whose schema is of this `class`.
    pub fn constraints<'p>(
        &'p self,
        profile: &'p Profile,
        request: &Request,
        class: Class,
    ) -> impl Iterator<Item = Holding<'p>> {
        let constrains = |step: &Step| {
            let row = &profile.rows[step.index];
            let mut needs = Needs::default();
            row.checker.constrain(&mut needs);
            step.subject != Subject::History && !row.is_common && needs != Needs::default()
        };
        let positions =
            self.constraining.get_or_init(|| (0..self.steps.len()).filter(|&i| constrains(&self.steps[i])).collect());
        let steps = positions.iter().map(|&position| &self.steps[position]);
        steps
            .filter(move |step| profile.rows[step.index].classes.contains(class))
            .filter_map(move |step| self.holding(step, profile, request))
    }

    /// Calls `visit` on each row of `profile` that holds for `request`, and that its `survey` triggers.
    #[inline]
    pub fn each_triggered<'p>(
        &'p self,
        profile: &'p Profile,
        request: &Request,
        survey: &Survey,
        mut visit: impl FnMut(Holding<'p>),
    ) {
        let triggers = profile.triggers();
        for steps in self.steps.chunks(64) {
            // Which steps pass cannot be predicted, so they are gathered as bits, without a branch for each.
            let passes = |step: &Step| u64::from(survey.may_trigger(&triggers[step.index]));
            let mut passing = steps.iter().rfold(0, |later, step| later << 1 | passes(step));
            while passing != 0 {
                let step = &steps[passing.trailing_zeros() as usize];
                let trigger = &triggers[step.index];
                passing &= passing - 1;
                if survey.triggers(trigger)
                    && let Some(holding) = self.holding(step, profile, request)
                {
                    visit(Holding { keys: trigger.keys, ..holding });
                }
            }
        }
    }

    #[inline]
    fn holding<'p>(&'p self, step: &Step, profile: &'p Profile, request: &Request) -> Option<Holding<'p>> {
        let row = &profile.rows[step.index];
        let doubt = match step.settled.unwrap_or_else(|| self.test(row, Some(request))) {
            Truth::No => return None,
            Truth::Maybe => Some(self.doubt.as_str()),
            Truth::Yes => None,
        };
        Some(Holding { row, index: step.index, keys: NameFilter::ANY, doubt, lists_models: step.lists_models })
    }
}

/// All that a request has to have for `row` to hold and to find something.
fn trigger_of(row: &Row) -> Trigger {
    let mut trigger = row.when.narrow(row.checker.trigger()).and(row.rule.declaration().subject);
    if row.classes != Classes::all() {
        trigger = trigger.and(row.classes);
    }
    if row.severity == Severity::Advice { trigger.and(Has::Advice) } else { trigger }
}

/// What has been worked out for one provider.
#[derive(Default)]
pub(super) struct Plans {
    latest: Mutex<Vec<Arc<Plan>>>,
    /// One for each row. All plans share them, which keeps a plan small.
    triggers: OnceLock<Vec<Trigger>>,
}

impl Profile {
    fn triggers(&self) -> &[Trigger] {
        self.plans.triggers.get_or_init(|| self.rows.iter().map(trigger_of).collect())
    }

    pub fn plan(&self, api: Api, model: Option<&str>) -> Arc<Plan> {
        let mut plans = self.plans.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = plans.iter().find(|plan| plan.api == api && plan.written.as_deref() == model) {
            return plan.clone();
        }
        let plan = Arc::new(Plan::new(self, api, model));
        if model.is_none_or(|name| name.len() <= LONGEST_KEPT_NAME) {
            plans.truncate(MOST_PLANS - 1);
            plans.insert(0, plan.clone());
        }
        plan
    }
}
