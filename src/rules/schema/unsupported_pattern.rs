use crate::rules::prelude::*;
use crate::schema::pattern::{Features, features};

rule! {
    /// A pattern uses something that the provider's regex engine lacks.
    ///
    /// No provider uses JavaScript's engine. Zod's patterns for e-mail addresses and emoji are frequent causes.
    "unsupported-pattern": UnsupportedPattern { features: Features }
    judges: Value,
    fails: [
        ("openai", r#"{ "type": "object", "properties": { "author": { "type": "string", "pattern": "^\\p{L}+$" } } }"#),
        ("openai", r#"{ "type": "object", "properties": {}, "patternProperties": { "(": {} } }"#),
    ],
    passes: [("meta", r#"{ "type": "object", "properties": { "pattern": { "type": "string", "pattern": "^(?!x)\\x00" } } }"#)],
}

impl Rule for UnsupportedPattern {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Pattern | PatternProperties))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(keywords!(Pattern | PatternProperties), &mut |cx, _, node| {
            let keys = node.get(Keyword::PatternProperties).into_iter().flat_map(Json::entries);
            let own = node.get(Keyword::Pattern);
            for (pattern, at) in own.map(|value| (value.text(), value)).into_iter().chain(keys) {
                let Some(feature) = (features(pattern) & self.features).iter().next() else { continue };
                let problem =
                    cx.report(at, format!("the pattern has {}, which is not supported", <&str>::from(feature)));
                problem
                    .supersede_others()
                    .help("write it another way, or say the rule in the description and check it in the handler");
                if own == Some(at) {
                    problem.or_describe(node, at);
                }
            }
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.banned_in_patterns |= self.features;
    }
}
