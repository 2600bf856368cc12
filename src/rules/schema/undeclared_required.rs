use crate::rules::prelude::*;
use crate::schema::{IN_PLACE, NameSet};

rule! {
    /// `required` names a property that `properties` does not have.
    ///
    /// It is a typo, or what a sanitizer left when it removed the property.
    "undeclared-required": UndeclaredRequired {
        /// Whether it counts even where another schema for the same value may declare the property.
        everywhere: bool,
    }
    judges: Schema,
    fails: [
        ("gemini", r#"{ "type": "object", "properties": { "title": { "type": "string" } }, "required": ["titel"] }"#),
        ("gemini parameters", r#"{ "type": "object", "properties": { "a": { "type": "object", "required": ["b"] } } }"#),
    ],
    passes: [("openai", r#"{ "type": "object", "properties": { "a": {
        "properties": { "b": {} }, "anyOf": [{ "required": ["b"] }] } } }"#)],
}

impl Rule for UndeclaredRequired {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Required))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(Required), &mut |cx, usage, node| {
            // `required` nearly always lists its names in the order of `properties`, which one pass confirms.
            let mut rest = node.properties();
            if node.required().all(|name| rest.any(|(key, _)| key == name.text())) {
                return;
            }
            let is_part = IN_PLACE.contains(node.via)
                && usage.schema.parent(node).is_some_and(|parent| {
                    node.via == Keyword::AllOf
                        || parent.has_any(keywords!(Properties | Ref))
                        || !node.has(Keyword::Properties)
                });
            let is_map = node.get(Keyword::AdditionalProperties).is_some_and(|other| other.bool() != Some(false));
            if !self.everywhere && (is_part || is_map || node.has_any(IN_PLACE | keywords!(Ref | PatternProperties))) {
                return;
            }
            let declared: NameSet = node.properties().map(|(key, _)| key).collect();
            let required: NameSet = node.required().map(Json::text).collect();
            let optional: Vec<&str> =
                node.properties().map(|(key, _)| key).filter(|key| !required.contains(key)).collect();
            for name in node.required().filter(|name| !declared.contains(name.text())) {
                let likely = nearest(name.text(), &mut optional.iter().copied());
                cx.report(name, format!("{} is required, but is not one of the properties", show(name)))
                    .help("declare the property, or take it out of `required`")
                    .suggest(likely)
                    .unsafe_fix(
                        "require the property with the nearest name",
                        likely.map(|likely| Edit::replace(name, likely)),
                    )
                    .unsafe_fix("take it out of `required`", [Edit::Remove(name)]);
            }
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= Need::DeclaredRequired;
    }
}
