//! Reads one call, whose API is not known beforehand. Each format knows its own shape.

#[cfg(feature = "calls")]
use super::{messages, responses};
use crate::json::{Document, Json, Kind, Scratch, Value, object};
use crate::model::tool_name;
use crate::{Api, Call, Error};

impl Call {
    /// Reads the JSON of one call: in any API's shape, or in this type's own.
    ///
    /// # Errors
    ///
    /// If it is no call.
    pub fn parse(call: &str) -> Result<Self, Error> {
        let mut scratch = Scratch::default();
        let document = Document::parse(call, &mut scratch)?;
        read_call(document.root()).ok_or_else(|| Error::Input("this is not a tool call: it has no `name`".into()))
    }

    /// How the type of the built-in tool that it calls begins, if its name alone does not find the tool.
    #[cfg(feature = "calls")]
    pub(crate) fn built_in_type(&self) -> Option<String> {
        responses::call::built_in_type(self).or_else(|| messages::call::built_in_type(self))
    }
}

/// The call that `json` is, if it is one.
pub(crate) fn read_call(json: Json) -> Option<Call> {
    let wires = || Api::of_providers().iter().map(|api| api.wire());
    // The format that a variant resembles would take its calls too.
    let mut in_order = wires().filter(|wire| wire.is_variant()).chain(wires().filter(|wire| !wire.is_variant()));
    let mut call = in_order.find_map(|wire| wire.read_call(json)).or_else(|| read_plain(json))?;
    call.truncated |= json.field("truncated").is_some_and(Json::is_true);
    Some(call)
}

/// The shape of [`Call`] itself, which is also MCP's and ReyGrid's, and the spellings of the AI SDK and LangChain.
pub(super) fn read_plain(json: Json) -> Option<Call> {
    let in_type = || json.field("type").filter(|_| json.has("toolCallId") && json.has("state"));
    let name = json.field("name").or(json.field("toolName")).or_else(in_type).filter(|name| name.is(Kind::String))?;
    let arguments = json.fields(["arguments", "args", "input"]).into_iter().flatten().next();
    Some(Call {
        id: text_at(json, "toolCallId").or(text_at(json, "id")),
        truncated: json.text_of("state") == "input-streaming",
        ..with_details(tool_name(name), arguments, json)
    })
}

/// A call with the details that stand in `json` under the same keys as in [`Call`].
pub(super) fn with_details(name: &str, arguments: Option<Json>, json: Json) -> Call {
    Call {
        id: text_at(json, "id"),
        namespace: text_at(json, "namespace"),
        toolset: text_at(json, "toolset_name"),
        signature: text_at(json, "signature"),
        caller: json.field("caller").map(|caller| Call::raw(&caller.into())),
        is_async: json.field("async").is_some_and(Json::is_true),
        ..Call::new(name, &arguments.map_or(object! {}, Value::from))
    }
}

/// The string at a dotted path.
pub(super) fn text_at(json: Json, path: &str) -> Option<String> {
    json.path(path)?.str().map(str::to_owned)
}
