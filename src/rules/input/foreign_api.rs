use crate::rules::prelude::*;
use crate::{Api, InputKind};

rule! {
    /// A body or a conversation is in the shape of another API than the one that it is going to.
    ///
    /// This is an error when you name the API. It is also one when you name the provider and the body is not Chat
    /// Completions, which nearly everyone translates. Otherwise a gateway may translate it, so it only warns, and a
    /// model name with a gateway's prefix raises nothing. No repair in the shape of the wrong API counts as safe.
    "foreign-api": ForeignApi
    fails: [("openai", r#"{ "contents": [{ "role": "user", "parts": [{ "text": "Hello" }] }] }"#),
        ("anthropic", r#"[{ "role": "user", "parts": [{ "text": "Hello" }] }]"#),
        ("openai chat", r#"[{ "role": "assistant", "content": [{ "type": "redacted_thinking", "data": "abc" }] }]"#),
        ("bedrock converse", r#"{ "anthropic_version": "bedrock-2023-05-31", "messages": [] }"#)],
    passes: [("", r#"{ "model": "google/gemini-2.5-flash", "messages": [{ "role": "user", "content": "Hello" }] }"#)],
}

const TRANSLATE: &str = "translate it before you send it, which `fix` does not do";

impl Rule for ForeignApi {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::OtherApi)
    }

    fn check(&self, cx: &mut Context) {
        let request = cx.request;
        match (request.kind, request.api) {
            (InputKind::Request, Some(api)) if api != cx.api => check_body(cx, api),
            (InputKind::Request, _) => check_misread_body(cx),
            (InputKind::History, Some(api)) if api != cx.api => check_conversation(cx, api),
            _ => {}
        }
    }
}

/// A body that was read in its own shape, which the provider does not speak.
fn check_body(cx: &mut Context, api: Api) {
    let is_named = cx.caller.named_providers > 0;
    if !is_named && crate::wire::model_of(cx.request.root).is_some_and(|model| model.contains('/')) {
        return;
    }
    let written = api.wire().title();
    let own = cx.api.wire().title();
    let problem =
        cx.report(cx.request.root, format!("this is a {written} request, and the provider's own API is {own}"));
    problem.help("it works only through a gateway or an endpoint that translates it");
    if !is_named || api.wire().features().is_widely_translated {
        problem.at_most_warn();
    }
}

/// A body that was read in the target's shape. Any call or result in another has a finding of its own.
fn check_misread_body(cx: &mut Context) {
    let Some(api) = cx.request.written_for else { return };
    if cx.history.foreign.is_empty() {
        let written = api.wire().title();
        let own = cx.api.wire().title();
        cx.report(cx.request.root, format!("this request is in {written} shape, but the target is {own}"))
            .help(TRANSLATE);
    }
}

/// A bare list may be in any shape, but nothing here translates it, and a clean report would suggest otherwise.
fn check_conversation(cx: &mut Context, api: Api) {
    let names_api = cx.caller.names_api;
    if (names_api || cx.caller.named_providers == 1) && cx.api.wire().history_key().is_some() {
        let written = api.wire().title();
        let own = cx.api.wire().title();
        let message = format!("this conversation is in {written} shape, but the target is {own}");
        let problem = cx.report(cx.request.root, message).help(TRANSLATE);
        if !names_api {
            problem.at_most_warn();
        }
    }
}
