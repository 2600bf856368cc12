//! Faults of the input as a whole.

family! {
    Anything:
    invalid_json,
    oversized_input,
    unrecognized_input,
    duplicate_key,
    lone_surrogate,
    malformed_request,
    foreign_api,
}
