//! What a format says about its tools, and how it writes them.

use super::Reader;
use crate::Api;
use crate::json::{Edit, Json, Members, Value, split_path};
use crate::model::{Choice, Metadata, Mode, TextFormat, Tool, ToolKind};

/// Where a format keeps its tools and schemas. A path is keys joined by dots.
pub(crate) struct ToolKeys {
    /// The paths from a body to its lists of tools. The first is the one to write.
    pub lists: &'static [&'static str],
    /// The keys under which an entry keeps a definition, or a list of them. Without any, the entry is the definition.
    pub holders: &'static [&'static str],
    pub name: &'static str,
    pub description: &'static str,
    /// The paths from a definition to the schema of its arguments. The first is the one to write.
    pub schemas: &'static [&'static str],
    /// The keys of a definition that hold the schema of its result.
    pub result_schemas: &'static [&'static str],
    /// The paths from a body to the schema of the model's answer.
    #[cfg_attr(not(feature = "generate"), allow(dead_code))]
    pub output_schemas: &'static [&'static str],
    /// The other keys that a function or its entry may have.
    pub fields: &'static [&'static str],
    /// The keys whose values may be secrets, and so never go into another format.
    pub private: &'static [&'static str],
    /// The words of this format that hardly occur in any other file, and so show what a broken one was meant to hold.
    #[cfg_attr(not(feature = "generate"), allow(dead_code))]
    pub telltales: &'static [&'static str],
    /// The types of the tools that some provider of this format defines.
    pub built_ins: &'static [&'static str],
}

impl ToolKeys {
    /// Those of a plain `{ name, description, parameters }` in a list under `tools`.
    pub const PLAIN: Self = Self {
        lists: &["tools"],
        holders: &[],
        name: "name",
        description: "description",
        schemas: &["parameters"],
        result_schemas: &[],
        output_schemas: &[],
        fields: &[],
        private: &[],
        telltales: &[],
        built_ins: &[],
    };

    /// Whether `key` holds what a function has in every format.
    pub(super) fn is_common(&self, key: &str) -> bool {
        matches!(key, "name" | "description" | "type" | "strict")
            || key == self.description
            || self.schemas.iter().any(|path| split_path(path).0 == key)
    }

    pub(super) fn knows(&self, key: &str) -> bool {
        let others = [self.holders, self.fields, self.result_schemas, self.private];
        self.is_common(key) || others.iter().any(|keys| keys.contains(&key))
    }
}

/// What a format's tools can do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    /// Whether a function has a `strict` flag.
    pub strict: bool,
    /// Whether a function without that flag is made strict where it can be.
    pub strict_by_default: bool,
    /// Whether a schema may be in Gemini's OpenAPI dialect.
    pub openapi_dialect: bool,
    pub custom_tools: bool,
    pub namespaces: bool,
    /// Whether its tools stay on one platform, and are never bound for another provider.
    pub is_platform: bool,
    /// Whether it is a list that a server offers, and not a part of a request.
    pub is_listing: bool,
    /// Whether nearly every provider has an endpoint that translates it.
    pub is_widely_translated: bool,
}

/// A function to declare.
pub(crate) struct Function<'a> {
    pub name: Value<'a>,
    pub description: Option<Value<'a>>,
    pub schema: Option<Value<'a>>,
    pub strict: Option<bool>,
    /// Whether the schema is in Gemini's OpenAPI dialect.
    pub openapi: bool,
}

/// A tool to declare that takes free text.
pub(crate) struct CustomTool<'a> {
    pub name: Value<'a>,
    pub description: Option<Value<'a>>,
    pub format: Option<TextFormat<'a>>,
}

/// A tool that has been written, on its way into a list.
pub(crate) struct ListEntry<'a> {
    pub kind: ToolKind,
    pub written: Value<'a>,
}

/// How a format declares tools. A writer gives `None` for what the format does not have.
pub(crate) trait ToolWire {
    fn keys(&self) -> &'static ToolKeys;

    fn features(&self) -> Features;

    /// Reads the tools of a body, the choice among them, and the output format.
    fn read_tools<'a>(&self, reader: &mut Reader<'a>, body: Json<'a>) {
        reader.tool_list(body.field("tools"));
    }

    /// Reads one entry of a tool list, and returns false if it has another shape.
    fn read_tool<'a>(&self, reader: &mut Reader<'a>, entry: Json<'a>) -> bool;

    /// Reads the tools that an item or a block of the history declares or refers to.
    fn read_tool_changes<'a>(&self, _reader: &mut Reader<'a>, _item: Json<'a>) {}

    fn metadata<'a>(&self, _tool: &Tool<'a>) -> Vec<Metadata<'a>> {
        Vec::new()
    }

    /// Whether the [`other_fields`] of a tool in this shape mean the same here.
    fn shares_fields_with(&self, _shape: Option<Api>) -> bool {
        false
    }

    /// A function's entry, with `extra` members beside its name.
    fn write_tool<'a>(&self, function: Function<'a>, extra: Members<'a>) -> Value<'a>;

    fn write_custom<'a>(&self, _tool: CustomTool<'a>, _extra: Members<'a>) -> Option<Value<'a>> {
        None
    }

    fn write_namespace<'a>(
        &self,
        _name: Value<'a>,
        _description: Value<'a>,
        _tools: Vec<Value<'a>>,
        _extra: Members<'a>,
    ) -> Option<Value<'a>> {
        None
    }

    /// The entry of a built-in or unknown tool that was read in this shape, as it was written.
    fn write_built_in<'a>(&self, tool: &Tool<'a>) -> Value<'a> {
        tool.entry.into()
    }

    /// The entry of a tool search that the provider runs.
    fn write_search<'a>(&self) -> Option<Value<'a>> {
        None
    }

    fn write_tool_list<'a>(&self, entries: Vec<ListEntry<'a>>) -> Vec<Value<'a>> {
        entries.into_iter().map(|entry| entry.written).collect()
    }

    fn write_choice<'a>(&self, _mode: Mode, _name: Option<Json<'a>>) -> Option<Value<'a>> {
        None
    }

    /// The choice that lets the model decide, with whatever else `choice` sets.
    fn write_relaxed_choice<'a>(&self, _choice: &Choice<'a>) -> Option<Value<'a>> {
        self.write_choice(Mode::Auto, None)
    }

    /// The edit that holds the model to a choice's allow-list, without forcing a call.
    fn enforce_allow_list<'a>(&self, _choice: &Choice<'a>) -> Option<Edit<'a>> {
        None
    }

    /// The edit that makes a call in the history name its tool's namespace.
    fn set_namespace<'a>(&self, _call: Json<'a>, _namespace: &'a str) -> Option<Edit<'a>> {
        None
    }

    /// The edit that takes a reference to a tool out of the history, leaving `notice` if nothing else would remain.
    fn withdraw_reference<'a>(&self, _name: Json<'a>, _notice: String) -> Option<Edit<'a>> {
        None
    }
}

/// The members of a tool's definition and entry, beyond its name, description, schema, strictness, format and members.
pub(crate) fn other_fields<'a>(tool: &Tool<'a>) -> impl Iterator<Item = (&'a str, Json<'a>)> + use<'a> {
    let keys = tool.shape.map_or(&ToolKeys::PLAIN, |shape| shape.wire().keys());
    let read_apart = [Some(tool.definition), tool.members(), tool.format().map(|format| format.json)];
    let wrapper = Some(tool.entry).filter(|&entry| entry != tool.definition);
    let members = tool.definition.entries().chain(wrapper.into_iter().flat_map(Json::entries));
    members.filter(move |(key, value)| !keys.is_common(key) && !read_apart.contains(&Some(*value)))
}
