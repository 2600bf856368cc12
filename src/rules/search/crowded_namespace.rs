use crate::rules::prelude::*;

rule! {
    /// A namespace has ten or more functions.
    ///
    /// The model picks a namespace by its description and then loads from it, which works best when each is small.
    "crowded-namespace": CrowdedNamespace { max: usize }
    fails: [("meta", r#"{ "type": "namespace", "name": "loans", "tools": [
        { "type": "function", "name": "a" }, { "type": "function", "name": "b" }, { "type": "function", "name": "c" },
        { "type": "function", "name": "d" }, { "type": "function", "name": "e" }, { "type": "function", "name": "f" },
        { "type": "function", "name": "g" }, { "type": "function", "name": "h" }, { "type": "function", "name": "i" },
        { "type": "function", "name": "j" }] }"#)],
    passes: [("meta", r#"{ "type": "namespace", "name": "loans", "tools": [{ "type": "function", "name": "a" }] }"#)],
}

impl Rule for CrowdedNamespace {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        for namespace in cx.tools().filter(|tool| tool.kind == ToolKind::Namespace) {
            let used = namespace.members().map_or(0, Json::count);
            if cx.exceeds(namespace.entry, "functions in a namespace", used, self.max) {
                cx.report(namespace.entry, format!("the namespace {} has {used} functions", quote(namespace.label())))
                    .help(format!("split it into namespaces of at most {}", self.max));
            }
        }
    }
}
