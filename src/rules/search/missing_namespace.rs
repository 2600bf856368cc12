use foldhash::HashMap;

use crate::model::CallKind;
use crate::rules::prelude::*;

rule! {
    /// A replayed call to a tool inside a namespace has lost its `namespace`.
    ///
    /// SDKs and stores that predate namespaces drop the field.
    "missing-namespace": MissingNamespace
    fails: [("openai", r#"{ "tools": [{ "type": "namespace", "name": "loans", "description": "Loans.",
            "tools": [{ "type": "function", "name": "renew" }] }],
        "input": [{ "type": "function_call", "call_id": "c1", "name": "renew", "arguments": "{}" },
            { "type": "function_call_output", "call_id": "c1", "output": "Renewed." }] }"#)],
    passes: [("openai", r#"{ "tools": [{ "type": "function", "name": "renew" }],
        "input": [{ "type": "function_call", "call_id": "c1", "name": "renew", "arguments": "{}" }] }"#)],
}

/// Where the tools of one name are declared.
#[derive(Clone, Copy)]
enum Home<'a> {
    /// One is in no namespace, so a call needs none.
    TopLevel,
    Namespace(&'a str),
    Several,
}

impl Home<'_> {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::TopLevel, _) | (_, Self::TopLevel) => Self::TopLevel,
            (Self::Namespace(one), Self::Namespace(another)) if one == another => self,
            _ => Self::Several,
        }
    }
}

impl Rule for MissingNamespace {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        if history.calls.is_empty() || cx.tools().all(|tool| tool.namespace.is_none() && tool.deferred.is_none()) {
            return;
        }
        let homes = homes_by_name(&cx.request.tools);
        for call in history.calls().filter(|call| call.namespace.is_none() && call.kind != CallKind::Approval) {
            let edit = match homes.get(call.name_text()) {
                None | Some(Home::TopLevel) => continue,
                Some(Home::Namespace(namespace)) => cx.wire().set_namespace(call.json, namespace),
                Some(Home::Several) => None,
            };
            if cx.request.hidden_tools.is_some() {
                cx.leave_unchecked(call.json, "this may call a tool that the request declares without showing it");
                continue;
            }
            cx.report(call.json, format!("this call to {} has no `namespace`", quote(call.name_text())))
                .help("send the call back as the model made it")
                .safe_fix("add the tool's namespace", edit);
        }
    }
}

fn homes_by_name<'a>(tools: &[Tool<'a>]) -> HashMap<&'a str, Home<'a>> {
    let has_search = tools.iter().any(|tool| tool.kind == ToolKind::Search);
    let mut homes: HashMap<&str, Home> = HashMap::default();
    for tool in tools.iter().filter(|tool| tool.is_callable()) {
        let home = match (tool.namespace, tool.deferred) {
            (Some(namespace), _) => Home::Namespace(namespace),
            (None, None) => Home::TopLevel,
            // A flat tool that search has loaded is in a namespace of its own name.
            (None, Some(_)) if has_search => Home::Namespace(tool.label()),
            (None, Some(_)) => continue,
        };
        homes.entry(tool.label()).and_modify(|earlier| *earlier = earlier.and(home)).or_insert(home);
    }
    homes
}
