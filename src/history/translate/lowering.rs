//! One draft of the request for the target.

use std::borrow::Cow;
use std::cell::OnceCell;

use foldhash::{HashSet, HashSetExt};

use super::review::Refusals;
use super::route::Route;
use super::tools::Tools;
use super::{Loss, LossKind};
use crate::check::target::Reading;
use crate::json::{Json, Members, Value};
use crate::model::{Conversation, Origin, Proof, Request, Setting, Vendor};
use crate::rules::Subject;
use crate::wire::{Unwritable, extended, read_conversation, write_body};
use crate::{Change, Error, RuleId};

pub(super) struct Draft {
    pub text: String,
    pub placed: Vec<Placed>,
    pub changes: Vec<Change>,
    pub losses: Vec<Loss>,
}

/// A setting of a draft, and its path there.
pub(super) struct Placed {
    pub setting: Setting,
    pub path: &'static str,
}

/// A draft that is being made.
pub(super) struct Lowering<'a> {
    pub request: &'a Request<'a>,
    pub route: &'a Route<'a>,
    pub tools: &'a Tools<'a>,
    pub refusals: &'a Refusals,
    /// Whose signatures those of the source count as, if they are sent on.
    pub signer: Option<Vendor>,
    /// The signature for a call that has none, if the target wants one.
    pub placeholder: Option<Proof<'static>>,
    /// Where the data of attachments is kept that had to be spelt anew.
    pub spare_texts: std::slice::Iter<'a, OnceCell<String>>,
    pub call_ids: HashSet<Cow<'a, str>>,
    /// The body, without its conversation.
    pub body: Members<'a>,
    pub placed: Vec<Placed>,
    pub changes: Vec<Change>,
    pub losses: Vec<Loss>,
}

pub(super) fn draft(reading: &Reading, route: &Route, tools: &Tools, refusals: &Refusals) -> Result<Draft, Error> {
    let request = &reading.request;
    let history = &request.history;
    let unreadable = || Error::Input("this request's conversation cannot be read. `check` says why".into());
    let Conversation { settings, system, messages, origin } = read_conversation(request).ok_or_else(unreadable)?;
    let spare_texts = vec![OnceCell::new(); history.system.len() + history.parts.len() + history.result_parts.len()];
    let mut lowering = Lowering {
        request,
        route,
        tools,
        refusals,
        signer: signer(reading, route),
        placeholder: placeholder(reading, route),
        spare_texts: spare_texts.iter(),
        call_ids: HashSet::with_capacity(history.calls.len()),
        body: Members::new(),
        placed: Vec::new(),
        changes: tools.changes.clone(),
        losses: tools.losses.clone(),
    };
    let origin = origin.unwrap_or_else(|| Origin::new(route.source_api, request.root));
    let instruction = lowering.lower_body(&settings, origin)?;
    let mut conversation = lowering.lower_conversation(system, messages);
    conversation.system.extend(instruction);

    let written = write_body(route.api, &conversation)
        .map_err(|Unwritable(what)| Error::Input(format!("{} cannot hold {what}", route.wire.title())))?;
    let Lowering { body, placed, changes, losses, .. } = lowering;
    let mut text = String::with_capacity(request.root.document().text.len() + 256);
    match written {
        Value::Object(turns) => extended(Value::Object(body), turns).write(&mut text),
        other => other.write(&mut text),
    }
    Ok(Draft { text, placed, changes, losses })
}

fn has_row(reading: &Reading, rule: RuleId) -> bool {
    let mut rows = reading.targets.iter().flat_map(|target| target.rows(&reading.request, Subject::History.into()));
    rows.any(|(_, row)| row.rule == rule)
}

/// The rule asks only for the calls of the current exchange, but one that was signed once has to stay so.
fn placeholder(reading: &Reading, route: &Route) -> Option<Proof<'static>> {
    let proof = Proof { vendor: route.wire.turn_keys().vendor?, token: route.capacity.placeholder_signature? };
    (!reading.request.history.calls.is_empty() && has_row(reading, RuleId::MissingSignature)).then_some(proof)
}

/// A signature that is bound to all that comes before it does not survive a change of format.
fn signer(reading: &Reading, route: &Route) -> Option<Vendor> {
    let vendor = route.signer()?;
    (!has_row(reading, RuleId::StaleThinking)).then_some(vendor)
}

impl Lowering<'_> {
    pub fn lose(&mut self, kind: LossKind, at: Json, message: impl Into<Cow<'static, str>>) {
        self.losses.push(Loss::new(kind, at, message));
    }

    /// Records a change that keeps what was said.
    pub fn note(&mut self, rule: RuleId, at: Json, message: impl Into<Cow<'static, str>>) {
        let pointer = at.pointer();
        self.changes.push(Change { rule: rule.name(), message: message.into(), pointer, tool: None, safe: true });
    }
}
