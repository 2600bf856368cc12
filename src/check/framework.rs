//! What a provider's table says of a framework's messages, which the framework rewrites before it sends them.

use foldhash::HashSet;

use super::target::Target;
use crate::json::Json;
use crate::model::Request;
use crate::rules::Problem;
use crate::{Api, RuleId, Severity};

/// The gravest that a rule's finding can be, if the fault survives the conversion of the input's `format` at all.
pub(super) fn gravest(rule: RuleId, format: Api, target: &Target) -> Option<Severity> {
    // What one provider refuses in a message's content, another has written and wants back.
    let is_named = target.named_providers > 0 || target.options.model.is_some();
    match rule {
        RuleId::MalformedRequest
        | RuleId::LoneSurrogate
        | RuleId::UnansweredCall
        | RuleId::OrphanResult
        | RuleId::MisplacedResult
        | RuleId::DuplicateResult => Some(Severity::Error),
        // A provider's package may rewrite or leave out an id, and the size is that of another shape.
        RuleId::DuplicateCallId
        | RuleId::InvalidCallId
        | RuleId::DuplicateKey
        | RuleId::OversizedPrompt
        | RuleId::OversizedResult => Some(Severity::Warning),
        RuleId::UnsendablePart => Some(Severity::Warning),
        RuleId::EmptyMessage => Some(if is_named { Severity::Error } else { Severity::Warning }),
        RuleId::BlankText | RuleId::UnsignedThinking => is_named.then_some(Severity::Error),
        // Any value is written as text, where the API takes that.
        RuleId::WrongArgumentsType if is_named && !target.api.wire().layout().arguments_are_text => {
            (!format.wire().layout().lists_invalid_calls).then_some(Severity::Error)
        }
        _ => None,
    }
}

fn is_one_vendors_wish(rule: RuleId) -> bool {
    matches!(rule, RuleId::BlankText | RuleId::UnsignedThinking | RuleId::WrongArgumentsType)
}

/// Makes a warning of each fault that the framework may mend.
pub(super) fn soften(problems: &mut [Problem], request: &Request, format: Api, target: &Target) {
    let left_out: HashSet<_> = request.history.left_out.iter().map(|part| part.at).collect();
    let is_left_out = |place: Json| place.ancestors().any(|outer| left_out.contains(&outer.at));
    for problem in problems {
        if gravest(problem.rule, format, target) == Some(Severity::Warning)
            || (is_left_out(problem.at) && problem.related.iter().all(|&(place, _)| is_left_out(place)))
        {
            problem.at_most_warn();
        }
        if let Some(repair) = problem.repair.as_mut().filter(|_| is_one_vendors_wish(problem.rule)) {
            // One of the other providers may want the part back as it is.
            repair.safe &= target.named_providers <= 1;
        }
    }
}
