//! The AI SDK's model messages, as of its version 5. No provider takes them: the SDK converts them for each. The results
//! of a turn's calls are the parts of a message in the role `tool`, which can hold nothing else.

mod approvals;
mod detect;
mod hosted;
mod left_out;
mod media;
#[cfg(feature = "calls")]
mod portable;
mod read;
mod upgrade;
mod write;

pub(super) use detect::{holds_model_messages, is_of_version_4};
pub(super) use hosted::is_foreign_hosted_call;
pub(super) use left_out::{note_what_is_left_out, signature_in};
pub(super) use media::kind_of;
pub(super) use read::end_approvals;
pub(super) use upgrade::upgrades;

use super::framework::Framework;
use super::{Layout, Wire};

pub(super) struct AiSdk;

impl Framework for AiSdk {}

impl Wire for AiSdk {
    fn title(&self) -> &'static str {
        "the AI SDK's model messages"
    }

    fn layout(&self) -> Layout {
        Layout { results_stand_apart: true, ..Layout::default() }
    }

    fn history_key(&self) -> Option<&'static str> {
        Some("messages")
    }
}
