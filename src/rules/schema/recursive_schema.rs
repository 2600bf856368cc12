use crate::rules::prelude::*;
use crate::schema::Cycles;

rule! {
    /// A schema refers to itself, directly or through other definitions.
    ///
    /// Some providers refuse every cycle, and some only one that no value can end: with no optional property, empty
    /// array or other branch along the way.
    "recursive-schema": RecursiveSchema {
        /// Whether only a cycle that no value can end counts.
        only_endless: bool,
    }
    fails: [
        ("meta", r##"{ "type": "object", "properties": { "shelves": { "type": "array", "items": { "$ref": "#" } } } }"##),
        ("gemini", r##"{ "type": "object", "properties": { "next": { "$ref": "#" } }, "required": ["next"] }"##),
    ],
    passes: [
        ("gemini", r##"{ "type": "object", "properties": { "next": { "$ref": "#" } } }"##),
        ("meta", r##"{ "properties": { "a": { "$ref": "#/$defs/A" }, "b": { "$ref": "#/$defs/A" } }, "$defs": { "A": {} } }"##),
    ],
}

impl Rule for RecursiveSchema {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Ref))
    }

    fn check(&self, cx: &mut Context) {
        let refused = if self.only_endless { Cycles::Endless } else { Cycles::All };
        for usage in cx.schemas() {
            for node in usage.schema.cycles(refused) {
                let Some((reference, target)) = node.get(Keyword::Ref).zip(usage.schema.target(node)) else { continue };
                let is_strict = cx.is_strict(usage);
                let problem = if self.only_endless {
                    cx.report(reference, format!("{} makes a cycle that no value can end", show(reference)))
                        .help("make a property along the cycle optional")
                } else {
                    cx.report(
                        reference,
                        format!("{} makes the schema recursive, which is not supported", show(reference)),
                    )
                    .help("spell out as many levels as you need, or let `convert` cut the cycle")
                };
                problem.supersede_others().related(target.json, "it leads back to here");
                if is_strict {
                    problem.or_loosen(usage);
                } else if target.types == Type::Object && !node.has(Keyword::Type) {
                    problem.unsafe_fix(
                        "allow any object here",
                        [Edit::set(node.json, "type", "object"), Edit::Remove(reference)],
                    );
                }
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= if self.only_endless { Need::NoEndlessRecursion } else { Need::NoRecursion };
    }
}
