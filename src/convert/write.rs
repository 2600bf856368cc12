//! Writes the entries out, through the target's format.

use super::form::Form;
use super::{Destination, Entry};
use crate::json::{Json, Members, Value};
use crate::model::ToolKind;
use crate::rules::Need;
use crate::schema::with_notes;
use crate::wire::{CustomTool, Function, ListEntry};

/// The JSON of the target's tool list.
pub(super) fn tool_list(entries: &[Entry], to: &Destination) -> String {
    let mut list = Vec::with_capacity(entries.len());
    for (position, entry) in entries.iter().enumerate() {
        if entry.is_sent && entry.holder.is_none() {
            let inside = entries[position + 1..].iter().take_while(|inner| entry.tool.entry.contains(inner.tool.entry));
            let members = inside.filter(|inner| inner.is_sent && inner.holder == Some(position));
            let members = members.filter_map(|member| member.write(to, Vec::new())).collect();
            list.extend(entry.write(to, members).map(|written| ListEntry { kind: entry.kind, written }));
        }
    }
    Value::Array(to.target.api.wire().write_tool_list(list)).to_json()
}

impl Entry<'_, '_> {
    /// `members` are the written tools of a namespace. One that has none left is not written.
    fn write<'e>(&'e self, to: &Destination, members: Vec<Value<'e>>) -> Option<Value<'e>> {
        let wire = to.target.api.wire();
        let name = Value::from(&*self.name);
        let description = self.description(to);
        match self.kind {
            ToolKind::Function => {
                let schema = self.schema.as_deref().map(Value::Literal);
                let function =
                    Function { name, description, schema, strict: self.strict_flag(to), openapi: self.is_openapi };
                Some(wire.write_tool(function, self.extra_members()))
            }
            ToolKind::Custom => {
                wire.write_custom(CustomTool { name, description, format: self.tool.format() }, self.extra_members())
            }
            ToolKind::Namespace if members.is_empty() => None,
            ToolKind::Namespace => {
                let description = description.unwrap_or_else(|| name.clone());
                wire.write_namespace(name, description, members, self.extra_members())
            }
            ToolKind::BuiltIn | ToolKind::Search => Some(wire.write_built_in(self.tool)),
        }
    }

    /// The tool's own description, and whatever else it told the model in a way that the target does not have.
    fn description(&self, to: &Destination) -> Option<Value<'_>> {
        let tool = self.tool;
        let mut notes = Vec::new();
        if let (Some(namespace), Some(about)) = (self.prefix, tool.namespace_description)
            && !about.is_empty()
        {
            notes.push(format!("{namespace}: {}", about.text()));
        }
        if self.kind == ToolKind::Function {
            notes.extend(tool.grammar().map(|grammar| format!("`input` follows this grammar: {}", grammar.text())));
        }
        if !notes.is_empty() {
            return Some(with_notes(tool.description.map_or("", Json::text), &notes).into());
        }
        let is_refused = |description: &Json| description.is_empty() && to.loose.has(Need::NonEmptyDescription);
        tool.description.filter(|description| !is_refused(description)).map(Value::from)
    }

    fn strict_flag(&self, to: &Destination) -> Option<bool> {
        if self.form == Form::Strict {
            return Some(true);
        }
        let says_false = to.features.strict_by_default || self.tool.strict.is_some_and(|flag| !flag.is_true());
        (says_false && !to.loose.has(Need::NoStrictFlag)).then_some(false)
    }

    fn extra_members(&self) -> Members<'_> {
        let outdated = self.outdated_examples();
        let current = self.extras.iter().filter(|extra| Some(extra.value) != outdated);
        current.map(|extra| (extra.key.into(), extra.value.into())).collect()
    }
}
