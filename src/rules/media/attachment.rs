//! An attachment with its place in the request.

use enumset::EnumSet;

use crate::model::{Media, MediaKind, Origin, PartKind, Source};
use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::wire::{ResultForm, Wire};

pub(super) struct Attachment<'a> {
    pub json: Json<'a>,
    pub kind: MediaKind,
    pub role: Role,
    /// `None` if it is in a form that toolvet does not read.
    pub media: Option<Media<'a>>,
    origin: Origin<'a>,
    wire: &'static dyn Wire,
}

impl<'a> Attachment<'a> {
    /// The attachments of these kinds, in order.
    pub fn all(cx: &Context<'_, 'a>, kinds: EnumSet<MediaKind>) -> Vec<Self> {
        let (history, wire) = (cx.native_history, cx.wire());
        let kind_of = |part: &Part| match part.kind {
            PartKind::Media(kind) if kinds.contains(kind) => Some(kind),
            _ => None,
        };
        if !history.has_part(|part| kind_of(part).is_some()) {
            return Vec::new();
        }
        let read = |(role, part): (Role, &Part<'a>)| {
            let kind = kind_of(part)?;
            let mut origin = Origin::new(cx.api, part.json);
            Some(Self { json: part.json, kind, role, media: wire.read_media(&mut origin), origin, wire })
        };
        history.every_part().filter_map(read).collect()
    }

    pub fn noun(&self) -> &'static str {
        match self.kind {
            MediaKind::Image => "image",
            MediaKind::Audio => "audio",
            MediaKind::Video => "video",
            MediaKind::Document => "document",
        }
    }

    pub fn mime(&self) -> Option<&str> {
        self.media.as_ref()?.mime.as_deref()
    }

    pub fn base64(&self) -> Option<&'a str> {
        if let Source::Base64(data) = self.media.as_ref()?.source { Some(data) } else { None }
    }

    /// The string of the input that `text` is the whole or a piece of, or else the part.
    pub fn place_of(&self, text: &str) -> Json<'a> {
        let holds_text =
            |value: &Json| value.str().is_some_and(|whole| whole.as_bytes().as_ptr_range().contains(&text.as_ptr()));
        self.json.descendants().find(holds_text).unwrap_or(self.json)
    }

    /// Writes `media` in its place, and keeps its other members.
    pub fn rewrite(&self, media: &Media<'a>) -> Option<Edit<'a>> {
        Some(Edit::Replace(self.json, self.origin.restore(self.wire.write_media(media).ok()?)))
    }

    pub fn replace_with_note(&self) -> Edit<'a> {
        let holds_only_media =
            self.role == Role::Tool && matches!(self.wire.turn_keys().result_form, ResultForm::Object(_));
        if holds_only_media {
            return Edit::Remove(self.json);
        }
        Edit::Replace(
            self.json,
            self.wire.write_text(format!("[The {} that was here is left out.]", self.noun()).into()),
        )
    }

    pub fn offer_to_leave_out(&self, problem: &mut Problem<'a>) {
        problem.unsafe_fix(format!("leave the {} out", self.noun()), [self.replace_with_note()]);
    }
}
