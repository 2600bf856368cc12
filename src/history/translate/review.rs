//! Holds a draft to the target's rules, so that the tables alone say what a provider or a model does not take.

use foldhash::HashMap;

use super::lowering::{Draft, Placed};
use super::media::identity;
use super::route::Route;
use super::tools::Tools;
use crate::check::Inspection;
use crate::json::{Document, Edit, Json, Scratch};
use crate::model::{Origin, PartKind, Purpose, Request, Setting, Tool, ToolKind};
use crate::rules::Problem;
use crate::{Error, Fixed, Options, Report, RuleId, Severity};

/// What the target has refused in earlier drafts, each with the reason.
#[derive(Default)]
pub(super) struct Refusals {
    settings: Vec<(Setting, String)>,
    /// By their data or address.
    media: HashMap<String, String>,
    /// The built-in tools, by their types, that only the check of a whole request refuses.
    pub built_ins: HashMap<String, String>,
    pub strict_output: Option<String>,
    pub markers: bool,
}

pub(super) enum Verdict {
    Clean(Report),
    /// There is a new refusal, or unchecked tools are at fault. Either calls for another draft.
    Refused,
    Repairable,
}

impl Refusals {
    pub fn of_setting(&self, setting: Setting) -> Option<&str> {
        // A mode and its budget make sense only together.
        let subject = |setting| if setting == Setting::ThinkingBudget { Setting::ThinkingMode } else { setting };
        self.settings.iter().find(|(refused, _)| subject(*refused) == subject(setting)).map(|(_, reason)| &**reason)
    }

    pub fn of_media(&self, identity: &str) -> Option<&str> {
        if self.media.is_empty() { None } else { self.media.get(identity).map(String::as_str) }
    }

    pub fn review(
        &mut self,
        Draft { text, placed, .. }: &Draft,
        tools: &Tools,
        route: &Route,
    ) -> Result<Verdict, Error> {
        let mut scratch = Scratch::default();
        let document = Document::parse(text, &mut scratch)?;
        let inspection = Inspection::of_own(document.root(), &route.options);
        if tools.are_unchecked && crate::convert::is_refused(&inspection) {
            return Ok(Verdict::Refused);
        }
        let request = &inspection.reading.request;
        if !inspection.problems.is_empty() && self.learn(request, &inspection.problems, placed, route) {
            return Ok(Verdict::Refused);
        }
        if inspection.problems.iter().any(|problem| is_permitted(request, problem)) || self.faults_output(&inspection) {
            return Ok(Verdict::Repairable);
        }
        Ok(Verdict::Clean(inspection.into_report()))
    }

    fn faults_output(&self, inspection: &Inspection) -> bool {
        let is_at_fault = |problem: &Problem| is_in_output_schema(&inspection.reading.request, problem.at);
        inspection.problems.iter().any(|problem| problem.severity == Severity::Error && is_at_fault(problem))
    }

    /// Returns whether anything is newly refused.
    fn learn(&mut self, request: &Request, problems: &[Problem], placed: &[Placed], route: &Route) -> bool {
        let history = &request.history;
        let parts = || history.system.iter().chain(&history.parts).chain(&history.result_parts);
        let media = parts().filter(|part| matches!(part.kind, PartKind::Media(_)));
        let media: HashMap<u32, Json> = media.map(|part| (part.json.at, part.json)).collect();
        let markers: HashMap<u32, Json> = parts().filter_map(|part| part.cache).map(|it| (it.at, it)).collect();
        let mut is_new = false;
        for problem in problems {
            if problem.rule == RuleId::UnsupportedField && markers.contains_key(&problem.at.at) {
                is_new |= !std::mem::replace(&mut self.markers, true);
            } else if !is_refusal(problem) {
                continue;
            } else if let Some(&part) = problem.at.ancestors().find_map(|value| media.get(&value.at)) {
                // A member that only describes the attachment can go without it.
                if problem.repair.as_ref().is_some_and(|repair| repair.safe) {
                    continue;
                }
                let Some(media) = route.wire.read_media(&mut Origin::new(route.api, part)) else { continue };
                is_new |= self.media.insert(identity(&media).to_owned(), problem.message.clone()).is_none();
            } else if let Some(tool) = refused_built_in(request, problem) {
                is_new |= self.built_ins.insert(tool.type_name.to_owned(), problem.message.clone()).is_none();
            } else if is_in_output_schema(request, problem.at) {
                let has_flag =
                    request.schemas.iter().any(|it| it.purpose == Purpose::Output && it.strict_flag.is_some());
                if has_flag && problem.severity == Severity::Error && self.strict_output.is_none() {
                    self.strict_output = Some(problem.message.clone());
                    is_new = true;
                }
            } else {
                is_new |= self.refuse_settings(request.root, problem, placed);
            }
        }
        is_new
    }

    fn refuse_settings(&mut self, body: Json, problem: &Problem, placed: &[Placed]) -> bool {
        let count = self.settings.len();
        let is_meant = |value: Json| value.contains(problem.at) || (problem.at != body && problem.at.contains(value));
        for &Placed { setting, path } in placed {
            let is_optional = !matches!(setting, Setting::Model | Setting::Tools);
            if is_optional && body.path(path).is_some_and(is_meant) && self.of_setting(setting).is_none() {
                self.settings.push((setting, problem.message.clone()));
            }
        }
        self.settings.len() > count
    }

    /// Refuses the format of the answer if even its repaired schema has an error, and returns whether it did.
    pub fn give_up_output(&mut self, report: &Report, placed: &[Placed]) -> bool {
        let paths = placed.iter().filter(|placed| placed.setting == Setting::Output);
        let pointers: Vec<String> = paths.map(|placed| format!("/{}", placed.path.replace('.', "/"))).collect();
        let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let found = errors.find(|finding| pointers.iter().any(|pointer| finding.pointer.starts_with(pointer)));
        self.settings.extend(found.map(|finding| (Setting::Output, finding.message.clone())));
        found.is_some()
    }
}

/// Whether the value at fault cannot stay. A repair that removes it would not say where it was in the caller's input.
fn is_refusal(problem: &Problem) -> bool {
    let is_error = problem.severity == Severity::Error;
    let Some(repair) = &problem.repair else { return is_error };
    match repair.edits[..] {
        [Edit::Rename(..)] => false,
        [Edit::Remove(removed)] if removed.contains(problem.at) => is_error || repair.safe,
        _ => is_error && !repair.safe,
    }
}

fn refused_built_in<'r, 'a>(request: &'r Request<'a>, problem: &Problem) -> Option<&'r Tool<'a>> {
    let is_in_list = request.tool_list.is_some_and(|tools| tools.contains(problem.at));
    if !is_in_list || is_permitted(request, problem) {
        return None;
    }
    let is_built_in =
        |tool: &&Tool| matches!(tool.kind, ToolKind::BuiltIn | ToolKind::Search) && !tool.is_cache_point();
    request.declared().filter(is_built_in).find(|tool| tool.entry.contains(problem.at))
}

fn is_in_output_schema(request: &Request, at: Json) -> bool {
    let mut outputs = request.schemas.iter().filter(|usage| usage.purpose == Purpose::Output);
    request.output.is_some() && outputs.any(|usage| usage.schema.root().json.contains(at))
}

/// Makes every safe repair, and those others that an error calls for and that lose nothing that was said.
pub(super) fn repair(text: &str, options: &Options) -> Result<Fixed, Error> {
    crate::fix::fix_where(text, &Options { allow_unsafe: true, ..options.clone() }, None, is_permitted)
}

fn is_permitted(request: &Request, problem: &Problem) -> bool {
    let Some(repair) = &problem.repair else { return false };
    if repair.safe || problem.severity != Severity::Error {
        return repair.safe;
    }
    let is_in = |value: Option<Json>| value.is_some_and(|value| value.contains(problem.at));
    if is_in(request.history.list) || is_in(request.history.system_field) {
        // These add a turn or a stand-in, or change an id or a role.
        matches!(
            problem.rule,
            RuleId::TrailingAssistant
                | RuleId::UndeclaredCall
                | RuleId::InvalidCallId
                | RuleId::DuplicateCallId
                | RuleId::RoleOrder
                | RuleId::InvalidRole
        )
    } else if is_in(request.tool_list) {
        // A tool may call for a setting, but the tools themselves are as `convert` made them.
        let changes_tools = |edit: &Edit| request.tool_list.is_some_and(|tools| tools.contains(edit.subject()));
        !repair.edits.iter().any(changes_tools)
    } else if !request.is_body() || is_in_output_schema(request, problem.at) {
        // These leave the answer in the shape that the caller expects.
        matches!(
            problem.rule,
            RuleId::OpenObject
                | RuleId::UnsupportedKeyword
                | RuleId::UnsupportedFormat
                | RuleId::UnsupportedPattern
                | RuleId::LargeMinItems
        )
    } else {
        true
    }
}
