use crate::rules::prelude::*;
use crate::text::endpoint::Endpoint;

rule! {
    /// A webhook's endpoint is not an HTTPS URL.
    ///
    /// The form accepts `http://`, but the call is then blocked at run time. There is no fix, because it would put the
    /// URL into the finding, and only you know whether the server speaks TLS.
    "invalid-endpoint": InvalidEndpoint
    judges: Value,
    fails: [
        ("", r#"{ "name": "reserve_book", "endpointUrl": "http://library.example.com/holds" }"#),
        ("", r#"{ "name": "f", "endpointUrl": "library/holds" }"#),
        ("", r#"{ "name": "f", "endpointUrl": "https://exa mple.com" }"#),
        ("", r#"{ "name": "f", "endpointUrl": "https://example..com/holds" }"#),
        ("", r#"{ "name": "f", "endpointUrl": "https://example.com:99999" }"#),
    ],
    passes: [("", r#"{ "name": "f", "endpointUrl": "HTTPS://bücherei.example.com:8443/holds?q={a b}" }"#)],
}

impl Rule for InvalidEndpoint {
    fn check(&self, cx: &mut Context) {
        let urls = cx.native_tools().filter_map(|tool| tool.endpoint().url);
        for url in urls.filter(|url| !url.text().trim().is_empty()) {
            match Endpoint::parse(url.text()) {
                Some(endpoint) if endpoint.is_secure => {}
                Some(_) => {
                    cx.report(url, "the endpoint uses `http://`, but HTTPS is required")
                        .help("serve it over `https://`");
                }
                None if has_web_scheme(url.text()) => {
                    cx.report(url, "the endpoint's host or port is not valid")
                        .supersede_others()
                        .help("write a host without spaces or doubled dots, and a port of at most 65535");
                }
                None => {
                    cx.report(url, "the endpoint is not an HTTP URL")
                        .supersede_others()
                        .help("write it in full, starting with `https://`");
                }
            }
        }
    }
}

fn has_web_scheme(url: &str) -> bool {
    url.trim().split_once("://").is_some_and(|(scheme, _)| matches!(&*scheme.to_ascii_lowercase(), "http" | "https"))
}
