//! The members of the body: the model, limits, sampling and the tool list.

use super::LossKind;
use super::lowering::{Lowering, Placed};
use crate::json::{Document, Json, Scratch, Value};
use crate::model::{CacheMarker, Content, Origin, Setting};
use crate::text::code;
use crate::wire::portable::MemberUse;
use crate::wire::{insert_at, lifetime_of};
use crate::{Error, Provider, RuleId};

/// The output limit where the target needs one. Every current model allows it, and SDKs send it without streaming.
const USUAL_MAX_TOKENS: usize = 8192;

impl<'a> Lowering<'a> {
    /// Returns what the system text has to ask for, because no setting can.
    pub fn lower_body(
        &mut self,
        settings: &[(Setting, Value<'a>)],
        mut origin: Origin<'a>,
    ) -> Result<Option<Content<'a>>, Error> {
        if let Some(model) = self.route.options.model.as_deref() {
            self.place(Setting::Model, model.into());
        }
        for (setting, value) in settings {
            if let Some(at) = self.source_of(*setting, &origin) {
                self.lower_setting(*setting, at, value.clone());
            }
        }
        self.add_defaults(&origin);
        self.lower_tool_list()?;
        self.lower_choice(&origin);
        let instruction = self.lower_output(&mut origin)?;
        self.lower_other_members(origin);
        Ok(instruction)
    }

    /// Where the source has a setting.
    pub fn source_of(&self, setting: Setting, origin: &Origin<'a>) -> Option<Json<'a>> {
        self.route.source.turn_keys().paths_of(setting).find_map(|path| origin.find(path))
    }

    /// Writes a setting, and returns whether the target has a place for it.
    pub fn place(&mut self, setting: Setting, value: Value<'a>) -> bool {
        let mut paths = self.route.wire.turn_keys().paths_of(setting);
        // Those who only copy a format may not know its newer keys.
        let path = if self.route.has_extras() { paths.next() } else { paths.last() };
        if let Some(path) = path {
            self.place_at(setting, path, value);
        }
        path.is_some()
    }

    pub fn place_at(&mut self, setting: Setting, path: &'static str, value: Value<'a>) {
        insert_at(&mut self.body, path, value);
        self.placed.push(Placed { setting, path });
    }

    fn has_placed(&self, setting: Setting) -> bool {
        self.placed.iter().any(|placed| placed.setting == setting)
    }

    fn lower_setting(&mut self, setting: Setting, at: Json<'a>, value: Value<'a>) {
        let capacity = self.route.capacity;
        let kind = match setting {
            Setting::ThinkingMode | Setting::ThinkingBudget | Setting::Effort => LossKind::Reasoning,
            Setting::CacheKey => LossKind::Cache,
            _ => LossKind::Setting,
        };
        let portable = match setting {
            Setting::Model if !self.has_placed(setting) && self.route.options.model.is_none() => {
                return self.lose(kind, at, "the model is another provider's, so name one of the target's as `model`");
            }
            Setting::Model | Setting::Tools | Setting::ToolChoice | Setting::ParallelCalls | Setting::Output => return,
            Setting::Stop if at.is_empty() => return,
            Setting::Stream if !at.is_true() => {
                self.place(setting, value);
                return;
            }
            Setting::MaxTokens => (at.number() >= Some(1.0)).then_some(value),
            Setting::Temperature => (at.number() <= Some(capacity.max_temperature)).then_some(value),
            // Each maker's modes and budgets mean something else.
            Setting::ThinkingMode | Setting::ThinkingBudget => self.route.is_same_maker.then_some(value),
            Setting::Effort => {
                capacity.efforts.iter().find(|effort| effort.eq_ignore_ascii_case(at.text())).map(|&it| it.into())
            }
            Setting::CacheKey => self.route.has_extras().then_some(value),
            _ => Some(value),
        };
        let key = || code(at.key().unwrap_or_default());
        if let Some(reason) = self.refusals.of_setting(setting) {
            self.lose(kind, at, format!("the target refuses {}: {reason}", key()));
        } else if !portable.is_some_and(|value| self.place(setting, value)) {
            self.lose(kind, at, format!("the target has no setting for this value of {}", key()));
        }
    }

    fn add_defaults(&mut self, origin: &Origin<'a>) {
        let route = self.route;
        let source_streams = route.source_api.portable().capacity().streams_by_default;
        if source_streams != route.capacity.streams_by_default && self.source_of(Setting::Stream, origin).is_none() {
            self.place(Setting::Stream, source_streams.into());
        }
        // On Bedrock, Claude's default is so low that it cuts calls off.
        let is_claudes_own = route.has_extras() && route.maker == Some(Provider::Anthropic);
        if (route.capacity.needs_max_tokens || is_claudes_own) && !self.has_placed(Setting::MaxTokens) {
            let budget = self.source_of(Setting::ThinkingBudget, origin).and_then(Json::number).unwrap_or_default();
            let budget = if self.has_placed(Setting::ThinkingBudget) { budget as usize } else { 0 };
            let limit = USUAL_MAX_TOKENS.saturating_add(budget);
            self.place(Setting::MaxTokens, limit.into());
            self.note(RuleId::MissingField, origin.json, format!("limit the answer to {limit} tokens"));
        }
    }

    fn lower_tool_list(&mut self) -> Result<(), Error> {
        let Some(list) = &self.tools.list else { return Ok(()) };
        let mut written = None;
        if let Some(marker) = self.request.declared().filter_map(|tool| tool.cache).last() {
            if self.takes_markers() {
                let mut scratch = Scratch::default();
                let document = Document::parse(list, &mut scratch)?;
                let cache = CacheMarker { lifetime: lifetime_of(marker).and_then(Json::str) };
                written = self.route.portable.mark_tools(document.root(), cache).map(|marked| marked.to_json());
            }
            if written.is_none() {
                self.lose_marker(marker);
            }
        }
        if self.place(Setting::Tools, written.map_or(Value::Literal(list), Value::Parsed)) {
            return Ok(());
        }
        Err(Error::Input(format!("{} cannot hold tools", self.route.wire.title())))
    }

    /// Lists the members that no typed value holds.
    fn lower_other_members(&mut self, mut origin: Origin<'a>) {
        let route = self.route;
        let source = route.source_api.portable().capacity();
        for path in route.source.keys().lists.iter().copied().chain(route.source.history_key()) {
            origin.take(origin.find(path));
        }
        for path in source.other_tools {
            // An empty object is enough to turn a search on.
            if let Some(tools) = origin.take(origin.find(path)).filter(|tools| tools.to_string() != "[]") {
                self.lose(LossKind::Tool, tools, format!("the target does not have the tools of {}", code(path)));
            }
        }
        for member in origin.unread().into_iter().filter(|member| !member.is_empty()) {
            let key = member.key().unwrap_or_default();
            let is_shared = source.shared_keys.contains(&key) && route.capacity.shared_keys.contains(&key);
            if is_shared && route.is_same_provider && member.parent() == Some(origin.json) {
                self.body.push((key.into(), member.into()));
                continue;
            }
            let kind = match MemberUse::of(key) {
                MemberUse::Bookkeeping => continue,
                MemberUse::Reasoning => LossKind::Reasoning,
                MemberUse::Cache => LossKind::Cache,
                MemberUse::Description | MemberUse::Unknown => LossKind::Setting,
            };
            self.lose(kind, member, format!("{} is not carried to the target", code(key)));
        }
    }
}
