//! One pass over a request, which notes the features that it has.

use enumset::EnumSet;
use strum::EnumCount;

use super::{Classes, Has, Sign, Trigger};
use crate::json::{Json, NameFilter};
use crate::model::{Details, History, Part, PartKind, Placement, Request, Tool, ToolKind, TurnKind};
use crate::schema::Keywords;
use crate::{Api, InputKind};

/// What a request has. It may show too much, and never shows too little.
pub(crate) struct Survey {
    features: EnumSet<Has>,
    /// For each feature, its names, classes or keywords.
    marks: [u64; Has::COUNT],
}

/// What a survey has to know besides the request.
pub(crate) struct Occasion {
    /// The API that the target is reached through.
    pub api: Api,
    /// The classes in which the request's schemas reach it.
    pub classes: Classes,
    pub wants_advice: bool,
    /// Whether limits are counted even where the input is too small to exceed them.
    pub measures: bool,
}

impl Survey {
    pub fn of(request: &Request, Occasion { api, classes, wants_advice, measures }: Occasion) -> Self {
        let mut survey = Self { features: EnumSet::empty(), marks: [0; Has::COUNT] };
        survey.add(Has::Anything.into());
        survey.note(Has::Advice, wants_advice);
        survey.note(Has::Damage, is_damaged(request));
        survey.note(Has::OtherApi, request.api != Some(api) || request.written_for.is_some());
        let size = if measures { u64::MAX } else { request.root.document().text.len() as u64 };
        survey.add(Sign { feature: Has::Size, marks: u64::MAX >> (size | 1).leading_zeros() });
        survey.note(Has::SeveralTools, request.tools.len() > 1);
        if let Some(choice) = &request.choice {
            survey.note(Has::ChosenTools, !choice.names.is_empty() || !choice.types.is_empty());
        }
        survey.note(Has::Framework, request.api.is_some_and(Api::is_framework));
        survey.note(Has::Choice, request.choice.is_some() || request.parallel_calls.is_some());
        survey.note(Has::Output, request.output.is_some());
        survey.note(Has::Schemas, !classes.is_empty() || request.output.is_some());
        survey.add(classes.into());
        if request.is_body() {
            survey.note_names(Has::Body, request.root.keys());
            survey.note_names(Has::InnerKeys, request.root.entries().map(|(_, member)| member.keys()).collect());
        }
        for usage in &request.schemas {
            survey.add(usage.schema.keywords.into());
            survey.note(Has::SchemaDefects, !usage.schema.defects.is_empty());
        }
        for tool in &request.tools {
            survey.note_tool(tool);
            survey.note(Has::ForeignTools, tool.shape != Some(api));
        }
        survey.note_history(&request.history);
        survey
    }

    /// A first test of `trigger`, which takes no branch and rules out most.
    #[inline]
    pub fn may_trigger(&self, trigger: &Trigger) -> bool {
        self.features.is_superset(trigger.features) & self.shows(trigger.rarest)
    }

    #[inline]
    pub fn triggers(&self, trigger: &Trigger) -> bool {
        self.may_trigger(trigger) && trigger.others.iter().all(|&sign| self.shows(sign))
    }

    #[inline]
    fn shows(&self, sign: Sign) -> bool {
        self.marks[sign.feature as usize] & sign.marks != 0
    }

    /// The keywords that occur in the request's schemas.
    pub fn keywords(&self) -> Keywords {
        Keywords::from_u64_truncated(self.marks[Has::Keywords as usize])
    }

    fn note_tool(&mut self, tool: &Tool) {
        let keys = tool.entry.keys() | tool.definition.keys();
        self.note_names(Has::Tools, keys);
        if !is_plain_function(tool) {
            self.note_names(Has::SpecialTools, keys);
        }
        self.note(Has::CacheMarkers, tool.cache.is_some());
    }

    fn note_history(&mut self, history: &History) {
        self.note(Has::History, history.list.is_some());
        self.note(Has::Calls, !history.calls.is_empty());
        self.note(Has::Results, !history.results.is_empty());
        self.note(Has::ToolUse, !history.calls.is_empty() || !history.results.is_empty());
        self.note(Has::References, !history.references.is_empty());
        self.note(Has::CacheMarkers, history.automatic_cache.is_some());
        for turn in &history.turns {
            self.note_names(Has::Turns, turn.json.keys());
            self.note_names(Has::ItemTypes, NameFilter::of(turn.item_type));
            self.note(Has::EmptyTurns, turn.content.is_none_or(Json::is_empty));
            self.note(Has::ItemIds, turn.item_id.is_some());
            self.note(Has::Thinking, turn.kind == TurnKind::Reasoning);
            if let Some(role) = turn.role_name {
                self.note_names(Has::Roles, NameFilter::of(role.text()));
            }
        }
        for parts in [&history.system, &history.parts, &history.result_parts] {
            parts.iter().for_each(|part| self.note_part(part));
        }
        for call in &history.calls {
            self.note_names(Has::Parts, call.json.keys());
            self.note(Has::Mispairing, is_mispaired(history, call.part));
        }
        for result in &history.results {
            self.note_names(Has::Parts, result.holder.keys());
            self.note(Has::Mispairing, is_mispaired(history, result.part));
        }
    }

    #[inline]
    fn note_part(&mut self, part: &Part) {
        self.note_names(Has::Parts, part.json.keys());
        self.note(Has::CacheMarkers, part.cache.is_some() || matches!(part.kind, PartKind::CachePoint));
        self.note(Has::Thinking, part.is_thinking());
        self.note(Has::Media, matches!(part.kind, PartKind::Media(_)));
        self.note(Has::HostedCalls, part.is_hosted());
        if let Some(tag) = part.tag {
            self.note_names(Has::PartTypes, NameFilter::of(tag.text()));
        }
    }

    #[inline(always)]
    fn note(&mut self, feature: Has, is_there: bool) {
        self.features |= if is_there { EnumSet::only(feature) } else { EnumSet::empty() };
    }

    #[inline(always)]
    fn note_names(&mut self, feature: Has, names: NameFilter) {
        self.add(feature.named(names));
    }

    #[inline(always)]
    fn add(&mut self, sign: Sign) {
        self.features |= sign.feature;
        self.marks[sign.feature as usize] |= sign.marks;
    }
}

fn is_damaged(request: &Request) -> bool {
    let document = request.root.document();
    request.kind == InputKind::Unknown
        || !request.malformed.is_empty()
        || !request.history.foreign.is_empty()
        || !document.lone_surrogates.is_empty()
        || document.repeats_keys()
}

fn is_plain_function(tool: &Tool) -> bool {
    (tool.kind, tool.type_name) == (ToolKind::Function, "function")
        && tool.deferred.is_none()
        && tool.namespace.is_none()
        && tool.examples.is_none()
        && !tool.callers.code
        && matches!(tool.details, Details::None)
}

#[inline]
fn is_mispaired(history: &History, part: usize) -> bool {
    let link = history.link(part);
    link.partner.is_none() || link.repeats.is_some() || link.placement != Placement::InPlace
}
