use crate::rules::prelude::*;

const CUES: [&str; 6] =
    ["one of", "allowed values", "valid values", "possible values", "valid options", "must be either"];

rule! {
    /// A description lists the allowed values, and the schema does not.
    ///
    /// Models keep to an `enum` far more reliably than to prose.
    "choices-in-prose": ChoicesInProse
    fails: [("", r#"{ "type": "object", "properties": {
        "binding": { "type": "string", "description": "Must be one of hardback, paperback or ebook." } } }"#)],
    passes: [("", r#"{ "type": "object", "properties": { "a": { "type": "string", "description": "The id of one of the shelves." } } }"#)],
}

impl Rule for ChoicesInProse {
    fn check(&self, cx: &mut Context) {
        let is_free_text = |node: &Node| {
            node.types.contains(Type::String) && !node.has_any(keywords!(Enum | Const | Pattern | Format))
        };
        cx.each_node(is_free_text, &mut |cx, _, node| {
            let Some(description) = node.get(Keyword::Description) else { return };
            let text = description.text().to_ascii_lowercase();
            let is_list = |rest: &str| {
                let sentence = rest.split(". ").next().unwrap_or(rest);
                !sentence.starts_with(" the ") && (sentence.contains([',', '|']) || sentence.contains(" or "))
            };
            if CUES.iter().any(|cue| text.split_once(cue).is_some_and(|(_, rest)| is_list(rest))) {
                cx.report(description, "the description lists the allowed values").help("put them in an `enum`");
            }
        });
    }
}
