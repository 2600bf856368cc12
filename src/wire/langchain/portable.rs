//! What `translate` makes of the members and the blocks that only LangChain has.

use super::LangChain;
use crate::json::Json;
use crate::wire::detect::has_any;
use crate::wire::messages::Messages;
use crate::wire::portable::{MemberUse, Portable, Purport};

impl Portable for LangChain {
    fn purport<'a>(&self, part: Json<'a>) -> Option<Purport<'a>> {
        match (part.text_of("type"), part.field("text").and_then(Json::str)) {
            ("text-plain" | "file", Some(text)) => Some(Purport::document(part.field("title"), text)),
            _ => Messages.purport(part),
        }
    }

    fn use_of(&self, member: Json) -> MemberUse {
        match member.key().unwrap_or_default() {
            "lc" | "kwargs" | "data" | "tool_call_chunks" | "chunk_position" | "error" => MemberUse::Bookkeeping,
            "additional_kwargs" if has_any(member, &["refusal", "audio", "function_call"]) => MemberUse::Unknown,
            "additional_kwargs" if has_any(member, &["reasoning", "reasoning_content"]) => MemberUse::Reasoning,
            "additional_kwargs" | "artifact" | "extras" => MemberUse::Description,
            key => MemberUse::of(key),
        }
    }
}
