use crate::rules::prelude::*;

rule! {
    /// A client-executed tool search lacks the `description` or `parameters` that tell the model how to search.
    "incomplete-client-search": IncompleteClientSearch { keys: Strings }
    fails: [("meta", r#"{ "type": "tool_search", "execution": "client" }"#)],
    passes: [("meta", r#"{ "type": "tool_search" }"#)],
}

impl Rule for IncompleteClientSearch {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        for search in cx.native_tools().filter(|tool| tool.is_client_search()) {
            let missing: Vec<&str> = self.keys.iter().filter(|key| !search.entry.has(key)).collect();
            if !missing.is_empty() {
                cx.report(search.entry, format!("this client-executed search has no {}", one_of(&missing)))
                    .help("describe the search, and give a schema for its arguments");
            }
        }
    }
}
