//! What the frameworks' packages for each API do with the messages that they are given.

use crate::Api;
use crate::model::Apis;

/// What the packages that write one API have in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct PackageHabits {
    /// Whether they serve the models of any maker, so that a maker's own package may write another API.
    pub is_generic: bool,
    /// Whether they leave out all reasoning.
    pub drops_reasoning: bool,
    /// Whether they leave out a text or reasoning that is empty, and still send its message.
    pub drops_empty_parts: bool,
    /// Whether they send the parts of a turn as they stand, so that it ends as it was stored.
    pub keeps_blocks: bool,
    /// Whether they throw on a system message after the conversation has begun.
    pub refuses_later_system: bool,
}

impl Api {
    pub(crate) fn package_habits(self) -> PackageHabits {
        let none = PackageHabits::default();
        match self {
            Self::Chat => PackageHabits { is_generic: true, drops_reasoning: true, ..none },
            Self::Messages => PackageHabits { keeps_blocks: true, ..none },
            Self::GenerateContent => PackageHabits { drops_empty_parts: true, refuses_later_system: true, ..none },
            _ => none,
        }
    }

    /// The one of a maker's APIs that its packages write, if that is not simply its first.
    pub(crate) fn preferred_by_packages(native: Apis) -> Option<Self> {
        native.contains(Self::Responses).then_some(Self::Responses)
    }
}
