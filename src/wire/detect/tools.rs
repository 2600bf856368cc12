//! What counts as a tool, a list of tools or a schema.

use super::{Hint, has_any, only};
use crate::Api;
use crate::json::{Json, Kind};
use crate::schema::Type;

/// Strict enough that a `package.json`, which has a name, a description and a type, is no tool.
pub(in crate::wire) fn is_tool(value: Json) -> bool {
    is_plain_tool(value) || Api::of_providers().iter().any(|api| api.wire().is_tool(value))
}

fn is_plain_tool(value: Json) -> bool {
    let is_plain = |key| matches!(key, "name" | "description" | "parameters" | "strict" | "instructions");
    let has_only_plain_keys = || value.count() > 1 && value.entries().all(|(key, _)| is_plain(key));
    value.has("name") && (value.field("parameters").is_some_and(is_schema) || has_only_plain_keys())
}

/// Where the caller says where it is going, a name is enough.
pub(super) fn is_hinted_tool(value: Json, hint: Hint) -> bool {
    let takes_any = only(hint.apis()).is_some_and(|api| api.wire().takes_plain_tools());
    is_tool(value) || (value.has("name") && (takes_any || (hint.is_certain && value.count() == 1)))
}

pub(super) fn is_tool_list(list: Json, hint: Hint) -> bool {
    // A tool of a new type is known only by where it stands: under the key of a tool list, or on its way to a provider.
    let is_in_place = hint.is_certain || list != list.document().root();
    let is_new_tool = |entry: Json| {
        let has_data = has_any(entry, &["id", "text", "content", "data", "role"]);
        entry.field("type").is_some_and(|kind| kind.is(Kind::String)) && !has_data && !is_schema(entry)
    };
    // Alone, this is as likely an output format. In a list, its finding can say where the schema belongs.
    let has_stray_schema = |entry: Json| entry.has("name") && entry.field("schema").is_some_and(is_schema);
    list.is(Kind::Array)
        && (list.items().any(|entry| is_hinted_tool(entry, hint) || has_stray_schema(entry))
            || list.items().all(|entry| is_in_place && is_new_tool(entry)))
}

pub(super) fn is_schema(value: Json) -> bool {
    value.entries().any(|(key, member)| match key {
        "type" => !member.is(Kind::Number) && !Type::read(member).is_empty(),
        "properties" => member.is(Kind::Object) && member.entries().all(|(_, property)| property.is(Kind::Object)),
        "anyOf" | "oneOf" | "allOf" => member.is(Kind::Array),
        "$ref" => member.is(Kind::String),
        "$schema" => member.text().contains("json-schema.org/draft"),
        _ => false,
    })
}

/// Whether the member `key` is an object, or stands beside a name: either way, more than a word that happens to match.
pub(in crate::wire) fn has_definition(entry: Json, key: &str) -> bool {
    entry.get(key).is_some_and(|member| member.is(Kind::Object) || entry.has("name"))
}

/// Whether an entry has one of these types, and is not the manifest of a package or a server whose `type` is the same.
pub(in crate::wire) fn is_built_in(entry: Json, types: &[&str]) -> bool {
    types.contains(&entry.text_of("type")) && !entry.has("version")
}
