//! Checks the converted list with the same rules as any other, and steps back from whatever they refuse.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::change::Safety::{Safe, Unsafe};
use super::change::change;
use super::form::Form;
use super::prune::Pruner;
use super::refusal::Refusal;
use super::{Destination, Entry, write};
use crate::check::Inspection;
use crate::json::{Document, Json, Scratch};
use crate::model::{Request, Tool};
use crate::rules::{Problem, RuleId, Validator};
use crate::schema::Schema;
use crate::text::{code, quote};
use crate::{InputKind, Severity};

/// Taking one keyword out can bring another fault to light, but not for long.
pub(super) const MOST_PRUNINGS: usize = 3;

/// How many levels the deepest tool list puts around a schema.
const LEVELS_AROUND_SCHEMA: usize = 4;

/// The JSON of a tool list that passes `check`.
pub(super) fn settle(entries: &mut [Entry], to: &Destination, validator: Option<&dyn Validator>) -> String {
    let mut scratch = Scratch::default();
    loop {
        skip_members_of_skipped_namespaces(entries);
        let text = write::tool_list(entries, to);
        let has_changed = match Document::parse(&text, &mut scratch) {
            Ok(document) => step_back(entries, to, &Inspection::of_errors(document.root(), &to.options, validator)),
            Err(_) => shrink(entries, to),
        };
        if !has_changed {
            return text;
        }
    }
}

/// The JSON of the first list that [`settle`] would try.
#[cfg(feature = "calls")]
pub(super) fn defer(entries: &mut [Entry], to: &Destination) -> String {
    // Only a list on its own shows whether entries of an unknown type make it read as a conversation.
    if entries.iter().any(|entry| entry.is_sent && !entry.tool.is_known) {
        return settle(entries, to, None);
    }
    skip_members_of_skipped_namespaces(entries);
    write::tool_list(entries, to)
}

/// Whether the check of a whole request found something in its tools that [`settle`] would step back from.
#[cfg(feature = "calls")]
pub(crate) fn is_refused(inspection: &Inspection) -> bool {
    let is_in_tools = |at: Json| inspection.reading.request.tool_list.is_some_and(|tools| tools.contains(at));
    let is_refusal = |problem: &Problem| problem.severity == Severity::Error && is_in_tools(problem.at);
    inspection.problems.iter().any(|problem| problem.rule == RuleId::StrictBudget || is_refusal(problem))
}

fn skip_members_of_skipped_namespaces(entries: &mut [Entry]) {
    for position in 0..entries.len() {
        if entries[position].is_sent && entries[position].holder.is_some_and(|holder| !entries[holder].is_sent) {
            entries[position].skip("its namespace cannot be sent".into());
        }
    }
}

/// Answers a list that is past the limits on depth or size. Returns whether anything changed.
fn shrink(entries: &mut [Entry], to: &Destination) -> bool {
    let is_too_deep = |schema: &String| {
        let nested = format!("{}{schema}{}", "[".repeat(LEVELS_AROUND_SCHEMA), "]".repeat(LEVELS_AROUND_SCHEMA));
        Document::parse(&nested, &mut Scratch::default()).is_err()
    };
    let mut has_changed = false;
    for entry in entries.iter_mut().filter(|entry| entry.is_sent && entry.schema.as_ref().is_some_and(is_too_deep)) {
        entry.step_down(to, Refusal::TooDeep.rule(), Refusal::TooDeep.reason());
        has_changed = true;
    }
    if has_changed {
        return true;
    }
    let sent = entries.iter_mut().filter(|entry| entry.is_sent);
    let Some(largest) = sent.max_by_key(|entry| entry.schema.as_ref().map_or(0, String::len)) else { return false };
    largest.skip("it is too large or too deep to send".into());
    true
}

/// Makes each refused tool ask for less. Returns whether anything changed.
fn step_back(entries: &mut [Entry], to: &Destination, inspection: &Inspection) -> bool {
    if inspection.reading.request.kind == InputKind::History {
        return skip_unknown_types(entries);
    }
    let is_refusal = |problem: &&Problem| problem.severity == Severity::Error && problem.rule != RuleId::StrictBudget;
    let mut refusals = inspection.problems.iter().filter(is_refusal).peekable();
    if refusals.peek().is_none() && to.strict.budgets.is_empty() {
        return false;
    }
    let request = &inspection.reading.request;
    let origins = origins(entries, request);
    let tools: HashMap<u32, usize> = request.tools.iter().enumerate().map(|(i, tool)| (tool.entry.at, i)).collect();
    let mut by_tool: BTreeMap<usize, Vec<&Problem>> = BTreeMap::new();
    for problem in refusals {
        if let Some(&tool) = problem.at.ancestors().find_map(|value| tools.get(&value.at)) {
            by_tool.entry(tool).or_default().push(problem);
        }
    }
    let mut has_changed = false;
    for (tool, problems) in by_tool {
        if let Some(position) = origins[tool] {
            answer(&mut entries[position], to, request, &request.tools[tool], &problems);
            has_changed = true;
        }
    }
    has_changed || share_budgets(entries, to, request, &origins)
}

/// Answers a list that reads as a conversation, which only entries of an unknown type can bring about.
fn skip_unknown_types(entries: &mut [Entry]) -> bool {
    let mut has_changed = false;
    for entry in entries.iter_mut().filter(|entry| entry.is_sent && !entry.tool.is_known) {
        entry.skip("it seems to be an item of a conversation, not a tool".into());
        has_changed = true;
    }
    has_changed
}

/// For each tool of the written list, the position of the entry that it was written from.
fn origins(entries: &[Entry], written: &Request) -> Vec<Option<usize>> {
    let sent = || entries.iter().enumerate().filter(|(_, entry)| entry.is_sent);
    let by_name: HashMap<(Option<&str>, &str), usize> =
        sent().map(|(position, entry)| ((entry.namespace.as_deref(), &*entry.name), position)).collect();
    // Built-in tools are passed on as they are, and several may have one type and no name.
    let passed_on = sent().filter(|(_, entry)| !entry.tool.is_callable());
    let by_text: HashMap<String, usize> =
        passed_on.map(|(position, entry)| (entry.tool.entry.to_string(), position)).collect();
    let origin = |tool: &Tool| {
        let named = || by_name.get(&(tool.namespace, tool.label()));
        let same = || by_text.get(&tool.entry.to_string());
        if tool.is_callable() { named().or_else(same) } else { same().or_else(named) }.copied()
    };
    written.tools.iter().map(origin).collect()
}

/// Gives up as little as may answer the `problems` of one `written` tool.
fn answer(entry: &mut Entry, to: &Destination, request: &Request, written: &Tool, problems: &[&Problem]) {
    let first = problems[0];
    let field = first.at.ancestors().find(|value| value.parent() == Some(written.definition)).and_then(Json::key);
    if let Some(key) = field
        && let Some(position) = entry.extras.iter().position(|extra| extra.key == key)
    {
        let extra = entry.extras.remove(position);
        return entry.note(first.rule, extra.value, format!("leave out {}", quote(key)), Safe);
    }
    let is_in_schema = |problem: &&Problem| written.parameters.is_some_and(|schema| schema.contains(problem.at));
    match (entry.form, written.schema) {
        (Form::Strict, _) if entry.schema.is_some() => entry.step_down(to, first.rule, &first.message),
        _ if !is_in_schema(&first) => entry.skip(first.message.clone()),
        (Form::Loose { prunings }, Some(schema)) => {
            let problems: Vec<&Problem> = problems.iter().copied().filter(is_in_schema).collect();
            if prunings < MOST_PRUNINGS && prune(entry, &request.schemas[schema].schema, &problems) {
                entry.form = Form::Loose { prunings: prunings + 1 };
            } else if to.level(first.rule).is_some() {
                // Hiding the schema in a string would only get round the caller's own rule.
                entry.skip(first.message.clone());
            } else {
                entry.step_down(to, first.rule, &first.message);
            }
        }
        _ => entry.step_down(to, first.rule, &first.message),
    }
}

/// Takes the keywords at fault out of the `written` schema. Returns whether there were any.
pub(super) fn prune<'a>(entry: &mut Entry, written: &Schema<'a>, problems: &[&Problem<'a>]) -> bool {
    if entry.source.is_none() || !entry.tool.is_callable() {
        return false;
    }
    let mut pruner = Pruner::new(written);
    let pointer = entry.tool.parameters.unwrap_or(entry.tool.entry).pointer();
    let count = entry.schema_changes.len();
    for problem in problems {
        if let Some(key) = pruner.remove(problem.at) {
            let message = format!("leave out what the target refuses of {}: {}", code(key), problem.message);
            entry.schema_changes.push(change(problem.rule, pointer.clone(), message, Unsafe));
        }
    }
    entry.schema = Some(pruner.finish());
    entry.schema_changes.len() > count
}

/// Keeps tools strict, in order, for as long as every budget lasts. Returns whether any tool lost `strict`.
fn share_budgets(entries: &mut [Entry], to: &Destination, request: &Request, origins: &[Option<usize>]) -> bool {
    let budgets = &to.strict.budgets;
    let mut spent = vec![0; budgets.len()];
    let mut has_changed = false;
    for usage in request.schemas.iter().filter(|usage| usage.strict == Some(true)) {
        let totals: Vec<usize> = budgets
            .iter()
            .zip(&spent)
            .map(|(&(budget, _, is_per_tool), spent)| budget.cost(usage) + if is_per_tool { 0 } else { *spent })
            .collect();
        let Some((&(budget, max, _), _)) = budgets.iter().zip(&totals).find(|((_, max, _), total)| *total > max) else {
            spent = totals;
            continue;
        };
        if let Some(position) = usage.tool.and_then(|tool| origins[tool])
            && entries[position].form == Form::Strict
        {
            let reason = format!("it would go past the limit of {max} {}", <&str>::from(budget));
            entries[position].step_down(to, RuleId::StrictBudget, &reason);
            has_changed = true;
        }
    }
    has_changed
}
