//! The objects that a field rule can be aimed at.

use super::path::{each_at, first_keys};
use crate::json::is_same_name;
use crate::model::Turn;
use crate::rules::prelude::*;

choices! {
    /// A kind of object in a request. Only objects in the target's own shape count.
    pub(super) enum Part {
        /// The body.
        Body = "body",
        /// The objects at this dotted path of the body.
        Field(String) = "field",
        /// Every tool's entry in the tool list.
        AnyTool = "any-tool",
        /// The object that holds a function's name.
        Function = "function",
        /// A function's entry in the tool list.
        FunctionEntry = "function-entry",
        /// The tools whose type contains this.
        Tool(String) = "tool",
        /// The tools with `defer_loading`.
        DeferredTool = "deferred-tool",
        /// The tools inside a namespace.
        NamespacedTool = "namespaced-tool",
        /// A custom tool's grammar.
        Grammar = "grammar",
        /// The functions that code may call.
        ProgrammaticTool = "programmatic-tool",
        /// Every message.
        AnyMessage = "any-message",
        /// The messages with this role.
        Message(String) = "message",
        /// Every item of a type that toolvet knows.
        AnyItem = "any-item",
        /// The items of this type.
        Item(String) = "item",
        /// Every block of the system text, of a message or of a result.
        AnyBlock = "any-block",
        /// The blocks of this type.
        Block(String) = "block",
        /// The cache markers on tools and blocks.
        CacheMarker = "cache-marker",
        /// The calls.
        Call = "call",
        /// The results.
        Result = "result",
    }
}

impl Part {
    /// A request that has such an object, with one of these `keys`.
    pub fn trigger(&self, keys: NameFilter) -> Trigger {
        let of_type = |feature: Has, name: &str| Trigger::on(feature.named(NameFilter::of(name)));
        match self {
            Self::Body => Trigger::on(Has::Body.named(keys)),
            Self::Field(path) => Trigger::default().and_body_path(path),
            Self::Tool(kind) if "function".contains(kind) => Trigger::on(Has::Tools.named(keys)),
            Self::AnyTool | Self::Function | Self::FunctionEntry => Trigger::on(Has::Tools.named(keys)),
            Self::Tool(_) | Self::DeferredTool | Self::NamespacedTool | Self::ProgrammaticTool => {
                Trigger::on(Has::SpecialTools.named(keys))
            }
            Self::Grammar => Trigger::on(Has::SpecialTools),
            Self::AnyMessage | Self::AnyItem => Trigger::on(Has::Turns.named(keys)),
            Self::Message(role) => of_type(Has::Roles, role).and(Has::Turns.named(keys)),
            Self::Item(kind) => of_type(Has::ItemTypes, kind).and(Has::Turns.named(keys)),
            Self::AnyBlock => Trigger::on(Has::Parts.named(keys)),
            Self::Block(kind) => of_type(Has::PartTypes, kind).and(Has::Parts.named(keys)),
            Self::CacheMarker => Trigger::on(Has::CacheMarkers),
            Self::Call => Trigger::on(Has::Calls).and(Has::Parts.named(keys)),
            Self::Result => Trigger::on(Has::Results).and(Has::Parts.named(keys)),
        }
    }

    /// A request that has such an object, with a value at `path`.
    pub fn trigger_at(&self, path: &str) -> Trigger {
        match self {
            Self::Body => Trigger::default().and_body_path(path),
            _ => self.trigger(first_keys(path)),
        }
    }

    /// Calls `visit` on each such object. It may pass over those that lack the keys of the row's trigger.
    pub fn each<'r, 'a>(&self, cx: &mut Context<'r, 'a>, visit: &mut dyn FnMut(&mut Context<'r, 'a>, Json<'a>)) {
        let history = cx.native_history;
        let keys = cx.row.keys;
        let is_of_concern = |object: Json| keys == NameFilter::ANY || object.keys().overlaps(keys);
        match self {
            Self::Body => cx.body().into_iter().for_each(|body| visit(cx, body)),
            Self::Field(path) => {
                let Some(body) = cx.body() else { return };
                each_at(body, path, &mut |object| {
                    if object.is(Kind::Object) {
                        visit(cx, object);
                    }
                });
            }
            Self::AnyBlock | Self::Block(_) => {
                for parts in [&history.system, &history.parts, &history.result_parts] {
                    for part in parts {
                        if is_of_concern(part.json) && part.json.is(Kind::Object) && self.selects_block(part) {
                            visit(cx, part.json);
                        }
                    }
                }
            }
            Self::CacheMarker => {
                let on_tools = cx.native_tools().filter_map(|tool| tool.cache);
                let on_blocks = blocks(history).filter_map(|part| part.cache);
                on_tools.chain(on_blocks).chain(history.automatic_cache).for_each(|marker| visit(cx, marker));
            }
            Self::AnyMessage | Self::Message(_) | Self::AnyItem | Self::Item(_) => {
                for turn in &history.turns {
                    if is_of_concern(turn.json) && self.selects(turn) {
                        visit(cx, turn.json);
                    }
                }
            }
            Self::Call => {
                history.calls().filter(|call| call.kind.is_to_own_tool()).for_each(|call| visit(cx, call.json))
            }
            Self::Result => history
                .results()
                .filter(|result| result.kind.is_to_own_tool())
                .for_each(|result| visit(cx, result.holder)),
            _ => cx.native_tools().filter_map(|tool| self.of(tool)).for_each(|object| visit(cx, object)),
        }
    }

    fn selects(&self, turn: &Turn) -> bool {
        match self {
            Self::Message(role) => turn.role_name.is_some_and(|name| is_same_name(name.text(), role)),
            Self::Item(item_type) => is_same_name(turn.item_type, item_type),
            Self::AnyItem => !turn.item_type.is_empty(),
            _ => turn.role_name.is_some(),
        }
    }

    fn selects_block(&self, part: &crate::model::Part) -> bool {
        match self {
            Self::Block(kind) => part.tag.is_some_and(|tag| is_same_name(tag.text(), kind)),
            _ => !part.is_unknown(),
        }
    }

    /// Calls `visit` on each value at `path` in those objects.
    pub fn each_value<'r, 'a>(
        &self,
        cx: &mut Context<'r, 'a>,
        path: &str,
        visit: &mut dyn FnMut(&mut Context<'r, 'a>, Json<'a>),
    ) {
        self.each(cx, &mut |cx, object| each_at(object, path, &mut |value| visit(cx, value)));
    }

    fn of<'a>(&self, tool: &Tool<'a>) -> Option<Json<'a>> {
        let is_function = tool.kind == ToolKind::Function;
        match self {
            // A row can speak for a tool that toolvet does not know only by giving its whole type.
            Self::Tool(kind) if tool.type_name == kind => Some(tool.entry),
            _ if !tool.is_known => None,
            Self::AnyTool => Some(tool.entry),
            Self::Function => is_function.then_some(tool.definition),
            Self::FunctionEntry => (is_function && !tool.in_function_list).then_some(tool.entry),
            Self::Tool(kind) => tool.type_name.contains(kind).then_some(tool.entry),
            Self::NamespacedTool => tool.namespace.is_some().then_some(tool.entry),
            Self::Grammar => tool.format().filter(|format| format.is_grammar).map(|format| format.json),
            Self::DeferredTool => tool.deferred.is_some().then_some(tool.entry),
            _ => tool.is_programmatic().then_some(tool.entry),
        }
    }
}

fn blocks<'h, 'a>(history: &'h History<'a>) -> impl Iterator<Item = &'h crate::model::Part<'a>> {
    history.system.iter().chain(&history.parts).chain(&history.result_parts).filter(|part| part.json.is(Kind::Object))
}
