//! How many tokens a request is.

use serde::Serialize;

use crate::check::target::{self, Reading};
use crate::json::{Document, Json, Scratch};
use crate::tokens::Estimator;
use crate::wire::Schemas;
use crate::{Error, InputKind, Options};

/// A real tokenizer: the number of tokens in a text.
pub type Count<'c> = &'c dyn Fn(&str) -> usize;

/// The estimated tokens of a request, and where they are.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct TokenEstimate {
    /// The sum of the others.
    pub total: usize,
    /// What the request itself costs, and any text that stands outside its list of turns.
    pub system: usize,
    /// The tools and the output schema, with the provider's instructions for them.
    pub tools: usize,
    /// Each turn, in order.
    pub turns: Vec<usize>,
}

/// Estimates the input tokens that the target will count for a request, a message list or a tool list.
///
/// Texts go to `count` if there is one. The provider's overheads and media are always estimated.
///
/// ```
/// use toolvet::history::estimate_tokens;
///
/// let request = r#"{ "model": "gpt-5.4", "messages": [{ "role": "user", "content": "Renew my loan." }] }"#;
/// let estimate = estimate_tokens(request, &Default::default(), None)?;
/// assert!((8..14).contains(&estimate.total));
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// For wrong options, and for an input that cannot be read.
pub fn estimate_tokens(input: &str, options: &Options, count: Option<Count>) -> Result<TokenEstimate, Error> {
    let mut scratch = Scratch::default();
    let document = Document::parse(input, &mut scratch)?;
    let reading = read(document.root(), options)?;
    Ok(TokenEstimate::of(&reading, &estimator(&reading, count)))
}

impl TokenEstimate {
    pub(super) fn of(reading: &Reading, estimator: &Estimator) -> Self {
        let turns: Vec<usize> = reading.request.history.turns.iter().map(|turn| estimator.turn(turn)).collect();
        let system = estimator.system();
        let tools = estimator.tools();
        let total = turns.iter().copied().chain([system, tools]).fold(0, usize::saturating_add);
        Self { total, system, tools, turns }
    }
}

/// Reads an input that has at least one target, and no turn that would go uncounted.
pub(super) fn read<'a, 'o>(root: Json<'a>, options: &'o Options) -> Result<Reading<'a, 'o>, Error> {
    target::validate(options)?;
    let reading = target::read(root, options, Schemas::Walked);
    let request = &reading.request;
    request.require_known()?;
    if request.kind == InputKind::Schema {
        return Err(Error::Input("this is a JSON Schema, and not a request, a message list or a tool list".into()));
    }
    if reading.targets.is_empty() {
        return Err(Error::Usage("this input does not show where it is going: give a `provider`".into()));
    }
    let history = &request.history;
    if history.list.is_some_and(|list| list.count() != history.turns.len()) {
        return Err(Error::Input("some of the turns cannot be read: `check` says which".into()));
    }
    Ok(reading)
}

/// Of several targets, the first is taken. The weights go by the model and the API, which they share.
pub(super) fn estimator<'e, 'a>(reading: &'e Reading<'a, '_>, count: Option<Count<'e>>) -> Estimator<'e, 'a> {
    Estimator::new(&reading.request, &reading.targets[0].plan.weights, count)
}
