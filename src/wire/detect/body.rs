//! Which API a request body is read as, and which it was written for.

use super::turns::{has_turn_of, is_turn};
use super::{Fit, Hint, Identity, api_of_plain_messages, history_of, model_of, only, tool_list_of};
use crate::Api;
use crate::json::Json;
use crate::model::Apis;

/// An object that may be a request body.
pub(super) struct Body<'a> {
    json: Json<'a>,
    /// What it has under any format's key for the conversation.
    pub history: Option<Json<'a>>,
}

impl<'a> Body<'a> {
    pub fn new(json: Json<'a>) -> Self {
        Self { json, history: history_of(json) }
    }

    /// Keys such as `input` and `messages` are common, so one of them is not enough.
    pub fn is_request(&self) -> bool {
        let json = self.json;
        let is_certain = || self.first_that_fits(Api::of_providers(), Fit::Certain).is_some();
        match self.history {
            Some(history) => {
                let has_turns = || history.items().chain([history]).any(is_turn);
                model_of(json).is_some() || json.has("tools") || is_certain() || has_turns()
            }
            None => (json.has("tools") && (json.has("model") || json.has("tool_choice"))) || is_certain(),
        }
    }

    /// Weighs, in this order: the API that the caller named, the body's own keys, the named provider, and the rest.
    pub fn identify(&self, hint: Hint, by_turns: Option<Api>) -> Identity {
        let candidates = self.candidates(hint, by_turns);
        let by_keys = only(candidates).or_else(|| self.first_that_fits(candidates, Fit::Certain));
        let by_provider = || if hint.is_certain { self.only_spoken(candidates, hint) } else { None };
        let guess = || self.guess(candidates, hint, by_turns);
        let api = hint.api.or(by_keys).or_else(by_provider).unwrap_or_else(guess);

        let has_own_turn = || self.history.is_some_and(|list| has_turn_of(list, api));
        let lacks_own_history = api.wire().history_key().is_some() && !candidates.contains(api);
        let shown = if by_keys.is_some_and(|shown| shown != api) {
            by_keys
        } else if by_turns.is_some_and(|shown| shown != api) && !has_own_turn() {
            by_turns
        } else if lacks_own_history || self.fit(api) == Fit::Never {
            Some(guess())
        } else {
            None
        };
        Identity::Request { api, written_for: shown.filter(|&shown| shown != api) }
    }

    /// The formats that keep their conversation where this body has one. Without one, any may be meant.
    fn candidates(&self, hint: Hint, by_turns: Option<Api>) -> Apis {
        let holds_it = |api: &Api| api.wire().history_key().is_some_and(|key| self.json.has(key));
        let holders = if self.history.is_some() {
            Api::of_providers().iter().filter(holds_it).collect()
        } else {
            Api::of_providers()
        };
        let by_provider = if hint.is_certain { only(hint.spoken & holders) } else { None };
        let named = hint.api.or(by_provider.filter(|&api| self.fit(api) >= Fit::Possible));
        let has_sign = |api| [named, by_turns].contains(&Some(api)) || self.fit(api) >= Fit::Likely;
        holders.iter().filter(|&api| !api.wire().is_variant() || has_sign(api)).collect()
    }

    /// The provider's one API that could take this conversation.
    fn only_spoken(&self, candidates: Apis, hint: Hint) -> Option<Api> {
        self.history?;
        only((hint.spoken & candidates).iter().filter(|&api| self.fit(api) > Fit::Never).collect())
    }

    /// Goes by the turns, then by the lesser keys, the model's maker and the tools.
    fn guess(&self, candidates: Apis, hint: Hint, by_turns: Option<Api>) -> Api {
        let could_be = |api: &Api| api.wire().history_key().is_some() && self.fit(*api) > Fit::Never;
        let by_tools = || {
            let possible: Apis = candidates.iter().filter(could_be).collect();
            let only_taker = |tool| only(possible.iter().filter(|api| api.wire().is_tool(tool)).collect());
            tool_list_of(self.json)?.items().find_map(only_taker)
        };
        (by_turns.filter(|&api| candidates.contains(api)))
            .or_else(|| self.first_that_fits(candidates, Fit::Likely))
            .or_else(|| self.only_spoken(candidates, hint).filter(|&api| self.fit(api) >= Fit::Possible))
            .or_else(by_tools)
            .unwrap_or_else(|| api_of_plain_messages(Hint { api: None, ..hint }))
    }

    fn first_that_fits(&self, among: Apis, least: Fit) -> Option<Api> {
        among.iter().find(|&api| self.fit(api) >= least)
    }

    fn fit(&self, api: Api) -> Fit {
        api.wire().fit_of_body(self.json)
    }
}
