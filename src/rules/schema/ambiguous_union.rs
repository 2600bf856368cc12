use foldhash::HashMap;

use crate::rules::prelude::*;

rule! {
    /// Objects in an `anyOf` start with the same key, and nothing in its value tells them apart.
    ///
    /// The model commits to a branch as it writes, so it cannot know which one it is in. OpenAI once refused this.
    "ambiguous-union": AmbiguousUnion
    fails: [("openai strict", r#"{ "type": "object", "required": ["item"], "additionalProperties": false, "properties": { "item": { "anyOf": [
        { "type": "object", "properties": { "id": { "type": "string" } }, "required": ["id"], "additionalProperties": false },
        { "type": "object", "properties": { "id": { "type": "string" }, "issue": { "type": "integer" } },
            "required": ["id", "issue"], "additionalProperties": false }] } } }"#)],
    passes: [("openai strict", r#"{ "type": "object", "properties": { "a": { "anyOf": [
        { "properties": { "kind": { "const": "x" } } }, { "properties": { "kind": { "const": "y" } } }] } } }"#)],
}

impl Rule for AmbiguousUnion {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(AnyOf))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(AnyOf), &mut |cx, usage, node| {
            let mut first_properties: HashMap<&str, &Node> = HashMap::default();
            for branch in usage.schema.under(node, Keyword::AnyOf) {
                let Some(first) = usage.schema.under(branch, Keyword::Properties).next() else { continue };
                if first.literals().next().is_none()
                    && let Some(twin) = first_properties.insert(first.name, first)
                    && twin.json.same(first.json)
                    && let Some(earlier) = usage.schema.parent(twin)
                {
                    cx.report(
                        branch.json,
                        format!("this branch starts with {}, and so does another", quote(first.name)),
                    )
                    .related(earlier.json, "the other branch")
                    .help("start each branch with a `const` that names it");
                    break;
                }
            }
        });
    }
}
