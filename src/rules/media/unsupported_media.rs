use enumset::EnumSet;

use super::Attachment;
use crate::model::{Media, MediaKind, Picture, Source};
use crate::rules::Listed;
use crate::rules::prelude::*;

choices! {
    /// Where an attachment's bytes are.
    #[derive(enumset::EnumSetType)]
    enum Location {
        /// In the request.
        Inline = "inline",
        /// At an address.
        Url = "url",
        /// In a file that the provider has stored.
        Stored = "stored",
    }
}

rule! {
    /// An attachment is of a kind or a format that the provider, or the model, does not take.
    ///
    /// A model without vision refuses every request whose history has an image, however old. Without `types`, `sources` and
    /// `roles`, a row refuses all attachments of its kinds.
    "unsupported-media": UnsupportedMedia {
        kinds: EnumSet<MediaKind> = EnumSet::all(),
        /// The MIME types that are taken. One that ends in `*` stands for all that start so.
        types: Option<Listed>,
        /// Where the bytes may not be.
        sources: Option<EnumSet<Location>>,
        /// The roles in which it is refused: `system`, `user`, `assistant` or `tool`.
        roles: Option<Strings>,
        /// The end of "… is not supported".
        reason: Option<String>,
    }
    fails: [
        ("anthropic", r#"[{ "role": "user", "content": [
            { "type": "image", "source": { "type": "base64", "media_type": "image/svg+xml", "data": "PHN2Zy8+" } }] }]"#),
        ("", r#"{ "model": "o3-mini", "messages": [{ "role": "user", "content": [
            { "type": "image_url", "image_url": { "url": "https://example.com/cover.png" } }] }] }"#),
        ("anthropic", r#"[{ "role": "user", "content": [
            { "type": "image", "source": { "type": "base64", "media_type": "image/jpg", "data": "/9j/4AAQSkZJRgABAQAAAQABAAD/" } }] }]"#),
    ],
    passes: [("anthropic", r#"[{ "role": "user", "content": [{ "type": "image", "source": { "type": "url", "url": "https://example.com/a.svg" } }] }]"#)],
}

fn is_listed(types: &Strings, mime: &str) -> bool {
    let essence = mime.split(';').next().unwrap_or(mime).trim().to_ascii_lowercase();
    types.iter().any(|listed| listed.strip_suffix('*').map_or(essence == listed, |start| essence.starts_with(start)))
}

fn takes(types: &Listed, mime: &str) -> bool {
    match types {
        Listed::Only(allowed) => is_listed(allowed, mime),
        Listed::Except(refused) => !is_listed(refused, mime),
    }
}

fn location(media: &Media) -> Location {
    match media.source {
        Source::Base64(_) => Location::Inline,
        Source::Url(_) => Location::Url,
        Source::Stored(..) => Location::Stored,
    }
}

impl UnsupportedMedia {
    /// What is refused about the attachment, as the start of a sentence.
    fn refused(&self, attachment: &Attachment) -> Option<String> {
        let mut what = format!("{} input", attachment.noun());
        if let Some(types) = &self.types {
            let mime = attachment.mime().filter(|mime| !takes(types, mime))?;
            what = format!("{what} of the type {}", quote(mime));
        }
        if let Some(sources) = self.sources {
            what += match attachment.media.as_ref().map(location).filter(|&found| sources.contains(found))? {
                Location::Inline => " as base64",
                Location::Url => " from an address",
                Location::Stored => " from a stored file",
            };
        }
        if let Some(roles) = &self.roles {
            let role = roles.iter().find(|name| Role::parse(name) == attachment.role)?;
            what = format!("{what} in the role {}", quote(role));
        }
        Some(what)
    }

    /// Gives an image the type that its bytes have, if that one is taken.
    fn relabel<'a>(&self, attachment: &Attachment<'a>) -> Option<Edit<'a>> {
        let real = Picture::of_base64(attachment.base64()?)?.mime;
        let media = Media { mime: Some(real.into()), ..attachment.media.clone()? };
        if takes(self.types.as_ref()?, real) && media.kind == MediaKind::Image {
            attachment.rewrite(&media)
        } else {
            None
        }
    }
}

impl Rule for UnsupportedMedia {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Media)
    }

    fn check(&self, cx: &mut Context) {
        for attachment in Attachment::all(cx, self.kinds) {
            let Some(what) = self.refused(&attachment) else { continue };
            let at = match attachment.mime() {
                Some(mime) if self.types.is_some() => attachment.place_of(mime),
                _ => attachment.json,
            };
            let problem =
                cx.report(at, format!("{what} is not supported {}", self.reason.as_deref().unwrap_or("here")));
            problem.supersede_others();
            match &self.types {
                Some(Listed::Only(allowed)) => problem.help(format!("convert it to {}", one_of(&allowed.to_vec()))),
                _ => problem.help("send it in another form, or to a model that takes it"),
            };
            problem.safe_fix("give it the type that its bytes have", self.relabel(&attachment));
            attachment.offer_to_leave_out(problem);
        }
    }
}
