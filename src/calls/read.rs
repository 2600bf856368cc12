//! Reads the model's calls into the shape that the handlers expect, and writes them back.

use std::borrow::Cow;

use super::binding::Binding;
use super::{Failure, Toolset};
use crate::json::{Document, Json, Scratch, Value};
use crate::text::quote;
use crate::{Call, Error};

/// A call that fits its tool, in the shape that the original handler expects.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Success {
    /// The tool's original name. For a built-in tool without a name, the call's.
    pub name: String,
    /// The tool's original namespace, or the name of Anthropic's toolset that it is a member of.
    pub namespace: Option<String>,
    /// The tool's position in the list that declared it, which tells tools of the same name apart.
    pub index: usize,
    /// The arguments. In Rust, as JSON text.
    #[cfg_attr(feature = "generate", ts(type = "unknown"))]
    pub value: String,
}

impl Toolset {
    /// Reads a call: undoes aliases and rewrites, and validates the result against the original schema.
    ///
    /// # Errors
    ///
    /// If the call must not be run.
    pub fn read(&self, call: &Call) -> Result<Success, Failure> {
        if call.truncated {
            return Err(Failure::truncated(&call.name));
        }
        let binding = self.find(call)?;
        let json = call.arguments.get();
        let text: Option<String> = serde_json::from_str(json).ok();
        let success = read_with(binding, text.as_deref().unwrap_or(json))?;
        if call.built_in_type().is_some() {
            return Ok(Success { name: call.name.clone(), namespace: call.toolset.clone(), ..success });
        }
        Ok(success)
    }

    /// The same, given the text of the arguments.
    ///
    /// # Errors
    ///
    /// If the call must not be run.
    pub fn read_text(&self, name: &str, namespace: Option<&str>, arguments: &str) -> Result<Success, Failure> {
        read_with(self.find_by_name(name, namespace)?, arguments)
    }

    /// The inverse of [`Toolset::read`], for replaying a call. `call` is the JSON of `{ name, value }`, and may have
    /// `namespace`, `index`, `id` and `signature`.
    ///
    /// # Errors
    ///
    /// If the set has no such tool, or several.
    pub fn write(&self, call: &str) -> Result<Call, Error> {
        let mut scratch = Scratch::default();
        let document = Document::parse(call, &mut scratch)?;
        let call = document.root();
        let text = |key| call.field(key).and_then(Json::str);
        let index = call.field("index").and_then(Json::number).map(|index| index as usize);
        let binding = self.find_original(call.text_of("name"), text("namespace"), index)?;

        let wire = self.api().map(|api| api.wire());
        let json = call.get("value").map_or_else(|| "{}".into(), |value| binding.write(value));
        let is_text = !binding.takes_text && wire.is_some_and(|wire| wire.layout().arguments_are_text);
        let kind = if binding.takes_text { wire.and_then(|wire| wire.custom_call_type()) } else { None };
        Ok(Call {
            id: text("id").map(str::to_owned),
            signature: text("signature").map(str::to_owned),
            namespace: binding.wire_namespace.clone(),
            kind: kind.map(str::to_owned),
            ..Call::new(&binding.wire_name, &if is_text { json.into() } else { Value::Parsed(json) })
        })
    }

    pub(super) fn find_original(
        &self,
        name: &str,
        namespace: Option<&str>,
        index: Option<usize>,
    ) -> Result<&Binding, Error> {
        let named = || self.named().filter(|binding| binding.name == name);
        let mut meant: Vec<&Binding> = named().filter(|binding| binding.namespace.as_deref() == namespace).collect();
        if meant.is_empty() && namespace.is_none() {
            meant = named().collect();
        }
        if meant.iter().any(|binding| Some(binding.index) == index) {
            meant.retain(|binding| Some(binding.index) == index);
        }
        let name = quote(name);
        match meant[..] {
            [only] => Ok(only),
            [] => Err(Error::Usage(format!("the toolset has no tool named {name}"))),
            _ => Err(Error::Usage(format!(
                "several tools are named {name}, so pass the `namespace` or `index` that `read` gave"
            ))),
        }
    }
}

impl Binding {
    /// The JSON of the handler's value. It is borrowed if the model has written just that.
    pub(crate) fn value_of<'a>(&self, arguments: &'a str) -> Result<Cow<'a, str>, Failure> {
        if self.takes_text { Ok(Value::from(arguments).to_json().into()) } else { self.read(arguments) }
    }

    pub(crate) fn success(&self, value: Cow<str>) -> Success {
        Success { name: self.name.clone(), namespace: self.namespace.clone(), index: self.index, value: value.into() }
    }
}

fn read_with(binding: &Binding, arguments: &str) -> Result<Success, Failure> {
    Ok(binding.success(binding.value_of(arguments)?))
}
