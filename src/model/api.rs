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
}

/// A set of APIs.
pub(crate) type Apis = EnumSet<Api>;
