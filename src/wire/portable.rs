//! What it takes to move a request out of a format or into it, beyond reading and writing its turns.

use std::borrow::Cow;

use super::{ai_sdk, chat, converse, gemini, interactions, langchain, messages, ollama, responses, ui_messages};
use crate::Api;
use crate::Provider;
use crate::json::{Json, Value};
use crate::model::{CacheMarker, Choice, ContentKind, Media, Mode, Role, ToolKind};

/// What a format has room for. A path has dots between its keys.
pub(crate) struct Capacity {
    /// Whose models have what is optional in the format, such as cache markers and allow-lists.
    pub maker: Option<Provider>,
    /// The paths that refer to something that the provider has stored.
    pub stored_state: &'static [&'static str],
    /// The paths that give the model tools besides those of the tool list.
    pub other_tools: &'static [&'static str],
    /// The keys of a body that mean the same in each of one provider's formats that lists them.
    pub shared_keys: &'static [&'static str],
    /// The levels of reasoning effort.
    pub efforts: &'static [&'static str],
    pub max_temperature: f64,
    pub needs_max_tokens: bool,
    pub streams_by_default: bool,
    /// Whether a system message may stand anywhere in the conversation, on every model.
    pub has_system_turns: bool,
    /// Whether the choice among the tools is what asks for one call at a time.
    pub choice_limits_calls: bool,
    /// Whether the schema of the answer is sent as a string.
    pub embeds_output_schema: bool,
    /// The only key of a result's object that says that the tool failed.
    pub error_key: Option<&'static str>,
    /// What stands for the signature of a call that another model made.
    pub placeholder_signature: Option<&'static str>,
}

impl Capacity {
    pub(super) const PLAIN: Self = Self {
        maker: None,
        stored_state: &[],
        other_tools: &[],
        shared_keys: &[],
        efforts: &[],
        max_temperature: 2.0,
        needs_max_tokens: false,
        streams_by_default: false,
        has_system_turns: false,
        choice_limits_calls: false,
        embeds_output_schema: false,
        error_key: None,
        placeholder_signature: None,
    };
}

/// The members that OpenAI's two formats have in common.
pub(super) const OPENAI_KEYS: &[&str] = &[
    "metadata",
    "prompt_cache_options",
    "prompt_cache_retention",
    "safety_identifier",
    "service_tier",
    "store",
    "user",
];

pub(super) const OPENAI_EFFORTS: &[&str] = &["none", "minimal", "low", "medium", "high", "xhigh", "max"];
pub(super) const CLAUDE_EFFORTS: &[&str] = &["low", "medium", "high", "xhigh", "max"];
pub(super) const GEMINI_EFFORTS: &[&str] = &["minimal", "low", "medium", "high"];

/// What a part amounts to that only its own format can hold.
pub(crate) enum Purport<'a> {
    Words(Cow<'a, str>),
    Media(Media<'a>),
    /// An attachment that only the provider has.
    StoredFile,
    /// What a tool did or found.
    Record,
    /// Declares tools, which are read with the others.
    ToolAddition,
    ToolRemoval,
    /// Steers the provider, and says nothing to the model.
    Steering,
}

impl<'a> Purport<'a> {
    pub(super) fn document(title: Option<Json>, text: &'a str) -> Self {
        Self::Words(match title.and_then(Json::str) {
            Some(title) => format!("[Document: {title}]\n{text}").into(),
            None => text.into(),
        })
    }
}

/// What a member of a body, a message or a part is for, if no typed value holds it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MemberUse {
    /// Repeats what is known anyway, or identifies something to its provider.
    Bookkeeping,
    Reasoning,
    Cache,
    /// Describes what is said, as a citation or a resolution does.
    Description,
    Unknown,
}

impl MemberUse {
    /// The formats and their gateways borrow each other's keys, so one list serves all.
    pub fn of(key: &str) -> Self {
        let key = key.replace('_', "").to_ascii_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| key.contains(word));
        match &*key {
            "id" | "type" | "role" | "status" | "index" | "phase" | "caller" | "createdby" | "thought"
            | "namespace" | "toolsetname" | "parsed" | "parsedarguments" | "toolcallid" | "anthropicversion" => {
                Self::Bookkeeping
            }
            "provideroptions" | "name" | "annotations" | "citations" | "logprobs" | "detail" | "title" | "filename"
            | "displayname" | "mimetype" | "transformations" | "scheduling" | "outputconfig" | "clearat"
            | "resolution" | "timestamp" | "createdat" => Self::Description,
            _ if mentions(&["reasoning", "think", "thought", "signature", "encrypted", "fingerprint"]) => {
                Self::Reasoning
            }
            _ if mentions(&["cache"]) => Self::Cache,
            _ if mentions(&["metadata", "mediaresolution", "mediaprocessing"]) => Self::Description,
            _ => Self::Unknown,
        }
    }

    /// Whether a member inside a hosted tool's work is one that only its provider can read or verify.
    pub fn is_sealed(key: &str, value: Json) -> bool {
        let is_proof = matches!(key, "signature" | "thoughtSignature" | "thought_signature" | "fingerprint");
        // A function's signature, which a tool may well have found, has spaces or brackets.
        (is_proof || key.starts_with("encrypted")) && value.str().is_some_and(|text| !text.contains([' ', '(']))
    }
}

/// Which tools the model may or must call, in no API's shape.
pub(crate) struct ToolChoice<'a> {
    /// `Auto`, `None` or `Required`.
    pub mode: Mode,
    /// The only tools that may be called, unless there are none.
    pub tools: Vec<ChosenTool<'a>>,
    pub is_one_at_a_time: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ChosenTool<'a> {
    pub name: &'a str,
    pub kind: ToolKind,
}

impl ChosenTool<'_> {
    pub(super) fn type_name(self) -> &'static str {
        if self.kind == ToolKind::Custom { "custom" } else { "function" }
    }
}

impl<'a> ToolChoice<'a> {
    /// The one tool that has to be called.
    pub fn forced(&self) -> Option<ChosenTool<'a>> {
        if let (Mode::Required, [only]) = (self.mode, &self.tools[..]) { Some(*only) } else { None }
    }

    /// Whether it names tools without forcing one.
    pub fn is_allow_list(&self) -> bool {
        !self.tools.is_empty() && self.forced().is_none()
    }
}

/// A value for a body, and its path there.
pub(crate) struct Placement {
    pub path: &'static str,
    pub value: Value<'static>,
}

/// A writer gives `None` for what the format does not have. With the defaults, a format still carries its turns and
/// its tools.
pub(crate) trait Portable {
    fn capacity(&self) -> &'static Capacity {
        &Capacity::PLAIN
    }

    /// What a part of this format amounts to, if it is none of those that all formats have.
    fn purport<'a>(&self, _part: Json<'a>) -> Option<Purport<'a>> {
        None
    }

    /// What a member of a message or a part is for, if no typed value holds it.
    fn use_of(&self, member: Json) -> MemberUse {
        MemberUse::of(member.key().unwrap_or_default())
    }

    /// Whether an allow-list also demands a call.
    fn list_requires_call(&self, _choice: &Choice) -> bool {
        false
    }

    fn asks_one_at_a_time(&self, _choice: &Choice) -> bool {
        false
    }

    fn write_choice<'a>(&self, _choice: &ToolChoice<'a>) -> Option<Value<'a>> {
        None
    }

    /// What asks for an answer in JSON, without a schema.
    fn write_json_mode(&self) -> Option<Placement> {
        None
    }

    /// A written tool list, with a cache marker at its end.
    fn mark_tools<'a>(&self, _list: Json<'a>, _marker: CacheMarker<'a>) -> Option<Value<'a>> {
        None
    }

    /// Whether an attachment that the format can write may stand in this role. A result's is `Tool`.
    fn takes_media(&self, role: Role, _media: &Media) -> bool {
        role == Role::User
    }

    /// Whether a piece in this role can have a cache marker.
    fn takes_marker(&self, _role: Role, _piece: &ContentKind) -> bool {
        false
    }

    /// Whether such a piece can have its vendor's signature.
    fn takes_proof(&self, piece: &ContentKind) -> bool {
        matches!(piece, ContentKind::Thinking(_))
    }
}

impl Api {
    /// This is no method of `Wire`, whose every method is part of the checker's download.
    pub(crate) fn portable(self) -> &'static dyn Portable {
        match self {
            Self::Chat => &chat::Chat,
            Self::Responses => &responses::Responses,
            Self::Messages => &messages::Messages,
            Self::GenerateContent => &gemini::Gemini,
            Self::Converse => &converse::Converse,
            Self::Interactions => &interactions::Interactions,
            Self::Ollama => &ollama::Ollama,
            Self::AiSdk => &ai_sdk::AiSdk,
            Self::UiMessages => &ui_messages::UiMessages,
            Self::LangChainSerialized | Self::LangChainStored | Self::LangChainFlat => {
                &langchain::LangChain(Self::LangChainFlat)
            }
            Self::Mcp | Self::Reygrid | Self::Webhook => &Plain,
        }
    }
}

/// A format that says nothing more about itself.
struct Plain;

impl Portable for Plain {}

/// Whether a document is a PDF, as far as anything says.
pub(super) fn may_be_pdf(media: &Media) -> bool {
    media.mime.as_deref().is_none_or(|mime| mime == "application/pdf")
}

/// Whether an image is of a type that nearly every model reads, as far as anything says.
pub(super) fn may_be_common_image(media: &Media) -> bool {
    media.mime.as_deref().is_none_or(|mime| matches!(mime, "image/png" | "image/jpeg" | "image/gif" | "image/webp"))
}
