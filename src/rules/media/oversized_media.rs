use enumset::EnumSet;

use super::Attachment;
use crate::model::{MediaKind, Picture};
use crate::rules::prelude::*;

choices! {
    /// What is measured.
    #[derive(Clone, Copy, PartialEq)]
    enum Size {
        /// The bytes of one attachment.
        Bytes = "bytes",
        /// The characters of one attachment's base64.
        EncodedBytes = "encoded-bytes",
        /// The width and the height of one image.
        Pixels = "pixels",
        /// The number of attachments in the request.
        Count = "count",
    }
}

rule! {
    /// An attachment is larger or smaller than the provider takes, or there are too many.
    ///
    /// Sizes are read from the data in the request, so an attachment at an address is only counted.
    "oversized-media": OversizedMedia {
        kinds: EnumSet<MediaKind> = MediaKind::Image.into(),
        size: Size,
        max: Option<usize>,
        min: usize = 0,
        /// How many attachments the request may have before the limit holds.
        beyond: usize = 0,
    }
    fails: [
        ("anthropic", r#"[{ "role": "user", "content": [{ "type": "image",
            "source": { "type": "base64", "media_type": "image/png", "data": "iVBORw0KGgoAAAANSUhEUgAABQAAACMoCAYAAAA=" } }] }]"#),
        ("groq", concat!(r#"[{ "role": "user", "content": ["#,
            eight!(r#"{ "type": "image_url", "image_url": { "url": "https://example.com/page.png" } }, "#),
            r#"{ "type": "text", "text": "Sum these up." }] }]"#)),
    ],
    passes: [("anthropic", r#"[{ "role": "user", "content": [{ "type": "image",
        "source": { "type": "base64", "media_type": "image/png", "data": "iVBORw0KGgoAAAANSUhEUgAABQAAAAu4CAYAAAA=" } }] }]"#)],
}

impl OversizedMedia {
    fn check_count<'a>(&self, cx: &mut Context<'_, 'a>, attachments: &[Attachment<'a>]) {
        let (used, max) = (attachments.len(), self.max.unwrap_or(usize::MAX));
        if cx.exceeds(attachments[0].json, "attachments", used, max) {
            let first_over = &attachments[max];
            cx.report(
                first_over.json,
                format!("there are {used} {} attachments, and the limit is {max}", first_over.noun()),
            )
            .help("drop the oldest from the history")
            .unsafe_fix("leave the oldest out", attachments[..used - max].iter().map(Attachment::replace_with_note));
        }
    }

    /// What is wrong with the size of this data, as the end of a sentence.
    fn fault(&self, data: &str) -> Option<String> {
        let bytes = data.trim_end_matches('=').len() * 3 / 4;
        let (least, most, found) = match self.size {
            Size::Pixels => {
                let imagesize::ImageSize { width, height } = Picture::of_base64(data)?.size?;
                (width.min(height), width.max(height), format!("is {width} by {height} pixels"))
            }
            Size::EncodedBytes => (data.len(), data.len(), format!("has {} bytes as base64", data.len())),
            Size::Bytes | Size::Count => (bytes, bytes, format!("has {bytes} bytes")),
        };
        match self.max {
            Some(max) if most > max && self.beyond > 0 => {
                Some(format!("{found}, and among more than {} the limit is {max}", self.beyond))
            }
            Some(max) if most > max => Some(format!("{found}, and the limit is {max}")),
            _ => (least < self.min).then(|| format!("{found}, and the minimum is {}", self.min)),
        }
    }
}

impl Rule for OversizedMedia {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Media)
    }

    fn check(&self, cx: &mut Context) {
        let attachments = Attachment::all(cx, self.kinds);
        if attachments.len() <= self.beyond {
            return;
        }
        if self.size == Size::Count {
            return self.check_count(cx, &attachments);
        }
        for attachment in &attachments {
            let Some(data) = attachment.base64() else { continue };
            let Some(fault) = self.fault(data) else { continue };
            let problem = cx.report(attachment.place_of(data), format!("this {} {fault}", attachment.noun()));
            attachment.offer_to_leave_out(problem.help("resize it before it enters the history"));
        }
    }
}
