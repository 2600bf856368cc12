//! Reads and writes attachments. Data is base64 or an address. Bytes and references to stored files are not read.

use super::AiSdk;
use crate::json::{Json, object};
use crate::model::{Media, MediaKind, Origin, Picture, Source};
use crate::wire::media::UNSUPPORTED;
use crate::wire::{MediaWire, Written};

/// A `mediaType` may be only the first half of one, such as `image`.
pub(in crate::wire) fn kind_of(part: Json) -> MediaKind {
    if part.text_of("type").starts_with("image") {
        return MediaKind::Image;
    }
    MediaKind::of_mime(&format!("{}/", part.text_of("mediaType")))
}

impl MediaWire for AiSdk {
    fn read_media<'a>(&self, origin: &mut Origin<'a>) -> Option<Media<'a>> {
        let kind = kind_of(origin.json);
        let data =
            ["image", "data", "url", "data.data", "data.url"].into_iter().find_map(|path| origin.text_at(path))?;
        origin.text_at("data.type");
        let stated = origin.text_at("mediaType").filter(|mime| mime.contains('/') && !mime.ends_with('*'));
        // Base64 has no colon.
        let mut media =
            if data.contains(':') { Media::at_url(kind, data) } else { Media::of(kind, Source::Base64(data)) };
        media.name = origin.text_at("filename");
        let found = || Picture::of_base64(data).map(|picture| picture.mime);
        media.mime = media.mime.or_else(|| stated.or_else(found).map(Into::into));
        Some(media)
    }

    fn write_media<'a>(&self, media: &Media<'a>) -> Written<'a> {
        let (Source::Base64(data) | Source::Url(data)) = media.source else { return Err(UNSUPPORTED) };
        match (&media.mime, media.kind) {
            (Some(mime), _) => {
                Ok(object! { "type" => "file", "data" => data, "mediaType" => mime.clone(), "filename" => media.name })
            }
            (None, MediaKind::Image) => Ok(object! { "type" => "image", "image" => data }),
            (None, _) => Err(UNSUPPORTED),
        }
    }
}
