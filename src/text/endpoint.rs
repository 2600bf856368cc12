//! What a webhook's URL and headers are, judged from their text alone.

use std::net::{IpAddr, Ipv4Addr};

use fluent_uri::Iri;
use fluent_uri::component::Host;

/// From where a host can be reached.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Loopback,
    /// A private network, or a name that only one resolves.
    Private,
    Public,
}

/// The parts of a URL that say where it leads. They hold none of its secrets.
pub(crate) struct Endpoint {
    pub is_secure: bool,

    pub reach: Reach,
}

impl Endpoint {
    /// Reads an `http` or `https` URL. Only its origin has to be well formed, as clients encode the rest.
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.trim();
        let start = url.find("://")? + 3;
        let origin =
            Iri::parse(&url[..url[start..].find(['/', '?', '#']).map_or(url.len(), |end| start + end)]).ok()?;
        let scheme = origin.scheme().as_str().to_ascii_lowercase();
        let authority = origin
            .authority()
            .filter(|authority| has_every_label(authority.host()) && authority.port_to_u16().is_ok())?;
        let reach = match authority.host_parsed() {
            Host::Ipv4(address) => reach_of_ipv4(address),
            Host::Ipv6(address) => match IpAddr::V6(address).to_canonical() {
                IpAddr::V4(mapped) => reach_of_ipv4(mapped),
                _ if address.is_loopback() => Reach::Loopback,
                _ if address.is_unspecified() || address.is_unique_local() || address.is_unicast_link_local() => {
                    Reach::Private
                }
                _ => Reach::Public,
            },
            _ => reach_of_name(&authority.host().to_ascii_lowercase()),
        };
        matches!(&*scheme, "http" | "https").then(|| Self { is_secure: scheme == "https", reach })
    }
}

/// Only the dot at the end of a host may have no label after it.
fn has_every_label(host: &str) -> bool {
    !host.strip_suffix('.').unwrap_or(host).split('.').any(str::is_empty)
}

fn reach_of_ipv4(address: Ipv4Addr) -> Reach {
    match address.octets() {
        _ if address.is_loopback() => Reach::Loopback,
        [0, ..] | [100, 64..128, ..] => Reach::Private,
        _ if address.is_private() || address.is_link_local() => Reach::Private,
        _ => Reach::Public,
    }
}

fn reach_of_name(host: &str) -> Reach {
    let host = host.trim_end_matches('.');
    match host.rsplit('.').next().unwrap_or(host) {
        "localhost" => Reach::Loopback,
        "local" | "internal" | "lan" | "home" | "corp" | "intranet" | "localdomain" | "svc" | "arpa" | "test"
        | "invalid" => Reach::Private,
        // A last label that is a number makes the host an address in one of the old spellings, such as `127.1`.
        last if last == host || last.starts_with(|c: char| c.is_ascii_digit()) => Reach::Private,
        _ => Reach::Public,
    }
}

/// Whether `name` is an RFC 9110 token, as a header's name has to be.
pub(crate) fn is_token(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

/// Whether `value` can be sent as a header's value.
pub(crate) fn is_header_value(value: &str) -> bool {
    value.chars().all(|c| matches!(c, '\t' | ' '..='~' | '\u{a0}'..='\u{ff}'))
}
