use foldhash::{HashMap, HashMapExt};

use super::rename::Renamer;
use crate::rules::prelude::*;

rule! {
    /// Two tools have the same name.
    ///
    /// It happens when the lists of several servers are merged. Where the provider accepts it, a call cannot say
    /// which of the two is meant.
    "duplicate-name": DuplicateName
    fails: [
        ("anthropic", r#"[{ "name": "search", "description": "Searches the catalogue." },
            { "name": "search", "description": "Searches the web." }]"#),
        ("anthropic", r#"[{ "name": "f", "description": "Same." }, { "name": "f", "description": "Same." }]"#),
    ],
    passes: [("openai", r#"[{ "type": "function", "name": "f" },
        { "type": "namespace", "name": "n", "tools": [{ "type": "function", "name": "f" }] }]"#)],
}

impl Rule for DuplicateName {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SeveralTools)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        let mut renamer = Renamer::new(request);
        if request.tools.len() < 2 {
            return;
        }
        let mut seen = HashMap::with_capacity(request.tools.len());
        for tool in request.declared().filter(|tool| tool.is_known) {
            let Some(name) = tool.name else { continue };
            let first: &Tool =
                seen.entry((tool.namespace, name.text(), tool.kind == ToolKind::Namespace)).or_insert(tool);
            if first.entry == tool.entry {
                continue;
            }
            let problem = cx.report(name, format!("another tool is already named {}", show(name)));
            problem.related(first.entry, "the first one").help("give each tool a name of its own");
            if first.entry.same(tool.entry) {
                problem.safe_fix("remove the exact copy", [Edit::Remove(tool.entry)]);
            } else if tool.is_callable() {
                renamer.offer_alone(problem);
            }
        }
    }
}
