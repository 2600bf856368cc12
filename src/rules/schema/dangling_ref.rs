use foldhash::HashMap;

use crate::json::push_pointer_token;
use crate::rules::prelude::*;
use crate::schema::DEFINITIONS;

/// How many definitions a misspelt name is compared with.
const MOST_CANDIDATES: usize = 128;

rule! {
    /// A `$ref` leads nowhere in this schema.
    ///
    /// No provider fetches another document, and neither does toolvet. It happens when a schema is cut out of a larger
    /// one without its definitions.
    "dangling-ref": DanglingRef
    fails: [
        ("openai strict", r##"{ "type": "object", "properties": { "book": { "$ref": "#/definitions/Book" } },
            "required": ["book"], "additionalProperties": false, "$defs": { "Book": { "type": "string" } } }"##),
        ("mcp", r#"{ "type": "object", "properties": { "book": { "$ref": "https://example.com/book.json" } } }"#),
    ],
    passes: [("", r#"{ "type": "object", "properties": { "$ref": { "type": "string" } }, "default": { "$ref": "x" } }"#)],
}

impl Rule for DanglingRef {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Ref))
    }

    fn check(&self, cx: &mut Context) {
        let mut definitions: HashMap<usize, Vec<&Node>> = HashMap::default();
        cx.each_with(keywords!(Ref), &mut |cx, usage, node| {
            let Some(reference) = node.get(Keyword::Ref) else { return };
            if node.target.is_some() || !reference.is(Kind::String) {
                return;
            }
            if !reference.text().starts_with('#') {
                // The address is left out, as it may hold a token.
                cx.report(reference, "this `$ref` is to another document, which is never fetched")
                    .supersede_others()
                    .help("copy the schema into `$defs`");
                return;
            }
            let root = usage.schema.root();
            let named = || {
                usage
                    .schema
                    .children(root)
                    .filter(|child| DEFINITIONS.contains(child.via))
                    .take(MOST_CANDIDATES)
                    .collect()
            };
            let candidates = definitions.entry(usage.index).or_insert_with(named);
            let name = reference.text().rsplit('/').next().unwrap_or("");
            let likely = nearest(name, &mut candidates.iter().map(|definition| definition.name));
            let found = candidates.iter().find(|definition| Some(definition.name) == likely);
            let mended = found.map(|found| reference_to(found));
            cx.report(reference, format!("{} does not lead to a schema", show(reference)))
                .supersede_others()
                .help("add the definition to `$defs`")
                .suggest(mended.as_deref())
                .unsafe_fix("point it at that definition", mended.map(|mended| Edit::replace(reference, mended)));
        });
    }
}

/// The `$ref` of one of the root's definitions.
fn reference_to(definition: &Node) -> String {
    let mut reference = String::from("#");
    let holder = definition.json.parent().and_then(Json::key).unwrap_or(definition.via.name());
    push_pointer_token(&mut reference, holder);
    push_pointer_token(&mut reference, definition.name);
    reference
}
