use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::schema::{ANNOTATIONS, DEFINITIONS};

/// A repair copies the keywords into each branch, so a larger union is left to `convert`.
const MOST_BRANCHES: usize = 16;

rule! {
    /// `$ref` or `anyOf` has other keywords beside it, where the provider wants it alone.
    ///
    /// Pydantic puts a field's description beside its `$ref`.
    "sibling-keywords": SiblingKeywords {
        beside: Keyword,
        refuses: Keywords,
        /// Whether a keyword counts only if the schema that `$ref` leads to has it too.
        only_repeated: bool,
    }
    fails: [
        ("openai strict", r##"{ "type": "object", "required": ["binding"], "additionalProperties": false,
            "properties": { "binding": { "$ref": "#/$defs/Binding", "description": "How it is bound." } },
            "$defs": { "Binding": { "type": "string", "enum": ["hard", "soft"] } } }"##),
        ("vertex parameters", r#"{ "type": "object", "properties": {
            "a": { "description": "A.", "anyOf": [{ "type": "string" }, { "type": "number" }] } } }"#),
    ],
    passes: [("anthropic strict", r#"{ "type": "object", "properties": { "a": { "description": "A.", "anyOf": [{ "type": "string" }] } } }"#)],
}

impl Rule for SiblingKeywords {
    fn trigger(&self) -> Trigger {
        Trigger::on(Keywords::from(self.beside))
    }

    fn check(&self, cx: &mut Context) {
        cx.each_with(self.beside.into(), &mut |cx, usage, node| {
            let mut refused = (node.keywords & self.refuses) - self.beside - DEFINITIONS;
            if self.only_repeated {
                refused &= usage.schema.target(node).map_or(Keywords::empty(), |target| target.keywords);
            }
            let siblings: Vec<(&str, Json)> =
                node.json.entries().filter(|(key, _)| refused.contains(usage.schema.keyword(key))).collect();
            let (Some(main), Some(&(_, first))) = (node.get(self.beside), siblings.first()) else { return };
            if node.is_root() {
                return;
            }
            let names: Vec<&str> = siblings.iter().map(|&(key, _)| key).collect();
            let problem = cx.report_key(
                first,
                format!("{} cannot stand beside `{}`", crate::text::join(&names, "and", code), self.beside.name()),
            );
            if self.beside == Keyword::AnyOf {
                problem.help("put them in each branch");
                if (ANNOTATIONS | Keyword::Type | Keyword::Nullable).is_superset(refused) {
                    offer_to_distribute(problem, main, &siblings);
                }
            } else if ANNOTATIONS.is_superset(refused) && !usage.schema.openapi && !node.has(Keyword::AnyOf) {
                let wrapped = Edit::set(node.json, "anyOf", Value::list([object! { "$ref" => main }]));
                // An older draft ignores what stands beside `$ref`, but not what stands beside `anyOf`.
                let is_safe = usage.schema.ignored_keywords(node).is_empty();
                problem.help("wrap the reference in `anyOf`").fix(
                    is_safe,
                    "wrap the reference in `anyOf`",
                    [wrapped, Edit::Remove(main)],
                );
            } else {
                let removals = siblings.iter().map(|&(_, value)| Edit::Remove(value));
                problem.help("move them into the definition").unsafe_fix("remove them", removals);
            }
            problem.or_loosen(usage);
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        *(if self.beside == Keyword::Ref { &mut needs.banned_beside_ref } else { &mut needs.banned_beside_union }) |=
            self.refuses;
    }

    fn unworkable(&self) -> Option<&'static str> {
        (!matches!(self.beside, Keyword::Ref | Keyword::AnyOf)).then_some("`beside` has to be \"$ref\" or \"anyOf\"")
    }
}

/// Offers to move the `siblings` of a union into each of its branches.
fn offer_to_distribute<'a>(problem: &mut Problem<'a>, union: Json<'a>, siblings: &[(&'a str, Json<'a>)]) {
    let takes_keywords = |branch: Json| branch.is(Kind::Object) && !branch.has("$ref");
    if !union.is(Kind::Array) || !(1..=MOST_BRANCHES).contains(&union.count()) || !union.items().all(takes_keywords) {
        return;
    }
    let mut is_safe = true;
    let mut edits = Vec::new();
    for branch in union.items() {
        for &(key, value) in siblings {
            match branch.get(key) {
                None => edits.push(Edit::set(branch, key, value)),
                Some(own) if own.same(value) => {}
                Some(_) if ANNOTATIONS.contains(Keyword::parse(key)) => is_safe = false,
                Some(_) => return,
            }
            // Beside the union, `type` rules null out. In a nullable branch it would not.
            if key == "type" && branch.has("nullable") {
                is_safe = false;
            }
        }
    }
    edits.extend(siblings.iter().map(|&(_, value)| Edit::Remove(value)));
    problem.fix(is_safe, "move them into each branch", edits);
}
