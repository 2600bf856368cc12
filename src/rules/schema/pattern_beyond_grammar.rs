use crate::rules::prelude::*;
use crate::schema::pattern::gbnf::{Obstacle, obstacle, respelled};

rule! {
    /// A pattern has syntax that llama.cpp cannot turn into a grammar.
    ///
    /// Builds from before August 2026 refuse the request, or answer 200 and hold the model to no grammar at all. Later
    /// ones pass over the pattern. `\d`, `\w` and escaped punctuation can be written another way.
    "pattern-beyond-grammar": PatternBeyondGrammar {
        /// Whether only a pattern that lacks its `^` or its `$` is reported.
        only_unanchored: bool,
    }
    fails: [
        ("llamacpp", r#"{ "type": "object", "properties": { "isbn": { "type": "string", "pattern": "^\\d{13}$" } } }"#),
        ("llamacpp", r#"{ "type": "object", "properties": { "title": { "type": "string", "pattern": "\\S" } } }"#),
    ],
    passes: [("llamacpp", r#"{ "type": "object", "properties": { "isbn": { "type": "string", "pattern": "^[0-9]{13}$" } },
        "propertyNames": { "pattern": "\\w" } }"#)],
}

impl Rule for PatternBeyondGrammar {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Pattern))
    }

    fn check(&self, cx: &mut Context) {
        for usage in cx.schemas().filter(|usage| usage.schema.keywords.contains(Keyword::Pattern)) {
            for node in usage.schema.in_grammar() {
                if node.grammar_keywords().contains(Keyword::Pattern) {
                    check_pattern(cx, node, self.only_unanchored);
                }
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= Need::GrammarPatterns;
    }
}

fn check_pattern<'a>(cx: &mut Context<'_, 'a>, node: &Node<'a>, only_unanchored: bool) {
    let Some(pattern) = node.get(Keyword::Pattern).filter(|pattern| pattern.is(Kind::String)) else { return };
    let message = match obstacle(pattern.text()) {
        None => return,
        Some(Obstacle::Unanchored) => "a pattern has to start with `^` and end with `$` to become a grammar".into(),
        Some(_) if only_unanchored => return,
        Some(Obstacle::InnerAnchor) => "a grammar takes a `^` or `$` inside the pattern for a character".into(),
        Some(Obstacle::Syntax(text)) => format!("the pattern has {}, which a grammar cannot have there", code(text)),
    };
    let problem = cx.report(pattern, message);
    match respelled(pattern.text()) {
        Some(plain) => {
            problem.help("write the characters out").safe_fix("write them out", [Edit::replace(pattern, plain)])
        }
        None => problem.help("say it in the description, and check it in the handler").or_describe(node, pattern),
    };
}
