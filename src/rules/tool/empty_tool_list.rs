use crate::rules::prelude::*;

rule! {
    /// A list that needs at least one entry is empty: the request's tools, or a namespace's.
    "empty-tool-list": EmptyToolList {
        /// Whether it is about a namespace's list, and not about the request's.
        in_namespace: bool,
    }
    fails: [
        ("bedrock", r#"{ "messages": [{ "role": "user", "content": [{ "text": "Hello" }] }], "toolConfig": { "tools": [] } }"#),
        ("openai", r#"[{ "type": "namespace", "name": "loans", "description": "Loans.", "tools": [] }]"#),
    ],
    passes: [("openai", r#"{ "model": "gpt-5", "input": "Hello", "tools": [] }"#)],
}

impl Rule for EmptyToolList {
    fn trigger(&self) -> Trigger {
        Trigger::on(if self.in_namespace { Has::SpecialTools } else { Has::Anything })
    }

    fn check(&self, cx: &mut Context) {
        let is_empty = |list: &Json| list.is(Kind::Array) && list.count() == 0;
        if self.in_namespace {
            for namespace in cx.native_tools() {
                if let Some(list) = namespace.members().filter(is_empty) {
                    cx.report(list, "this namespace has no tools")
                        .help("leave it out")
                        .safe_fix("remove the namespace", super::removal(namespace));
                }
            }
        } else if let Some((body, list)) = cx.body().zip(cx.request.tool_list.filter(is_empty)) {
            let holder = list.parent().filter(|&holder| holder != body).unwrap_or(list);
            let key = holder.key().unwrap_or("");
            let holds_nothing_else = holder.count() < 2;
            cx.report(list, "the tool list is empty").help(format!("leave `{key}` out when there are no tools")).fix(
                holds_nothing_else,
                format!("remove `{key}`"),
                [Edit::Remove(holder)],
            );
        }
    }
}
