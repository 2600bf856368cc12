//! Where a URL leads: the provider that has its host, and the API and the model that its path names.

use fluent_uri::Iri;
use percent_encoding::percent_decode_str;
use serde::Serialize;

use super::{ApiPath, Tables};
use crate::{Api, Error, Provider};

/// What a URL says about a request to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Route {
    /// It is `compatible` for a host that no table has, and for an API that the host's table does not list.
    pub provider: Provider,
    /// Absent if the path is not that of a known API.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api: Option<Api>,
    /// Only for the APIs that carry the model in the URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

/// The parts of a URL that say where it leads. Its password and its query are left behind.
pub(crate) struct Address<'u> {
    /// In lower case.
    host: String,
    port: Option<u16>,
    /// Without a slash at its end.
    pub path: &'u str,
}

impl<'u> Address<'u> {
    /// Only the origin has to be well formed, as clients encode the rest. The error never quotes the URL.
    pub fn parse(url: &'u str) -> Result<Self, Error> {
        Self::read(url.trim()).ok_or_else(|| {
            Error::Usage("`url` has to be a whole URL, such as https://api.openai.com/v1/responses".into())
        })
    }

    fn read(url: &'u str) -> Option<Self> {
        let url = url.split(['?', '#']).next()?;
        let (_, after_scheme) = url.split_once("://")?;
        let path = after_scheme.find('/').map_or("", |start| &after_scheme[start..]);
        let origin = Iri::parse(url.strip_suffix(path)?).ok()?;
        let authority = origin.authority().filter(|authority| !authority.host().is_empty())?;
        Some(Self {
            host: authority.host().trim_end_matches('.').to_ascii_lowercase(),
            port: authority.port_to_u16().ok()?,
            path: path.trim_end_matches('/'),
        })
    }

    /// A pattern is a name, a name with a port, or a port alone, as in `:11434`.
    fn is_at(&self, pattern: &str) -> bool {
        let with_port = pattern.rsplit_once(':').and_then(|(name, port)| Some((name, port.parse().ok()?)));
        match with_port {
            Some((name, port)) => self.port == Some(port) && (name.is_empty() || is_named(&self.host, name)),
            None => is_named(&self.host, pattern),
        }
    }
}

fn is_named(host: &str, pattern: &str) -> bool {
    // A host is compared with every table's, and its last letters rule out nearly all.
    let mut endings = pattern.bytes().rev().take_while(|&byte| byte != b'*').zip(host.bytes().rev());
    endings.all(|(wanted, found)| wanted == found)
        && host.split('.').count() == pattern.split('.').count()
        && host.split('.').zip(pattern.split('.')).all(|(label, pattern)| fits_label(label, pattern))
}

fn fits_label(label: &str, pattern: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return label == pattern };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(inside) = label.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else { return false };
    let left_over = middle.split('*').try_fold(inside, |rest, text| rest.split_once(text).map(|(_, after)| after));
    !inside.is_empty() && left_over.is_some()
}

impl ApiPath {
    /// The route to `provider`, if `path` ends in this way.
    fn route(&self, provider: Provider, path: &str) -> Option<Route> {
        let route = |model| Route { provider, api: Some(self.api), model };
        let Some((before, rest)) = self.ending.split_once("{model") else {
            return path.ends_with(&self.ending).then(|| route(None));
        };
        let (needed, after) = rest.split_once('}')?;
        let (_, written) = path.strip_suffix(after)?.rsplit_once(before)?;
        let model = percent_decode_str(written).decode_utf8_lossy();
        let fits = !model.is_empty() && model.contains(needed.trim_start_matches(':'));
        fits.then(|| route(Some(model.into_owned())))
    }
}

impl Tables {
    /// Where `address` leads. A `named` provider stands in for the one that has the host.
    pub(crate) fn route(&self, address: &Address, named: Option<Provider>) -> Route {
        let provider = named.or_else(|| self.provider_at(address)).unwrap_or(Provider::Compatible);
        self.route_by_path(provider, address.path)
            .or_else(|| self.route_by_path(Provider::Compatible, address.path))
            .unwrap_or(Route { provider, api: None, model: None })
    }

    fn provider_at(&self, address: &Address) -> Option<Provider> {
        let identity = self.identities().find(|identity| identity.hosts.iter().any(|host| address.is_at(host)))?;
        Some(identity.provider)
    }

    fn route_by_path(&self, provider: Provider, path: &str) -> Option<Route> {
        self.profile(provider)?.spoken_paths().find_map(|ending| ending.route(provider, path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_at(url: &str, pattern: &str) -> bool {
        Address::parse(url).unwrap().is_at(pattern)
    }

    #[test]
    fn a_star_stands_for_part_of_one_label() {
        assert!(is_at("https://US-east5-aiplatform.googleapis.com./v1", "*-aiplatform.googleapis.com"));
        assert!(is_at("https://a-llm-b.example", "*-llm-*.example"));
        assert!(!is_at("https://a.b.openai.azure.com", "*.openai.azure.com"));
        assert!(!is_at("https://-aiplatform.googleapis.com", "*-aiplatform.googleapis.com"));
    }

    #[test]
    fn only_the_host_itself_counts() {
        for url in
            ["https://api.openai.com@example.com/", "https://api.openai.com.example.com", "http://a/api.openai.com"]
        {
            assert!(!is_at(url, "api.openai.com"), "{url}");
        }
        assert!(is_at("https://me:secret@api.openai.com:443?key=a/b", "api.openai.com"));
    }

    #[test]
    fn a_pattern_with_a_port_needs_that_port() {
        assert!(is_at("http://[::1]:8000/v1", "[::1]:8000") && is_at("http://[::1]:8000", "[::1]"));
        assert!(is_at("http://192.0.2.7:11434", ":11434"));
        assert!(!is_at("http://localhost:8001", "localhost:8000") && !is_at("http://localhost", ":11434"));
    }
}
