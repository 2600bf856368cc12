//! Messages and Converse: numbered blocks that start, grow and stop. A block that the token limit cuts off is stopped
//! like any other, so only the reason at the end shows that its call is not whole.

use foldhash::HashMap;

use super::{Pending, index};
use crate::json::Json;

pub(super) enum Event<'a> {
    /// A block starts. For a call that the caller has to answer, this has its object.
    Start(usize, Option<Json<'a>>),
    /// The blocks that a message already has when it starts, as when code makes the calls.
    Whole(Json<'a>),
    Delta(usize, &'a str),
    Stop(usize),
    End(&'a str),
}

pub(super) fn from_messages(event: Json<'_>) -> Option<Event<'_>> {
    Some(match event.text_of("type") {
        "content_block_start" => {
            let call = event.field("content_block").filter(|block| block.text_of("type") == "tool_use");
            Event::Start(index(event, "index"), call)
        }
        "message_start" => Event::Whole(event.path("message.content")?),
        "content_block_delta" => Event::Delta(index(event, "index"), event.path("delta.partial_json")?.text()),
        "content_block_stop" => Event::Stop(index(event, "index")),
        "message_delta" => Event::End(event.path("delta.stop_reason")?.text()),
        _ => return None,
    })
}

pub(super) fn from_converse(event: Json<'_>) -> Option<Event<'_>> {
    let (kind, body) = event.entries().next()?;
    let block = index(body, "contentBlockIndex");
    Some(match kind {
        "contentBlockStart" => {
            let call = body.path("start.toolUse").filter(|call| call.text_of("type") != "server_tool_use");
            Event::Start(block, call)
        }
        "contentBlockDelta" => Event::Delta(block, body.path("delta.toolUse.input")?.text()),
        "contentBlockStop" => Event::Stop(block),
        "messageStop" => Event::End(body.text_of("stopReason")),
        _ => return None,
    })
}

fn start(block: Json) -> Pending {
    let [id, converse_id, toolset, input] = block.fields(["id", "toolUseId", "toolset_name", "input"]);
    let text = input.filter(|input| !input.is_empty()).map(|input| input.to_string()).unwrap_or_default();
    let mut call = Pending { name: block.text_of("name").to_owned(), text, ..Pending::default() };
    Pending::note(&mut call.id, id.or(converse_id));
    Pending::note(&mut call.toolset, toolset);
    call
}

pub(super) fn join(events: Json, read: fn(Json) -> Option<Event>) -> Vec<Pending> {
    let mut calls: Vec<Pending> = Vec::new();
    let mut open: HashMap<usize, usize> = HashMap::default();
    let mut stopped: Vec<usize> = Vec::new();
    for event in events.items().filter_map(read) {
        match event {
            Event::Start(block, call) => {
                // The model went on, so the blocks that had stopped were whole.
                stopped.drain(..).for_each(|i| calls[i].is_whole = Some(true));
                open.remove(&block);
                open.extend(call.map(|_| (block, calls.len())));
                calls.extend(call.map(start));
            }
            Event::Whole(blocks) => {
                let whole = blocks.items().filter(|block| block.text_of("type") == "tool_use");
                calls.extend(whole.map(|call| Pending { is_whole: Some(true), ..start(call) }));
            }
            Event::Delta(block, text) => open.get(&block).into_iter().for_each(|&i| calls[i].text.push_str(text)),
            Event::Stop(block) => stopped.extend(open.remove(&block)),
            Event::End("tool_use" | "end_turn" | "pause_turn") => {
                stopped.drain(..).chain(open.drain().map(|(_, i)| i)).for_each(|i| calls[i].is_whole = Some(true));
            }
            Event::End(_) => {}
        }
    }
    calls
}
