//! One piece of a message, and what hangs on it: its signature, its cache marker, and members that no format shares.

use super::LossKind;
use super::lowering::Lowering;
use crate::json::{Json, Kind};
use crate::model::{CacheMarker, Content, ContentKind, Origin, Proof, Role};
use crate::text::code;
use crate::wire::lifetime_of;
use crate::wire::portable::MemberUse;

/// Where a piece was read from.
pub(super) fn place_of<'a>(piece: &Content<'a>) -> Option<Json<'a>> {
    match piece.kind {
        ContentKind::Native { json, .. } => Some(json),
        _ => piece.origin.as_ref().map(|origin| origin.json),
    }
}

/// Whether a value has a string in it, other than a key or a role.
pub(super) fn holds_text(value: Json) -> bool {
    match value.kind() {
        Kind::Array => value.items().any(holds_text),
        Kind::Object => value.entries().any(|(key, it)| MemberUse::of(key) != MemberUse::Bookkeeping && holds_text(it)),
        _ => !value.text().is_empty(),
    }
}

impl<'a> Lowering<'a> {
    /// Adds what becomes of words, reasoning, an attachment or a part of one API. `around` is what holds it.
    pub fn lower_piece(&mut self, role: Role, mut piece: Content<'a>, around: Json<'a>, into: &mut Vec<Content<'a>>) {
        let at = place_of(&piece).unwrap_or(around);
        let kind = match std::mem::replace(&mut piece.kind, ContentKind::Thinking(Vec::new())) {
            ContentKind::Text(text) | ContentKind::Refusal(text) => ContentKind::Text(text),
            ContentKind::Media(media) => self.lower_media(role, media, at),
            ContentKind::Native { kind, json, .. } => match self.lower_native(role, kind, json) {
                Some(kind) => kind,
                None => return,
            },
            thinking @ ContentKind::Thinking(_) if self.proof_for(&piece, &thinking).is_none() => {
                return self.lose_reasoning(at);
            }
            other => other,
        };
        let lowered = self.finish(role, kind, &piece, at);
        if !matches!(&lowered.kind, ContentKind::Text(text) if text.is_empty()) {
            into.push(lowered);
        } else if let Some(previous) = into.last_mut().filter(|it| matches!(it.kind, ContentKind::Text(_))) {
            previous.cache = previous.cache.or(lowered.cache);
        }
    }

    /// A piece of `kind`, with as much of the `source`'s signature and marker as the target takes.
    pub fn finish(&mut self, role: Role, kind: ContentKind<'a>, source: &Content<'a>, at: Json<'a>) -> Content<'a> {
        let proof = self.proof_for(source, &kind);
        let placeholder = self.route.source_api.portable().capacity().placeholder_signature;
        if proof.is_none() && source.proof.is_some_and(|proof| Some(proof.token) != placeholder) {
            self.lose(LossKind::Reasoning, at, "its signature is valid only where it was made");
        }
        let mut cache = source.cache;
        if let Some(origin) = &source.origin {
            let is_result = matches!(kind, ContentKind::Result(_));
            for member in origin.unread() {
                match member.key().map(MemberUse::of) {
                    // Gateways take one format's marker in another.
                    Some(MemberUse::Cache) if member.is(Kind::Object) => {
                        cache = Some(CacheMarker { lifetime: lifetime_of(member).and_then(Json::str) });
                    }
                    // A result repeats its tool's name.
                    Some(MemberUse::Description) if is_result => {}
                    _ => self.list_member(member),
                }
            }
        }
        if cache.is_some() && !(self.takes_markers() && self.route.portable.takes_marker(role, &kind)) {
            cache = None;
            self.lose_marker(at);
        }
        Content { kind, proof, cache, origin: None }
    }

    fn proof_for(&self, source: &Content<'a>, kind: &ContentKind) -> Option<Proof<'a>> {
        let proof = Proof { vendor: self.signer?, token: source.proof?.token };
        self.route.portable.takes_proof(kind).then_some(proof)
    }

    pub fn takes_markers(&self) -> bool {
        self.route.has_extras() && !self.refusals.markers
    }

    pub fn lose_marker(&mut self, at: Json) {
        self.lose(LossKind::Cache, at, "the target has no cache marker here");
    }

    pub fn lose_reasoning(&mut self, at: Json) {
        self.lose(LossKind::Reasoning, at, "the target cannot use another model's reasoning");
    }

    pub fn list_unread(&mut self, origin: &Origin<'a>) {
        for member in origin.unread() {
            self.list_member(member);
        }
    }

    /// An unknown member with text in it may be something that was said.
    fn list_member(&mut self, member: Json) {
        if member.is_empty() || member.bool() == Some(false) {
            return;
        }
        let key = member.key().unwrap_or_default();
        let kind = match self.route.source_api.portable().use_of(member) {
            MemberUse::Bookkeeping => return,
            MemberUse::Reasoning => LossKind::Reasoning,
            MemberUse::Cache => LossKind::Cache,
            MemberUse::Unknown if member.descendants().chain([member]).any(is_text_value) => LossKind::Content,
            MemberUse::Description | MemberUse::Unknown => LossKind::Metadata,
        };
        self.lose(kind, member, format!("the target has no place for {}", code(key)));
    }
}

fn is_text_value(json: Json) -> bool {
    !json.text().is_empty() && json.key_to_value() == json
}
