//! The tables that a call uses: the built-in ones, and over them the caller's own.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::built_in::{BARE, CITED, Edition};
use super::identity::{Identity, ModelName, provider_of};
use super::layer::Origin;
use super::profile::{Bases, Common};
use super::{Profile, ProviderInfo, built_in};
use crate::json::{Document, Json, Scratch};
use crate::rules::setting::{Fields, Invalid, one_or_many};
use crate::{Error, Provider};

/// Past this, a text is surely not what was meant: the built-in tables together are a tenth of it.
const LARGEST_TABLES: usize = 1 << 20;
const MOST_TABLES: usize = 64;
/// How many different texts of `tables` a thread keeps ready.
const MOST_KEPT: usize = 8;

/// Tables of your own, laid over the built-in ones. The default has none, and a clone is cheap.
///
/// ```
/// use toolvet::{Options, Provider, Tables, check};
///
/// let tables = Tables::parse(r#"{ "version": 1, "provider": "acme", "extends": "openai",
///     "rules": { "long-name": { "max": 12 } } }"#)?;
/// let options = Options { tables, ..Provider::named("acme")?.into() };
/// let report = check(r#"{ "name": "find_book_by_title", "description": "Finds a book." }"#, &options)?;
/// assert_eq!(report.findings[0].rule, "long-name");
/// # Ok::<(), toolvet::Error>(())
/// ```
#[derive(Clone)]
pub struct Tables {
    /// The JSON that they were read from.
    text: Option<Arc<str>>,
    /// One for each provider that the tables add or change.
    own: Arc<[Profile]>,
    built_in: &'static Edition,
}

impl Default for Tables {
    fn default() -> Self {
        Self { text: None, own: Arc::default(), built_in: &BARE }
    }
}

impl Tables {
    /// Reads the JSON of a table, or of a list of them. Each may build on those before it.
    ///
    /// # Errors
    ///
    /// If a table is not valid. The error has the place, and the values that are allowed there.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_over(&BARE, text)
    }

    /// The same tables, in which the built-in rows have their evidence and their wordings.
    pub(crate) fn cited(&self) -> Result<Self, Error> {
        match &self.text {
            Some(text) => Self::parse_over(&CITED, text),
            None => Ok(Self { built_in: &CITED, ..Self::default() }),
        }
    }

    fn parse_over(built_in: &'static Edition, text: &str) -> Result<Self, Error> {
        if text.len() > LARGEST_TABLES {
            return Err(Error::Usage(format!("`tables` is larger than the limit of {} MiB", LARGEST_TABLES >> 20)));
        }
        let mut scratch = Scratch::default();
        let document =
            Document::parse(text, &mut scratch).map_err(|reason| Error::Usage(format!("in `tables`: {reason}")))?;
        if document.root().items().nth(MOST_TABLES).is_some() {
            return Err(Error::Usage(format!("`tables` lists more than the limit of {MOST_TABLES}")));
        }
        let mut own = Vec::new();
        for (index, table) in one_or_many(document.root()).enumerate() {
            add(&mut own, built_in, table).map_err(|Invalid { pointer, message }| {
                match &pointer[table.pointer().len()..] {
                    "" => Error::Usage(format!("in `tables[{index}]`: {message}")),
                    place => Error::Usage(format!("in `tables[{index}]` at {place}: {message}")),
                }
            })?;
        }
        Ok(Self { text: Some(text.into()), own: own.into(), built_in })
    }

    /// The providers that these tables add or change.
    pub fn describe(&self) -> Vec<ProviderInfo> {
        self.own.iter().map(ProviderInfo::of).collect()
    }

    /// The rows of each provider that these tables add or change.
    #[cfg(feature = "wasm")]
    pub(crate) fn own_rows(&self) -> Vec<super::info::RowInfo<'_>> {
        self.own.iter().flat_map(super::info::RowInfo::all_of).collect()
    }

    /// A provider's name as people write it, if it is built in or these tables describe it.
    pub fn title(&self, provider: Provider) -> Option<&str> {
        self.identity(provider).map(|identity| identity.title.as_str())
    }

    #[cfg(feature = "wasm")]
    pub(crate) fn are_built_in(&self) -> bool {
        self.own.is_empty()
    }

    fn layers(&self) -> Layers<'_> {
        Layers { own: &self.own, built_in: self.built_in }
    }

    pub(crate) fn profile(&self, provider: Provider) -> Option<&Profile> {
        self.layers().profile(provider)
    }

    pub(crate) fn identity(&self, provider: Provider) -> Option<&Identity> {
        self.identities().find(|identity| identity.provider == provider)
    }

    /// The caller's own come first, so that they hide the built-in ones that they change.
    pub(super) fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.own.iter().map(|profile| &profile.identity).chain(built_in::identities())
    }

    /// The built-in providers, and then those that the tables add.
    pub(crate) fn providers(&self) -> Vec<Provider> {
        self.layers().providers()
    }

    /// The provider that a model's name implies.
    pub(crate) fn implied_by(&self, model: &str) -> Option<Provider> {
        let name = ModelName::new(model);
        let host = self.identities().find(|identity| identity.serves(&name));
        host.or_else(|| self.identities().find(|identity| identity.makes(&name))).map(|identity| identity.provider)
    }
}

fn add(own: &mut Vec<Profile>, built_in: &Edition, table: Json) -> Result<(), Invalid> {
    let provider = provider_of(Fields::of(table)?)?;
    let bases = Layers { own, built_in };
    let profile = Profile::read(table, bases.profile(provider), &bases)?;
    own.retain(|earlier| earlier.identity.provider != provider);
    // A table with `extends` starts the provider afresh, and so is no change that others could follow.
    if table.get("extends").is_none() {
        pass_on(own, provider, table)?;
    }
    own.push(profile);
    Ok(())
}

/// Applies a table for `provider` to the `others` that extend it, however indirectly.
fn pass_on(others: &mut [Profile], provider: Provider, table: Json) -> Result<(), Invalid> {
    // Each has one base and `provider` is not among them, so none is reached twice.
    let mut changed = vec![provider];
    while let Some(base) = changed.pop() {
        for heir in others.iter_mut().filter(|other| other.base == Some(base)) {
            heir.inherit(table, provider)?;
            changed.push(heir.identity.provider);
        }
    }
    Ok(())
}

/// Some profiles, over the built-in ones.
struct Layers<'t> {
    own: &'t [Profile],
    built_in: &'t Edition,
}

impl<'t> Layers<'t> {
    fn profile(&self, provider: Provider) -> Option<&'t Profile> {
        self.own.iter().find(|profile| profile.identity.provider == provider).or_else(|| self.built_in.get(provider))
    }
}

impl Bases for Layers<'_> {
    fn origin(&self) -> Origin {
        Origin::Own
    }

    fn common(&self) -> &Common {
        self.built_in.common()
    }

    fn get(&self, provider: Provider) -> Option<&Profile> {
        self.profile(provider)
    }

    fn providers(&self) -> Vec<Provider> {
        let added = self.own.iter().map(|profile| profile.identity.provider).filter(|own| !Provider::ALL.contains(own));
        Provider::ALL.iter().copied().chain(added).collect()
    }
}

/// A caller whose options come as JSON sends the same tables with every call, so the last few are kept.
impl<'de> Deserialize<'de> for Tables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        thread_local! {
            static KEPT: RefCell<Vec<(Box<RawValue>, Tables)>> = const { RefCell::new(Vec::new()) };
        }
        let Some(json) = Option::<Box<RawValue>>::deserialize(deserializer)? else { return Ok(Self::default()) };
        KEPT.with_borrow_mut(|kept| {
            let tables = match kept.iter().position(|(earlier, _)| earlier.get() == json.get()) {
                Some(index) => {
                    let (_, tables) = kept.remove(index);
                    tables
                }
                None => Self::parse(json.get()).map_err(serde::de::Error::custom)?,
            };
            kept.truncate(MOST_KEPT - 1);
            kept.insert(0, (json, tables.clone()));
            Ok(tables)
        })
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.own.iter().map(|profile| profile.identity.provider)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(max: usize) -> Tables {
        let text =
            format!(r#"{{ "version": 1, "provider": "openai", "rules": {{ "long-name": {{ "max": {max} }} }} }}"#);
        serde_json::from_str(&text).unwrap()
    }

    #[test]
    fn the_same_text_is_read_once_and_is_let_go_when_others_follow() {
        let first = table(10);
        assert!(Arc::ptr_eq(&first.own, &table(10).own));
        for max in 0..MOST_KEPT {
            table(20 + max);
        }
        assert_eq!(Arc::strong_count(&first.own), 1);
    }
}
