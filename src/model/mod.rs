//! The one model that every API's shape is read into. Rules see nothing else.

mod api;
mod call;
mod choice;
mod content;
mod history;
mod layout;
mod media;
mod origin;
mod pairing;
mod part;
mod picture;
mod provider;
#[cfg(feature = "calls")]
pub(crate) mod reply;
mod rounds;
mod tool;
mod unknown;

pub use api::Api;
pub(crate) use api::Apis;
pub use call::Call;
pub(crate) use choice::{Choice, Mode};
pub(crate) use content::{
    Arguments, CacheMarker, CallContent, CallKind, Content, ContentKind, Conversation, Message, Proof, ResultContent,
    Setting, Vendor,
};
pub use history::Role;
pub(crate) use history::{History, Turn, TurnKind};
pub(crate) use layout::Layout;
pub(crate) use media::{Media, MediaKind, Source};
pub(crate) use origin::Origin;
pub(crate) use pairing::{Link, Pairing, Placement};
pub use part::BlockKind;
pub(crate) use part::{Hosted, Part, PartKind, Thinking, ToolCall, ToolResult, tool_name};
pub(crate) use picture::Picture;
pub use provider::{CustomName, Provider};
pub(crate) use rounds::Round;
pub use tool::ToolKind;
pub(crate) use tool::{Callers, Details, Endpoint, Metadata, TextFormat, Tool};
pub(crate) use unknown::UnknownParts;

use crate::json::{Json, Kind};
use crate::schema::Schema;

/// A format that resembles a provider's, and that toolvet does not read.
pub(crate) struct Lookalike {
    /// What it is, as the end of "this seems to be".
    pub name: &'static str,
    /// What to do instead.
    pub help: &'static str,
}

/// What an input turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum InputKind {
    /// A request body.
    Request,
    /// A list of tools, or an MCP `tools/list` result.
    Tools,
    /// One tool.
    Tool,
    /// A bare JSON Schema.
    Schema,
    /// A bare list of messages.
    History,
    /// None of these, or not readable.
    Unknown,
}

/// A request body, or the part of one that the caller gave.
pub(crate) struct Request<'a> {
    /// The body or the part, without any envelope around it.
    pub root: Json<'a>,
    pub kind: InputKind,
    /// The API whose shape the input has. A bare schema or a plain function has none.
    pub api: Option<Api>,
    /// The API that a body shows it was written for, if the caller has it read as another's.
    pub written_for: Option<Api>,
    /// The path of the URL that it is going to, if the caller gave one. It may hold a secret.
    pub path: Option<String>,
    /// What an input of no known kind seems to be.
    pub lookalike: Option<&'static Lookalike>,
    /// A value through which the provider may have tools that are not in `tools`, such as a stored prompt.
    pub hidden_tools: Option<Json<'a>>,
    /// The list that declares the tools, even if it is empty.
    pub tool_list: Option<Json<'a>>,
    /// Every tool, including those inside namespaces and those that the history loads.
    pub tools: Vec<Tool<'a>>,
    pub schemas: Vec<SchemaUse<'a>>,
    pub output: Option<Output<'a>>,
    pub choice: Option<Choice<'a>>,
    /// The flag that allows or forbids several calls in one turn, where that stands apart from the choice.
    pub parallel_calls: Option<Json<'a>>,
    /// The object that configures thinking, with a `type`.
    pub thinking: Option<Json<'a>>,
    /// The reasoning effort.
    pub effort: Option<Json<'a>>,
    pub history: History<'a>,
    /// What no API could read.
    pub malformed: Vec<Malformed<'a>>,
    /// What the reader does not understand.
    pub unchecked: Vec<Unjudged<'a>>,
}

impl<'a> Request<'a> {
    pub fn new(root: Json<'a>, kind: InputKind, api: Option<Api>) -> Self {
        Self {
            root,
            kind,
            api,
            written_for: None,
            path: None,
            lookalike: None,
            hidden_tools: None,
            tool_list: None,
            tools: Vec::new(),
            schemas: Vec::new(),
            output: None,
            choice: None,
            parallel_calls: None,
            thinking: None,
            effort: None,
            history: History::default(),
            malformed: Vec::new(),
            unchecked: Vec::new(),
        }
    }

    /// What is said of an input of no known kind.
    pub fn why_unrecognized(&self) -> String {
        match self.lookalike {
            Some(Lookalike { name, .. }) => format!("this seems to be {name}, and not a request that toolvet reads"),
            None => "this is not a request, a tool, a tool list, a JSON Schema or a message list".into(),
        }
    }

    pub fn require_known(&self) -> Result<(), crate::Error> {
        if self.kind == InputKind::Unknown { Err(crate::Error::Input(self.why_unrecognized())) } else { Ok(()) }
    }

    pub fn is_body(&self) -> bool {
        self.kind == InputKind::Request
    }

    /// Whether the input shows every tool that will be sent, so that what it lacks is really missing.
    pub fn shows_all_tools(&self) -> bool {
        matches!(self.kind, InputKind::Request | InputKind::Tools)
    }

    /// The tools of the request's own list.
    pub fn declared(&self) -> impl Iterator<Item = &Tool<'a>> {
        self.tools.iter().filter(|tool| !tool.loaded)
    }

    /// Every string outside the tool definitions that names a tool: in calls, results, references and the choice.
    pub fn mentions(&self) -> impl Iterator<Item = Json<'a>> {
        let in_history = self.history.tool_names();
        let in_choice = self.choice.iter().flat_map(|choice| choice.names.iter().copied());
        in_history.chain(self.history.references.iter().copied()).chain(in_choice)
    }
}

/// A value that gets no verdict, and why.
#[derive(Clone, PartialEq)]
pub(crate) struct Unjudged<'a> {
    pub at: Json<'a>,
    pub reason: std::borrow::Cow<'static, str>,
}

/// What a schema describes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A tool's arguments.
    Arguments,
    /// A tool's result.
    Result,
    /// The model's answer.
    Output,
}

/// A schema and how the request uses it.
pub(crate) struct SchemaUse<'a> {
    pub schema: Schema<'a>,
    /// Its own index in [`Request::schemas`].
    pub index: usize,
    pub purpose: Purpose,
    /// The index of the tool that it belongs to.
    pub tool: Option<usize>,
    pub strict: Option<bool>,
    /// The flag that makes it strict, if the input has one that a repair could turn off.
    pub strict_flag: Option<Json<'a>>,
}

/// A request for JSON output.
pub(crate) struct Output<'a> {
    /// The value that asks for it.
    pub json: Json<'a>,
    pub name: Option<Json<'a>>,
    /// Whether it asks for a schema to be followed, and not just for JSON.
    pub has_schema: bool,
    /// A schema that is sent as a string of JSON.
    pub embedded_schema: Option<Json<'a>>,
}

/// A part of the input that is missing or of the wrong kind.
pub(crate) enum Malformed<'a> {
    Missing {
        object: Json<'a>,
        key: &'static str,
    },
    WrongKind {
        value: Json<'a>,
        expected: Kind,
    },
    /// A union of Converse or Gemini that does not have exactly one member.
    Union {
        object: Json<'a>,
        members: &'static str,
    },
}
