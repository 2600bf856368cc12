use crate::rules::prelude::*;

rule! {
    /// The root of a schema has `anyOf`, `oneOf`, `allOf` or the like.
    ///
    /// These usually say "one of these two arguments". They are fine one level down.
    "root-combinator": RootCombinator {
        keywords: Keywords,
        /// Whether a union is taken as long as each branch is plainly an object.
        unless_objects: bool,
    }
    judges: Schema,
    fails: [
        ("anthropic", r#"{ "type": "object", "properties": { "isbn": { "type": "string" }, "title": { "type": "string" } },
            "anyOf": [{ "required": ["isbn"] }, { "required": ["title"] }] }"#),
        ("xai", r#"{ "type": "object", "properties": { "a": {} }, "oneOf": [{ "required": ["a"] }, {}] }"#),
    ],
    passes: [("xai", r#"{ "oneOf": [{ "type": "object" }, { "properties": {} }] }"#)],
}

impl Rule for RootCombinator {
    fn trigger(&self) -> Trigger {
        Trigger::on(self.keywords)
    }

    fn check(&self, cx: &mut Context) {
        for usage in cx.schemas() {
            let root = usage.schema.root();
            for keyword in root.keywords & self.keywords {
                let is_object = |branch: &Node| branch.is_object() && branch.types.len() < 2;
                let is_taken = self.unless_objects && usage.schema.under(root, keyword).all(is_object);
                if is_taken {
                    continue;
                }
                let Some(value) = root.get(keyword) else { continue };
                let unless = if self.unless_objects { " unless every branch has `\"type\": \"object\"`" } else { "" };
                let problem =
                    cx.report_key(value, format!("`{}` is not supported at the root{unless}", keyword.name()));
                problem
                    .supersede_others()
                    .help("say the rule in the description, or nest the schema under a property, as `convert` does");
                // What a reference or a further union stands for may be taken.
                let is_indirect = |branch: &Node| is_object(branch) || branch.has_any(keywords!(Ref | AnyOf | OneOf));
                if self.unless_objects && usage.schema.under(root, keyword).all(is_indirect) {
                    problem.at_most_warn();
                }
                if root.properties().next().is_some()
                    && usage.schema.under(root, keyword).all(|branch| !branch.has(Keyword::Ref))
                {
                    problem.or_describe(root, value);
                }
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.banned_at_root |= self.keywords;
    }
}
