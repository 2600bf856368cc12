//! Reads what a handler returned as words and media, whichever API's blocks it is made of.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use enumset::EnumSet;

use super::mcp::result::{CallResult, resource_text};
use super::write::words;
use crate::Api;
use crate::json::{Json, Kind, Value};
use crate::model::{BlockKind, Content, ContentKind, Media, MediaKind, Origin, Source};

/// A handler's output. No text in it holds an attachment's base64.
pub(crate) struct ToolOutput<'a> {
    /// The API that it is for.
    api: Api,
    pub content: Vec<Content<'a>>,
    /// Whether the output itself says that the tool failed.
    pub failed: bool,
}

impl<'a> ToolOutput<'a> {
    /// `json` is an MCP server's result, a block, a list of blocks, or any other value.
    pub fn read(json: Json<'a>, api: Api) -> Self {
        let mut output = Self { api, content: Vec::new(), failed: false };
        let is_block = |block| media_in(block).is_some() || api.wire().is_own_result_block(block);
        if let Some(result) = CallResult::read(json) {
            output.add_result(&result);
        } else if json.items().any(is_block) {
            json.items().for_each(|block| output.add_block(block));
        } else if is_block(json) || json.is(Kind::String) {
            output.add_block(json);
        } else {
            output.add_json(|output, found| output.without_media(json, found));
        }
        output
    }

    /// The same, only if `json` is an MCP server's result.
    #[cfg(feature = "wasm")]
    pub fn of_mcp_result(json: Json<'a>) -> Option<Self> {
        CallResult::read(json).map(|_| Self::read(json, Api::Mcp))
    }

    fn add_result(&mut self, result: &CallResult<'a>) {
        self.failed = result.failed;
        result.blocks().for_each(|block| self.add_block(block));
        // A server is meant to repeat its structured content as text, and some do not.
        if let Some(structured) = result.structured()
            && !result.blocks().any(|block| repeats(block.text_of("text"), structured))
            && !wraps_blocks(structured, result)
        {
            self.add_json(|output, found| output.without_media(structured, found));
        }
        if result.others().next().is_some() {
            self.add_json(|output, found| output.members_without_media(result.others(), found));
        }
    }

    fn add_block(&mut self, block: Json<'a>) {
        let is_text = matches!(block.text_of("type"), "text" | "input_text" | "output_text") || block.count() == 1;
        if let Some((media, origin)) = media_in(block) {
            self.add_media(media, origin);
        } else if self.api.wire().is_own_result_block(block) {
            self.content.push(ContentKind::Native { api: self.api, kind: BlockKind::Other, json: block }.into());
        } else if let Some(text) = block.field("text").and_then(Json::str)
            && is_text
        {
            self.add(Content::text(text));
        } else if let Some(text) = block.str().map(str::to_owned).or_else(|| resource_text(block)) {
            self.add(Content::text(text));
        } else {
            self.add_json(|output, found| output.without_media(block, found));
        }
    }

    /// Adds the value that `build` makes, and then the attachments that it took out.
    fn add_json(&mut self, build: impl FnOnce(&Self, &mut Vec<Media<'a>>) -> Value<'a>) {
        let mut found = Vec::new();
        self.add(ContentKind::Json(build(self, &mut found)).into());
        found.into_iter().for_each(|media| self.add_media(media, None));
    }

    /// Words in a row become one text, which every API takes.
    fn add(&mut self, piece: Content<'a>) {
        let is_words = |last: &mut Content| matches!(last.kind, ContentKind::Text(_) | ContentKind::Json(_));
        let Some(last) = self.content.pop_if(is_words) else { return self.content.push(piece) };
        let mut text = match last.kind {
            ContentKind::Text(text) => text.into_owned(),
            _ => words(&last).unwrap_or_default().into_owned(),
        };
        text.push('\n');
        text.extend(words(&piece));
        self.content.push(Content::text(text));
    }

    fn add_media(&mut self, media: Media<'a>, origin: Option<Origin<'a>>) {
        match decoded_text(&media) {
            Some(text) => self.add(Content::text(format!("[File {}]\n{text}", media.name.unwrap_or("without a name")))),
            None => self.content.push(Content { origin, ..ContentKind::Media(media).into() }),
        }
    }

    /// A copy of `json` with a note in place of each attachment's bytes. Those that are new go into `found`.
    fn without_media(&self, json: Json<'a>, found: &mut Vec<Media<'a>>) -> Value<'a> {
        const NOTE: &str = "[attached]";
        let is_attached = |data: &str| self.media().any(|media| media.source == Source::Base64(data));
        if json.str().is_some_and(|text| !text.is_empty() && is_attached(text)) {
            return NOTE.into();
        }
        if let Some((media, _)) = media_in(json)
            && let Source::Base64(data) = media.source
        {
            found.extend((!is_attached(data)).then_some(media));
            return NOTE.into();
        }
        match json.kind() {
            Kind::Array => Value::list(json.items().map(|item| self.without_media(item, found))),
            Kind::Object => self.members_without_media(json.entries(), found),
            _ => json.into(),
        }
    }

    fn members_without_media(
        &self,
        members: impl Iterator<Item = (&'a str, Json<'a>)>,
        found: &mut Vec<Media<'a>>,
    ) -> Value<'a> {
        Value::Object(members.map(|(key, value)| (key.into(), self.without_media(value, found))).collect())
    }

    fn media(&self) -> impl Iterator<Item = &Media<'a>> {
        self.content.iter().filter_map(|piece| match &piece.kind {
            ContentKind::Media(media) => Some(media),
            _ => None,
        })
    }
}

/// The attachment that `json` is: a media block of any API, or a `data:` URL.
fn media_in(json: Json<'_>) -> Option<(Media<'_>, Option<Origin<'_>>)> {
    if let Some(text) = json.str() {
        let (mime, data) = text.strip_prefix("data:")?.split_once(";base64,")?;
        let is_one_url = !text.contains(char::is_whitespace);
        return is_one_url.then(|| (Media::base64(mime, data), None));
    }
    if !json.is(Kind::Object) {
        return None;
    }
    EnumSet::<Api>::all().iter().find_map(|api| {
        let mut origin = Origin::new(api, json);
        let media = api.wire().read_media(&mut origin)?;
        Some((media, Some(origin)))
    })
}

/// The content of an attachment that is only text in base64.
fn decoded_text(media: &Media) -> Option<String> {
    let mime = media.mime.as_deref()?;
    let is_text = mime.starts_with("text/") || ["json", "xml", "yaml"].iter().any(|format| mime.ends_with(format));
    match media.source {
        Source::Base64(data) if is_text || (media.kind == MediaKind::Document && mime.ends_with("octet-stream")) => {
            String::from_utf8(BASE64_STANDARD.decode(data).ok()?).ok().filter(|text| !text.contains('\0'))
        }
        _ => None,
    }
}

/// Whether `structured` has nothing but a copy of the result's blocks.
fn wraps_blocks(structured: Json, result: &CallResult) -> bool {
    let parse = |json: Json| serde_json::from_str::<serde_json::Value>(json.source()).ok();
    let is_copy = |list: Json| !list.is_empty() && list.items().map(parse).eq(result.blocks().map(parse));
    structured.count() == 1 && structured.entries().all(|(_, value)| value.is(Kind::Array) && is_copy(value))
}

/// Whether `text` says what `structured` does. Servers wrap a value that is no object in one with a single member.
fn repeats(text: &str, structured: Json) -> bool {
    let parse = |json: &str| serde_json::from_str::<serde_json::Value>(json).ok();
    let said = parse(text);
    let is_said = |value: Json| value.str() == Some(text) || (said.is_some() && said == parse(value.source()));
    is_said(structured) || (structured.count() == 1 && structured.entries().all(|(_, value)| is_said(value)))
}
