//! One tool, and all that it takes to read a call's arguments or to write them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use super::failure::{ArgumentError, Failure};
use super::packing::Packings;
use super::parameters::{Compiled, Parameters};
use super::repair::cause_of;
use super::validator::{Demands, Fault, Renames, Validator};
use crate::convert::{Codec, Codecs, Coder, Entry, Located};
use crate::json::{Document, Json, Kind, Scratch};
use crate::model::{Tool, ToolKind};

pub(crate) struct Binding {
    pub name: String,
    pub namespace: Option<String>,
    pub index: usize,
    pub wire_name: String,
    pub wire_namespace: Option<String>,
    /// Whether the model sees it as a custom tool, and writes free text.
    pub takes_text: bool,
    pub parameters: Arc<Parameters>,
    compiled: OnceCell<Arc<Compiled>>,
}

impl Binding {
    /// For a tool that is sent as it is.
    pub fn unconverted(tool: &Tool) -> Self {
        Self::new(tool, Parameters::new(tool, None, Codecs::default()))
    }

    pub fn converted(entry: Entry) -> Self {
        Self {
            wire_name: entry.name,
            wire_namespace: entry.namespace,
            takes_text: entry.kind == ToolKind::Custom,
            ..Self::new(entry.tool, Parameters::new(entry.tool, entry.schema, entry.codecs))
        }
    }

    fn new(tool: &Tool, parameters: Parameters) -> Self {
        let name = tool.label().to_owned();
        let namespace = tool.namespace.map(str::to_owned);
        Self {
            wire_name: name.clone(),
            wire_namespace: namespace.clone(),
            name,
            namespace,
            index: tool.entry.index(),
            takes_text: tool.kind == ToolKind::Custom,
            parameters: Arc::new(parameters),
            compiled: OnceCell::new(),
        }
    }

    /// Frees what has been compiled, unless another tool shares it. The next call compiles it again.
    #[cfg(feature = "wasm")]
    pub fn forget_compiled(&mut self) {
        self.compiled.take();
    }

    /// The JSON of the model's arguments, from the handler's value.
    pub fn write(&self, value: Json) -> String {
        let distance = |branch: usize, wire: &str| self.distance(branch, wire);
        Coder::new(self.codecs(), &distance).encode(&self.codecs().root, value).to_json()
    }

    /// The JSON of the handler's value, from the model's arguments.
    pub fn read<'a>(&self, arguments: &'a str) -> Result<Cow<'a, str>, Failure> {
        let decoded = self.decoded(arguments)?;
        let value = self.parse(&decoded)?;
        match self.validator()? {
            Some(validator) if !validator.is_valid(&value) => {
                let errors = self.errors(or_empty(arguments), &value, validator, Vec::new())?;
                Err(Failure::invalid(&self.wire_name, errors))
            }
            _ => Ok(decoded),
        }
    }

    /// The same, before it is validated.
    pub fn decoded<'a>(&self, arguments: &'a str) -> Result<Cow<'a, str>, Failure> {
        let arguments = or_empty(arguments);
        if self.parameters.needs_object() && !arguments.starts_with('{') {
            self.parse(arguments)?;
            return Err(self.invalid(String::new(), "has to be a JSON object".into()));
        }
        if self.codecs().root.is_same() { Ok(arguments.into()) } else { self.decode(arguments).map(Cow::Owned) }
    }

    /// What the validator has against the JSON of a handler's value.
    #[cfg(feature = "wasm")]
    pub(super) fn faults(&self, value: &str) -> Vec<Fault> {
        match (self.validator(), self.parse(value)) {
            (Ok(Some(validator)), Ok(value)) => validator.faults(&value, &|_| Renames::default()),
            _ => Vec::new(),
        }
    }

    /// The failure of a handler's `value`, with the validator's faults and the `others`.
    pub(super) fn failure(&self, value: Json, others: Vec<Fault>) -> Failure {
        let errors = || {
            let validator = self.validator()?.ok_or_else(|| Failure::broken_schema(&self.wire_name, "it has none"))?;
            self.errors(&self.write(value), &self.parse(value.source())?, validator, others)
        };
        errors().map_or_else(|failure| failure, |errors| Failure::invalid(&self.wire_name, errors))
    }

    fn codecs(&self) -> &Codecs {
        &self.parameters.codecs
    }

    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| self.parameters.compiled())
    }

    fn validator(&self) -> Result<Option<&Validator>, Failure> {
        self.compiled().validator(&self.parameters).map_err(|error| Failure::broken_schema(&self.wire_name, error))
    }

    pub(super) fn demands(&self) -> Result<&Demands, Failure> {
        Ok(self.validator()?.map_or_else(|| Demands::none(), Validator::demands))
    }

    pub(super) fn packings(&self) -> &Packings {
        self.compiled().packings(&self.parameters)
    }

    pub(super) fn branch_validator(&self, branch: usize) -> Option<&Validator> {
        self.compiled().branch_validator(&self.parameters, branch)
    }

    fn parse(&self, json: &str) -> Result<serde_json::Value, Failure> {
        serde_json::from_str(json).map_err(|error| {
            if error.is_eof() {
                Failure::truncated(&self.wire_name)
            } else {
                Failure::syntax(&self.wire_name, &cause_of(json).unwrap_or_else(|| error.to_string()))
            }
        })
    }

    fn view<'a>(&self, json: &'a str, scratch: &'a mut Scratch) -> Result<Document<'a>, Failure> {
        // The other parser tells a text that is cut off from one that is wrong.
        Document::parse(json, scratch)
            .map_err(|reason| self.parse(json).err().unwrap_or(Failure::syntax(&self.wire_name, &reason.to_string())))
    }

    fn invalid(&self, pointer: String, message: String) -> Failure {
        Failure::invalid(&self.wire_name, vec![ArgumentError { pointer, message }])
    }

    fn decode(&self, arguments: &str) -> Result<String, Failure> {
        let mut scratch = Scratch::default();
        let document = self.view(arguments, &mut scratch)?;
        let distance = |branch: usize, wire: &str| self.distance(branch, wire);
        match Coder::new(self.codecs(), &distance).decode(&self.codecs().root, document.root()) {
            Ok(value) => Ok(value.to_json()),
            Err(fault) => Err(self.invalid(fault.at.pointer(), fault.message)),
        }
    }

    /// How far some JSON is from fitting a branch of a union. A branch that does not compile is fitted by nothing.
    pub(super) fn distance(&self, branch: usize, json: &str) -> usize {
        match (self.branch_validator(branch), serde_json::from_str(json)) {
            (Some(validator), Ok(value)) => validator.distance(&value),
            _ => 1,
        }
    }

    /// The faults of the decoded `value` and the `others`, in the names and the shape of the model's `arguments`.
    fn errors(
        &self,
        arguments: &str,
        value: &serde_json::Value,
        validator: &Validator,
        others: Vec<Fault>,
    ) -> Result<Vec<ArgumentError>, Failure> {
        let mut scratch = Scratch::default();
        let document = self.view(arguments, &mut scratch)?;
        let distance = |branch: usize, wire: &str| self.distance(branch, wire);
        let coder = Coder::new(self.codecs(), &distance);
        let renames_at = |path: &[String]| match coder.locate(document.root(), path).codec {
            Codec::Object(object) => {
                object.fields.iter().map(|field| (field.name.clone(), field.wire_name.clone())).collect()
            }
            _ => Renames::default(),
        };
        let place = |Fault { path, message }| {
            let Located { at, codec, rest } = coder.locate(document.root(), &path);
            let message = match (codec, rest) {
                (Codec::Text, []) => format!("holds JSON that {message}"),
                (Codec::Map(_), []) if !at.is(Kind::Array) => "has to be a list of { key, value } entries".into(),
                (_, []) => message,
                (_, rest) => format!("holds JSON in which /{} {message}", rest.join("/")),
            };
            ArgumentError { pointer: at.pointer(), message }
        };
        Ok(validator.faults(value, &renames_at).into_iter().chain(others).map(place).collect())
    }
}

/// Empty or null arguments stand for an empty object.
fn or_empty(arguments: &str) -> &str {
    match arguments.trim_ascii() {
        "" | "null" => "{}",
        text => text,
    }
}
