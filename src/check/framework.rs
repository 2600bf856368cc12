//! What a provider's table says of a framework's messages, which the framework rewrites before it sends them.

use foldhash::HashSet;

use super::target::Target;
use crate::json::Json;
use crate::model::Request;
use crate::rules::{Package, Problem};
use crate::{Api, Provider, RuleId, Severity};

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
        RuleId::InvalidCallName => is_named.then_some(Severity::Warning),
        RuleId::BadAssistantEnding => {
            (is_named && target.api.package_habits().keeps_blocks).then_some(Severity::Warning)
        }
        RuleId::EmptyMessage => Some(if is_named { Severity::Error } else { Severity::Warning }),
        RuleId::BlankText | RuleId::UnsignedThinking | RuleId::WrongOpeningTurn => is_named.then_some(Severity::Error),
        RuleId::WrongArgumentsType if is_named && !format.wire().layout().lists_invalid_calls => {
            // Any value is written as text where the API takes that, but a gateway has to make an object of it again.
            let wants_object = |api: Api| !api.wire().layout().arguments_are_text;
            if wants_object(target.api) {
                Some(Severity::Error)
            } else {
                maker_of(target).and_then(|maker| own_api(maker, target)).filter(|&api| wants_object(api))?;
                Some(Severity::Warning)
            }
        }
        _ => None,
    }
}

fn maker_of(target: &Target) -> Option<Provider> {
    target.options.tables.maker_of(target.options.model.as_deref(), Some(target.provider))
}

/// The API through which a maker offers the tools that it runs itself.
fn own_api(maker: Provider, target: &Target) -> Option<Api> {
    let identity = target.options.tables.identity(maker)?;
    Api::preferred_by_packages(identity.native()).or(identity.apis.first().copied())
}

pub(super) fn package(target: &Target) -> Package {
    let maker = maker_of(target);
    // Chat is only a guess for a maker's own package, and Vercel's gateway hands the messages to that package.
    let uses_makers_package =
        maker == Some(target.provider) || matches!(target.provider, Provider::Azure | Provider::Vercel);
    let is_guess = target.api.package_habits().is_generic && !target.names_api && uses_makers_package;
    Package {
        api: if is_guess { maker.and_then(|maker| own_api(maker, target)) } else { Some(target.api) },
        is_claude: maker == Some(Provider::Anthropic),
        minds_empty_turns: matches!(maker, Some(Provider::Anthropic | Provider::Gemini)),
        takes_user_after_results: matches!(maker, Some(Provider::Anthropic | Provider::Gemini | Provider::Openai)),
    }
}

fn is_one_vendors_wish(rule: RuleId) -> bool {
    matches!(rule, RuleId::BlankText | RuleId::UnsignedThinking | RuleId::WrongArgumentsType | RuleId::InvalidCallName)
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
