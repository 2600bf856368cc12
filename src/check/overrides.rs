//! Options for single tools.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Deserialize;

use super::{Labeller, target};
use crate::json::Json;
use crate::json::sort_by_number;
use crate::wire::Schemas;
use crate::{Api, Error, GeminiField, Level, Options, Provider};

/// Each different set of options costs one more check of the input.
const MOST_SCOPES: usize = 64;

/// Options for some tools, and for the calls and results that name them. What it leaves unset stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Override {
    /// The tools' names. `*` stands for any text, and `\*` for a star.
    #[cfg_attr(feature = "generate", ts(type = "readonly string[]"))]
    pub tools: Vec<String>,
    /// Whether the tools are neither reported nor repaired.
    pub ignore: Option<bool>,
    /// The providers to check them for.
    #[serde(deserialize_with = "super::options::one_or_many")]
    #[cfg_attr(feature = "generate", ts(optional, type = "Provider | readonly Provider[]"))]
    pub provider: Vec<Provider>,
    /// The API that they go through.
    pub api: Option<Api>,
    /// The model that they go to.
    pub model: Option<String>,
    /// For inputs that are not requests: as if they were sent with this `strict`.
    pub strict: Option<bool>,
    /// The field that their schemas go into, for Gemini.
    pub gemini_field: Option<GeminiField>,
    /// The name of their MCP server.
    pub server: Option<String>,
    /// Whether advice is reported for them.
    pub advice: Option<bool>,
    /// Severities by rule name, which are merged with the earlier ones.
    #[serde(deserialize_with = "super::options::levels")]
    #[cfg_attr(feature = "generate", ts(optional, type = "Partial<Record<RuleName, Level>>"))]
    pub rules: BTreeMap<String, Level>,
}

impl Override {
    /// Takes every setting that `later` has.
    fn absorb(&mut self, later: &Self) {
        if !later.provider.is_empty() {
            self.provider.clone_from(&later.provider);
        }
        self.ignore = later.ignore.or(self.ignore);
        self.api = later.api.or(self.api);
        self.model = later.model.clone().or(self.model.take());
        self.strict = later.strict.or(self.strict);
        self.gemini_field = later.gemini_field.or(self.gemini_field);
        self.server = later.server.clone().or(self.server.take());
        self.advice = later.advice.or(self.advice);
        self.rules.extend(later.rules.clone());
    }

    /// `options` with these settings in place of its own.
    fn applied_to(&self, mut options: Options) -> Options {
        if !self.provider.is_empty() {
            options.provider.clone_from(&self.provider);
        }
        options.api = self.api.or(options.api);
        options.model = self.model.clone().or(options.model);
        options.strict = self.strict.or(options.strict);
        options.gemini_field = self.gemini_field.or(options.gemini_field);
        options.server = self.server.clone().or(options.server);
        options.advice = self.advice.unwrap_or(options.advice);
        options.rules.extend(self.rules.clone());
        options
    }
}

/// Refuses wrong options, and an override that lists no tools or is wrong in itself.
pub(crate) fn validate(options: &Options) -> Result<(), Error> {
    target::validate(options)?;
    for (index, entry) in options.overrides.iter().enumerate() {
        let fault = |reason: &dyn std::fmt::Display| Error::Usage(format!("in `overrides[{index}]`: {reason}"));
        if entry.tools.is_empty() {
            return Err(fault(&"`tools` has to list at least one name"));
        }
        target::validate(&entry.applied_to(Options { tables: options.tables.clone(), ..Options::default() }))
            .map_err(|error| fault(&error))?;
    }
    Ok(())
}

/// Which options hold for a part of the input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// The caller's own, without any override.
    Shared,
    /// Those at this index of [`Scopes::overridden`].
    Overridden(usize),
    Ignored,
}

/// The different sets of options that the tools of one input have.
#[derive(Clone)]
pub(crate) struct Scopes<'o> {
    pub shared: Cow<'o, Options>,
    pub overridden: Vec<Options>,
    /// The tools whose scope is not the shared one.
    by_tool: HashMap<String, Scope>,
}

impl<'o> Scopes<'o> {
    /// The same options for every tool.
    pub fn uniform(options: &'o Options) -> Self {
        Self { shared: Cow::Borrowed(options), overridden: Vec::new(), by_tool: HashMap::default() }
    }

    /// Matches the overrides against the tools of the input at `root`.
    pub fn find(root: Json, options: &'o Options) -> Result<Self, Error> {
        let mut scopes = Self::uniform(options);
        if options.overrides.is_empty() {
            return Ok(scopes);
        }
        let plain = Options { overrides: Vec::new(), ..options.clone() };
        let matcher = Matcher::new(&options.overrides);
        let reading = target::read(root, options, Schemas::Skipped);
        let names: foldhash::HashSet<&str> = Labeller::new(&reading.request).tool_names().collect();
        let mut distinct: Vec<Override> = Vec::new();
        for name in names {
            let Some(settings) = matcher.settings_for(name) else { continue };
            let scope = if settings.ignore == Some(true) {
                Scope::Ignored
            } else if let Some(index) = distinct.iter().position(|other| *other == settings) {
                Scope::Overridden(index)
            } else if distinct.len() < MOST_SCOPES {
                let own = settings.applied_to(plain.clone());
                target::validate(&own)?;
                scopes.overridden.push(own);
                distinct.push(settings);
                Scope::Overridden(distinct.len() - 1)
            } else {
                let reason = format!("the overrides give the tools more than {MOST_SCOPES} different sets of options");
                return Err(Error::Usage(reason));
            };
            scopes.by_tool.insert(name.to_owned(), scope);
        }
        Ok(scopes)
    }

    pub fn is_uniform(&self) -> bool {
        self.by_tool.is_empty()
    }

    /// The scope of a tool, or of what is outside all tools.
    pub fn of(&self, tool: Option<&str>) -> Scope {
        tool.and_then(|name| self.by_tool.get(name)).copied().unwrap_or(Scope::Shared)
    }

    /// Lets a tool keep its options under a new name.
    pub fn follow_rename(&mut self, old: &str, new: String) {
        if let Some(&scope) = self.by_tool.get(old) {
            self.by_tool.insert(new, scope);
        }
    }

    /// Sets the API wherever it was left to be detected.
    pub fn assume_api(&mut self, api: Api) {
        for options in self.overridden.iter_mut().chain([self.shared.to_mut()]) {
            options.api.get_or_insert(api);
        }
    }
}

/// Finds the overrides that cover a name. Each is known by its index.
struct Matcher<'o> {
    overrides: &'o [Override],
    exact: HashMap<String, Vec<usize>>,
    /// The texts around the wildcards of each pattern that has any.
    patterns: Vec<(Vec<String>, usize)>,
}

impl<'o> Matcher<'o> {
    fn new(overrides: &'o [Override]) -> Self {
        let mut matcher = Self { overrides, exact: HashMap::default(), patterns: Vec::new() };
        for (index, entry) in overrides.iter().enumerate() {
            for texts in entry.tools.iter().map(|pattern| split_at_wildcards(pattern)) {
                match &texts[..] {
                    [name] => matcher.exact.entry(name.clone()).or_default().push(index),
                    _ => matcher.patterns.push((texts, index)),
                }
            }
        }
        matcher
    }

    /// The overrides that cover `name`, as one.
    fn settings_for(&self, name: &str) -> Option<Override> {
        let mut covering = self.exact.get(name).cloned().unwrap_or_default();
        covering.extend(self.patterns.iter().filter(|(texts, _)| fits(name, texts)).map(|&(_, index)| index));
        sort_by_number(&mut covering, |&index| index);
        let mut settings = None;
        for index in covering {
            settings.get_or_insert_with(Override::default).absorb(&self.overrides[index]);
        }
        settings
    }
}

fn split_at_wildcards(pattern: &str) -> Vec<String> {
    let mut texts = Vec::new();
    let mut text = String::new();
    for character in pattern.chars() {
        match character {
            '*' if text.ends_with('\\') => text.replace_range(text.len() - 1.., "*"),
            '*' => texts.push(std::mem::take(&mut text)),
            _ => text.push(character),
        }
    }
    texts.push(text);
    texts
}

/// Whether `name` is these texts, with anything between them.
fn fits(name: &str, texts: &[String]) -> bool {
    let [first, middle @ .., last] = texts else { return false };
    let Some(inside) = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else { return false };
    middle.iter().try_fold(inside, |rest, text| rest.split_once(text).map(|(_, after)| after)).is_some()
}
