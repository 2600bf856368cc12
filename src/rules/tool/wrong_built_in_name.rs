use crate::rules::prelude::*;

rule! {
    /// A built-in tool lacks the name that its type fixes.
    "wrong-built-in-name": WrongBuiltInName {
        /// How a type starts, and its name. The first match counts.
        names: Vec<(String, String)>,
    }
    fails: [("anthropic", r#"{ "type": "text_editor_20250728", "name": "str_replace_editor" }"#)],
    passes: [("anthropic", r#"{ "type": "text_editor_20250124", "name": "str_replace_editor" }"#)],
}

impl Rule for WrongBuiltInName {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        let name_key = cx.api.wire().keys().name;
        for tool in cx.native_tools().filter(|tool| tool.is_known && !tool.is_callable()) {
            let fixed = self.names.iter().find(|(prefix, _)| tool.type_name.starts_with(prefix));
            if let Some((_, name)) = fixed.filter(|(_, name)| tool.name.map(Json::text) != Some(name)) {
                cx.report(
                    tool.name.unwrap_or(tool.entry),
                    format!("a {} tool has to be named \"{name}\"", quote(tool.type_name)),
                )
                .fix(
                    tool.name.is_none(),
                    format!("name it \"{name}\""),
                    [Edit::set(tool.entry, name_key, name.clone())],
                );
            }
        }
    }
}
