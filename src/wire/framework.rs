//! What the frameworks' formats share: no provider takes them, and they hold a conversation without its tools.

use enumset::enum_set;

use super::detect::{Detect, Fit, has_any};
use super::{Features, Function, Reader, ToolKeys, ToolWire, ai_sdk, langchain, ui_messages};
use crate::Api;
use crate::json::{Json, Kind, Members, Value};
use crate::model::Apis;

const FRAMEWORKS: Apis =
    enum_set!(Api::AiSdk | Api::UiMessages | Api::LangChainSerialized | Api::LangChainStored | Api::LangChainFlat);

impl Api {
    /// Whether it is a framework's format, which no provider takes as it is.
    pub(crate) fn is_framework(self) -> bool {
        FRAMEWORKS.contains(self)
    }

    /// Every format but the frameworks'.
    pub(super) fn of_providers() -> Apis {
        !FRAMEWORKS
    }
}

/// Marks a format as a framework's.
pub(super) trait Framework {}

/// No input is taken for such a format because it fits, but only because it shows a sign that no provider's has.
impl<Format: Framework> Detect for Format {
    fn is_variant(&self) -> bool {
        true
    }

    fn fit_of_body(&self, _body: Json) -> Fit {
        Fit::Never
    }

    fn is_tool(&self, _entry: Json) -> bool {
        false
    }
}

/// A framework's tools are code, and do not stand beside the messages.
impl<Format: Framework> ToolWire for Format {
    fn keys(&self) -> &'static ToolKeys {
        &ToolKeys::PLAIN
    }

    fn features(&self) -> Features {
        Features::default()
    }

    fn read_tool<'a>(&self, _reader: &mut Reader<'a>, _entry: Json<'a>) -> bool {
        false
    }

    fn write_tool<'a>(&self, function: Function<'a>, extra: Members<'a>) -> Value<'a> {
        super::chat::Chat.write_tool(function, extra)
    }
}

/// The format of an input that shows a framework's sign, if all its messages can be read as that framework's.
///
/// With a model or tools, it is either the argument of a call to the framework or a request that is broken.
pub(super) fn format_of(root: Json) -> Option<Api> {
    let list = root.field("messages").unwrap_or(root);
    let request_keys = ["model", "modelId", "anthropic_version", "tools", "toolConfig", "inferenceConfig"];
    let has_system_parts = root.fields(["system", "instructions"]).into_iter().flatten().any(|it| !it.is(Kind::String));
    if !list.is(Kind::Array) || has_any(root, &request_keys) || has_system_parts {
        None
    } else if ui_messages::holds_messages(list) {
        Some(Api::UiMessages)
    } else if ai_sdk::holds_model_messages(root, list) {
        Some(Api::AiSdk)
    } else {
        langchain::form_of(list)
    }
}

/// Whether the messages of an input that no format fits are in the form of version 4 of the AI SDK.
pub(super) fn is_of_old_sdk(root: Json) -> bool {
    let has_old_part =
        |message: Json| message.field("content").is_some_and(|it| it.items().any(ai_sdk::is_of_version_4));
    let list = root.field("messages").unwrap_or(root);
    list.items().any(|message| ui_messages::has_sign_of_version_4(message) || has_old_part(message))
}

/// Reads the messages of an object, and the system text beside them. All else in it is the application's own.
pub(super) fn read_body<'a>(api: Api, reader: &mut Reader<'a>, body: Json<'a>) {
    let [messages, system, instructions] = reader.members(body, ["messages", "system", "instructions"], &["id"]);
    let system = instructions.or(system);
    reader.system(system, system, Reader::unknown_part);
    reader.history(api, messages);
}
