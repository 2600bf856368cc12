//! Works out what an input is, and in which API's shape. What speaks for each format is in that format's folder.

mod body;
mod lookalike;
mod tools;
mod turns;

use body::Body;
pub(super) use tools::{has_definition, is_built_in, is_tool};
use tools::{is_hinted_tool, is_schema, is_tool_list};
pub(super) use turns::{api_of_part, api_of_turn, is_turn};
use turns::{evidence_in_turns, has_only_text, has_turn_of, is_plain_message};

use super::{Reader, Schemas, framework};
use crate::json::{Json, Kind, Value};
use crate::model::{Apis, Lookalike, Purpose, Request};
use crate::{Api, InputKind};

/// The keys under which a batch file, a log or a JSON-RPC response keeps what it carries.
pub(crate) const ENVELOPE_KEYS: [&str; 4] = ["body", "params", "request", "result"];

/// What the caller and the model's name say about the input.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hint {
    /// The API that the caller named.
    pub api: Option<Api>,
    /// The APIs through which the input's provider serves its model, if there is just one provider.
    pub spoken: Apis,
    /// Whether the caller named that provider.
    pub is_certain: bool,
    /// Whether the input is a body that toolvet itself wrote for `api`, so that there is nothing to detect.
    pub is_own_work: bool,
}

impl Hint {
    /// The APIs that the input may be going to. The set is empty if nothing says.
    pub(super) fn apis(self) -> Apis {
        self.api.map_or(self.spoken, Apis::only)
    }
}

/// How well a value fits one format.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It has something that the format never has.
    Never,
    /// It lacks something that the format needs.
    Unlikely,
    /// It says nothing either way.
    Possible,
    /// It has something of this format's, which a gateway or a framework may have borrowed.
    Likely,
    Certain,
}

impl Fit {
    /// This fit if `holds`, and otherwise no evidence.
    pub(super) fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::Possible }
    }
}

/// The evidence for one format. The defaults are those of a format that has only tools.
pub(crate) trait Detect {
    /// Whether it shares its keys with a more common format, so that an input is taken for it only on some sign.
    fn is_variant(&self) -> bool {
        false
    }

    /// What a body's own keys say, apart from the key of its conversation.
    fn fit_of_body(&self, _body: Json) -> Fit {
        Fit::Possible
    }

    /// What a turn says, apart from the parts of its `content`. Only a call or a result is certain.
    fn fit_of_turn(&self, _turn: Json) -> Fit {
        Fit::Possible
    }

    /// What one part of a turn's `content` says. Only a call or a result is certain.
    fn fit_of_part(&self, _part: Json) -> Fit {
        Fit::Possible
    }

    /// Whether a turn may be a `role` with a string for its `content`.
    fn takes_plain_messages(&self) -> bool {
        false
    }

    /// Whether a function with no wrapper and none of the format's own fields is in this format's shape.
    fn takes_plain_tools(&self) -> bool {
        false
    }

    /// Whether this is surely an entry of the format's tool list.
    fn is_tool(&self, entry: Json) -> bool;
}

/// What an input is taken for.
enum Identity {
    /// A body that is read as `api`, though it may show that it was `written_for` another.
    Request {
        api: Api,
        written_for: Option<Api>,
    },
    History(Api),
    Tool,
    Tools,
    Schema,
    Unknown,
}

/// The request in a line of a batch file or a log, or the result in a JSON-RPC response.
pub(crate) fn unwrap_envelope(root: Json) -> Json {
    let is_payload = |inner: &Json| inner.is(Kind::Object) && (Body::new(*inner).is_request() || inner.has("tools"));
    match ENVELOPE_KEYS.iter().filter_map(|key| root.field(key)).find(is_payload) {
        Some(inner) if !Body::new(root).is_request() => inner,
        _ => root,
    }
}

/// The model that a body names.
pub(crate) fn model_of(root: Json<'_>) -> Option<&str> {
    root.get("model").and_then(Json::str).or_else(|| root.get("modelId")?.str())
}

/// Reads any input. Its kind is `Unknown` if it is none that toolvet knows.
pub(crate) fn read(root: Json<'_>, hint: Hint, schemas: Schemas) -> Request<'_> {
    let reader_of = |kind, api| Reader { hinted: hint.apis(), ..Reader::new(root, kind, api, schemas) };
    let plain_tool_api = only(hint.apis()).filter(|api| api.wire().takes_plain_tools());
    let written = hint.api.filter(|_| hint.is_own_work).map(|api| Ok(Identity::Request { api, written_for: None }));
    let identity = match written.unwrap_or_else(|| identify(root, hint)) {
        Ok(identity) => identity,
        Err(lookalike) => match framework::format_of(root).filter(|_| lookalike::may_be_read(lookalike)) {
            Some(api) if root.is(Kind::Array) => Identity::History(api),
            Some(api) => Identity::Request { api, written_for: None },
            None => {
                let is_old = lookalike::may_be_read(lookalike) && framework::is_of_old_sdk(root);
                let lookalike = if is_old { &lookalike::OLD_SDK } else { lookalike };
                return Request { lookalike: Some(lookalike), ..Request::new(root, InputKind::Unknown, None) };
            }
        },
    };
    match identity {
        Identity::Request { api, written_for } => {
            let mut reader = reader_of(InputKind::Request, Some(api));
            read_body(&mut reader, api, root);
            Request { written_for, ..reader.request }
        }
        Identity::History(api) => {
            let mut reader = reader_of(InputKind::History, Some(api));
            reader.history(api, Some(root));
            reader.request
        }
        Identity::Tool => {
            let mut reader = reader_of(InputKind::Tool, plain_tool_api);
            reader.tool(root);
            in_shape_of_its_tools(reader.request, hint)
        }
        Identity::Tools => {
            let mut reader = reader_of(InputKind::Tools, plain_tool_api);
            reader.tool_list(tool_list_of(root));
            in_shape_of_its_tools(reader.request, hint)
        }
        Identity::Schema => {
            let mut reader = reader_of(InputKind::Schema, plain_tool_api);
            reader.schema_in_its_dialect(Some(root), Purpose::Arguments);
            reader.request
        }
        Identity::Unknown => Request::new(root, InputKind::Unknown, None),
    }
}

fn read_body<'a>(reader: &mut Reader<'a>, api: Api, body: Json<'a>) {
    // A body with no conversation at all is being checked for its tools.
    if let Some(key) = api.wire().history_key()
        && !body.has(key)
        && history_of(body).is_some()
    {
        reader.present(body, key, None);
    }
    api.wire().read_tools(reader, body);
    api.wire().read_body(reader, body);
    reader.suspect_unknown_items();
}

/// Gives a list the API of its first function, or else of its first known tool.
fn in_shape_of_its_tools(mut request: Request, hint: Hint) -> Request {
    let callable = request.tools.iter().filter(|tool| tool.is_callable());
    let known = request.tools.iter().filter(|tool| tool.is_known);
    request.api = callable.chain(known).chain(&request.tools).find_map(|tool| tool.shape);
    // A new type does not show whether it was written for Chat or for Responses, but the tools beside it may.
    if request.api == Some(Api::Chat) && (hint.apis().is_empty() || hint.apis().contains(Api::Chat)) {
        for tool in request.tools.iter_mut().filter(|tool| !tool.is_known && tool.shape == Some(Api::Responses)) {
            tool.shape = request.api;
        }
    }
    request
}

fn identify(root: Json, hint: Hint) -> Result<Identity, &'static Lookalike> {
    if root.is(Kind::Array) {
        return identify_list(root, hint);
    }
    let body = Body::new(root);
    let turns = body.history.map_or(Ok(None), evidence_in_turns)?;
    if let Some(lookalike) = lookalike::of_body(root, hint, turns.map_or(Fit::Possible, |turns| turns.fit)) {
        return Err(lookalike);
    }
    if let Some(api) = body.history.filter(|_| turns.is_none()).and_then(|list| framework_of_text(root, list, hint)) {
        return Ok(Identity::Request { api, written_for: None });
    }
    // A format whose server keeps the conversation has little to show, so the caller's word counts for more.
    let keeps_history = |api: &Api| api.wire().history_key().is_none();
    let hinted = only(hint.apis()).filter(keeps_history);
    if body.is_request() || hinted.is_some_and(|api| api.wire().fit_of_body(root) >= Fit::Likely) {
        return Ok(body.identify(hint, turns.map(|turns| turns.api)));
    }
    Ok(if is_hinted_tool(root, hint) {
        Identity::Tool
    } else if tool_list_of(root).is_some_and(|list| is_tool_list(list, hint)) {
        Identity::Tools
    } else if is_schema(root) {
        Identity::Schema
    } else {
        Identity::Unknown
    })
}

fn identify_list(list: Json, hint: Hint) -> Result<Identity, &'static Lookalike> {
    // A long list of tools is not searched for turns.
    let starts_with_tool = list.items().next().is_some_and(|first| is_tool(first) && !is_turn(first));
    if starts_with_tool {
        return Ok(Identity::Tools);
    }
    Ok(match evidence_in_turns(list)? {
        Some(turns) => {
            let named = hint.api.filter(|&api| api != turns.api && has_turn_of(list, api));
            Identity::History(named.unwrap_or(turns.api))
        }
        None if list.items().any(is_turn) => {
            // Turns that are not plain messages may be the named API's, with only parts that toolvet does not know.
            let named =
                hint.api.filter(|api| api.wire().history_key().is_some() && !list.items().any(is_plain_message));
            let api = named.or_else(|| framework_of_text(list, list, hint));
            Identity::History(api.unwrap_or_else(|| api_of_plain_messages(hint)))
        }
        None if is_tool_list(list, hint) => Identity::Tools,
        None => Identity::Unknown,
    })
}

/// The one member of a set that has just one.
fn only(apis: Apis) -> Option<Api> {
    if apis.len() == 1 { apis.iter().next() } else { None }
}

fn history_of(body: Json) -> Option<Json> {
    Api::of_providers().iter().find_map(|api| body.field(api.wire().history_key()?))
}

fn tool_list_of(root: Json) -> Option<Json> {
    if root.is(Kind::Array) {
        return Some(root);
    }
    Api::of_providers().iter().find_map(|api| root.path(api.wire().keys().lists.first()?))
}

fn api_of_plain_messages(hint: Hint) -> Api {
    let takes_them = |api: &Api| api.wire().takes_plain_messages();
    hint.api.filter(takes_them).or_else(|| hint.spoken.iter().find(takes_them)).unwrap_or(Api::Chat)
}

/// Messages of text alone show no format. Where the provider's own API has none like them, a framework is as likely
/// to send them as a Chat client.
fn framework_of_text(root: Json, list: Json, hint: Hint) -> Option<Api> {
    let speaks = |has: fn(Api) -> bool| hint.spoken.iter().any(has);
    let is_unlike =
        speaks(|api| api.wire().history_key().is_some()) && !speaks(|api| api.wire().takes_plain_messages());
    let is_meant = hint.api.is_none() && hint.is_certain && is_unlike && !list.is_empty();
    (is_meant && list.items().all(has_only_text)).then(|| framework::format_of(root))?
}

/// The list that `value` would be as the only item of one, if it looks like an item and not like a record of them.
pub(crate) fn as_list<'a>(api: Api, value: Json<'a>) -> Option<Value<'a>> {
    let is_content = value.key() == Some("content");
    if value.is(Kind::String) {
        return is_content.then(|| Value::list([api.wire().write_text(value.into())]));
    }
    let is_typed = !value.text_of("type").is_empty();
    let is_item = is_typed || (!is_content && (value.has("text") || is_tool(value) || is_turn(value)));
    is_item.then(|| Value::list([value]))
}

/// Whether any of these members is there, and not null.
pub(super) fn has_any(object: Json, keys: &[&str]) -> bool {
    object.has_any(keys)
}
