use crate::rules::prelude::*;

rule! {
    /// A built-in tool that has no name is declared twice, where the provider takes one of its kind.
    "duplicate-built-in": DuplicateBuiltIn {
        /// What the type of each kind starts with.
        types: Strings,
    }
    fails: [("anthropic", r#"[{ "type": "browser_toolset_20260801" }, { "type": "browser_toolset_20260801" }]"#)],
    passes: [("anthropic", r#"[{ "type": "browser_toolset_20260801" }, { "type": "computer_toolset_20260801" }]"#)],
}

impl Rule for DuplicateBuiltIn {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        for kind in self.types.iter() {
            let mut tools = request.declared().filter(|tool| tool.is_known && tool.type_name.starts_with(kind));
            let Some(first) = tools.next() else { continue };
            for tool in tools {
                cx.report(tool.entry, format!("the request already has a {} tool", quote(kind)))
                    .related(first.entry, "the first one")
                    .help("declare it once")
                    .fix(first.entry.same(tool.entry), "remove the second one", [Edit::Remove(tool.entry)]);
            }
        }
    }
}
