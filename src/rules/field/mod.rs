//! Plain facts about one field of the wire format. A row says which field, and where.

mod part;

pub(crate) use part::Part;

family! {
    Anything:
    unsupported_field,
    unknown_field,
    ignored_field,
    missing_field,
    exclusive_fields,
    unsupported_value,
    out_of_range,
    conflicting_settings,
}
