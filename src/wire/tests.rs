//! Reads each request of `tests/cases` into values, and writes them in its own API and in the others.

use super::Schemas;
use std::collections::BTreeSet;

use super::body::{read_conversation, write_body, write_messages};
use super::{Hint, read};
use crate::Api;
use crate::json::{Document, Scratch, Value};
use crate::model::{
    Arguments, CacheMarker, CallContent, CallKind, Content, ContentKind, Conversation, Media, Message, Proof, Request,
    ResultContent, Role, Setting, Vendor,
};

const MODEL_APIS: [Api; 7] =
    [Api::Chat, Api::Responses, Api::Messages, Api::GenerateContent, Api::Converse, Api::Interactions, Api::Ollama];

fn with_request<T>(text: &str, api: Option<Api>, visit: impl FnOnce(&Request) -> T) -> T {
    let mut scratch = Scratch::default();
    let document = Document::parse(text, &mut scratch).unwrap();
    visit(&read(document.root(), Hint { api, ..Hint::default() }, Schemas::Skipped))
}

/// Calls `visit` on each case that is a whole request with nothing in another API's shape, and counts those.
fn each_case(mut visit: impl FnMut(&str, &Request, Conversation)) -> usize {
    let files = [include_str!("../../tests/cases/documented.jsonl"), include_str!("../../tests/cases/reports.jsonl")];
    let mut count = 0;
    for line in files.into_iter().flat_map(str::lines) {
        let mut scratch = Scratch::default();
        let document = Document::parse(line, &mut scratch).unwrap();
        let case = document.root();
        with_request(case.field("input").unwrap().source(), case.text_of("api").parse().ok(), |request| {
            if request.is_body() && request.history.foreign.is_empty() {
                let id = case.text_of("id");
                visit(id, request, read_conversation(request).unwrap_or_else(|| panic!("{id} was not read")));
                count += 1;
            }
        });
    }
    count
}

fn pieces<'c, 'a>(conversation: &'c Conversation<'a>) -> impl Iterator<Item = &'c Content<'a>> {
    conversation.system.iter().chain(conversation.messages.iter().flat_map(|message| &message.content))
}

fn parsed(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_request_is_written_back_as_it_was() {
    let count = each_case(|id, request, conversation| {
        let written = write_body(request.api.unwrap(), &conversation).unwrap_or_else(|why| panic!("{id}: {why:?}"));
        assert_eq!(parsed(&written.to_json()), parsed(request.root.source()), "{id}");
    });
    assert!(count > 300, "{count}");
}

/// What is carried over unread proves nothing about the writers, so it has to stay the exception.
#[test]
fn little_is_carried_over_unread() {
    let mut carried = BTreeSet::new();
    each_case(|_, request, conversation| {
        let api = request.api.unwrap();
        let messages = conversation.messages.iter().filter_map(|message| message.origin.as_ref());
        for origin in messages.chain(pieces(&conversation).filter_map(|piece| piece.origin.as_ref())) {
            carried.extend(origin.unread().iter().map(|member| format!("{api}: the member {}", member.key().unwrap())));
        }
        for piece in pieces(&conversation) {
            if let ContentKind::Native { kind, json, .. } = piece.kind {
                carried.insert(format!("{api}: a whole {kind:?} {:?}", json.text_of("type")));
            }
        }
    });
    insta::with_settings!({
        snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/wire"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!("carried-unread", carried.into_iter().collect::<Vec<_>>().join("\n"));
    });
}

/// The words, calls and results of a conversation, in a form that is the same for every API.
fn gist(conversation: &Conversation) -> Vec<String> {
    let describe = |piece: &Content| match &piece.kind {
        ContentKind::Text(text) => Some(text.to_string()),
        ContentKind::Call(call) => Some(format!("{}({})", call.name, call.arguments.to_object()?)),
        ContentKind::Result(result) => Some(format!("the result of {:?}", result.id)),
        _ => None,
    };
    // Ollama has one text for a whole message.
    let paragraphs = |text: String| text.split("\n\n").map(str::to_owned).collect::<Vec<_>>();
    pieces(conversation).filter_map(describe).flat_map(paragraphs).filter(|text| !text.is_empty()).collect()
}

#[test]
fn what_another_api_can_hold_is_read_back_from_it() {
    let mut count = 0;
    each_case(|id, request, conversation| {
        for api in MODEL_APIS.into_iter().filter(|&api| request.api != Some(api)) {
            let messages = Conversation { messages: conversation.messages.clone(), ..Conversation::default() };
            let Ok(turns) = write_messages(api, &messages.messages) else { continue };
            let body = format!(r#"{{"model":"m","{}":{}}}"#, api.wire().history_key().unwrap(), Value::Array(turns));
            with_request(&body, Some(api), |written| {
                assert!(written.malformed.is_empty() && written.unchecked.is_empty(), "{id} as {body}");
                let mut found = gist(&read_conversation(written).unwrap());
                let mut expected = gist(&messages);
                // Chat has a message's text before its calls.
                found.sort();
                expected.sort();
                assert_eq!(found, expected, "{id} as {body}");
            });
            count += 1;
        }
    });
    assert!(count > 1000, "{count}");
}

fn conversation_from_nothing() -> Conversation<'static> {
    let call = CallContent {
        kind: CallKind::Function,
        id: Some("call_1".into()),
        name: "find_book".into(),
        arguments: Arguments::Text(r#"{"shelf":4}"#.into()),
    };
    let result = ResultContent {
        kind: CallKind::Function,
        id: call.id.clone(),
        name: Some(call.name.clone()),
        content: vec![Content::text("No such shelf.")],
        failed: true,
    };
    let cover = ContentKind::Media(Media::base64("image/png", "AA=="));
    let question = Content { cache: Some(CacheMarker { lifetime: None }), ..Content::text("Where is this book?") };
    Conversation {
        settings: vec![(Setting::MaxTokens, Value::Count(64)), (Setting::Temperature, Value::Count(1))],
        system: vec![Content::text("Be brief.")],
        messages: vec![
            Message::new(Role::User, vec![cover.into(), question]),
            Message::new(Role::Assistant, vec![Content::text("Let me look."), ContentKind::Call(call).into()]),
            Message::new(Role::User, vec![ContentKind::Result(result).into(), Content::text("Well?")]),
        ],
        origin: None,
    }
}

#[test]
fn a_conversation_built_from_values_is_written_in_every_api() {
    let bodies = MODEL_APIS.map(|api| format!("{api}: {}", write_body(api, &conversation_from_nothing()).unwrap()));
    insta::with_settings!({
        snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/wire"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!("built-from-values", bodies.join("\n\n"));
    });
}

#[test]
fn a_signature_goes_to_no_other_vendor() {
    let proof = Some(Proof { vendor: Vendor::Anthropic, token: "c2ln" });
    let thinking = Content { proof, ..ContentKind::Thinking(vec!["Which loan?"]).into() };
    let takers = MODEL_APIS.into_iter().filter(|api| api.wire().write_part(Role::Assistant, &thinking).is_ok());
    assert_eq!(takers.collect::<Vec<_>>(), [Api::Messages]);
}

#[test]
fn a_changed_value_is_written_among_the_members_that_were_not_read() {
    let body =
        r#"{"model":"m","contents":[{"parts":{"function_call":{"note":1,"name":"f"},"thought_signature":"c2ln"}}]}"#;
    with_request(body, None, |request| {
        let mut conversation = read_conversation(request).unwrap();
        let piece = &mut conversation.messages[0].content[0];
        let ContentKind::Call(call) = &mut piece.kind else { panic!("no call") };
        call.name = "g".into();
        piece.proof = None;
        let written = write_body(Api::GenerateContent, &conversation).unwrap();
        assert_eq!(
            written.to_json(),
            r#"{"model":"m","contents":[{"parts":{"function_call":{"note":1,"name":"g"}}}]}"#
        );
    });
}
