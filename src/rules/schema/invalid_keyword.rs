use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::schema::{Defect, Flaw, Schema};

rule! {
    /// A keyword's value has the wrong shape.
    ///
    /// Common causes are `required: true` on a property, an empty map serialised as `[]` or `null`, and a keyword that
    /// slipped into `properties`.
    "invalid-keyword": InvalidKeyword {
        /// Whether `$id` may not have a fragment, as from draft 2019-09 on.
        plain_id: bool,
    }
    judges: Value,
    fails: [
        ("anthropic", r#"{ "type": "object", "properties": { "isbn": { "type": "string", "required": true } } }"#),
        ("openai", r#"{ "type": "object", "properties": null }"#),
        ("openai", r#"{ "type": "object", "properties": [], "$id": "Book arguments" }"#),
        ("openai", r#"{ "type": "object", "properties": { "isbn": "string", "type": "object" } }"#),
        ("openai", r#"{ "type": "object", "properties": { "a": { "minimum": "1" } }, "required": ["a", "a"] }"#),
        ("anthropic", r##"{ "type": "object", "properties": { "isbn": { "$id": "#/properties/isbn", "type": "string" } } }"##),
    ],
    passes: [
        ("gemini", r#"{ "type": "OBJECT", "properties": { "a": { "type": "ARRAY", "min_items": "1", "items": {} } } }"#),
        ("openai", r#"{ "type": "object", "properties": { "required": true }, "default": { "minimum": "1" } }"#),
    ],
}

impl Rule for InvalidKeyword {
    fn trigger(&self) -> Trigger {
        Trigger::on(if self.plain_id { Has::Schemas } else { Has::SchemaDefects })
    }

    fn check(&self, cx: &mut Context) {
        if self.plain_id {
            cx.each_with(keywords!(Id), &mut check_id);
        }
        for usage in cx.schemas() {
            for defect in &usage.schema.defects {
                let &Defect { keyword, value, flaw, .. } = defect;
                // Protobuf takes a number written as a string, and does not mind a repeated name.
                if cx.is_openapi(usage) && (value.is(Kind::Null) || flaw == Flaw::Repeated || defect.is_quoted_number())
                {
                    continue;
                }
                let key = keyword.name();
                let is_whole = usage.schema.node(defect.node).get(keyword) == Some(value);
                let subject = if is_whole { format!("`{key}`") } else { format!("this entry of `{key}`") };
                let message = match flaw {
                    Flaw::Expected(shape) => format!("{subject} is {}, but has to be {shape}", show(value)),
                    Flaw::NotASchema => format!("{subject} is {}, but has to be a schema", show(value)),
                    Flaw::Repeated => format!("`{key}` lists {} twice", show(value)),
                    _ => continue,
                };
                offer_repair(cx.report(value, message).supersede_others(), &usage.schema, defect);
            }
        }
    }
}

fn check_id<'a>(cx: &mut Context<'_, 'a>, usage: &crate::model::SchemaUse<'a>, node: &Node<'a>) {
    let has_fragment = |id: &Json| id.text().split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty());
    if let Some(id) = node.get(Keyword::Id).filter(has_fragment) {
        let has_references = usage.schema.keywords.contains(Keyword::Ref);
        cx.report(id, format!("`$id` is {}, but cannot have a fragment", show(id)))
            .supersede_others()
            .help("use `$anchor` for a name that a reference needs")
            .fix(!has_references, "remove it", [Edit::Remove(id)]);
    }
}

/// A schema with such a fault has no valid values to keep, so a repair is safe if the slip can mean only one thing.
fn offer_repair<'a>(problem: &mut Problem<'a>, schema: &Schema<'a>, defect: &Defect<'a>) {
    let &Defect { keyword, value, .. } = defect;
    let is_whole = schema.node(defect.node).get(keyword) == Some(value);
    let is_required_flag = is_whole && keyword == Keyword::Required && value.is(Kind::Boolean);
    let key = value.key().unwrap_or("");
    if is_required_flag {
        problem.help("`required` is a list of names on the object that has the properties");
    } else if keyword == Keyword::Properties && !is_whole && Keyword::parse(key) != Keyword::Unknown {
        problem.help(format!("`{key}` may belong beside `properties`, not inside it"));
    }
    if let Some(correction) = schema.correction(defect) {
        problem.safe_fix(correction.title, correction.edits);
    } else if !is_required_flag {
        problem.fix(keyword == Keyword::Id, "remove it", [Edit::Remove(value)]);
    }
}
