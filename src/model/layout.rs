//! What pairing and repairs have to know of a format.

/// How an API lays a conversation out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    /// Whether a result is an item of the conversation, and not a block inside a user turn.
    pub results_are_turns: bool,
    /// Whether results are parts of turns that can hold nothing else.
    pub results_stand_apart: bool,
    /// Whether one part holds both a call and its result.
    pub results_are_in_calls: bool,
    /// Whether consecutive turns of one role are read as one.
    pub merges_turns: bool,
    /// Whether the results of one turn's calls are nevertheless expected in a single turn.
    pub splits_matter: bool,
    /// Whether calls and results may come without ids.
    pub ids_are_optional: bool,
    /// Whether calls whose arguments could not be parsed have a list of their own.
    pub lists_invalid_calls: bool,
    /// Whether a call's arguments are a string of JSON, and not an object.
    pub arguments_are_text: bool,
}
