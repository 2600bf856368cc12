use crate::rules::prelude::*;

rule! {
    /// A tool's `title`, `annotations`, `icons` or `_meta` is not as the specification has it.
    "invalid-tool-metadata": InvalidToolMetadata
    fails: [
        ("mcp", r#"{ "name": "find_book", "inputSchema": { "type": "object" }, "annotations": { "readOnlyHint": "true" } }"#),
        ("mcp", r#"{ "name": "f", "inputSchema": { "type": "object" }, "icons": [{ "src": "file:///icon.png" }] }"#),
        ("mcp", r#"{ "name": "f", "inputSchema": { "type": "object" }, "_meta": { "1st/key": 1 } }"#),
    ],
    passes: [("mcp", r#"{ "name": "f", "inputSchema": { "type": "object" }, "icons": [{ "src": "data:image/png;base64,AA==" }],
        "_meta": { "com.example/my-key": 1, "plain": 2 } }"#)],
}

impl Rule for InvalidToolMetadata {
    fn check(&self, cx: &mut Context) {
        const FIELDS: [(&str, Kind); 9] = [
            ("title", Kind::String),
            ("annotations", Kind::Object),
            ("icons", Kind::Array),
            ("_meta", Kind::Object),
            ("annotations.title", Kind::String),
            ("annotations.readOnlyHint", Kind::Boolean),
            ("annotations.destructiveHint", Kind::Boolean),
            ("annotations.idempotentHint", Kind::Boolean),
            ("annotations.openWorldHint", Kind::Boolean),
        ];
        for tool in cx.native_tools().map(|tool| tool.entry) {
            for (path, kind) in FIELDS {
                if let Some(value) = tool.path(path).filter(|value| !value.is(kind)) {
                    cx.report(value, format!("`{path}` is {}, but has to be {}", value.kind().noun(), kind.noun()));
                }
            }
            for icon in tool.field("icons").into_iter().flat_map(Json::items) {
                let scheme = icon.text_of("src").split(':').next().unwrap_or("").to_ascii_lowercase();
                if !matches!(&*scheme, "https" | "http" | "data") {
                    cx.report(
                        icon.field("src").unwrap_or(icon),
                        "an icon's `src` has to be an `https:` or a `data:` URI",
                    );
                }
            }
            for (key, value) in
                tool.field("_meta").into_iter().flat_map(Json::entries).filter(|(key, _)| !is_meta_key(key))
            {
                cx.report(value, format!("{} is not a valid `_meta` key", quote(key)))
                    .help("write it like `com.example/name`");
            }
        }
    }
}

fn is_meta_key(key: &str) -> bool {
    let is_word = |word: &str, marks: &str| {
        word.trim_matches(|c| marks.contains(c)) == word
            && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    let is_label = |label: &str| label.starts_with(|c: char| c.is_ascii_alphabetic()) && is_word(label, "-");
    match key.split_once('/') {
        Some((prefix, name)) => prefix.split('.').all(is_label) && is_word(name, "-_."),
        None => is_word(key, "-_."),
    }
}
