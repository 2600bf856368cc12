use crate::model::{Request, SchemaUse};
use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::schema::{BOOKKEEPING, DEFINITIONS, Draft, Flaw, Schema, Shape, is_informative};

rule! {
    /// A schema uses a keyword that the provider does not take here.
    ///
    /// Strict modes and Gemini's `parameters` each know a subset of JSON Schema. A constraint can move into the
    /// description, where the model still reads it; `convert` does that, and a `toolset` goes on enforcing it.
    "unsupported-keyword": UnsupportedKeyword { keywords: Keywords }
    judges: Schema,
    fails: [
        ("anthropic strict", r#"{ "type": "object", "properties": { "copies": { "type": "integer", "minimum": 1 } },
            "additionalProperties": false }"#),
        ("gemini parameters", r#"{ "$schema": "x", "type": "object", "properties": { "a": { "const": "x", "x-order": 1 } } }"#),
        ("meta strict", r#"{ "type": "object", "additionalProperties": false, "required": ["a"],
            "properties": { "a": { "oneOf": [{ "type": "string" }, { "type": "number" }] } } }"#),
    ],
    passes: [("gemini parameters", r#"{ "type": "object", "properties": { "const": { "type": "string", "default": { "not": 1 } } } }"#)],
}

impl Rule for UnsupportedKeyword {
    fn trigger(&self) -> Trigger {
        Trigger::on(self.keywords)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        cx.each_with(self.keywords, &mut |cx, usage, node| {
            for (key, value) in node.json.entries() {
                let keyword = usage.schema.keyword(key);
                if !self.keywords.contains(keyword) || !node.has(keyword) {
                    continue;
                }
                let context = if cx.is_openapi(usage) {
                    "in Gemini's OpenAPI schemas"
                } else if cx.is_strict(usage) {
                    "under `strict`"
                } else {
                    "here"
                };
                let problem = cx.report_key(value, format!("{} is not supported {context}", code(key)));
                self.offer_repair(problem.supersede_others(), request, usage, node);
            }
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.banned |= self.keywords;
    }
}

impl UnsupportedKeyword {
    fn offer_repair<'a>(
        &self,
        problem: &mut Problem<'a>,
        request: &Request<'a>,
        usage: &SchemaUse<'a>,
        node: &Node<'a>,
    ) {
        let schema = &usage.schema;
        let value = problem.at;
        let key = value.key().unwrap_or("");
        let keyword = schema.keyword(key);
        let supported = !self.keywords;
        let likely =
            if keyword == Keyword::Unknown { nearest(key, &mut supported.iter().map(Keyword::name)) } else { None };
        let says_nothing = keyword == Keyword::PropertyNames && value.count() == 1 && value.text_of("type") == "string";
        match keyword {
            Keyword::OneOf if !node.has(Keyword::AnyOf) && !node.is_root() && supported.contains(Keyword::AnyOf) => {
                let is_exclusive = schema.are_exclusive(node, Keyword::OneOf);
                problem.help("use `anyOf`").fix(is_exclusive, "use `anyOf`", [Edit::Rename(value, "anyOf".into())])
            }
            Keyword::Const if value.is(Kind::String) && !node.has(Keyword::Enum) => {
                let edits = [Edit::set(node.json, "enum", Value::list([value])), Edit::Remove(value)];
                problem.help("use an `enum` of one").fix(schema.draft() > Draft::Four, "use an `enum` of one", edits)
            }
            Keyword::Ref | Keyword::AllOf | Keyword::OneOf => problem
                .help("write the schema out in place, as `convert` does")
                .or_json_schema(request, usage)
                .or_loosen(usage),
            _ if DEFINITIONS.contains(keyword) && schema.keywords.contains(Keyword::Ref) => {
                problem.help("write each definition out in place, as `convert` does")
            }
            Keyword::Unknown if Node::is_stray(key, value) => {
                problem.help("a parameter belongs under `properties`").or_wrap(node, value)
            }
            _ if likely.is_some() => problem.suggest(likely),
            Keyword::Unknown if is_informative(key, value) => {
                problem.help("say it in the description").or_describe(node, value)
            }
            _ if (BOOKKEEPING | DEFINITIONS).contains(keyword) || says_nothing => {
                let is_needed = key == "x-mcp-header" || (keyword == Keyword::Dialect && needs_its_draft(schema));
                problem.help("remove it").fix(!is_needed, format!("remove {}", code(key)), [Edit::Remove(value)])
            }
            _ if keyword.shape() == Shape::Schema && value.is(Kind::Boolean) => {
                let is_safe = value.is_true() && is_idle_when_true(schema, node, keyword);
                problem.help("remove it").fix(is_safe, format!("remove `{key}`"), [Edit::Remove(value)])
            }
            _ => problem.help("say it in the description, and check it in the handler").or_describe(node, value),
        };
    }
}

/// Whether the schema would be read another way without its `$schema`.
fn needs_its_draft(schema: &Schema) -> bool {
    let has_old_forms =
        || schema.defects.iter().any(|defect| matches!(defect.flaw, Flaw::TupleItems | Flaw::BooleanBound));
    !schema.means_the_same_in_later_drafts() || (schema.draft() < Draft::Of2020 && has_old_forms())
}

/// Whether `true` under `keyword` is the same as leaving it out. It is not for `not`, `if` and `contains`.
fn is_idle_when_true(schema: &Schema, node: &Node, keyword: Keyword) -> bool {
    let unevaluated = match keyword {
        Keyword::Then | Keyword::Else | Keyword::PropertyNames | Keyword::ContentSchema => return true,
        Keyword::AdditionalProperties | Keyword::UnevaluatedProperties => Keyword::UnevaluatedProperties,
        Keyword::AdditionalItems | Keyword::UnevaluatedItems => Keyword::UnevaluatedItems,
        _ => return false,
    };
    (keyword == unevaluated || !node.has(unevaluated)) && !schema.is_watched_by(unevaluated, node)
}
