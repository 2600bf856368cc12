//! The names of the wire formats.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

/// A wire format. Several providers may speak the same one.
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum Api {
    /// Chat Completions.
    Chat,
    /// The Responses API.
    Responses,
    /// The Messages API.
    Messages,
    /// Gemini's `generateContent`.
    GenerateContent,
    /// Bedrock's Converse.
    Converse,
    /// Gemini's Interactions API.
    Interactions,
    /// Ollama's own `/api/chat`.
    Ollama,
    /// An MCP server's `tools/list` result.
    Mcp,
    /// A ReyGrid chat request.
    Reygrid,
    /// A Systalink webhook tool.
    Webhook,
    /// The AI SDK's model messages. An input may be in this format, but it is no target and no report names it.
    #[serde(skip)]
    AiSdk,
    /// The AI SDK's UI messages.
    #[serde(skip)]
    UiMessages,
    /// LangChain's messages as `{ lc, type, id, kwargs }`.
    #[serde(skip)]
    LangChainSerialized,
    /// LangChain's messages as `{ type, data }`.
    #[serde(skip)]
    LangChainStored,
    /// LangChain's messages with their fields beside their `type`.
    #[serde(skip)]
    LangChainFlat,
}

/// A set of APIs.
pub(crate) type Apis = EnumSet<Api>;
