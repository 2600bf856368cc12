use crate::rules::prelude::*;
use crate::schema::pattern::{Feature, features};

rule! {
    /// A custom tool's grammar uses something that constrained decoding lacks.
    ///
    /// A regex is one line, without lookaround or lazy quantifiers. Lark has no `%declare`, templates or terminal
    /// priorities, and imports only from `common`.
    "invalid-grammar": InvalidGrammar
    fails: [
        ("openai", r#"{ "type": "custom", "name": "set_code",
            "format": { "type": "grammar", "syntax": "regex", "definition": "(?!0)[0-9]+" } }"#),
        ("openai", r#"{ "type": "custom", "name": "f", "format": { "type": "grammar", "syntax": "lark", "definition": "A.2: \"a\"" } }"#),
        ("openai", r#"{ "type": "custom", "name": "f", "format": { "type": "grammar", "syntax": "lark", "definition": "start: /a*?/" } }"#),
    ],
    passes: [("openai", r#"{ "type": "custom", "name": "f",
        "format": { "type": "grammar", "syntax": "lark", "definition": "start: INT \".\" INT\n%import common.INT" } }"#)],
}

impl Rule for InvalidGrammar {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        for format in cx.native_tools().filter_map(Tool::format) {
            let Some(definition) = format.definition else { continue };
            let text = definition.text();
            let fault = match format.syntax.map_or("", Json::text) {
                "regex" if text.trim().contains('\n') => Some("more than one line"),
                "regex" => regex_fault(text),
                "lark" => text.lines().find_map(|line| lark_fault(line.trim())),
                _ => {
                    cx.leave_unchecked(definition, "this grammar is in a notation that toolvet does not know");
                    Some("a `syntax` other than \"lark\" and \"regex\"")
                }
            };
            if let Some(fault) = fault {
                cx.report(definition, format!("the grammar has {fault}, which is not supported"))
                    .help("write it another way, and check the rest in the handler");
            }
        }
    }
}

fn regex_fault(regex: &str) -> Option<&'static str> {
    (features(regex) & (Feature::Lookaround | Feature::Lazy)).iter().next().map(<&str>::from)
}

fn lark_fault(line: &str) -> Option<&'static str> {
    let head = line.split_once(':').map_or("", |(head, _)| head.trim());
    let is_head = |marks: &str| head.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || marks.contains(c));
    match line.strip_prefix("%import") {
        Some(module) => (!module.trim_start().starts_with("common")).then_some("an import from outside `common`"),
        None if line.starts_with("%declare") => Some("a `%declare`"),
        None if head.contains('{') && is_head("{}, ") => Some("a template"),
        None if head.contains('.') && is_head(".-") && head.starts_with(char::is_uppercase) => {
            Some("a terminal priority")
        }
        None => {
            let terminal = line.split_once(": /").and_then(|(_, rest)| rest.rsplit_once('/'));
            terminal.and_then(|(regex, _)| regex_fault(regex))
        }
    }
}
