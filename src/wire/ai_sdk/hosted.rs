//! Which provider packages can send back a call that a provider ran, in model messages and UI messages alike.

use crate::Api;
use crate::json::Json;
use crate::model::{Hosted, Part, PartKind, tool_name};

/// Whether `part` is a hosted call that the package for `api` sends without its result, or as one of its own.
pub(in crate::wire) fn is_foreign_hosted_call(part: &Part, api: Api, is_claude: bool) -> bool {
    let PartKind::HostedCall(call) = part.kind else { return false };
    let host = host_of(part.json, call);
    match api {
        Api::Chat => true,
        Api::GenerateContent => host != Some(api),
        Api::Messages if is_claude => host != Some(api),
        // Other providers speak these two, and have tools and ids of their own.
        Api::Messages | Api::Responses => host.is_some_and(|host| host != api),
        _ => false,
    }
}

/// The API that the call came from, if it shows that.
fn host_of(json: Json, call: Hosted) -> Option<Api> {
    let metadata = json.field("providerOptions").or(json.field("callProviderMetadata"));
    let has = |keys: &[&str]| metadata.is_some_and(|metadata| metadata.has_any(keys));
    let prefix = call.id.and_then(|id| id.text().split_once('_')).map_or("", |(prefix, _)| prefix);
    if matches!(prefix, "srvtoolu" | "mcptoolu") || has(&["anthropic"]) {
        Some(Api::Messages)
    } else if matches!(prefix, "ws" | "fs" | "ci" | "ig" | "mcp") || has(&["openai", "azure", "xai"]) {
        Some(Api::Responses)
    } else if has(&["google", "vertex", "googleVertex"]) || call.name.map(tool_name) == Some("code_execution") {
        Some(Api::GenerateContent)
    } else {
        None
    }
}
