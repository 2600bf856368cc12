//! Messages and Converse: numbered blocks that start, grow and stop. A block that the token limit cuts off is stopped
//! like any other, so only the reason at the end shows that its call is not whole.

use foldhash::HashMap;

use super::{Pending, index};
use crate::json::Json;

pub(super) enum Event<'a> {
    /// A block starts. For a call that the caller has to answer, this has its id, its name and any input so far.
    Start(usize, Option<[Option<Json<'a>>; 3]>),
    Delta(usize, &'a str),
    Stop(usize),
    End(&'a str),
}

pub(super) fn from_messages(event: Json<'_>) -> Option<Event<'_>> {
    Some(match event.text_of("type") {
        "content_block_start" => {
            let call = event.field("content_block").filter(|block| block.text_of("type") == "tool_use");
            Event::Start(index(event, "index"), call.map(|call| call.fields(["id", "name", "input"])))
        }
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
            Event::Start(block, call.map(|call| call.fields(["toolUseId", "name", "input"])))
        }
        "contentBlockDelta" => Event::Delta(block, body.path("delta.toolUse.input")?.text()),
        "contentBlockStop" => Event::Stop(block),
        "messageStop" => Event::End(body.text_of("stopReason")),
        _ => return None,
    })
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
                let Some([id, name, input]) = call else { continue };
                let text = input.filter(|input| !input.is_empty()).map(|input| input.to_string()).unwrap_or_default();
                let mut call = Pending { name: name.map_or("", Json::text).to_owned(), text, ..Pending::default() };
                Pending::note(&mut call.id, id);
                open.insert(block, calls.len());
                calls.push(call);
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
