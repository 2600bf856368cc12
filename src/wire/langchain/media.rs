//! Reads attachments: the standard blocks of LangChain 0.3 and 1, and those of Chat and Messages.

use super::LangChain;
use crate::json::Json;
use crate::model::{Media, MediaKind, Origin, Source};
use crate::wire::MediaWire;
use crate::wire::chat::Chat;
use crate::wire::messages::Messages;

pub(super) fn kind_of(block: Json) -> MediaKind {
    match block.text_of("type") {
        "image" | "image_url" => MediaKind::Image,
        "audio" | "input_audio" => MediaKind::Audio,
        "video" => MediaKind::Video,
        _ => MediaKind::of_mime(block.field("mimeType").or(block.field("mime_type")).map_or("", Json::text)),
    }
}

impl MediaWire for LangChain {
    fn read_media<'a>(&self, origin: &mut Origin<'a>) -> Option<Media<'a>> {
        if let Some(media) = Messages.read_media(origin).or_else(|| Chat.read_media(origin)) {
            return Some(media);
        }
        let kind = kind_of(origin.json);
        let mut first_of = |paths: &[&str]| paths.iter().find_map(|path| origin.text_at(path));
        first_of(&["source_type"]);
        let mut media = match first_of(&["url", "image_url", "fileUri"]) {
            Some(url) => Media::at_url(kind, url),
            None => Media::of(kind, Source::Base64(first_of(&["data", "base64"])?)),
        };
        // This finds `mime_type` too.
        media.mime = media.mime.or(first_of(&["mimeType"]).map(Into::into));
        media.name = first_of(&["filename", "metadata.filename"]);
        Some(media)
    }
}
