//! A list of tools as it is sent, and which of them a call is for.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::binding::Binding;
use super::failure::Failure;
use crate::convert;
use crate::json::{Document, Json, Scratch};
use crate::model::{Tool, ToolKind};
use crate::wire::Schemas;
use crate::{Api, Call, Converted, Error, InputKind, Options};

/// Tools for one target, which reads the model's calls back and answers them. Each tool is compiled on its first call.
///
/// ```
/// use toolvet::calls::Toolset;
/// use toolvet::{Options, Provider};
///
/// let tool = r#"{ "name": "find_book", "parameters": { "type": "object", "properties": { "isbn": { "type": "string" } } } }"#;
/// let set = Toolset::new(tool, Some(&Options { strict: Some(true), ..Provider::Openai.into() }))?;
/// let call = set.read_text("find_book", None, r#"{ "isbn": null }"#).expect("null stands for an absent isbn");
/// assert_eq!(call.value, "{}");
/// # Ok::<(), toolvet::Error>(())
/// ```
pub struct Toolset {
    converted: Option<Converted>,
    target: Option<Options>,
    api: Option<Api>,
    list_pointer: Option<String>,
    bindings: Vec<Binding>,
    /// The hash of each name that the model calls, with the position of its binding. It is sorted, and unlike a map it
    /// takes one allocation and few reads of memory, which is what counts among thousands of sets.
    by_wire_name: Vec<(u32, usize)>,
    /// The type of each built-in tool, and the position of its binding.
    built_in: Vec<(String, usize)>,
}

impl Toolset {
    /// Converts `tools` for `target`. Without a target, takes them as they are.
    ///
    /// # Errors
    ///
    /// As [`convert`](crate::convert).
    pub fn new(tools: &str, target: Option<&Options>) -> Result<Self, Error> {
        let mut scratch = Scratch::default();
        let no_options = Options::default();
        let document = Document::parse(tools, &mut scratch)?;
        let schemas = if target.is_some() { Schemas::Walked } else { Schemas::Skipped };
        let reading = convert::read(&document, target.unwrap_or(&no_options), schemas)?;
        let request = &reading.request;
        let is_list = request.kind != InputKind::Tool;
        let mut set = Self {
            converted: None,
            target: target.map(|options| Options { model: reading.model.clone(), ..options.clone() }),
            api: request.api.filter(|api| !api.is_framework()),
            list_pointer: is_list.then(|| request.tool_list.map_or("/tools".into(), Json::pointer)),
            bindings: Vec::with_capacity(request.tools.len()),
            by_wire_name: Vec::with_capacity(request.tools.len()),
            built_in: Vec::new(),
        };
        if target.is_some() {
            let (converted, entries) = convert::plan(&reading, super::check::validator())?;
            entries.into_iter().for_each(|entry| set.add(entry.tool, Binding::converted(entry)));
            set.converted = Some(converted);
            set.api = reading.targets.first().map(|target| target.api);
        } else {
            convert::require_readable(request)?;
            request.tools.iter().for_each(|tool| set.add(tool, Binding::unconverted(tool)));
        }
        set.by_wire_name.sort_unstable();
        Ok(set)
    }

    /// The same, but it leaves the tools that cannot be sent for JavaScript to refuse, which knows of more.
    #[cfg(feature = "wasm")]
    pub(crate) fn skipping(tools: &str, mut target: Option<Options>) -> Result<Self, Error> {
        let is_lossy = target.as_mut().is_some_and(|target| std::mem::replace(&mut target.lossy, true));
        let mut set = Self::new(tools, target.as_ref())?;
        if let Some(target) = &mut set.target {
            target.lossy = is_lossy;
        }
        Ok(set)
    }

    fn add(&mut self, tool: &Tool, binding: Binding) {
        let is_built_in = tool.kind == ToolKind::BuiltIn || tool.is_client_search();
        if is_built_in {
            self.built_in.push((tool.type_name.into(), self.bindings.len()));
        }
        if tool.is_callable() || tool.is_client_search() || (is_built_in && tool.name.is_some()) {
            self.by_wire_name.push((hash_of(&binding.wire_name), self.bindings.len()));
        }
        if tool.is_callable() || is_built_in {
            self.bindings.push(binding);
        }
    }

    /// The tool list to send and its changes, if there is a target.
    pub fn converted(&self) -> Option<&Converted> {
        self.converted.as_ref()
    }

    #[cfg(feature = "wasm")]
    pub(crate) fn take_converted(&mut self) -> Option<Converted> {
        self.converted.take()
    }

    #[cfg(feature = "wasm")]
    pub(crate) fn bindings_mut(&mut self) -> &mut [Binding] {
        &mut self.bindings
    }

    /// The target's API, or without a target the one whose shape the tools have.
    pub fn api(&self) -> Option<Api> {
        self.api
    }

    /// A JSON Pointer to where the input has or would have its tool list, unless it is a lone tool.
    pub fn list_pointer(&self) -> Option<&str> {
        self.list_pointer.as_deref()
    }

    pub(super) fn target(&self) -> Option<&Options> {
        self.target.as_ref()
    }

    /// The tools that the model calls by name, in their order.
    pub(super) fn named(&self) -> impl Iterator<Item = &Binding> {
        let is_named = |position: usize, binding: &Binding| {
            self.by_wire_name.binary_search(&(hash_of(&binding.wire_name), position)).is_ok()
        };
        self.bindings.iter().enumerate().filter(move |&(at, binding)| is_named(at, binding)).map(|(_, binding)| binding)
    }

    pub(crate) fn find(&self, call: &Call) -> Result<&Binding, Failure> {
        Ok(self.binding_at(self.position_for(call)?))
    }

    pub(crate) fn find_by_name(&self, name: &str, namespace: Option<&str>) -> Result<&Binding, Failure> {
        Ok(self.binding_at(self.position_by_name(name, namespace)?))
    }

    pub(super) fn binding_at(&self, position: usize) -> &Binding {
        &self.bindings[position]
    }

    /// A call to a built-in tool never reaches a function that happens to have its name.
    pub(super) fn position_for(&self, call: &Call) -> Result<usize, Failure> {
        let Some(wanted) = call.built_in_type() else {
            return self.position_by_name(&call.name, call.namespace.as_deref());
        };
        match self.built_in.iter().find(|(type_name, _)| type_name.starts_with(&wanted)) {
            Some(&(_, position)) => Ok(position),
            None => Err(Failure::unknown_tool(&call.name, &[])),
        }
    }

    fn position_by_name(&self, name: &str, namespace: Option<&str>) -> Result<usize, Failure> {
        let hash = hash_of(name);
        let from_first = &self.by_wire_name[self.by_wire_name.partition_point(|&(other, _)| other < hash)..];
        let alike = from_first.iter().take_while(|&&(other, _)| other == hash).map(|&(_, position)| position);
        let named = alike.filter(|&position| self.bindings[position].wire_name == name);
        // A flat tool that search has loaded is called in a namespace of its own name.
        let is_meant = |&position: &usize| match self.bindings[position].wire_namespace.as_deref() {
            None => namespace.is_none_or(|namespace| namespace == name),
            own => own == namespace || (namespace.is_none() && named.clone().count() == 1),
        };
        named.clone().find(is_meant).ok_or_else(|| {
            let full = namespace.map_or_else(|| name.to_owned(), |namespace| format!("{namespace}.{name}"));
            Failure::unknown_tool(&full, &self.named().map(|binding| &*binding.wire_name).collect::<Vec<_>>())
        })
    }
}

fn hash_of(name: &str) -> u32 {
    FixedState::default().hash_one(name) as u32
}
