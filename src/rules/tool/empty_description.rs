use crate::rules::prelude::*;

rule! {
    /// A description is the empty string, where the provider takes text or no description at all.
    "empty-description": EmptyDescription {
        /// Whether it is about namespaces, and not about tools.
        of_namespace: bool,
    }
    judges: Value,
    fails: [("bedrock", r#"{ "name": "find_book", "description": "" }"#)],
    passes: [("anthropic", r#"{ "name": "find_book", "description": "" }"#)],
}

impl Rule for EmptyDescription {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Tools)
    }

    fn check(&self, cx: &mut Context) {
        for tool in cx.tools().filter(|tool| (tool.kind == ToolKind::Namespace) == self.of_namespace) {
            if let Some(description) = tool.description.filter(|description| description.is_empty()) {
                cx.report(description, "the description is empty")
                    .help("say when the model should use it")
                    .safe_fix("remove the description", (!self.of_namespace).then_some(Edit::Remove(description)));
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        if !self.of_namespace {
            needs.flags |= Need::NonEmptyDescription;
        }
    }
}
