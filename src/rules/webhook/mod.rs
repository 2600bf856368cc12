//! Webhook tools. No message here quotes a URL or a header's value, as either may be a secret.

family! {
    Anything:
    blank_endpoint,
    invalid_endpoint,
    unreachable_endpoint,
    shadowed_authorization,
    invalid_header,
    invalid_timeout,
    name_style,
}
