use crate::model::CallKind;
use crate::rules::prelude::*;
use crate::schema::NameSet;

rule! {
    /// The latest assistant turn calls a tool that the request does not declare.
    ///
    /// Earlier turns may call tools that have since been removed.
    "undeclared-call": UndeclaredCall
    fails: [("meta", r#"{ "tools": [{ "type": "function", "name": "find_book" }], "input": [
        { "type": "function_call", "call_id": "call_1", "name": "renew", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "call_1", "output": "Renewed." }] }"#)],
    passes: [("meta", r#"{ "tools": [{ "type": "function", "name": "find_book" }], "input": [
        { "type": "function_call", "call_id": "call_1", "name": "renew", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "call_1", "output": "Renewed." }, { "role": "assistant", "content": "Done." }] }"#)],
}

impl Rule for UndeclaredCall {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.history, cx.wire());
        let latest = history.turns.iter().rposition(|turn| turn.role == Role::Assistant);
        let Some(round) = history
            .rounds()
            .next_back()
            .filter(|round| latest.is_some_and(|turn| history.same_run(round[0].turn, turn)))
        else {
            return;
        };
        let Some(list) = cx.request.tool_list.filter(|list| list.count() > 0) else { return };
        // With stored turns, a search may have loaded tools that this request does not show.
        let may_be_loaded = history.continues && cx.tools().any(|tool| tool.kind == ToolKind::Search);
        let declared: NameSet = cx.tools().map(Tool::label).collect();
        let names = round.iter().filter(|call| call.kind != CallKind::Approval).filter_map(|call| call.name);
        for name in names.filter(|name| !declared.contains(name.text())) {
            if may_be_loaded || cx.request.hidden_tools.is_some() {
                cx.leave_unchecked(name, "the tool may be declared where toolvet cannot see it");
                continue;
            }
            let likely = nearest(name.text(), &mut cx.tools().map(Tool::label));
            let stub = super::history_without_tools::stub_tool(wire, name);
            cx.report(name, format!("the latest turn calls {}, which is not among the request's tools", show(name)))
                .help("keep declaring a tool until the model has read its result")
                .suggest(likely)
                .unsafe_fix("declare a stand-in for the tool", (round.len() == 1).then(|| Edit::append(list, stub)));
        }
    }
}
