//! Attachments. Nothing is fetched, so one goes on only in a form that the target takes as it is.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::lowering::Lowering;
use super::{Loss, LossKind};
use crate::json::Json;
use crate::model::{ContentKind, Media, MediaKind, Role, Source};

/// The type that the end of an address implies.
const EXTENSIONS: [(&str, &str); 14] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("pdf", "application/pdf"),
    ("txt", "text/plain"),
    ("csv", "text/csv"),
    ("html", "text/html"),
    ("mp3", "audio/mpeg"),
    ("wav", "audio/wav"),
    ("mp4", "video/mp4"),
    ("mov", "video/quicktime"),
    ("webm", "video/webm"),
];

/// Names that are in use for a type, and its registered one.
const ALIASES: [(&str, &str); 3] =
    [("image/jpg", "image/jpeg"), ("audio/mp3", "audio/mpeg"), ("audio/x-wav", "audio/wav")];

const VIDEO_SITES: [&str; 3] = ["https://www.youtube.com/", "https://youtube.com/", "https://youtu.be/"];

/// The data or the address of an attachment.
pub(super) fn identity<'a>(media: &Media<'a>) -> &'a str {
    let (Source::Base64(text) | Source::Url(text) | Source::Stored(_, text)) = media.source;
    text
}

impl<'a> Lowering<'a> {
    /// The attachment, or else its text, or else a line that tells the model that there was one.
    ///
    /// One that a result cannot hold stays if a user's turn can, and is moved there later.
    pub fn lower_media(&mut self, role: Role, media: Media<'a>, at: Json) -> ContentKind<'a> {
        let media = self.standardize(media);
        let Some(obstacle) = self.obstacle(role, &media) else { return ContentKind::Media(media) };
        if let Some(text) = text_of(&media) {
            let message = format!("the document is sent as text, since {obstacle}");
            self.losses.push(Loss { needs_lossy: false, ..Loss::new(LossKind::Media, at, message) });
            return ContentKind::Text(format!("[Document: {}]\n{text}", media.name.unwrap_or("attached")).into());
        }
        let noun = match media.kind {
            MediaKind::Image => "image",
            MediaKind::Audio => "recording",
            MediaKind::Video => "video",
            MediaKind::Document => "document",
        };
        self.lose(LossKind::Media, at, format!("the {noun} cannot be sent, since {obstacle}"));
        ContentKind::Text(media.kind.stand_in().into())
    }

    fn obstacle(&self, role: Role, media: &Media<'a>) -> Option<String> {
        let route = self.route;
        let takes = |role| route.portable.takes_media(role, media);
        if matches!(media.source, Source::Stored(..)) && !route.is_same_provider {
            return Some("it is stored with another provider".into());
        }
        if let Some(reason) = self.refusals.of_media(identity(media)) {
            return Some(format!("the target refuses it: {reason}"));
        }
        // Only the kind of source matters to a writer, and it may copy the data.
        let source = if let Source::Base64(_) = media.source { Source::Base64("") } else { media.source };
        let is_writable = route.wire.write_media(&Media { source, ..media.clone() }).is_ok();
        if is_writable && (takes(role) || (role == Role::Tool && takes(Role::User))) {
            return None;
        }
        Some(match (is_writable && takes(Role::User), media.source) {
            (true, _) => "the target takes none in this role".into(),
            (false, Source::Url(_)) => "the target fetches none of this type from an address".into(),
            (false, _) => "the target takes none of this type".into(),
        })
    }

    /// Gives an attachment the type that its address implies, and the base64 that every provider reads.
    fn standardize(&mut self, mut media: Media<'a>) -> Media<'a> {
        if let Some((_, registered)) = ALIASES.into_iter().find(|(alias, _)| media.mime.as_deref() == Some(alias)) {
            media.mime = Some(registered.into());
        }
        match media.source {
            Source::Url(url) if VIDEO_SITES.iter().any(|site| url.starts_with(site)) => media.kind = MediaKind::Video,
            Source::Url(url) if media.mime.is_none() => media.mime = implied_type(url).map(Into::into),
            Source::Base64(data) if data.bytes().any(|byte| matches!(byte, b'-' | b'_')) || data.len() % 4 > 1 => {
                if let Some(spare) = self.spare_texts.next() {
                    media.source = Source::Base64(spare.get_or_init(|| standard_base64(data)));
                }
            }
            _ => {}
        }
        if let (MediaKind::Document, Some(mime)) = (media.kind, &media.mime) {
            media.kind = MediaKind::of_mime(mime);
        }
        media
    }
}

fn implied_type(url: &str) -> Option<&'static str> {
    let (_, ending) = url.split(['?', '#']).next()?.rsplit_once('.')?;
    EXTENSIONS.into_iter().find(|(extension, _)| extension.eq_ignore_ascii_case(ending)).map(|(_, mime)| mime)
}

/// Google's SDKs write the alphabet for URLs, and some leave the padding out.
fn standard_base64(data: &str) -> String {
    let mut standard = data.replace('-', "+").replace('_', "/");
    standard.retain(|character| !character.is_ascii_whitespace());
    let padding = standard.len().next_multiple_of(4) - standard.len();
    standard.extend(std::iter::repeat_n('=', padding));
    standard
}

/// What an inline document says, if it is text.
fn text_of(media: &Media) -> Option<String> {
    let mime = media.mime.as_deref()?;
    let is_text = mime.starts_with("text/") || matches!(mime, "application/json" | "application/xml");
    let (Source::Base64(data), true) = (media.source, is_text) else { return None };
    String::from_utf8(STANDARD_NO_PAD.decode(data.trim_end_matches('=')).ok()?).ok()
}
