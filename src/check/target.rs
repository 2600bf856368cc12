//! Works out where an input is going, and which rows of that provider's table are in force.

use std::sync::Arc;

use enumset::EnumSet;

use super::stated::Stated;
use crate::json::Json;
use crate::model::{Purpose, Request, SchemaUse, ToolKind};
use crate::rules::{ActiveRow, Class, Classes, Needs, Rule, Subject};
use crate::tables::{Address, Holding, Plan, Profile};
use crate::wire::{self, Hint, Schemas};
use crate::{Api, Error, GeminiField, InputKind, Options, Provider, RuleId, Severity};

/// One provider, reached through one API, with one model.
#[derive(Clone)]
pub(crate) struct Target<'o> {
    pub provider: Provider,
    pub api: Api,
    pub profile: &'o Profile,
    pub plan: Arc<Plan>,
    pub options: &'o Options,
    /// How many providers the caller named, by their names or by a URL.
    pub named_providers: usize,
    /// Whether the caller named an API, by its name or by a URL.
    pub names_api: bool,
    /// Whether the rows that could only warn or advise are left out.
    pub seeks_only_errors: bool,
}

/// An input, and where it is going.
pub(crate) struct Reading<'a, 'o> {
    pub request: Request<'a>,
    pub model: Option<String>,
    pub targets: Vec<Target<'o>>,
}

/// Refuses options that contradict each other, or that name a rule or a provider that there is not.
pub(crate) fn validate(options: &Options) -> Result<(), Error> {
    for name in options.rules.keys() {
        RuleId::named(name).map_err(Error::Usage)?;
    }
    if let Some(url) = &options.url {
        Address::parse(url)?;
    }
    if let Some(messages) = &options.conversation {
        crate::wire::calls_in(messages.get(), false)?;
    }
    for &provider in &options.provider {
        let Some(identity) = options.tables.identity(provider) else {
            return Err(Provider::unknown(provider.name(), &options.tables.providers()));
        };
        if let (1, Some(api)) = (options.provider.len(), options.api)
            && !identity.apis.contains(&api)
        {
            let apis: Vec<String> = identity.apis.iter().map(Api::to_string).collect();
            return Err(Error::Usage(format!("`{provider}` has no `{api}` API, expected one of {}", apis.join(", "))));
        }
    }
    Ok(())
}

/// Reads the input, and finds its targets.
pub(crate) fn read<'a, 'o>(root: Json<'a>, options: &'o Options, schemas: Schemas) -> Reading<'a, 'o> {
    read_from(wire::unwrap_envelope(root), options, schemas, false)
}

/// The same for a body that toolvet has written for the API that `options` name.
#[cfg(feature = "calls")]
pub(crate) fn read_own<'a, 'o>(body: Json<'a>, options: &'o Options) -> Reading<'a, 'o> {
    read_from(body, options, Schemas::Walked, true)
}

fn read_from<'a, 'o>(root: Json<'a>, options: &'o Options, schemas: Schemas, is_own_work: bool) -> Reading<'a, 'o> {
    let stated = Stated::by(options);
    let model = stated.model.as_deref().or_else(|| wire::model_of(root));
    let implied =
        if stated.providers.is_empty() { model.and_then(|name| options.tables.implied_by(name)) } else { None };
    let only_provider = match stated.providers[..] {
        [only] => Some(only),
        // A gateway's spelling says nothing about the API.
        [] if model.is_some_and(|name| !name.contains('/')) => implied,
        _ => None,
    };
    let only_profile = only_provider.and_then(|provider| options.tables.profile(provider));
    let spoken = only_profile.map(|profile| profile.apis_for(model).collect()).unwrap_or_default();
    let mut request = wire::read(
        root,
        Hint { api: stated.api, spoken, is_certain: !stated.providers.is_empty(), is_own_work },
        schemas,
    );
    request.path = stated.path.map(str::to_owned);
    let target = |profile: &'o Profile| {
        let api = api_at(profile, stated.api, &request, model);
        Target {
            provider: profile.identity.provider,
            api,
            profile,
            plan: profile.plan(api, model),
            options,
            named_providers: stated.providers.len(),
            names_api: stated.api.is_some(),
            seeks_only_errors: false,
        }
    };
    let providers = providers(&request, &stated, model, implied);
    let targets = providers.into_iter().filter_map(|provider| options.tables.profile(provider)).map(target).collect();
    Reading { request, model: model.map(str::to_owned), targets }
}

/// The API that was `named`, or else the one whose shape the input has, or else the provider's usual one for the model.
fn api_at(profile: &Profile, named: Option<Api>, request: &Request, model: Option<&str>) -> Api {
    let apis = &profile.identity.apis;
    if let Some(api) = named.filter(|api| apis.contains(api)) {
        return api;
    }
    // Tools in a maker's shape may be bound for any model, but a conversation in it is for that maker's.
    let is_conversation = matches!(request.kind, InputKind::Request | InputKind::History);
    let serves = |&api: &Api| {
        if apis.contains(&api) && !profile.identity.native().contains(api) {
            return false;
        }
        if !profile.is_for_one_maker(api) {
            return apis.contains(&api);
        }
        is_conversation && (model.is_none() || profile.apis_for(model).any(|served| served == api))
    };
    request.api.filter(serves).or_else(|| profile.apis_for(model).next()).unwrap_or(apis[0])
}

fn providers(request: &Request, stated: &Stated, model: Option<&str>, implied: Option<Provider>) -> Vec<Provider> {
    if !stated.providers.is_empty() {
        return in_order(stated.providers.to_vec());
    }
    // The tools of a model API or an MCP server may be bound for any model. A platform's own tools stay there.
    let shape = request.api.filter(|api| !api.is_framework());
    let api = stated.api.or(shape.filter(|api| request.is_body() || api.wire().features().is_platform));
    let speaks = |provider: &Provider| api.is_none_or(|api| provider.speaks_natively(api));
    let mut speakers =
        Provider::ALL.iter().copied().filter(|&provider| provider != Provider::Compatible).filter(speaks);
    if let (Some(only), None) = (speakers.next(), speakers.next()) {
        return vec![only];
    }
    if let Some(provider) = implied {
        return vec![provider];
    }
    let usual: Vec<Provider> = Provider::DEFAULT.iter().copied().filter(speaks).collect();
    // None of the usual providers serves a model that is not its own.
    if usual.len() > 1 && model.is_some_and(is_real_name) { vec![Provider::Compatible] } else { usual }
}

/// A template has something like `${MODEL}` or `<model>` where the name will be.
fn is_real_name(model: &str) -> bool {
    !model.is_empty() && !model.contains(['$', '{', '<'])
}

/// Each provider once, in the order of reports.
pub(super) fn in_order(providers: Vec<Provider>) -> Vec<Provider> {
    if providers.len() < 2 {
        return providers;
    }
    // There are few, and the library's sort would add kilobytes to the module.
    let mut ordered = Vec::with_capacity(providers.len());
    for provider in providers {
        if let Err(place) = ordered.binary_search(&provider) {
            ordered.insert(place, provider);
        }
    }
    ordered
}

impl Reading<'_, '_> {
    /// Takes a body in the shape of an API that a named provider translates to be bound for that API.
    ///
    /// This is only for a body that is sent as it is. The input of a conversion shows where it comes from.
    pub fn follow_shape(&mut self) {
        let Some(api) = self.request.api.filter(|_| self.request.is_body()) else { return };
        for target in &mut self.targets {
            // A model's name alone does not say that the maker itself translates, and not some gateway.
            if target.named_providers > 0 && !target.names_api && target.profile.identity.translated.contains(api) {
                target.api = api;
                target.plan = target.profile.plan(api, self.model.as_deref());
            }
        }
    }
}

impl Target<'_> {
    /// The rows about `subjects` that are in force for `request`, under the caller's `rules` and `advice`.
    pub fn rows<'t>(
        &'t self,
        request: &Request,
        subjects: EnumSet<Subject>,
    ) -> impl Iterator<Item = (&'t dyn Rule, ActiveRow<'t>)> {
        self.plan.rows(self.profile, request, subjects).filter_map(|holding| self.activate(holding))
    }

    /// The row's rule and what it is run with, unless the caller's `rules` and `advice` turn it off.
    #[inline]
    pub fn activate<'t>(&self, holding: Holding<'t>) -> Option<(&'t dyn Rule, ActiveRow<'t>)> {
        let severity = self.severity(&holding).filter(|&it| it == Severity::Error || !self.seeks_only_errors)?;
        let Holding { row, index, keys, doubt, lists_models } = holding;
        let client = row.client.as_deref();
        let active = ActiveRow {
            rule: row.rule,
            index,
            severity,
            classes: row.classes,
            keys,
            client,
            doubt,
            lists_models,
            is_own: row.is_own,
        };
        Some((&*row.checker, active))
    }

    #[inline]
    fn severity(&self, Holding { row, doubt, .. }: &Holding) -> Option<Severity> {
        if !self.options.rules.is_empty()
            && let Some(level) = self.options.rules.get(row.rule.name())
        {
            return level.severity();
        }
        match row.severity {
            Severity::Error if doubt.is_some() => Some(Severity::Warning),
            Severity::Advice if !self.options.advice => None,
            severity => Some(severity),
        }
    }

    /// What the target needs of a tool whose schema is of this class.
    pub fn needs(&self, request: &Request, class: Class) -> Needs {
        let mut needs = Needs::default();
        for holding in self.plan.constraints(self.profile, request, class) {
            match self.severity(&holding) {
                Some(Severity::Error) => holding.row.checker.constrain(&mut needs),
                // A doubt is reason enough for a change that can be undone, but not for leaving a tool out.
                Some(Severity::Warning) => {
                    let max_tools = needs.max_tools;
                    holding.row.checker.constrain(&mut needs);
                    needs.max_tools = max_tools;
                }
                Some(Severity::Advice) | None => {}
            }
        }
        needs
    }

    /// Whether tools that are not yet in Gemini's shape go into its `parameters` field.
    pub fn uses_openapi(&self) -> bool {
        self.api.wire().features().openapi_dialect && self.options.gemini_field == Some(GeminiField::Parameters)
    }

    /// How a schema reaches this target. The set is empty if it does not.
    pub fn classes(&self, request: &Request, usage: &SchemaUse) -> Classes {
        let tool = usage.tool.map(|tool| &request.tools[tool]).filter(|_| usage.purpose == Purpose::Arguments);
        let search = tool.filter(|tool| tool.kind == ToolKind::Search).map(|_| Class::Search);
        let programmatic =
            tool.filter(|tool| tool.shape == Some(self.api) && tool.is_programmatic()).map(|_| Class::Programmatic);
        [self.class(request, usage), search, programmatic].into_iter().flatten().collect()
    }

    fn class(&self, request: &Request, usage: &SchemaUse) -> Option<Class> {
        let is_native = usage.tool.map_or(request.api, |tool| request.tools[tool].shape) == Some(self.api);
        let is_openapi = self.api.wire().features().openapi_dialect
            && (usage.schema.openapi || (self.uses_openapi() && !is_native && !request.is_body()));
        let strict = self.options.strict.filter(|_| !request.is_body()).or(usage.strict);
        Some(match (usage.purpose, strict) {
            (Purpose::Result, _) if !is_native => return None,
            (Purpose::Arguments, _) if is_openapi => Class::OpenApiTool,
            _ if is_openapi => Class::OpenApiOutput,
            (Purpose::Arguments, Some(true)) => Class::StrictTool,
            (Purpose::Arguments, Some(false)) => Class::LooseTool,
            (Purpose::Arguments, None) => Class::DefaultTool,
            (Purpose::Output, Some(true)) => Class::StrictOutput,
            (Purpose::Output, _) => Class::LooseOutput,
            (Purpose::Result, _) => Class::ToolResult,
        })
    }
}
