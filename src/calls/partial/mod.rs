//! Follows a call's arguments while they arrive.
//!
//! The `lexer` makes tokens of the text, `unpack` undoes the rewrites, and `watch` holds the result to the original
//! schema. Each keeps only its place, as plain numbers, so that a toolset can be built again between two pieces.

mod lexer;
mod output;
mod token;
mod union;
mod unpack;
mod updates;
mod watch;

use serde::Serialize;
pub use token::Token;

use super::binding::Binding;
use super::{ArgumentError, Failure, Toolset};
use crate::Call;
use lexer::Lexer;
use output::Output;
use unpack::Unpacker;
use updates::Updates;
use watch::Watch;

/// Why the text is not followed any further.
enum Halt {
    Syntax(&'static str),
    /// It is not in a shape that can be unpacked.
    Invalid(ArgumentError),
    /// What comes now could change what has been shown, as the second value for a key does.
    Unsure,
}

type Step = Result<(), Halt>;

/// How far a call's arguments have been followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum Progress {
    /// They have not ended.
    Open,
    /// They have ended, and are valid.
    Valid,
    /// No more will be shown, and only reading the whole call gives the verdict.
    NeedsReading,
}

/// The arguments of one call, as they arrive. It gives the handler's value as tokens, none of which is taken back.
///
/// ```
/// use toolvet::calls::{Partial, Token, Toolset};
/// use toolvet::Call;
///
/// let tool = r#"{ "name": "renew", "parameters": { "properties": { "weeks": { "maximum": 4 } } } }"#;
/// let set = Toolset::new(tool, None)?;
/// let mut partial = Partial::new(Call::parse(r#"{ "name": "renew", "arguments": "" }"#)?);
/// partial.push(&set, r#"{"weeks": 5"#, &mut |token| assert!(!matches!(token, Token::Number(_))));
/// assert!(partial.failure().is_none());
/// partial.push(&set, r#"2, "note"#, &mut |_| {});
/// assert_eq!(partial.failure().unwrap().errors[0].message, "is 52, but has to be at most 4");
/// # Ok::<(), toolvet::Error>(())
/// ```
pub struct Partial {
    call: Call,
    /// The position of its tool, once that has been looked up.
    tool: Option<usize>,
    lexer: Lexer,
    /// If the text is the log of Vertex's updates.
    updates: Option<Updates>,
    unpacker: Unpacker,
    watch: Watch,
    has_begun: bool,
    has_halted: bool,
    progress: Progress,
    failure: Option<Failure>,
}

impl Partial {
    /// Starts following `call`, whose own arguments are not looked at.
    pub fn new(call: Call) -> Self {
        Self {
            call,
            tool: None,
            lexer: Lexer::default(),
            updates: None,
            unpacker: Unpacker::default(),
            watch: Watch::default(),
            has_begun: false,
            has_halted: false,
            progress: Progress::Open,
            failure: None,
        }
    }

    /// The same, for a text that is the log of Vertex's updates.
    #[cfg_attr(not(feature = "wasm"), allow(dead_code))]
    pub(crate) fn of_updates(call: Call) -> Self {
        Self { updates: Some(Updates::default()), ..Self::new(call) }
    }

    /// How far the arguments have been followed.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Why the call can no longer become valid, from the piece that showed it.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Whether more characters of the open string would only be shown as they are, so that they need not be pushed.
    #[cfg(feature = "wasm")]
    pub(crate) fn is_in_free_text(&self) -> bool {
        let is_following_json = !self.has_halted && self.updates.is_none();
        is_following_json
            && self.lexer.is_between_characters()
            && self.unpacker.passes_text()
            && !self.watch.needs_text()
    }

    /// Takes the next piece of the arguments' text, and calls `show` with what it adds to the value. `set` has to have
    /// the same tools and target every time.
    pub fn push(&mut self, set: &Toolset, text: &str, show: &mut dyn FnMut(Token<&str>)) {
        if self.has_halted || text.is_empty() {
            return;
        }
        if let Err(failure) = self.follow(set, text, show) {
            self.halt();
            self.failure.get_or_insert(failure);
        }
    }

    /// An error is one that no more text can mend.
    fn follow(&mut self, set: &Toolset, text: &str, show: &mut dyn FnMut(Token<&str>)) -> Result<(), Failure> {
        let position = match self.tool {
            Some(known) => known,
            None => *self.tool.insert(set.position_for(&self.call)?),
        };
        let binding = set.binding_at(position);
        if binding.takes_text {
            if !std::mem::replace(&mut self.has_begun, true) {
                show(Token::OpenString);
            }
            show(Token::Text(text));
            return Ok(());
        }
        let demands = binding.demands()?;
        let out = &mut Output { binding, packings: binding.packings(), demands, watch: &mut self.watch, show };
        let step = self.lexer.push(text, &mut |token| match &mut self.updates {
            Some(updates) => updates.take(token, &mut |token| take_updated(token, &mut self.unpacker, out)),
            None => {
                if !std::mem::replace(&mut self.has_begun, true) {
                    check_root(token, binding)?;
                }
                self.unpacker.take(token, out)
            }
        });
        let invalid = |error| Failure::invalid(&binding.wire_name, vec![error]);
        if let Some(fault) = self.unpacker.fault.take() {
            self.failure = Some(invalid(fault));
        }
        match step {
            Ok(()) if self.lexer.has_ended() => {
                let is_certain = demands.are_complete && !self.unpacker.has_chosen && self.failure.is_none();
                self.progress = if is_certain { Progress::Valid } else { Progress::NeedsReading };
            }
            Ok(()) => {}
            Err(Halt::Syntax(reason)) => return Err(Failure::syntax(&binding.wire_name, reason)),
            Err(Halt::Invalid(error)) => return Err(invalid(error)),
            Err(Halt::Unsure) => self.halt(),
        }
        Ok(())
    }

    fn halt(&mut self) {
        self.has_halted = true;
        self.progress = Progress::NeedsReading;
    }
}

/// Refuses a root that `read` would, and leaves `null` to it.
fn check_root(token: Token<&str>, binding: &Binding) -> Step {
    match token {
        Token::Null => Err(Halt::Unsure),
        Token::OpenObject => Ok(()),
        _ if binding.parameters.needs_object() => {
            Err(Halt::Invalid(ArgumentError { pointer: String::new(), message: "has to be a JSON object".into() }))
        }
        _ => Ok(()),
    }
}

/// A later update may add to a string or an object that seems to have ended, so what it lacks is no fault yet.
fn take_updated(token: Token<&str>, unpacker: &mut Unpacker, out: &mut Output) -> Step {
    let had_fault = unpacker.fault.is_some();
    let step = unpacker.take(token, out);
    if matches!(token, Token::Close | Token::CloseString) && !had_fault {
        let new_fault = unpacker.fault.take();
        if new_fault.is_some() || step.is_err() {
            return Err(Halt::Unsure);
        }
    }
    step
}
