//! The tools, through `convert`, and what that means for the calls to them.

use foldhash::{HashMap, HashSet};

use super::{Loss, LossKind};
use crate::calls::Binding;
use crate::check::target::Reading;
use crate::convert::{self, Converted, Entry, Skipped};
use crate::model::{Request, ToolKind};
use crate::text::quote;
use crate::{Change, Error};

/// The converted tools.
#[derive(Default)]
pub(super) struct Tools<'a> {
    /// The JSON of the target's list, unless that is empty.
    pub list: Option<String>,
    sent: HashMap<QualifiedName<'a>, Sent>,
    pub changes: Vec<Change>,
    pub losses: Vec<Loss>,
    /// Whether `convert` has yet to hold the list to the target's rules.
    pub are_unchecked: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct QualifiedName<'a> {
    namespace: Option<&'a str>,
    name: &'a str,
}

/// A tool as the target's model sees it.
pub(super) struct Sent {
    pub name: String,
    pub kind: ToolKind,
    /// Writes the arguments, if they have another shape now.
    pub encoder: Option<Binding>,
}

/// Makes the tools that the conversation loads a part of the list, as no other target could load them.
pub(super) fn declare_loaded(request: &mut Request) {
    if request.tools.iter().all(|tool| !tool.loaded) {
        return;
    }
    let mut declared: HashSet<_> =
        request.declared().map(|tool| QualifiedName { namespace: tool.namespace, name: tool.label() }).collect();
    for tool in request.tools.iter_mut().filter(|tool| tool.loaded) {
        tool.loaded = !declared.insert(QualifiedName { namespace: tool.namespace, name: tool.label() });
    }
}

impl<'a> Tools<'a> {
    /// Leaves the check to that of the whole request, which nearly always passes them.
    pub fn unchecked(reading: &Reading<'a, '_>) -> Result<Self, Error> {
        if reading.request.tools.is_empty() && reading.request.tool_list.is_none() {
            return Ok(Self::default());
        }
        let (converted, entries) = convert::plan_unchecked(reading)?;
        Ok(Self { are_unchecked: true, ..Self::of(converted, entries) })
    }

    pub fn checked(reading: &Reading<'a, '_>) -> Result<Self, Error> {
        let (converted, entries) = convert::plan(reading, None)?;
        Ok(Self::of(converted, entries))
    }

    fn of(Converted { tools, changes, skipped }: Converted, entries: Vec<Entry<'_, 'a>>) -> Self {
        let mut sent = HashMap::default();
        for entry in entries.into_iter().filter(|entry| entry.tool.is_callable()) {
            let original = QualifiedName { namespace: entry.tool.namespace, name: entry.tool.label() };
            let name = entry.name.clone();
            let kind = entry.kind;
            let encoder = (!entry.codecs.root.is_same()).then(|| Binding::converted(entry));
            sent.entry(original).or_insert(Sent { name, kind, encoder });
        }
        let lost = |Skipped { tool, pointer, reason }| {
            let message = format!("the tool {} cannot be sent: {reason}", quote(&tool)).into();
            Loss { kind: LossKind::Tool, pointer, message, needs_lossy: true }
        };
        let list = (tools.get() != "[]").then(|| Box::<str>::from(tools).into_string());
        Self { list, sent, changes, losses: skipped.into_iter().map(lost).collect(), are_unchecked: false }
    }

    /// Converts the tools again, if some are of a type that the target has refused since.
    pub fn withdraw(&mut self, reading: &mut Reading<'a, '_>, refused: &HashMap<String, String>) -> Result<(), Error> {
        let mut withdrawn = Vec::new();
        for tool in reading.request.tools.iter_mut().filter(|tool| !tool.loaded && !tool.is_callable()) {
            if let Some(reason) = refused.get(tool.type_name) {
                tool.loaded = true;
                let message = format!("the tool {} cannot be sent: {reason}", quote(tool.label()));
                withdrawn.push(Loss::new(LossKind::Tool, tool.entry, message));
            }
        }
        if withdrawn.is_empty() {
            return Ok(());
        }
        // `convert` no longer sees them as tools, and its reason would say only that.
        let mut losses = std::mem::take(&mut self.losses);
        losses.extend(withdrawn);
        let converted = Self::checked(reading)?;
        let listed: HashSet<String> = losses.iter().map(|loss| loss.pointer.clone()).collect();
        losses.extend(converted.losses.into_iter().filter(|loss| !listed.contains(&loss.pointer)));
        *self = Self { losses, ..converted };
        Ok(())
    }

    pub fn find(&self, namespace: Option<&'a str>, name: &'a str) -> Option<&Sent> {
        self.sent.get(&QualifiedName { namespace, name })
    }

    /// A choice names a tool without its namespace.
    pub fn find_chosen(&self, name: &'a str) -> Option<&Sent> {
        let in_namespaces = || self.sent.iter().filter(|(original, _)| original.name == name).map(|(_, sent)| sent);
        self.find(None, name).or_else(|| in_namespaces().min_by_key(|sent| &sent.name))
    }
}
