use enumset::EnumSet;

use super::Attachment;
use crate::model::{Media, MediaKind, Picture, Source};
use crate::rules::prelude::*;

choices! {
    /// What may be wrong with an attachment.
    #[derive(enumset::EnumSetType)]
    enum Flaw {
        /// It has no bytes.
        Empty = "empty",
        /// Its data is not base64, or is a whole `data:` URL.
        NotBase64 = "not-base64",
        /// Its bytes are an image of another type than it says.
        WrongType = "wrong-type",
        /// Its address is not one that a provider could fetch, such as a path or a `blob:` URL.
        Unfetchable = "unfetchable",
    }
}

rule! {
    /// An attachment cannot be read as what it says it is.
    ///
    /// A screenshot that is a JPEG but is labelled `image/png` stays in the history, and every later request is refused.
    "invalid-media": InvalidMedia { faults: EnumSet<Flaw> }
    fails: [
        ("anthropic", r#"[{ "role": "user", "content": [
            { "type": "image", "source": { "type": "base64", "media_type": "image/png", "data": "/9j/4AAQSkZJRgABAQAAAQABAAD/" } }] }]"#),
        ("anthropic", r#"[{ "role": "user", "content": [
            { "type": "image", "source": { "type": "base64", "media_type": "image/gif", "data": "data:image/gif;base64,R0lGODlhAQABAAAAACw=" } },
            { "type": "image", "source": { "type": "base64", "media_type": "image/gif", "data": "" } }] }]"#),
        ("openai", r#"[{ "role": "user", "content": [{ "type": "image_url", "image_url": { "url": "file:///tmp/cover.png" } }] }]"#),
    ],
    passes: [("openai", r#"[{ "role": "user", "content": [{ "type": "image_url", "image_url": { "url": "data:image/gif;base64,R0lGODlhAQABAAAAACw=" } }] }]"#)],
}

/// Only the start is looked at, since data that is not base64 at all shows it there.
const INSPECTED_BYTES: usize = 1024;

/// A flaw in words, and the attachment without it if that can be told.
struct Diagnosis<'a> {
    flaw: Flaw,
    message: String,
    mended: Option<Media<'a>>,
}

fn diagnose_data<'a>(media: &Media<'a>, data: &'a str) -> Option<Diagnosis<'a>> {
    let found = |flaw, message: &str, mended| Some(Diagnosis { flaw, message: message.to_owned(), mended });
    // Decoders differ on the URL-safe alphabet and on line breaks, so both pass.
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=-_\r\n".contains(&byte);
    if data.is_empty() {
        return found(Flaw::Empty, "has no data", None);
    }
    if let inner @ Source::Base64(_) = Media::at_url(media.kind, data).source {
        return found(
            Flaw::NotBase64,
            "has a `data:` URL in place of base64",
            Some(Media { source: inner, ..media.clone() }),
        );
    }
    if !data.bytes().take(INSPECTED_BYTES).all(is_base64) {
        return found(Flaw::NotBase64, "has data that is not base64", None);
    }
    let real = Picture::of_base64(data)?.mime;
    let said = media.mime.as_deref().filter(|&said| said != real && media.kind == MediaKind::Image)?;
    let message = format!("is said to be {}, but its bytes are {}", quote(said), quote(real));
    found(Flaw::WrongType, &message, Some(Media { mime: Some(real.into()), ..media.clone() }))
}

fn diagnose_address<'a>(media: &Media<'a>, url: &'a str) -> Option<Diagnosis<'a>> {
    let scheme = url.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
    // A drive's letter looks like a scheme.
    if scheme.is_some_and(|scheme| scheme.len() > 1 && !matches!(&*scheme, "file" | "blob")) {
        return None;
    }
    let mended = Picture::of_base64(url).map(|picture| Media { name: media.name, ..Media::base64(picture.mime, url) });
    let message = if mended.is_some() {
        "has bare base64 in place of a URL"
    } else {
        "has no address that a provider could fetch"
    };
    Some(Diagnosis { flaw: Flaw::Unfetchable, message: message.to_owned(), mended })
}

impl Rule for InvalidMedia {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Media)
    }

    fn check(&self, cx: &mut Context) {
        for attachment in Attachment::all(cx, EnumSet::all()) {
            let Some(media) = &attachment.media else { continue };
            let (source, diagnosis) = match media.source {
                Source::Base64(data) => (data, diagnose_data(media, data)),
                Source::Url(url) => (url, diagnose_address(media, url)),
                Source::Stored(..) => continue,
            };
            let Some(Diagnosis { flaw, message, mended }) = diagnosis.filter(|found| self.faults.contains(found.flaw))
            else {
                continue;
            };
            let culprit = if flaw == Flaw::WrongType { attachment.mime().unwrap_or(source) } else { source };
            let problem = cx.report(attachment.place_of(culprit), format!("this {} {message}", attachment.noun()));
            problem.supersede_others().help("send the file's bytes as base64, with their real type");
            problem.safe_fix("describe the bytes as they are", mended.and_then(|media| attachment.rewrite(&media)));
            attachment.offer_to_leave_out(problem);
        }
    }
}
