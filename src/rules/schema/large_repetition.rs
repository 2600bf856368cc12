use crate::rules::needs::tighten;
use crate::rules::prelude::*;
use crate::schema::pattern::gbnf::largest_repetition;

rule! {
    /// A bound on a length is so large that llama.cpp cannot build a grammar for it.
    ///
    /// A grammar has a rule for each character or item that may come. One such bound in one tool makes builds from
    /// before late 2026 refuse the request, or answer 200 and hold the model to no grammar at all.
    "large-repetition": LargeRepetition {
        /// The most rules that one repetition may take.
        max: usize,
    }
    fails: [
        ("llamacpp", r#"{ "type": "object", "properties": { "review": { "type": "string", "maxLength": 2000 } } }"#),
        ("llamacpp", r#"{ "type": "object", "properties": { "shelves": { "type": "array", "items": {}, "maxItems": 1999 } } }"#),
        ("llamacpp", r#"{ "type": "object", "properties": { "review": { "type": "string", "pattern": "^.{0,5000}$" } } }"#),
    ],
    passes: [("llamacpp", r#"{ "type": "object", "properties": { "review": { "type": "string", "maxLength": 1999 },
        "shelves": { "type": "array", "items": {}, "minItems": 1, "maxItems": 2000 } } }"#)],
}

const REPEATING: Keywords = keywords!(MinLength | MaxLength | MinItems | MaxItems | Pattern);

/// The rules that a keyword of `node` takes.
fn rules_for(node: &Node, keyword: Keyword) -> usize {
    let bound = node.number(keyword).unwrap_or_default() as usize;
    match keyword {
        Keyword::Pattern => largest_repetition(node.json.text_of("pattern")),
        Keyword::MinLength | Keyword::MaxLength => bound,
        // The first item stands apart from the repeated ones, and a list that may be empty is a group around both.
        Keyword::MaxItems if node.number(Keyword::MinItems).unwrap_or_default() == 0.0 => bound.saturating_add(1),
        _ => bound.saturating_sub(1),
    }
}

impl Rule for LargeRepetition {
    fn trigger(&self) -> Trigger {
        Trigger::on(REPEATING)
    }

    fn check(&self, cx: &mut Context) {
        for usage in cx.schemas().filter(|usage| !usage.schema.keywords.is_disjoint(REPEATING)) {
            for node in usage.schema.in_grammar() {
                for keyword in node.grammar_keywords() & REPEATING {
                    let rules = rules_for(node, keyword);
                    if rules > self.max
                        && let Some(value) = node.get(keyword)
                    {
                        let name = keyword.name();
                        let message =
                            format!("this `{name}` takes {rules} rules of a grammar, and the limit is {}", self.max);
                        cx.report(value, message)
                            .help("say it in the description, and check it in the handler")
                            .or_describe(node, value);
                    }
                }
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        tighten(&mut needs.max_repetition, self.max);
    }
}
