//! Where an input's tools and turns are, for a program that shows them and should not have to know every API's shape.

use serde::Serialize;

use crate::check::target;
use crate::json::{Document, Json, Scratch};
use crate::model::{BlockKind, Role, ToolKind, tool_name};
use crate::text::clip;
use crate::wire::Schemas;
use crate::{Api, Error, Options};

const LONGEST_PREVIEW: usize = 160;

/// The tools and the conversation of an input. Both are empty if it has none.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Outline {
    /// Every tool, including those inside namespaces and those that the history loads.
    pub tools: Vec<ToolOutline>,
    /// The conversation.
    pub turns: Vec<TurnOutline>,
}

/// One tool. Each place is a JSON Pointer into the caller's input.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct ToolOutline {
    /// Its name, or for a tool without one its type.
    pub name: String,
    /// What sort of tool it is.
    pub kind: ToolKind,
    /// The API whose shape it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Api>,
    /// Its entry in the list.
    pub pointer: String,
    /// The object that holds its name.
    pub definition: String,
    /// Its name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_pointer: Option<String>,
    /// Its description, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description_pointer: Option<String>,
    /// The schema of its arguments, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schema_pointer: Option<String>,
}

/// One message or item of a conversation.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct TurnOutline {
    /// A JSON Pointer to it.
    pub pointer: String,
    /// Who speaks.
    pub role: Role,
    /// What it holds.
    pub blocks: Vec<BlockOutline>,
}

/// One piece of a turn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS), ts(optional_fields))]
pub struct BlockOutline {
    /// What it holds.
    pub kind: BlockKind,
    /// A JSON Pointer to it.
    pub pointer: String,
    /// The tool of a call or a result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The id that joins a call and its result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The start of its text, its arguments or its content.
    pub preview: String,
    /// For a call, a JSON Pointer to its result. For a result, to its call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<String>,
}

/// Lists the tools and the turns of `input`, with each call joined to its result as the rules see it.
///
/// # Errors
///
/// For wrong options, and for an input that is not JSON.
pub fn outline(input: &str, options: &Options) -> Result<Outline, Error> {
    target::validate(options)?;
    let mut scratch = Scratch::default();
    let document = Document::parse(input, &mut scratch)?;
    let request = target::read(document.root(), options, Schemas::Skipped).request;
    let history = &request.history;
    let pointer = |place: Option<Json>| place.map(Json::pointer);
    let text = |value: Option<Json>| value.and_then(Json::str).map(str::to_owned);
    let tools = request.tools.iter().map(|tool| ToolOutline {
        name: tool.label().into(),
        kind: tool.kind,
        shape: tool.shape,
        pointer: tool.entry.pointer(),
        definition: tool.definition.pointer(),
        name_pointer: pointer(tool.name),
        description_pointer: pointer(tool.description),
        schema_pointer: pointer(tool.parameters),
    });
    let block = |index: usize| {
        let part = &history.parts[index];
        let partner = history.link(index).partner.map(|partner| &history.parts[partner]);
        BlockOutline {
            kind: part.block_kind(),
            pointer: part.json.pointer(),
            name: history.name_of(part).or_else(|| history.name_of(partner?)).map(|name| tool_name(name).into()),
            id: text(history.id_of(part)),
            preview: match history.payload_of(part) {
                Some(payload) => clip(&payload.text_or_json(), LONGEST_PREVIEW),
                None => part.json.text_of("type").into(),
            },
            partner: pointer(partner.map(|partner| partner.json)),
        }
    };
    let turns = history.turns.iter().map(|turn| TurnOutline {
        pointer: turn.json.pointer(),
        role: turn.role,
        blocks: turn.parts.clone().map(block).collect(),
    });
    Ok(Outline { tools: tools.collect(), turns: turns.collect() })
}
