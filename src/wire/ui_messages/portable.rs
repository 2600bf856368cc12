//! What `translate` makes of the members that only UI messages have.

use super::UiMessages;
use crate::json::Json;
use crate::wire::portable::{MemberUse, Portable};

impl Portable for UiMessages {
    fn use_of(&self, member: Json) -> MemberUse {
        match member.key().unwrap_or_default() {
            // The result takes these from the part that it shares with its call.
            "state" | "output" | "errorText" => MemberUse::Bookkeeping,
            "id" | "type" | "role" | "toolCallId" => MemberUse::Bookkeeping,
            "toolName" | "rawInput" | "inputEncoding" | "preliminary" | "providerExecuted" => MemberUse::Bookkeeping,
            // The SDK sends a model no member that is not read, so none of them is something that was said.
            _ => MemberUse::Description,
        }
    }
}
