use crate::rules::prelude::*;
use crate::schema::type_names;

rule! {
    /// `default` is a value that the schema refuses.
    ///
    /// Models copy defaults into their calls. A null default is only advice, as many generators write one for every
    /// optional property.
    "default-mismatch": DefaultMismatch {
        /// Whether it is about defaults that are null, and not about the others.
        of_null: bool,
    }
    fails: [
        ("", r#"{ "type": "object", "properties": { "limit": { "type": "integer", "default": "10" } } }"#),
        ("", r#"{ "type": "object", "properties": { "a": { "enum": ["x", "y"], "default": "z" } } }"#),
    ],
    passes: [("", r#"{ "type": "object", "properties": { "a": { "type": "number", "default": 1 } } }"#)],
}

impl Rule for DefaultMismatch {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Default))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(Default), &mut |cx, usage, node| {
            let Some(default) = node.get(Keyword::Default).filter(|value| value.is(Kind::Null) == self.of_null) else {
                return;
            };
            let is_unlisted =
                |list: Json| list.count() > 0 && default.count() == 0 && !list.items().any(|item| item.same(default));
            let reason = if !node.admits_type_of(default) {
                format!("the type is {}", one_of(&type_names(node.types)))
            } else if !usage.schema.openapi && node.get(Keyword::Enum).is_some_and(is_unlisted) {
                "`enum` does not list it".into()
            } else {
                return;
            };
            cx.report(default, format!("the default is {}, but {reason}", show(default)))
                .help("change the default, or remove it");
        });
    }
}
