//! The answers to requests for approval, which the SDK acts on if they are in the last message.

use foldhash::HashSet;

use crate::json::Json;
use crate::wire::StrayApproval;

/// The answers in the last of `messages` whose requests are in none of them.
pub(super) fn stray_approvals(messages: Json<'_>) -> Vec<StrayApproval<'_>> {
    let mut answers: Vec<_> =
        messages.items().last().into_iter().flat_map(|last| parts_of_type(last, "tool-approval-response")).collect();
    if !answers.is_empty() {
        let requests = messages.items().flat_map(|message| parts_of_type(message, "tool-approval-request"));
        let asked: HashSet<&str> = requests.map(|request| request.text_of("approvalId")).collect();
        answers.retain(|answer| !asked.contains(answer.text_of("approvalId")));
    }
    answers.into_iter().map(|part| StrayApproval { part, has_words: !part.text_of("reason").is_empty() }).collect()
}

fn parts_of_type<'a>(message: Json<'a>, tag: &'static str) -> impl Iterator<Item = Json<'a>> + use<'a> {
    message.field("content").into_iter().flat_map(Json::items).filter(move |part| part.text_of("type") == tag)
}
