use crate::rules::prelude::*;

rule! {
    /// `minItems` is above 1, where strict mode can only tell empty from not.
    "large-min-items": LargeMinItems
    judges: Schema,
    fails: [("anthropic strict", r#"{ "type": "object", "additionalProperties": false,
        "properties": { "authors": { "type": "array", "items": { "type": "string" }, "minItems": 2 } } }"#)],
    passes: [("anthropic strict", r#"{ "type": "object", "properties": { "a": { "type": "array", "minItems": 1 } } }"#)],
}

impl Rule for LargeMinItems {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(MinItems))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(MinItems), &mut |cx, _, node| {
            if let Some(min) = node.get(Keyword::MinItems).filter(|min| min.number() > Some(1.0)) {
                cx.report(min, format!("`minItems` is {min}, and `strict` supports only 0 and 1"))
                    .help("say it in the description, and check it in the handler")
                    .or_describe(node, min);
            }
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= Need::SmallMinItems;
    }
}
