use crate::rules::prelude::*;

rule! {
    /// Some functions are strict and some are not, at a provider whose strict mode needs all of them.
    "mixed-strictness": MixedStrictness
    fails: [("deepseek", r#"[{ "name": "find_book", "strict": true, "parameters": { "type": "object", "additionalProperties": false } },
        { "name": "renew", "parameters": { "type": "object" } }]"#)],
    passes: [("deepseek", r#"[{ "name": "a", "parameters": { "type": "object" } }, { "name": "b", "parameters": { "type": "object" } }]"#)],
}

impl Rule for MixedStrictness {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SeveralTools)
    }

    fn check(&self, cx: &mut Context) {
        let is_strict = |tool: &Tool| tool.schema.map(|schema| cx.is_strict(&cx.request.schemas[schema]));
        let find = |strict: bool| cx.tools().find(|tool| is_strict(tool) == Some(strict));
        if let Some((strict, loose)) = find(true).zip(find(false)) {
            cx.report(
                loose.definition,
                format!("{} is not strict, but {} is", quote(loose.label()), quote(strict.label())),
            )
            .related(strict.definition, "a strict function")
            .help("make every function strict, or none");
        }
    }
}
