use super::rename::Renamer;
use crate::rules::prelude::*;
use crate::text::names::PORTABLE_LENGTH;

rule! {
    /// A function has a name that the provider keeps for a tool of its own.
    "reserved-name": ReservedName {
        /// A name with a dot also matches a function in a namespace, and `*` matches the rest of a name.
        names: Strings,
    }
    judges: Value,
    fails: [
        ("meta", r#"[{ "type": "tool_search" }, { "type": "function", "name": "tool_search", "defer_loading": true }]"#),
        ("openai", r#"{ "type": "namespace", "name": "web", "tools": [{ "type": "function", "name": "run" }] }"#),
    ],
    passes: [("meta", r#"[{ "type": "function", "name": "browser.search" }]"#)],
}

impl Rule for ReservedName {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Tools)
    }

    fn check(&self, cx: &mut Context) {
        let mut renamer = Renamer::new(cx.request);
        for tool in cx.tools().filter(|tool| tool.is_callable()) {
            let reserves = |reserved: &str| match (tool.namespace, reserved.split_once('.')) {
                (Some(namespace), Some((outer, inner))) => {
                    namespace == outer && (inner == "*" || inner == tool.label())
                }
                _ => reserved == tool.label(),
            };
            if let Some(name) = tool.name
                && self.names.iter().any(reserves)
            {
                let full =
                    tool.namespace.map_or_else(|| show(name), |outer| quote(&format!("{outer}.{}", name.text())));
                let problem = cx.report(name, format!("the name {full} is reserved")).help("choose another name");
                if tool.namespace.is_none() {
                    renamer.offer(problem, &format!("{}_tool", name.text()), PORTABLE_LENGTH);
                }
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.reserved_names.extend(self.names.iter().map(str::to_owned));
    }
}
