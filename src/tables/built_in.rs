//! The files of `providers/`. The build turns each into JSON, which is read when it is first needed.

use std::sync::OnceLock;

use super::identity::Identity;
use super::profile::{Bases, Common};
use super::{Profile, Tables};
use crate::json::{Document, Json, Scratch};
use crate::rules::setting::{Fields, Invalid};
use crate::{Api, Provider};

const COUNT: usize = Provider::ALL.len();

/// The built-in tables as JSON, and the profiles that have been read from them.
pub(super) struct Edition {
    common_text: &'static str,
    /// In the order of [`Provider::ALL`].
    texts: [&'static str; COUNT],
    common: OnceLock<Common>,
    profiles: [OnceLock<Profile>; COUNT],
}

/// The tables without their evidence and their wordings, which are most of their size and which no check reads.
pub(super) static BARE: Edition = include!(concat!(env!("OUT_DIR"), "/bare.rs"));
/// The whole tables.
pub(super) static CITED: Edition = include!(concat!(env!("OUT_DIR"), "/cited.rs"));

/// Only the keys of each table's [`Identity`], in the order of [`Provider::ALL`].
static IDENTITY_TEXTS: [&str; COUNT] = include!(concat!(env!("OUT_DIR"), "/identities.rs"));

/// A test reads every file, so a fault in one never gets into a release.
fn decode<T>(name: &str, text: &str, read: &dyn Fn(Json) -> Result<T, Invalid>) -> T {
    let mut scratch = Scratch::default();
    let document = Document::parse(text, &mut scratch).map_err(|reason| reason.to_string());
    let decoded = document.and_then(|document| read(document.root()).map_err(|fault| fault.to_string()));
    decoded.unwrap_or_else(|fault| panic!("providers/{name}.toml is not valid: {fault}"))
}

fn index_of(provider: Provider) -> Option<usize> {
    Provider::ALL.iter().position(|&built_in| built_in == provider)
}

pub(super) fn identities() -> &'static [Identity] {
    static IDENTITIES: OnceLock<Vec<Identity>> = OnceLock::new();
    let read = |(provider, text): (&Provider, &str)| {
        decode(provider.name(), text, &|json| Identity::read(Fields::of(json)?, None))
    };
    IDENTITIES.get_or_init(|| Provider::ALL.iter().zip(IDENTITY_TEXTS).map(read).collect())
}

/// A built-in provider, with its evidence and its wordings.
#[cfg(any(test, feature = "generate"))]
pub(crate) fn profile(provider: Provider) -> Option<&'static Profile> {
    CITED.get(provider)
}

impl Edition {
    const fn new(common_text: &'static str, texts: [&'static str; COUNT]) -> Self {
        Self { common_text, texts, common: OnceLock::new(), profiles: [const { OnceLock::new() }; COUNT] }
    }
}

impl Bases for Edition {
    fn common(&self) -> &Common {
        self.common.get_or_init(|| decode("common", self.common_text, &Common::read))
    }

    fn get(&self, provider: Provider) -> Option<&Profile> {
        let index = index_of(provider)?;
        let read = || decode(provider.name(), self.texts[index], &|json| Profile::read(json, None, self));
        Some(self.profiles[index].get_or_init(read))
    }

    fn providers(&self) -> Vec<Provider> {
        Provider::ALL.to_vec()
    }
}

impl Provider {
    /// The provider's name as people write it. For one that is not built in, ask [`Tables::title`].
    pub fn title(self) -> &'static str {
        index_of(self).map_or("your own provider", |index| &identities()[index].title)
    }

    /// The APIs that a built-in provider speaks. The first is assumed when the input does not show which is meant.
    pub fn apis(self) -> &'static [Api] {
        index_of(self).map_or(&[], |index| &identities()[index].apis)
    }

    /// Whether a built-in provider speaks `api`, and does not translate it to another.
    pub(crate) fn speaks_natively(self, api: Api) -> bool {
        index_of(self).is_some_and(|index| identities()[index].native().contains(api))
    }

    /// The built-in provider that a model's name implies. The same weights may be served by others, whose prefix says
    /// so.
    pub fn of_model(name: &str) -> Option<Self> {
        Tables::default().implied_by(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{RuleId, Severity};
    use crate::tables::{Evidence, Wording};

    fn profiles() -> impl Iterator<Item = &'static Profile> {
        Provider::ALL.iter().map(|&provider| profile(provider).unwrap())
    }

    #[test]
    fn every_row_has_evidence_and_an_id_of_its_own() {
        for profile in profiles() {
            for (i, row) in profile.rows.iter().enumerate() {
                assert!(row.evidence.is_some(), "{} has no `evidence`", row.id);
                let is_twin = |other: &crate::tables::Row| other.id == row.id && !other.apis.is_disjoint(row.apis);
                assert!(!profile.rows[..i].iter().any(is_twin), "two rows are {}: give one an `id`", row.id);
            }
        }
    }

    /// Whether the source is a URL, or `owner/repo#number` on GitHub.
    fn has_address(evidence: Option<&Evidence>) -> bool {
        let Some(Evidence { source, .. }) = evidence else { return false };
        let is_issue = |(repository, number): (&str, &str)| repository.contains('/') && number.parse::<u32>().is_ok();
        !source.contains(' ') && (source.starts_with("https://") || source.split_once('#').is_some_and(is_issue))
    }

    #[test]
    fn every_error_and_every_wording_has_an_address() {
        for row in profiles().flat_map(|profile| &profile.rows) {
            let may_be_hearsay = row.severity != Severity::Error;
            assert!(
                may_be_hearsay || has_address(row.evidence.as_deref()),
                "{} needs an address, or only warns",
                row.id
            );
            for Wording { text, evidence, .. } in row.says.iter() {
                assert!(has_address(evidence.as_deref()), "{}: no address shows the wording {text:?}", row.id);
            }
        }
    }

    #[test]
    fn the_bare_tables_have_the_same_rows() {
        let outline = |profile: &Profile| -> Vec<_> {
            profile.rows.iter().map(|row| (row.id.clone(), row.severity, row.apis, row.settings.clone())).collect()
        };
        for cited in profiles() {
            let bare = BARE.get(cited.identity.provider).unwrap();
            assert_eq!(outline(bare), outline(cited));
            assert!(bare.rows.iter().all(|row| row.evidence.is_none() && row.says.is_empty()));
        }
    }

    #[test]
    fn every_rule_is_in_force_somewhere() {
        let mut in_force = vec![RuleId::InvalidJson, RuleId::OversizedInput];
        in_force.extend(profiles().flat_map(|profile| &profile.rows).map(|row| row.rule));
        for rule in RuleId::ALL {
            assert!(in_force.contains(rule), "{rule} is in no table");
        }
        assert_eq!(RuleId::by_family().count(), RuleId::ALL.len(), "a folder of rules is not in `FAMILIES`");
    }
}
