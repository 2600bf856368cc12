use foldhash::HashMap;
use serde::de::IgnoredAny;

use crate::model::CallKind;
use crate::rules::prelude::*;

choices! {
    /// What is asked of a past call's arguments.
    #[derive(Clone, Copy, PartialEq)]
    enum Arguments {
        /// Be JSON.
        Parse = "parse",
        /// Fit the tool's schema.
        FitSchema = "fit-schema",
    }
}

rule! {
    /// A past call's arguments are not JSON, or do not fit the tool's schema.
    ///
    /// Few providers refuse this, but the model imitates its own earlier calls. The test against the schema needs a
    /// validator, so it is made by the command and by the `check` of `toolvet/calls`.
    "invalid-arguments": InvalidArguments { must: Arguments }
    fails: [("xai", r#"[{ "type": "function_call", "call_id": "call_1", "name": "find_book", "arguments": "{\"isbn\": \"978" },
        { "type": "function_call_output", "call_id": "call_1", "output": "The call was cut off." }]"#)],
    passes: [("xai", r#"[{ "type": "custom_tool_call", "call_id": "a", "name": "f", "input": "ls -l" }]"#)],
}

impl Rule for InvalidArguments {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Calls)
    }

    fn check(&self, cx: &mut Context) {
        match self.must {
            Arguments::Parse => check_syntax(cx),
            Arguments::FitSchema => check_against_schemas(cx),
        }
    }
}

/// The arguments of a call, unless its tool takes free text.
fn json_arguments<'a>(call: &ToolCall<'a>) -> Option<Json<'a>> {
    if matches!(call.kind, CallKind::Function | CallKind::Legacy) { call.arguments } else { None }
}

fn check_syntax(cx: &mut Context) {
    for arguments in cx.history.calls().filter_map(json_arguments) {
        if arguments.str().is_some_and(|text| serde_json::from_str::<IgnoredAny>(text).is_err()) {
            let mended = if arguments.is_empty() {
                object! {}
            } else {
                object! { "unparsed_arguments" => arguments }
            };
            cx.report(arguments, "the arguments are not valid JSON")
                .help("store only calls whose arguments are whole")
                .safe_fix("wrap the text in an object", [Edit::replace(arguments, mended.to_json())]);
        }
    }
}

fn check_against_schemas(cx: &mut Context) {
    let request = cx.request;
    let Some(list) = cx.history.list else { return };
    let functions = || request.tools.iter().filter(|tool| tool.kind == ToolKind::Function && tool.schema.is_some());
    if cx.history.calls().next().is_none() || functions().next().is_none() {
        return;
    }
    let reason = "the arguments of past calls were not validated against their tools' schemas";
    let Some(validator) = cx.validator_for(list, reason) else { return };
    let tools: HashMap<_, _> = functions().map(|tool| ((tool.namespace, tool.label()), tool)).collect();
    let mut tests = HashMap::default();
    for call in cx.history.calls() {
        let namespace = call.namespace.and_then(Json::str);
        let Some(tool) = tools.get(&(namespace, call.name_text())) else { continue };
        let (Some(arguments), Some(index)) = (json_arguments(call), tool.schema) else { continue };
        let test = tests.entry(index).or_insert_with(|| {
            let schema = &request.schemas[index].schema;
            let test = validator.schema(schema);
            if test.is_none() {
                cx.leave_unchecked(schema.root().json, "the schema does not compile, so past calls were not validated");
            }
            test
        });
        if let Some(fault) = test.as_ref().and_then(|test| test(&arguments.text_or_json())) {
            cx.report(arguments, format!("the arguments do not fit the tool's schema: {fault}"))
                .help("check whether the schema has changed since the call was made")
                .related(tool.definition, "the tool");
        }
    }
}
