//! What a rule sees, and where it reports.

use std::borrow::Cow;

use super::{Class, Classes, Problem, RuleId, Severity, Validator};
use crate::json::{Json, NameFilter};
use crate::model::{History, Request, SchemaUse, Tool, Unjudged};
use crate::schema::{Keywords, Node};
use crate::tokens::Weights;
use crate::wire::Wire;
use crate::{Api, Provider};

/// How much of a limit something uses.
pub(crate) struct LimitUse<'a> {
    pub rule: RuleId,
    pub severity: Severity,
    pub at: Json<'a>,
    pub what: &'static str,
    pub used: usize,
    pub max: usize,
}

/// The row that is being run.
#[derive(Clone, Copy)]
pub(crate) struct ActiveRow<'r> {
    pub rule: RuleId,
    /// Its place in the provider's table.
    pub index: usize,
    pub severity: Severity,
    /// The schemas that it applies to.
    pub classes: Classes,
    /// A turn or a part that has none of these keys is of no concern to it.
    pub keys: NameFilter,
    /// The program that it is about, if that is not the provider itself.
    pub client: Option<&'r str>,
    /// Why it may not hold, if the model is not known.
    pub doubt: Option<&'r str>,
    /// Whether it holds only for some models.
    pub lists_models: bool,
    /// Whether its settings come from a table of the caller's.
    pub is_own: bool,
}

impl ActiveRow<'_> {
    /// Stands in until the first row is run.
    pub const NONE: Self = Self {
        rule: RuleId::InvalidJson,
        index: 0,
        severity: Severity::Error,
        classes: Classes::empty(),
        keys: NameFilter::ANY,
        client: None,
        doubt: None,
        lists_models: false,
        is_own: false,
    };
}

/// What the caller said, beside the input.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'r> {
    /// How many providers they named.
    pub named_providers: usize,
    pub names_api: bool,
    /// Whether `fix` is to make the unsafe repairs too.
    pub allows_unsafe: bool,
    /// The name of the MCP server.
    pub server: Option<&'r str>,
    /// The JSON of the messages that the provider has stored.
    pub conversation: Option<&'r str>,
}

/// A framework's package for the target.
#[derive(Clone, Copy)]
pub(crate) struct Package {
    /// The API that it writes, if that is known.
    pub api: Option<Api>,
    /// Whether the model is Claude, which takes back only the hosted calls that have ids of its own.
    pub is_claude: bool,
    /// Whether the model refuses an empty turn of its own, even through Chat.
    pub minds_empty_turns: bool,
    /// Whether the model is known to take a user's turn right after results.
    pub takes_user_after_results: bool,
}

/// The first error of a schema that is sent as text.
pub(crate) struct EmbeddedFault {
    /// From the schema's root.
    pub pointer: String,
    pub message: String,
    pub help: Option<Cow<'static, str>>,
}

/// A request on its way to one target, under one row of that target's table.
pub(crate) struct Context<'r, 'a> {
    pub request: &'r Request<'a>,
    /// The conversation, in whatever shape.
    pub history: &'r History<'a>,
    /// The conversation if it is in the target's own shape, and else an empty one. For rules about that shape.
    pub native_history: &'r History<'a>,
    /// The API that the target is reached through.
    pub api: Api,
    /// What will send the input, if that is a framework's messages.
    pub package: Option<Package>,
    pub caller: Caller<'r>,
    /// What the model counts as tokens.
    pub weights: &'r Weights,
    /// Checks the text of a schema as a strict one, for the same target.
    pub check_schema: &'r dyn Fn(&str) -> Option<EmbeddedFault>,
    pub validator: Option<&'r dyn Validator>,
    /// The classes of each of the request's schemas.
    pub schema_classes: &'r [Classes],
    /// The keywords that occur in those schemas.
    pub keywords: Keywords,
    pub provider: Provider,
    pub row: ActiveRow<'r>,
    pub problems: Vec<Problem<'a>>,
    pub unchecked: Vec<Unjudged<'a>>,
    /// What a validator could have judged.
    pub unvalidated: Vec<Unjudged<'a>>,
    /// Collected only for `measure`.
    pub limits: Option<Vec<LimitUse<'a>>>,
}

impl<'r, 'a> Context<'r, 'a> {
    pub fn report(&mut self, at: Json<'a>, message: impl Into<String>) -> &mut Problem<'a> {
        self.push(at, message.into())
    }

    #[inline(never)]
    fn push(&mut self, at: Json<'a>, mut message: String) -> &mut Problem<'a> {
        if let Some(doubt) = self.row.doubt {
            message.extend([" (", doubt, ")"]);
        }
        self.problems.push(Problem {
            rule: self.row.rule,
            row: self.row.index,
            severity: self.row.severity,
            providers: vec![self.provider],
            at,
            at_key: false,
            client: self.row.client.map(str::to_owned),
            message,
            help: None,
            related: Vec::new(),
            repair: None,
            offset: None,
            supersedes_others: false,
        });
        let last = self.problems.len() - 1;
        &mut self.problems[last]
    }

    /// Reports a fault in the key that `value` is under.
    pub fn report_key(&mut self, value: Json<'a>, message: impl Into<String>) -> &mut Problem<'a> {
        let problem = self.report(value, message);
        problem.at_key = true;
        problem
    }

    /// Says that the rule cannot judge `at`.
    pub fn leave_unchecked(&mut self, at: Json<'a>, reason: impl Into<Cow<'static, str>>) {
        self.unchecked.push(Unjudged { at, reason: reason.into() });
    }

    /// The validator. Without one, `at` is left unchecked for this `reason`.
    pub fn validator_for(&mut self, at: Json<'a>, reason: &'static str) -> Option<&'r dyn Validator> {
        if self.validator.is_none() {
            self.unvalidated.push(Unjudged { at, reason: reason.into() });
        }
        self.validator
    }

    /// Whether `used` is past `max`. Every limit is tested through this, which is how `measure` learns of it.
    pub fn exceeds(&mut self, at: Json<'a>, what: &'static str, used: usize, max: usize) -> bool {
        if let Some(limits) = &mut self.limits {
            limits.push(LimitUse { rule: self.row.rule, severity: self.row.severity, at, what, used, max });
        }
        used > max
    }

    /// Whether an exact count is needed for something that is at most `bound`.
    pub fn worth_counting(&self, bound: usize, max: usize) -> bool {
        bound > max || self.limits.is_some()
    }

    /// The request, if it is a whole body in the target's own shape.
    pub fn body(&self) -> Option<Json<'a>> {
        (self.request.is_body() && self.request.api == Some(self.api)).then_some(self.request.root)
    }

    /// The shape that the input is in, and so that a repair has to write.
    pub fn wire(&self) -> &'static dyn Wire {
        self.request.api.unwrap_or(self.api).wire()
    }

    pub fn tools(&self) -> std::slice::Iter<'r, Tool<'a>> {
        self.request.tools.iter()
    }

    /// The tools that are already in the target's own shape.
    pub fn native_tools(&self) -> impl Iterator<Item = &'r Tool<'a>> + use<'r, 'a> {
        let api = self.api;
        self.tools().filter(move |tool| tool.shape == Some(api))
    }

    /// The schemas that the row applies to.
    pub fn schemas(&self) -> impl Iterator<Item = &'r SchemaUse<'a>> + use<'r, 'a> {
        let classes = self.row.classes;
        let schemas = self.request.schemas.iter().zip(self.schema_classes);
        schemas.filter(move |(_, own)| !own.is_disjoint(classes)).map(|(usage, _)| usage)
    }

    pub fn is_strict(&self, usage: &SchemaUse) -> bool {
        !self.schema_classes[usage.index].is_disjoint(Class::StrictTool | Class::StrictOutput)
    }

    /// Whether `usage` goes into a field that takes Gemini's OpenAPI dialect.
    pub fn is_openapi(&self, usage: &SchemaUse) -> bool {
        !self.schema_classes[usage.index].is_disjoint(Class::OpenApiTool | Class::OpenApiOutput)
    }

    /// Calls `visit` on each node of those schemas that has any of `keywords`.
    pub fn each_with(&mut self, keywords: Keywords, visit: &mut dyn FnMut(&mut Self, &'r SchemaUse<'a>, &'r Node<'a>)) {
        if self.keywords.is_disjoint(keywords) {
            return;
        }
        for usage in self.schemas().filter(|usage| !usage.schema.keywords.is_disjoint(keywords)) {
            for node in usage.schema.nodes.iter().filter(|node| node.has_any(keywords)) {
                visit(self, usage, node);
            }
        }
    }

    /// Calls `visit` on each node of those schemas that passes `test`.
    #[inline]
    pub fn each_node(
        &mut self,
        test: impl Fn(&Node) -> bool,
        visit: &mut dyn FnMut(&mut Self, &'r SchemaUse<'a>, &'r Node<'a>),
    ) {
        for usage in self.schemas() {
            for node in usage.schema.nodes.iter().filter(|node| test(node)) {
                visit(self, usage, node);
            }
        }
    }
}
