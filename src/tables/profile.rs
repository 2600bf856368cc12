//! Everything that is known of one provider, once its table has been laid over those that it builds on.

use super::condition::Condition;
use super::identity::{Identity, is_of, provider_of};
use super::layer::{self, Names, Origin};
use super::model::{Models, Patterns, normalize};
use super::plan::Plans;
use super::row::About;
use super::tokens::WeightEntry;
use super::{ApiPath, Row};
use crate::json::Json;
use crate::model::Apis;
use crate::rules::setting::{Fields, Invalid, Setting, Strings, api_named, text};
use crate::rules::{Level, Listed};
use crate::{Api, Provider};

/// The format of tables. A later toolvet goes on reading every earlier version.
const VERSION: usize = 1;

/// Tables can build on each other, so short ones could otherwise describe more than fits in memory.
pub(super) const MOST_ROWS: usize = 4096;

pub(crate) const KEYS: [&str; 23] = [
    "$schema",
    "version",
    "provider",
    "title",
    "description",
    "extends",
    "apis",
    "translates",
    "hosts",
    "paths",
    "gateways",
    "spellings",
    "families",
    "models",
    "newest",
    "toolTypes",
    "tokens",
    "makers",
    "evidence",
    "conditions",
    "rules",
    "changes",
    "rows",
];

/// What every provider starts from: `providers/common.toml`.
pub(super) struct Common {
    rows: Vec<Row>,
    paths: Vec<ApiPath>,
    weights: Vec<WeightEntry>,
}

impl Common {
    pub fn read(json: Json) -> Result<Self, Invalid> {
        let table = Fields::among(json, &["version", "paths", "evidence", "conditions", "rows", "tokens"])?;
        let mut rows = Vec::new();
        let names = Names::read("common", table, Origin::BuiltIn)?;
        layer::apply(&mut rows, table, &names, Apis::empty())?;
        rows.iter_mut().for_each(|row| row.is_common = true);
        Ok(Self { rows, paths: read_paths(table)?, weights: WeightEntry::read_all(table, &names)? })
    }
}

/// Where a table finds the providers that it builds on.
pub(super) trait Bases {
    fn common(&self) -> &Common;

    fn get(&self, provider: Provider) -> Option<&Profile>;

    fn providers(&self) -> Vec<Provider>;

    /// Whose table builds on them.
    fn origin(&self) -> Origin {
        Origin::BuiltIn
    }

    fn named(&self, name: Json) -> Result<&Profile, Invalid> {
        let profile = Provider::named(text(name)?).ok().and_then(|provider| self.get(provider));
        profile.ok_or_else(|| Invalid::at(name, &Provider::unknown(name.text(), &self.providers()).to_string()))
    }
}

/// One provider.
pub(crate) struct Profile {
    pub identity: Identity,
    /// The provider that it extends.
    pub(super) base: Option<Provider>,
    /// For the reference.
    pub description: String,
    paths: Vec<ApiPath>,
    pub models: Models,
    /// The types of tool, other than functions, that `convert` passes on if they are in this provider's shape.
    pub tool_types: Listed,
    pub rows: Vec<Row>,
    /// A later entry replaces what an earlier one gives.
    pub(super) weights: Vec<WeightEntry>,
    /// The APIs that it takes whole from a maker, each with the families that it serves there.
    makers_apis: Vec<(Apis, Patterns)>,
    pub(super) plans: Plans,
}

impl Profile {
    /// Reads a table. `earlier` is the provider that it changes, if that exists already.
    pub(super) fn read(json: Json, earlier: Option<&Self>, bases: &dyn Bases) -> Result<Self, Invalid> {
        check_version(Fields::of(json)?)?;
        let table = Fields::among(json, &KEYS)?;
        let provider = provider_of(table)?;
        let base = match table.find("extends") {
            Some(name) => Some(bases.named(name)?),
            None => earlier,
        };
        let identity = Identity::read(table, earlier.or(base).map(|known| &known.identity))?;
        let mut profile = Self::starting_from(base, bases.common(), identity);
        if let Some(earlier) = earlier
            && table.find("extends").is_none()
        {
            profile.rows.clone_from(&earlier.rows);
            profile.base = earlier.base;
        }

        let names = Names::read(provider.name(), table, bases.origin())?;
        let translated: Apis = table.optional("translates")?.unwrap_or_default();
        if !translated.is_empty() {
            profile.add_demands_of(translated, bases);
        }
        for maker in table.list("makers")? {
            profile.add_maker(maker, bases, &names)?;
            profile.refuse_oversized(maker)?;
        }
        profile.add_facts(table)?;
        profile.weights.extend(WeightEntry::read_all(table, &names)?);
        layer::apply(&mut profile.rows, table, &names, translated)?;
        profile.refuse_oversized(json)?;
        Ok(profile)
    }

    /// Applies the rows of a later table for `base`, which this provider extends.
    pub(super) fn inherit(&mut self, json: Json, base: Provider) -> Result<(), Invalid> {
        let table = Fields::of(json)?;
        let names = Names::read(base.name(), table, Origin::PassedOn)?;
        layer::apply(&mut self.rows, table, &names, table.optional("translates")?.unwrap_or_default())?;
        self.refuse_oversized(json)
    }

    fn refuse_oversized(&self, place: Json) -> Result<(), Invalid> {
        if self.rows.len().max(self.weights.len()).max(self.models.known.len()).max(self.models.newest.len())
            > MOST_ROWS
        {
            return Err(Invalid::at(place, &format!("the provider would have more than {MOST_ROWS} rows or models")));
        }
        Ok(())
    }

    /// How the paths of the APIs that it speaks end.
    pub fn spoken_paths(&self) -> impl Iterator<Item = &ApiPath> {
        self.paths.iter().filter(|path| self.identity.apis.contains(&path.api))
    }

    /// Whether it speaks `api` only for the models of that API's maker.
    pub fn is_for_one_maker(&self, api: Api) -> bool {
        self.identity.apis.contains(&api) && self.makers_apis.iter().any(|(apis, _)| apis.contains(api))
    }

    /// The families of models for which it takes an API whole from their maker.
    #[cfg(feature = "generate")]
    pub fn makers_families(&self) -> impl Iterator<Item = &str> {
        self.makers_apis.iter().flat_map(|(_, families)| families.iter())
    }

    /// The APIs through which it serves `model`, the usual one first.
    pub fn apis_for(&self, model: Option<&str>) -> impl Iterator<Item = Api> {
        let mut served = self.identity.native();
        if !self.makers_apis.is_empty() {
            let name = model.map(normalize).unwrap_or_default();
            let mut its_makers = Apis::empty();
            let mut other_makers = Apis::empty();
            for (apis, families) in &self.makers_apis {
                if is_of(families, &name) { its_makers |= *apis } else { other_makers |= *apis }
            }
            served -= other_makers - its_makers;
        }
        if served.is_empty() {
            served.insert(self.identity.apis[0]);
        }
        self.identity.apis.iter().copied().filter(move |&api| served.contains(api))
    }

    fn starting_from(base: Option<&Self>, common: &Common, identity: Identity) -> Self {
        Self {
            identity,
            base: base.map(|base| base.identity.provider),
            description: String::new(),
            paths: base.map_or(&common.paths, |base| &base.paths).clone(),
            models: base.map(|base| base.models.clone()).unwrap_or_default(),
            tool_types: base.map_or(Listed::Only(Strings::default()), |base| base.tool_types.clone()),
            rows: base.map_or_else(|| common.rows.clone(), |base| base.heritable_rows().cloned().collect()),
            weights: base.map_or(&common.weights, |base| &base.weights).clone(),
            makers_apis: base.map(|base| base.makers_apis.clone()).unwrap_or_default(),
            plans: Plans::default(),
        }
    }

    /// Where `compatible` names a client, it guesses which server is meant. A table of a known server needs no guess.
    fn heritable_rows(&self) -> impl Iterator<Item = &Row> {
        let is_any_server = self.identity.provider == Provider::Compatible;
        self.rows.iter().filter(move |row| !(is_any_server && row.client.is_some()))
    }

    /// Takes what these APIs demand on any server.
    fn add_demands_of(&mut self, apis: Apis, bases: &dyn Bases) {
        let rows = bases.get(Provider::Compatible).into_iter().flat_map(Self::heritable_rows);
        self.rows.extend(rows.filter(|row| !row.is_common).filter_map(|row| row.only_on(apis)));
    }

    /// Takes the rows of a provider whose models this one serves.
    fn add_maker(&mut self, json: Json, bases: &dyn Bases, names: &Names) -> Result<(), Invalid> {
        let entry = Fields::among(json, &["provider", "api", "when", "about", "severity"])?;
        let maker = bases.named(entry.require("provider")?)?;
        let apis = entry.optional("api")?.unwrap_or(Apis::all());
        let about: Option<About> = entry.optional("about")?;
        let when = match (entry.find("when"), about) {
            (Some(when), _) => Condition::read(when, &names.conditions)?,
            (None, Some(About::Model)) => Condition::Family(maker.identity.families.clone()),
            (None, _) => Condition::ALWAYS,
        };
        let Some(gravest) = entry.optional("severity")?.unwrap_or(Level::Error).severity() else { return Ok(()) };
        for row in maker.rows.iter().filter(|row| !row.is_common && about.is_none_or(|about| row.about == about)) {
            // A row about the model that names no API also holds on one that the maker itself only translates.
            let names_no_api = about == Some(About::Model) && row.apis == !maker.identity.translated;
            let apis = if names_no_api { apis } else { apis & row.apis };
            if !apis.is_disjoint(self.identity.spoken()) {
                self.rows.push(Row { apis, when: when.clone().and(&row.when), ..row.clone().at_most(gravest) });
            }
        }
        if about.is_none() && entry.find("api").is_some() {
            self.makers_apis.push((apis, maker.identity.families.clone()));
        }
        self.models.add(&maker.models);
        Ok(())
    }

    fn add_facts(&mut self, table: Fields) -> Result<(), Invalid> {
        self.description = table.optional("description")?.unwrap_or_default();
        self.paths.extend(read_paths(table)?);
        if let Some(types) = table.optional("toolTypes")? {
            self.tool_types = types;
        }
        let known: Strings = table.optional("models")?.unwrap_or_default();
        let mut own = Models { known: known.iter().map(normalize).collect(), newest: Vec::new() };
        for (pattern, json) in table.members("newest")? {
            let newest = normalize(text(json)?);
            if !own.known.contains(&newest) && !self.models.known.contains(&newest) {
                return Err(Invalid::expected(json, "one of the table's `models`"));
            }
            own.newest.push((normalize(pattern), newest));
        }
        self.models.add(&own);
        Ok(())
    }
}

fn check_version(table: Fields) -> Result<(), Invalid> {
    let version = table.require("version")?;
    if usize::read(version)? != VERSION {
        return Err(Invalid::expected(version, &format!("{VERSION}, the only version that this toolvet reads")));
    }
    Ok(())
}

fn read_paths(table: Fields) -> Result<Vec<ApiPath>, Invalid> {
    let mut paths = Vec::new();
    for (name, json) in table.members("paths")? {
        let api = api_named(name, json)?;
        paths.extend(Strings::read(json)?.iter().map(|ending| ApiPath { api, ending: ending.to_owned() }));
    }
    Ok(paths)
}
