use crate::model::PartKind;
use crate::rules::prelude::*;
use crate::tokens::Estimator;

rule! {
    /// A request is clearly longer than the model's context window.
    ///
    /// The tokens are estimated, so this is reported only from a quarter past the window, and media do not count.
    /// `trim` from `toolvet/history` makes a request fit.
    "oversized-prompt": OversizedPrompt {
        /// The most input tokens that the model takes. A row without it only tells `explain` a wording.
        max: Option<usize>,
    }
    fails: [("openai chat gpt-4-0613", concat!(r#"[{ "role": "user", "content": ""#, eight!(eight!(eight!(eight!("a b c ")))), r#"" }]"#))],
    passes: [("openai chat gpt-4o", concat!(r#"[{ "role": "user", "content": ""#, eight!(eight!(eight!(eight!("a b c ")))), r#"" }]"#))],
}

/// An estimate that is too high by more than this is rare.
const ERROR: f64 = 1.25;

impl Rule for OversizedPrompt {
    fn trigger(&self) -> Trigger {
        self.max.map_or_else(Trigger::default, |max| Trigger::on(Sign::larger_than(max)))
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        // A token is at least a byte.
        let bytes = request.root.document().text.len();
        let Some(max) = self.max.filter(|&max| cx.worth_counting(bytes, max)) else { return };
        // The provider does not read what its summary stands for.
        if cx.history.parts.iter().any(|part| matches!(part.kind, PartKind::Compaction)) {
            return;
        }
        let weights = cx.weights.without_guesses();
        let used = Estimator::new(request, &weights, None).total();
        let at = cx.history.list.unwrap_or(request.root);
        if cx.exceeds(at, "estimated tokens", used, max) && used as f64 > max as f64 * ERROR {
            cx.report(at, format!("the request is about {used} tokens long, and the model takes {max}"))
                .help("shorten the conversation, for example with `trim` from `toolvet/history`");
        }
    }
}
