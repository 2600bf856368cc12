//! Reads Gemini's dialect, and slips that have only one meaning, as standard JSON Schema.

use crate::json::{Document, Json, Kind, Members, Scratch, Value, object};
use crate::schema::{Flaw, Keyword, Node, Schema, Shape, Type, keywords};
use crate::{Change, Provider};

/// The schema in standard spelling, and the changes with pointers from its root. `None` if it needs none.
pub(crate) fn standardize(schema: &Schema) -> Option<(String, Vec<Change>)> {
    // Tuples and boolean bounds are standard in the drafts that have them.
    let has_slips = schema.defects.iter().any(|defect| !matches!(defect.flaw, Flaw::TupleItems | Flaw::BooleanBound));
    let is_dialect = schema.openapi || schema.keywords.contains(Keyword::Nullable);
    if !is_dialect && !has_slips {
        return None;
    }
    let nodes = schema.nodes.iter().map(|node| (node.json.at, node)).collect();
    let respelled = Speller { schema, nodes }.value(schema.root().json);
    let mut changes = Vec::new();
    let mut text = respelled.to_json();
    if has_slips {
        let tool = object! { "name" => "tool", "inputSchema" => respelled }.to_json();
        let fixed =
            crate::fix::repair(&tool, &Provider::Mcp.into(), |rule| matches!(rule, "invalid-keyword" | "unknown-type"));
        let mut scratch = Scratch::default();
        text = Document::parse(&fixed.output, &mut scratch).ok()?.root().get("inputSchema")?.to_string();
        changes.extend(
            fixed
                .changes
                .into_iter()
                .map(|change| Change { pointer: change.pointer.replacen("/inputSchema", "", 1), ..change }),
        );
    }
    if is_dialect {
        let message = "read the OpenAPI dialect as JSON Schema".into();
        changes.push(Change { rule: "unknown-type", message, pointer: String::new(), tool: None, safe: true });
    }
    Some((text, changes))
}

struct Speller<'s, 'a> {
    schema: &'s Schema<'a>,
    nodes: foldhash::HashMap<u32, &'s Node<'a>>,
}

impl<'a> Speller<'_, 'a> {
    /// A copy of `json` in which each value that the walker took for a schema is respelled.
    fn value(&self, json: Json<'a>) -> Value<'a> {
        match (json.kind(), self.nodes.get(&json.at)) {
            (Kind::Object, Some(node)) => self.node(node),
            (Kind::Object, None) => {
                Value::Object(json.entries().map(|(key, value)| (key.into(), self.value(value))).collect())
            }
            (Kind::Array, _) => Value::list(json.items().map(|item| self.value(item))),
            _ => json.into(),
        }
    }

    fn node(&self, node: &Node<'a>) -> Value<'a> {
        let openapi = self.schema.openapi;
        let is_nullable = node.get(Keyword::Nullable).is_some_and(Json::is_true);
        let is_numeric = !node.types.is_disjoint(Type::Integer | Type::Number);
        let mut members: Members = Vec::new();
        for (key, value) in node.json.entries() {
            let keyword = self.schema.keyword(key);
            let respelled = match keyword {
                _ if !node.has(keyword) || keyword == Keyword::Nullable => continue,
                Keyword::Format if openapi && value.text() == "enum" => continue,
                Keyword::Type if !node.types.is_empty() && (openapi || is_nullable) => {
                    super::leaf::type_value(if is_nullable { node.types | Type::Null } else { node.types })
                }
                Keyword::Enum if value.is(Kind::Array) => {
                    // The dialect writes every enum value as a string.
                    let number =
                        |item: Json| serde_json::from_str::<f64>(item.str()?).ok().filter(|_| openapi && is_numeric);
                    let items = value.items().map(|item| {
                        if number(item).is_some() { Value::Parsed(item.text().trim().into()) } else { item.into() }
                    });
                    Value::list(
                        items.chain(
                            (is_nullable && !value.items().any(|item| item.is(Kind::Null))).then_some(Value::Null),
                        ),
                    )
                }
                Keyword::Ref if openapi => value.text().replacen("#/defs/", "#/$defs/", 1).into(),
                _ if matches!(keyword.shape(), Shape::Any | Shape::List) && keyword != Keyword::Unknown => value.into(),
                _ => self.value(value),
            };
            members.push((if keyword == Keyword::Unknown { key } else { keyword.name() }.into(), respelled));
        }
        if is_nullable && node.has_any(keywords!(Ref | AllOf | AnyOf | OneOf | Const)) && !node.is_root() {
            return object! { "anyOf" => Value::Array(vec![Value::Object(members), object! { "type" => "null" }]) };
        }
        Value::Object(members)
    }
}
