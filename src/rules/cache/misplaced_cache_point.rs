use enumset::EnumSet;

use crate::model::{MediaKind, Origin, PartKind};
use crate::rules::prelude::*;

choices! {
    /// Where a cache marker may not be.
    #[derive(enumset::EnumSetType)]
    enum Place {
        /// At the start of a message or of the system text, or right after another.
        AfterNothing = "after-nothing",
        /// Right after the model's reasoning.
        AfterThinking = "after-thinking",
        /// Right after a video, or a document that is not a PDF.
        AfterAttachment = "after-attachment",
        /// On a block inside a result.
        InResult = "in-result",
        /// Anywhere.
        Anywhere = "anywhere",
    }
}

rule! {
    /// A cache marker is in a place where the provider, or the model, takes none.
    ///
    /// The fix removes it, which changes what is cached but not what the model reads.
    "misplaced-cache-point": MisplacedCachePoint { places: EnumSet<Place> }
    fails: [("bedrock us.anthropic.claude-sonnet-4-6", r#"{ "messages": [
        { "role": "user", "content": [{ "text": "Hi" }] },
        { "role": "assistant", "content": [{ "reasoningContent": { "reasoningText": { "text": "A greeting.", "signature": "c2ln" } } },
            { "cachePoint": { "type": "default" } }, { "text": "Hello!" }] },
        { "role": "user", "content": [{ "text": "Renew my loan." }] }] }"#)],
    passes: [("bedrock us.anthropic.claude-sonnet-4-6", r#"{ "messages": [
        { "role": "user", "content": [{ "text": "Hi" }, { "cachePoint": { "type": "default" } }] }] }"#)],
}

impl MisplacedCachePoint {
    fn report<'a>(&self, cx: &mut Context<'_, 'a>, marker: Json<'a>, place: Place) {
        if !self.places.contains(place) {
            return;
        }
        let message = match place {
            Place::AfterNothing => "nothing that could be cached comes before this cache marker",
            Place::AfterThinking => "a cache marker cannot come right after reasoning",
            Place::AfterAttachment => "a cache marker cannot come right after this kind of attachment",
            Place::InResult => "a cache marker cannot be inside a result's content",
            Place::Anywhere => "cache markers are not supported here",
        };
        cx.report(marker, message).supersede_others().safe_fix("remove the marker", [Edit::Remove(marker)]);
    }

    fn check_list<'a>(&self, cx: &mut Context<'_, 'a>, parts: &[Part<'a>]) {
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| matches!(part.kind, PartKind::CachePoint)) {
            match parts[..index].last().map(|before| before.kind) {
                None | Some(PartKind::CachePoint) => self.report(cx, part.json, Place::AfterNothing),
                Some(PartKind::Thinking(_)) => self.report(cx, part.json, Place::AfterThinking),
                Some(PartKind::Media(MediaKind::Document | MediaKind::Video)) if !is_pdf(cx, &parts[index - 1]) => {
                    self.report(cx, part.json, Place::AfterAttachment);
                }
                Some(_) => {}
            }
        }
    }
}

fn is_pdf(cx: &Context, part: &Part) -> bool {
    let media = cx.wire().read_media(&mut Origin::new(cx.api, part.json));
    media.is_some_and(|media| media.mime.as_deref() == Some("application/pdf"))
}

impl Rule for MisplacedCachePoint {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::CacheMarkers)
    }

    fn check(&self, cx: &mut Context) {
        if self.places.contains(Place::Anywhere) {
            return super::markers(cx).into_iter().for_each(|marker| self.report(cx, marker, Place::Anywhere));
        }
        let history = cx.native_history;
        self.check_list(cx, &history.system);
        for turn in &history.turns {
            self.check_list(cx, history.parts_of(turn));
        }
        for marker in history.result_parts.iter().filter_map(super::markers::marker_of) {
            self.report(cx, marker, Place::InResult);
        }
    }
}
