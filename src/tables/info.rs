//! What other programs are told of a provider.

use serde::Serialize;

use super::Profile;
use crate::{Api, Provider};

/// A provider, and where it is reached.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ProviderInfo {
    /// The name in options and reports.
    pub name: Provider,
    /// The name as people write it.
    pub title: String,
    /// The first is assumed when the input does not show which is meant.
    #[cfg_attr(feature = "generate", ts(type = "readonly Api[]"))]
    pub apis: Vec<Api>,
    /// Whether an input is checked for it when nothing says where that is going.
    pub is_default: bool,
    /// The names of its servers, in which `*` stands for anything but a dot.
    pub hosts: Vec<String>,
    /// How the paths of its APIs end.
    pub paths: Vec<ApiPath>,
}

/// How the path of a request to an API ends.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct ApiPath {
    /// The API.
    pub api: Api,
    /// `{model}` stands for a model's name, and `{model:TEXT}` for one that contains TEXT.
    pub ending: String,
}

impl ProviderInfo {
    pub(crate) fn of(profile: &Profile) -> Self {
        let identity = &profile.identity;
        Self {
            name: identity.provider,
            title: identity.title.clone(),
            apis: identity.apis.clone(),
            is_default: Provider::DEFAULT.contains(&identity.provider),
            hosts: identity.hosts.clone(),
            paths: profile.spoken_paths().cloned().collect(),
        }
    }
}

/// A row that is in force for a provider.
#[cfg(feature = "wasm")]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RowInfo<'p> {
    provider: Provider,
    rule: &'static str,
    severity: crate::Severity,
    /// The text of a JSON object.
    settings: &'p str,
    /// Whether it holds only for some models, requests or schemas.
    is_conditional: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<&'p super::Evidence>,
}

#[cfg(feature = "wasm")]
impl<'p> RowInfo<'p> {
    pub(super) fn all_of(profile: &'p Profile) -> impl Iterator<Item = Self> {
        let spoken = profile.rows.iter().filter(|row| !row.apis.is_disjoint(profile.identity.spoken()));
        spoken.map(|row| Self {
            provider: profile.identity.provider,
            rule: row.rule.name(),
            severity: row.severity,
            settings: &row.settings,
            is_conditional: row.classes != crate::rules::Classes::all()
                || !matches!(&row.when, super::condition::Condition::All(all) if all.is_empty()),
            evidence: row.evidence.as_deref(),
        })
    }
}
