use crate::rules::prelude::*;
use crate::schema::{Draft, Flaw};

/// The last draft that keeps all else of draft 4, such as its tuples.
const DRAFT_7: &str = "http://json-schema.org/draft-07/schema#";

rule! {
    /// `exclusiveMinimum` or `exclusiveMaximum` is a boolean, as in draft 4 and OpenAPI 3.0.
    ///
    /// Later drafts give the bound itself as the value.
    "boolean-bound": BooleanBound {
        /// Whether a `$schema` that names draft 4 makes it right.
        unless_declared: bool,
    }
    judges: Schema,
    fails: [("anthropic", r#"{ "type": "object",
        "properties": { "days": { "type": "number", "minimum": 0, "exclusiveMinimum": true } } }"#)],
    passes: [("anthropic", r#"{ "type": "object", "properties": { "days": { "exclusiveMinimum": 0 } } }"#)],
}

impl Rule for BooleanBound {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SchemaDefects)
    }

    fn check(&self, cx: &mut Context) {
        for usage in cx.schemas().filter(|usage| !usage.schema.defects.is_empty()) {
            let schema = &usage.schema;
            let is_declared = schema.draft() == Draft::Four;
            if self.unless_declared && is_declared {
                continue;
            }
            for defect in schema.defects.iter().filter(|defect| defect.flaw == Flaw::BooleanBound) {
                let plain =
                    if defect.keyword == Keyword::ExclusiveMinimum { Keyword::Minimum } else { Keyword::Maximum };
                let mut edits = match schema.node(defect.node).get(plain) {
                    Some(bound) if defect.value.is_true() => {
                        vec![Edit::replace(defect.value, bound), Edit::Remove(bound)]
                    }
                    _ => vec![Edit::Remove(defect.value)],
                };
                if is_declared {
                    edits.push(Edit::set(schema.root().json, "$schema", DRAFT_7));
                }
                let is_safe = !is_declared || schema.means_the_same_in_later_drafts();
                cx.report(
                    defect.value,
                    format!("`{}` is {}, but has to be a number", defect.keyword.name(), defect.value),
                )
                .supersede_others()
                .fix(is_safe, "write the bound as later drafts do", edits);
            }
        }
    }
}
