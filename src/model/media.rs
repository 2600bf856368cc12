//! Images, sounds, films and documents.

use std::borrow::Cow;

use super::Vendor;

/// What sort of thing an attachment is.
#[derive(Debug, enumset::EnumSetType)]
pub(crate) enum MediaKind {
    Image,
    Audio,
    Video,
    Document,
}

impl MediaKind {
    /// What tells the model that there was an attachment, which the target does not take.
    #[cfg(feature = "calls")]
    pub fn stand_in(self) -> &'static str {
        match self {
            Self::Image => "[The image that was here could not be passed on.]",
            Self::Audio => "[The recording that was here could not be passed on.]",
            Self::Video => "[The video that was here could not be passed on.]",
            Self::Document => "[The document that was here could not be passed on.]",
        }
    }

    pub fn of_mime(mime: &str) -> Self {
        match mime.split_once('/') {
            Some(("image", _)) => Self::Image,
            Some(("audio", _)) => Self::Audio,
            Some(("video", _)) => Self::Video,
            _ => Self::Document,
        }
    }
}

/// An attachment, in no API's shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Media<'a> {
    pub kind: MediaKind,
    pub mime: Option<Cow<'a, str>>,
    /// A file name or a title.
    pub name: Option<&'a str>,
    pub source: Source<'a>,
}

/// Where an attachment's bytes are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source<'a> {
    Base64(&'a str),
    Url(&'a str),
    /// The id of a file that was uploaded to this vendor.
    Stored(Vendor, &'a str),
}

impl<'a> Media<'a> {
    pub fn base64(mime: &'a str, data: &'a str) -> Self {
        Self { kind: MediaKind::of_mime(mime), mime: Some(mime.into()), name: None, source: Source::Base64(data) }
    }

    /// What is at `url`, which may be a `data:` URL.
    pub fn at_url(kind: MediaKind, url: &'a str) -> Self {
        match url.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            Some((mime, data)) => Self { kind, ..Self::base64(mime, data) },
            None => Self::of(kind, Source::Url(url)),
        }
    }

    pub fn of(kind: MediaKind, source: Source<'a>) -> Self {
        Self { kind, mime: None, name: None, source }
    }

    /// The attachment's address, or its bytes as a `data:` URL.
    pub fn url(&self) -> Option<Cow<'a, str>> {
        match self.source {
            Source::Base64(data) => Some(format!("data:{};base64,{data}", self.mime.as_ref()?).into()),
            Source::Url(url) => Some(url.into()),
            Source::Stored(..) => None,
        }
    }
}
