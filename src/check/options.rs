//! What a caller asks for.

use std::collections::BTreeMap;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::{Api, Level, Provider, Tables};

/// The field of a Gemini function declaration that carries its schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum GeminiField {
    /// JSON Schema.
    ParametersJsonSchema,
    /// The older OpenAPI subset.
    Parameters,
}

/// Where the input is going, and what to report. What is left unset is worked out from the input.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct Options {
    /// By default, the provider that the model's name implies, or `compatible` if it implies none. Without a model,
    /// Meta, OpenAI, Anthropic and Gemini.
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(feature = "generate", ts(optional, type = "Provider | readonly Provider[]"))]
    pub provider: Vec<Provider>,
    /// By default, the API that the input's shape implies.
    pub api: Option<Api>,
    /// For APIs that carry the model in the URL, and for inputs that are not requests.
    pub model: Option<String>,
    /// The endpoint, which gives the provider, the API and the model where those are not set. A host that no table has
    /// is `compatible`. Nothing is sent to it, and no message quotes it.
    pub url: Option<String>,
    /// For inputs that are not requests: as if every tool were sent with this `strict`.
    pub strict: Option<bool>,
    /// For tools that are not yet in Gemini's shape. The default is `parametersJsonSchema`.
    pub gemini_field: Option<GeminiField>,
    /// The name that MCP clients know the server by. They put it in front of its tools' names, where it counts for their length.
    pub server: Option<String>,
    /// Also report what works, but would serve the model better another way.
    #[cfg_attr(feature = "generate", ts(optional, as = "Option<bool>"))]
    pub advice: bool,
    /// Severities that replace the providers' own, by rule name.
    #[serde(deserialize_with = "levels")]
    #[cfg_attr(feature = "generate", ts(optional, type = "Partial<Record<RuleName, Level>>"))]
    pub rules: BTreeMap<String, Level>,
    /// For `check` and `fix`: options for single tools. Each that matches is applied, in order.
    #[cfg_attr(feature = "generate", ts(optional, type = "readonly Override[]"))]
    pub overrides: Vec<crate::Override>,
    /// Tables of your own, which change a provider or describe another.
    #[cfg_attr(feature = "generate", ts(optional, type = "readonly import('./tables.js').Table[]"))]
    pub tables: Tables,
    /// For `fix`: also make the repairs that the caller's code has to know about.
    #[serde(rename = "unsafe")]
    #[cfg_attr(feature = "generate", ts(optional, as = "Option<bool>"))]
    pub allow_unsafe: bool,
    /// For `convert` and `toolset`: go on without the tools that cannot be sent, and list them in `skipped`.
    #[cfg_attr(feature = "generate", ts(optional, as = "Option<bool>"))]
    pub lossy: bool,
    /// For `toolset`: answer a call without an attachment that the target takes nowhere. Unlike `lossy`, which does this
    /// too, it never leaves out a tool.
    #[cfg_attr(feature = "generate", ts(optional, as = "Option<bool>"))]
    pub lossy_media: bool,
    /// For `convert` and `toolset`: give each tool a name that every provider takes, so that it keeps that name when a
    /// conversation moves to another.
    #[cfg_attr(feature = "generate", ts(optional, as = "Option<bool>"))]
    pub portable_names: bool,
    /// For ReyGrid: the conversation's listed messages, to check `results` against.
    #[cfg_attr(feature = "generate", ts(optional, type = "unknown"))]
    pub conversation: Option<Box<RawValue>>,
}

impl From<Provider> for Options {
    fn from(provider: Provider) -> Self {
        Self { provider: vec![provider], ..Self::default() }
    }
}

/// The derived reader would not say which rule has a wrong value.
pub(super) fn levels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, Level>, D::Error> {
    struct Levels;

    impl<'de> Visitor<'de> for Levels {
        type Value = BTreeMap<String, Level>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("`rules` to be an object with a level for each rule")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut entries: M) -> Result<Self::Value, M::Error> {
            let mut levels = BTreeMap::new();
            while let Some(rule) = entries.next_key::<String>()? {
                let Ok(level) = entries.next_value() else {
                    return Err(serde::de::Error::custom(format!(
                        "in `rules`, `{rule}` has to be \"error\", \"warning\", \"advice\" or \"off\"; settings go in `tables`"
                    )));
                };
                levels.insert(rule, level);
            }
            Ok(levels)
        }
    }

    deserializer.deserialize_map(Levels)
}

/// An untagged enum would do this, but its error would not list the providers.
pub(super) fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Provider>, D::Error> {
    let raw = <Box<RawValue>>::deserialize(deserializer)?;
    let list = match raw.get() {
        "null" => "[]".to_owned(),
        list if list.starts_with('[') => list.to_owned(),
        one => format!("[{one}]"),
    };
    serde_json::from_str(&list).map_err(serde::de::Error::custom)
}

/// The options that the target of a rule's example stands for.
#[cfg(any(test, feature = "generate"))]
pub(crate) fn example_options(target: &str) -> Options {
    let mut options = Options { advice: true, ..Options::default() };
    for word in target.split_whitespace() {
        match (word.parse(), word.parse(), word) {
            (Ok(provider), ..) => options.provider.push(provider),
            (_, Ok(api), _) => options.api = Some(api),
            (.., "strict") => options.strict = Some(true),
            (.., "parameters") => options.gemini_field = Some(GeminiField::Parameters),
            _ => options.model = Some(word.to_owned()),
        }
    }
    options
}
