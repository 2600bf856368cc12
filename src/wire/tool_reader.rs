//! What all formats share in reading tools, schemas and output formats.

use super::{Reader, Schemas, detect};
use crate::Api;
use crate::json::{Json, Kind};
use crate::model::{Apis, Callers, Details, Output, Purpose, SchemaUse, TextFormat, Tool, ToolKind, Unjudged};
use crate::schema::Schema;
use crate::text::quote;

/// The notation of a schema.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    JsonSchema,
    /// Gemini's subset of OpenAPI.
    OpenApi,
}

impl Dialect {
    /// Upper-case types give away a Gemini schema that has been taken out of its request.
    fn guess(schema: Option<Json>) -> Self {
        if schema.is_some_and(|schema| schema.text_of("type") == "OBJECT") { Self::OpenApi } else { Self::JsonSchema }
    }
}

/// Whether any format has a built-in tool of this type.
pub(super) fn is_built_in_type(type_name: &str) -> bool {
    Apis::all().iter().any(|api| api.wire().keys().built_ins.contains(&type_name))
}

impl<'a> Reader<'a> {
    pub fn tool_list(&mut self, list: Option<Json<'a>>) {
        self.request.tool_list = self.expect(list, Kind::Array);
        self.tools(self.request.tool_list);
    }

    pub fn tools(&mut self, list: Option<Json<'a>>) {
        for entry in list.into_iter().flat_map(Json::items) {
            self.tool(entry);
        }
    }

    pub fn tool(&mut self, entry: Json<'a>) {
        if self.expect(Some(entry), Kind::Object).is_none() {
            return;
        }
        // The later formats have the more distinctive keys, and some of them add to an earlier one's shape.
        let mut shapes = self.request.api.into_iter().chain(Apis::all().iter().rev());
        if shapes.any(|api| api.wire().read_tool(self, entry)) {
            return;
        }
        match entry.text_of("type") {
            "" | "function" | "custom" | "namespace" => {
                let tool = self.function(entry, entry, None);
                let parameters = entry.field("parameters");
                self.add_tool_in_dialect(tool, parameters, Dialect::guess(parameters));
            }
            type_name => self.built_in(entry, self.shape_of_built_in(type_name), type_name),
        }
    }

    /// Reads a tool that the history declares.
    pub(super) fn loaded_tool(&mut self, entry: Json<'a>) {
        let first = self.request.tools.len();
        self.tool(entry);
        for tool in &mut self.request.tools[first..] {
            tool.loaded = true;
        }
    }

    /// A bare `{ type }` looks the same in Chat, Responses and Messages, so where it is going decides among them.
    fn shape_of_built_in(&self, type_name: &str) -> Api {
        let typed = [Api::Responses, Api::Messages, Api::Chat];
        let has_type = |api: &Api| api.wire().keys().built_ins.contains(&type_name);
        let is_hinted = |api: &Api| self.hinted.contains(*api);
        (typed.into_iter().filter(has_type).find(is_hinted))
            .or_else(|| typed.into_iter().find(has_type))
            .or_else(|| typed.into_iter().find(is_hinted))
            .unwrap_or(Api::Responses)
    }

    /// The fields that a function has in every shape.
    pub(super) fn function(&mut self, entry: Json<'a>, definition: Json<'a>, shape: Option<Api>) -> Tool<'a> {
        let [name, description, strict, deferred, examples, callers, cache] = definition.fields([
            "name",
            "description",
            "strict",
            "defer_loading",
            "input_examples",
            "allowed_callers",
            "cache_control",
        ]);
        let name = self.present(definition, "name", name);
        Tool {
            definition,
            name: self.expect(name, Kind::String),
            description: self.expect(description, Kind::String),
            strict: self.expect(strict, Kind::Boolean),
            deferred: self.expect(deferred, Kind::Boolean).filter(|flag| flag.is_true()),
            examples,
            cache,
            callers: read_callers(callers),
            ..Tool::new(entry, shape, ToolKind::Function, "function")
        }
    }

    /// Adds a tool that takes free text. Chat nests its grammar, where Responses has it flat.
    pub(super) fn custom(&mut self, tool: Tool<'a>) {
        let details = tool.definition.field("format").map_or(Details::None, |json| {
            let [syntax, definition] = json.field("grammar").unwrap_or(json).fields(["syntax", "definition"]);
            Details::Format(TextFormat { json, is_grammar: json.text_of("type") == "grammar", syntax, definition })
        });
        self.add_tool(Tool { kind: ToolKind::Custom, details, ..tool }, None);
    }

    /// Adds a tool that its `type` defines.
    pub(super) fn built_in(&mut self, entry: Json<'a>, shape: Api, type_name: &'a str) {
        // An item of a conversation that has strayed into the list is no new tool, and no API's.
        if detect::is_turn(entry) && detect::has_any(entry, &["id", "call_id", "arguments", "role", "output"]) {
            return self.add_tool(Tool::new(entry, None, ToolKind::BuiltIn, type_name), None);
        }
        let [name, description, deferred, execution, cache, callers] =
            entry.fields(["name", "description", "defer_loading", "execution", "cache_control", "allowed_callers"]);
        let is_known = is_built_in_type(type_name);
        let is_search = is_known && type_name.starts_with("tool_search");
        let tool = Tool {
            is_known,
            name: name.filter(|name| name.is(Kind::String)),
            description,
            deferred: deferred.filter(|flag| flag.is_true()),
            cache,
            callers: read_callers(callers),
            runs_on_client: execution.is_some_and(|place| place.text() == "client"),
            ..Tool::new(entry, Some(shape), if is_search { ToolKind::Search } else { ToolKind::BuiltIn }, type_name)
        };
        self.add_tool(tool, if is_search { entry.field("parameters") } else { None });
    }

    pub(super) fn add_tool(&mut self, tool: Tool<'a>, parameters: Option<Json<'a>>) {
        self.add_tool_in_dialect(tool, parameters, Dialect::JsonSchema);
    }

    pub(super) fn add_tool_in_dialect(&mut self, tool: Tool<'a>, parameters: Option<Json<'a>>, dialect: Dialect) {
        if !tool.is_known {
            let reason = format!("{} is a type of tool that toolvet does not know", quote(tool.type_name));
            self.request.unchecked.push(Unjudged { at: tool.entry, reason: reason.into() });
            self.may_declare_tools(Some(tool.entry));
        } else if !matches!(tool.kind, ToolKind::BuiltIn | ToolKind::Search) {
            self.note_unknown_fields(&tool);
        }
        self.request.tools.push(Tool { parameters, ..tool });
        let schema = self.schema(parameters, Purpose::Arguments, tool.strict, dialect);
        if let Some(tool) = self.request.tools.last_mut() {
            tool.schema = schema;
        }
    }

    /// A field that some other format has is not unknown: the target's rows say whether it is refused.
    fn note_unknown_fields(&mut self, tool: &Tool<'a>) {
        for (key, value) in super::other_fields(tool) {
            let mut formats = tool.shape.into_iter().chain(Apis::all());
            if !value.is(Kind::Null) && !formats.any(|api| api.wire().keys().knows(key)) {
                let reason = "this is a field of a tool that toolvet does not know".into();
                self.request.unchecked.push(Unjudged { at: value, reason });
            }
        }
    }

    /// Notes a value, if there is one, through which the provider may have tools that the request does not show.
    pub(super) fn may_declare_tools(&mut self, source: Option<Json<'a>>) {
        self.request.hidden_tools = self.request.hidden_tools.or(source);
    }

    /// An item or a block of the history that is not understood may declare tools, as some known ones do.
    pub(super) fn suspect_unknown_items(&mut self) {
        let Some(list) = self.request.history.list else { return };
        let mut unknown = self.request.unchecked.iter().map(|part| part.at);
        self.may_declare_tools(unknown.find(|&at| list.contains(at) && at.is(Kind::Object) && at.key().is_none()));
    }

    /// Walks a schema. Unless it describes the output, it belongs to the tool that was added last.
    pub(super) fn schema(
        &mut self,
        root: Option<Json<'a>>,
        purpose: Purpose,
        strict_flag: Option<Json<'a>>,
        dialect: Dialect,
    ) -> Option<usize> {
        let root = self.expect(root, Kind::Object)?;
        if self.schemas == Schemas::Skipped {
            return None;
        }
        let tool = if purpose == Purpose::Output { None } else { self.request.tools.len().checked_sub(1) };
        let strict = strict_flag.and_then(Json::bool);
        let schema = Schema::walk(root, dialect == Dialect::OpenApi);
        let index = self.request.schemas.len();
        self.request.schemas.push(SchemaUse { schema, index, purpose, tool, strict, strict_flag });
        Some(index)
    }

    /// Walks a schema that stands alone.
    pub(super) fn schema_in_its_dialect(&mut self, root: Option<Json<'a>>, purpose: Purpose) {
        self.schema(root, purpose, None, Dialect::guess(root));
    }

    /// An output format of Chat, Responses or Messages, whose `name`, `schema` and `strict` are in `holder`.
    pub(super) fn output_format(&mut self, format: Json<'a>, holder: impl FnOnce(&mut Self) -> Option<Json<'a>>) {
        match format.text_of("type") {
            "json_schema" => {
                let holder = holder(self);
                let name = holder.and_then(|holder| holder.field("name"));
                self.request.output = Some(Output { json: format, name, has_schema: true, embedded_schema: None });
                if let Some(holder) = holder {
                    self.output_schema(holder);
                }
            }
            "json_object" => {
                self.request.output =
                    Some(Output { json: format, name: None, has_schema: false, embedded_schema: None });
            }
            "text" | "" => {}
            _ => {
                let reason = "this is an output format that toolvet does not know".into();
                self.request.unchecked.push(Unjudged { at: format, reason });
            }
        }
    }

    pub(super) fn output_schema(&mut self, holder: Json<'a>) {
        let strict = self.expect(holder.field("strict"), Kind::Boolean);
        self.schema(holder.field("schema"), Purpose::Output, strict, Dialect::JsonSchema);
    }
}

fn read_callers(list: Option<Json>) -> Callers {
    let Some(list) = list else { return Callers { model: true, code: false } };
    let is_code = |caller: Json| caller.text().starts_with("code_execution");
    // A caller that is not known may be the model under another name.
    let is_not_model = |caller: Json| is_code(caller) || caller.text() == "programmatic";
    Callers { model: !list.items().all(is_not_model), code: list.items().any(is_code) }
}
