//! Validates a value against a tool's schema, and says in words where it does not fit.

mod compile;
mod demands;
mod diagnosis;
mod stepwise;
mod wording;

use std::sync::OnceLock;

use foldhash::HashMap;
use jsonschema::{Draft, ValidationError};
use serde_json::Value;

use crate::json::{Document, Scratch, push_pointer_token};
use crate::schema::Schema;
use crate::secrets;
use compile::{BASE, Formats, compile, draft_of, each_subschema, options, respell_key_patterns};
pub(super) use demands::{Demand, DemandId, Demands};
use diagnosis::Diagnosis;
use stepwise::{Step, Stepwise};

/// One thing that is wrong with a value.
pub(super) struct Fault {
    /// The keys and indexes that lead to the wrong part.
    pub path: Vec<String>,
    /// The end of a sentence about that part.
    pub message: String,
}

/// The names that the model saw, for those properties of an object that were renamed.
pub(super) type Renames = HashMap<String, String>;

/// A compiled schema.
pub(super) struct Validator {
    compiled: jsonschema::Validator,
    schema: Value,
    /// A JSON Pointer to the part of `schema` that values have to fit.
    root: &'static str,
    draft: Draft,
    formats: Formats,
    /// For a schema with references. It is compiled for the first value that does not fit.
    stepwise: Option<OnceLock<Result<Stepwise, String>>>,
    demands: OnceLock<Demands>,
}

impl Validator {
    /// `format` is enforced, unless `$schema` names a draft in which it only annotates.
    pub fn of(schema: &Schema) -> Result<Self, String> {
        let formats = if schema.declares(&["2019-09", "2020-12"]) { Formats::Ignored } else { Formats::Enforced };
        Self::new(standard_value(schema)?, "", draft_of(schema), formats)
    }

    /// A branch of a union, which may refer to the definitions of the schema that was `sent`.
    pub fn of_branch(sent: &str, branch: &str) -> Result<Self, String> {
        let mut members: serde_json::Map<_, _> = serde_json::from_str(sent).map_err(|error| error.to_string())?;
        let mut scratch = Scratch::default();
        let branch = Document::parse(branch, &mut scratch).map_err(|reason| reason.to_string())?;
        members.remove("$id");
        members.insert("branch".into(), standard_value(&Schema::walk(branch.root(), false))?);
        Self::new(members.into(), "/branch", Draft::Draft202012, Formats::Enforced)
    }

    fn new(mut schema: Value, root: &'static str, draft: Draft, formats: Formats) -> Result<Self, String> {
        if let Some(members) = schema.as_object_mut() {
            members.remove("$schema");
        }
        let mut has_references = false;
        each_subschema(&mut schema, &mut String::new(), &mut |subschema, _| {
            has_references |= stepwise::REFERENCES.iter().any(|keyword| subschema.contains_key(*keyword));
            respell_key_patterns(subschema);
        });
        let compiled = compile(&format!("{BASE}#{root}"), None, &schema, draft, options(formats))?;
        Ok(Self {
            compiled,
            schema,
            root,
            draft,
            formats,
            stepwise: has_references.then(OnceLock::new),
            demands: OnceLock::new(),
        })
    }

    pub fn demands(&self) -> &Demands {
        self.demands.get_or_init(|| Demands::of(self))
    }

    pub fn is_valid(&self, value: &Value) -> bool {
        self.compiled.is_valid(value)
    }

    /// What is wrong with `value`. It is empty only if the value fits.
    pub fn faults(&self, value: &Value, renames_at: &dyn Fn(&[String]) -> Renames) -> Vec<Fault> {
        if self.compiled.is_valid(value) {
            return Vec::new();
        }
        let mut diagnosis = Diagnosis::new(self, renames_at);
        diagnosis.look_behind(Step::ROOT, value, &[], 0);
        diagnosis.faults
    }

    /// How far `value` is from fitting, for choosing between the branches of a union. It is 0 only if the value fits.
    pub fn distance(&self, value: &Value) -> usize {
        /// A wrong tag says more about the branch that was meant than several other errors do.
        const WEIGHT_OF_A_TAG: usize = 100;
        if self.compiled.is_valid(value) {
            return 0;
        }
        let miss = Diagnosis::new(self, &|_| Renames::default()).miss(&self.errors(Step::ROOT, value), 0, 0);
        1 + miss.errors + WEIGHT_OF_A_TAG * miss.wrong_tags.len()
    }

    /// The errors up to the next references. If they cannot be had, the caller still knows that the value is wrong.
    fn errors<'v>(&'v self, step: Step, value: &'v Value) -> Vec<ValidationError<'v>> {
        let Some(stepwise) = &self.stepwise else { return self.compiled.iter_errors(value).collect() };
        let stepwise = stepwise.get_or_init(|| Stepwise::new(self.schema.clone(), self.root, self.draft, self.formats));
        stepwise.as_ref().map_or(Vec::new(), |stepwise| stepwise.errors(step, value))
    }
}

fn standard_value(schema: &Schema) -> Result<Value, String> {
    let standard = crate::convert::standardize(schema);
    let text = standard.as_ref().map_or(schema.root().json.source(), |(text, _)| text);
    serde_json::from_str(text).map_err(|error| error.to_string())
}

/// Says how the JSON text of some arguments fails a schema, if it does.
type FirstFault = Box<dyn Fn(&str) -> Option<String>>;

/// For the rules that test examples and past calls. A schema that does not compile has findings of its own.
pub(crate) fn judge(schema: &Schema) -> Option<FirstFault> {
    let validator = Validator::of(schema).ok()?;
    Some(Box::new(move |text| {
        let Ok(value) = serde_json::from_str::<Value>(if text.trim().is_empty() { "{}" } else { text }) else {
            return Some("they are not valid JSON".into());
        };
        let Fault { path, message } = validator.faults(&value, &|_| Renames::default()).into_iter().next()?;
        let mut place = String::from(if path.is_empty() { "the object" } else { "" });
        path.iter().for_each(|segment| push_pointer_token(&mut place, segment));
        Some(secrets::hide_quoted(&format!("{place} {message}"), text))
    }))
}
