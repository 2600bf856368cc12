//! The one target of a conversion, and what it takes.

use crate::check::target::{Reading, Target};
use crate::json::Json;
use crate::model::{Apis, Tool};
use crate::rules::{Class, Listed, Need, Needs, RuleId};
use crate::text::names::{Alphabet, PORTABLE_LENGTH};
use crate::wire::Features;
use crate::{Api, Error, Level, Options, Provider};

/// A target, and what it needs of each kind of tool under the caller's `rules`.
pub(super) struct Destination<'t> {
    pub target: &'t Target<'t>,
    /// The options for checking the output, in which each tool says for itself whether it is strict.
    pub options: Options,
    pub features: Features,
    pub loose: Needs,
    /// This and `openapi` are empty if no tool has a use for them.
    pub strict: Needs,
    pub openapi: Needs,
}

impl<'t> Destination<'t> {
    pub fn of(reading: &'t Reading<'_, 't>) -> Result<Self, Error> {
        let Reading { request, model, targets } = reading;
        let target = match &targets[..] {
            [only] if only.named_providers > 0 || only.names_api || model.is_some() => only,
            _ => {
                let all = Provider::ALL.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
                return Err(Error::Usage(format!("converting needs exactly one provider, expected one of {all}")));
            }
        };
        let options = Options {
            api: Some(target.api),
            model: model.clone(),
            rules: target.options.rules.clone(),
            tables: target.options.tables.clone(),
            ..target.provider.into()
        };
        let features = target.api.wire().features();
        let asks_for_strict = |tool: &Tool| tool.strict.is_some_and(Json::is_true);
        let uses_strict = target.options.strict.unwrap_or_else(|| request.tools.iter().any(asks_for_strict));
        let needs_if = |is_used: bool, class| if is_used { target.needs(request, class) } else { Needs::default() };
        let mut loose = target.needs(request, Class::LooseTool);
        if target.options.portable_names {
            loose.alphabet = Some(loose.alphabet.unwrap_or(Alphabet::ANY).portable());
            loose.max_name = Some(loose.max_name.map_or(PORTABLE_LENGTH, |max| max.min(PORTABLE_LENGTH)));
        }
        Ok(Self {
            target,
            options,
            features,
            loose,
            strict: needs_if(uses_strict, Class::StrictTool),
            openapi: needs_if(features.openapi_dialect, Class::OpenApiTool),
        })
    }

    pub fn has_strict(&self) -> bool {
        self.features.strict && !self.strict.has(Need::NoStrictFlag)
    }

    pub fn has_namespaces(&self) -> bool {
        self.features.namespaces && self.surely_takes_type("namespace")
    }

    pub fn has_custom_tools(&self) -> bool {
        self.features.custom_tools && self.surely_takes_type("custom")
    }

    /// A doubt is reason enough to send a tool as another type, though not to leave it out.
    fn surely_takes_type(&self, name: &str) -> bool {
        self.target.profile.tool_types.allows(name) && self.loose.tool_types.iter().all(|types| types.allows(name))
    }

    /// Whether a built-in tool is worth passing on. Nothing can be said against one of an unknown type.
    pub fn takes_built_in(&self, tool: &Tool) -> bool {
        // A row that names all of an API's types holds even where the written list no longer shows which API it is for.
        let is_excluded = |types: &Listed| matches!(types, Listed::Only(_)) && !types.allows(tool.type_name);
        let is_listed = || {
            (self.target.profile.tool_types.allows(tool.type_name) && !self.loose.tool_types.iter().any(is_excluded))
                || self.level(RuleId::UnsupportedToolType).is_some_and(|level| level != Level::Error)
        };
        tool.shape == Some(self.target.api) && (!tool.is_known || is_listed())
    }

    /// Whether a field of a tool is one that another format keeps secrets in, such as a webhook's `headers`.
    pub fn must_not_see(&self, key: &str) -> bool {
        let is_private_to = |api: Api| api.wire().keys().private.contains(&key);
        Apis::all().iter().any(is_private_to) && !is_private_to(self.target.api)
    }

    /// The level that the caller gave a rule.
    pub fn level(&self, rule: RuleId) -> Option<Level> {
        self.options.rules.get(rule.name()).copied()
    }
}
