use crate::rules::prelude::*;

rule! {
    /// A string's `format` is not one that the provider's strict mode knows.
    ///
    /// `uri` is the usual one. A format on a number, such as `int64`, is ignored.
    "unsupported-format": UnsupportedFormat { allowed: Strings }
    judges: Value,
    fails: [("openai strict", r#"{ "type": "object", "properties": { "cover": { "type": "string", "format": "uri" } },
        "required": ["cover"], "additionalProperties": false }"#)],
    passes: [("openai strict", r#"{ "type": "object", "properties": { "a": { "type": "integer", "format": "int64" } } }"#)],
}

impl Rule for UnsupportedFormat {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Format))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(Format), &mut |cx, _, node| {
            let is_refused = |format: &Json| format.str().is_some_and(|name| !self.allowed.contains(name));
            if let Some(format) =
                node.get(Keyword::Format).filter(|format| node.types.contains(Type::String) && is_refused(format))
            {
                cx.report(format, format!("the format {} is not supported under `strict`", show(format)))
                    .supersede_others()
                    .help(format!("say it in the description, or use {}", one_of(&self.allowed.to_vec())))
                    .or_describe(node, format);
            }
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.formats = Some(self.allowed.clone());
    }
}
