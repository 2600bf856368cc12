use crate::rules::Listed;
use crate::rules::prelude::*;

rule! {
    /// A tool's `type` is one that this API does not have.
    ///
    /// A type that no API is known to have only warns, and is left as it is, because the provider may have added it.
    "unsupported-tool-type": UnsupportedToolType { types: Listed }
    fails: [
        ("meta chat", r#"{ "model": "muse-spark-1.3", "messages": [], "tools": [{ "type": "tool_search" }] }"#),
        ("meta chat", r#"[{ "type": "custom", "custom": { "name": "run_query" } }]"#),
        ("openai chat", r#"[{ "type": "tide_tables" }]"#),
    ],
    passes: [("anthropic", r#"[{ "type": "web_search_20991231", "name": "web_search" }]"#)],
}

impl Rule for UnsupportedToolType {
    fn trigger(&self) -> Trigger {
        Trigger::on(if self.types.allows("function") { Has::SpecialTools } else { Has::Tools })
    }

    fn check(&self, cx: &mut Context) {
        for tool in cx.native_tools().filter(|tool| !self.types.allows(tool.type_name)) {
            let type_name = quote(tool.type_name);
            let place =
                if cx.row.lists_models { "by this model".into() } else { format!("on {}", cx.api.wire().title()) };
            let help = match &self.types {
                Listed::Only(allowed) => Some(format!("use {}", one_of(&allowed.to_vec()))),
                Listed::Except(_) => None,
            };
            if let Some(help) = &help
                && !tool.is_known
            {
                cx.report(tool.entry, format!("the tool type {type_name} is not known to be supported {place}"))
                    .help(format!("{help}, unless the provider has added it lately"))
                    .at_most_warn();
                continue;
            }
            let problem = cx.report(tool.entry, format!("the tool type {type_name} is not supported {place}"));
            problem.supersede_others().unsafe_fix("remove the tool", super::removal(tool));
            if let Some(help) = help {
                problem.help(help);
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.tool_types.push(self.types.clone());
    }
}
