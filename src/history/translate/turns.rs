//! The order of the conversation: who says what, with each round of calls followed by its results.

use super::calls::Round;
use super::lowering::Lowering;
use super::piece::place_of;
use crate::RuleId;
use crate::model::{Content, ContentKind, Conversation, History, Message, PartKind, Role, Turn};
use crate::text::fence::{Producer, SYSTEM_LABEL};
use crate::text::quote;

/// The piece of each part of the source's history, until it is used.
pub(super) type Pieces<'a> = Vec<Option<Content<'a>>>;

impl<'a> Lowering<'a> {
    pub fn lower_conversation(&mut self, system: Vec<Content<'a>>, messages: Vec<Message<'a>>) -> Conversation<'a> {
        let history = &self.request.history;
        let mut lowered = Conversation::default();
        for piece in system {
            self.lower_piece(Role::System, piece, self.request.root, &mut lowered.system);
        }
        let mut messages = messages.into_iter();
        let mut pieces = Pieces::with_capacity(history.parts.len());
        for (turn, message) in history.turns.iter().zip(&mut messages) {
            if let Some(origin) = &message.origin {
                self.list_unread(origin);
            }
            spread(history, turn, message.content, &mut pieces);
        }

        let mut round = Round::default();
        let answers = self.find_answers(&pieces);
        for (index, turn) in history.turns.iter().enumerate() {
            let continues_round = turn.role == Role::Assistant && index > 0 && history.same_run(index - 1, index);
            if !continues_round {
                self.close_round(&mut round, &mut pieces, &mut lowered.messages);
            }
            let mut content = Vec::new();
            for part in turn.parts.clone().filter(|&part| !answers[part]) {
                let Some(piece) = pieces[part].take() else { continue };
                match turn.role {
                    _ if matches!(history.parts[part].kind, PartKind::StepStart) => {
                        self.close_round(&mut round, &mut pieces, &mut lowered.messages);
                    }
                    Role::Assistant => self.add_to_round(part, piece, &mut round),
                    Role::System => self.lower_part(Role::System, part, piece, &mut content),
                    _ => self.lower_part(Role::User, part, piece, &mut content),
                }
            }
            self.add_message(turn, content, &mut lowered);
        }
        self.close_round(&mut round, &mut pieces, &mut lowered.messages);

        // A prompt that stands in place of the list of turns is a message without a turn.
        for prompt in messages {
            let mut content = Vec::new();
            for piece in prompt.content {
                self.lower_piece(Role::User, piece, self.request.root, &mut content);
            }
            lowered.messages.push(Message::new(Role::User, content));
        }
        lowered
    }

    /// Lowers a part that is not a call in its round or the result of one.
    pub fn lower_part(&mut self, role: Role, part: usize, piece: Content<'a>, into: &mut Vec<Content<'a>>) {
        let history = &self.request.history;
        let part = &history.parts[part];
        match part.kind {
            PartKind::Result(index) => self.retell_result(role, &history.results[index], piece, into),
            PartKind::Call(_) | PartKind::HostedCall(_) => self.retell_call(part, into),
            PartKind::HostedResult(_) | PartKind::HostedRecord => self.retell_record(part, into),
            PartKind::Unsent => {}
            _ => self.lower_piece(role, piece, part.json, into),
        }
    }

    /// Adds what is said in a turn other than the assistant's.
    fn add_message(&mut self, turn: &Turn<'a>, mut content: Vec<Content<'a>>, lowered: &mut Conversation<'a>) {
        let parts = self.request.history.parts_of(turn);
        let has_words = parts.iter().any(|part| part.is_content());
        let label = match turn.role {
            // The turns around a user's may not do without it.
            Role::User if content.is_empty() && parts.iter().all(|part| part.text().is_some()) => {
                content.push(Content::text(""));
                None
            }
            _ if content.is_empty() => return,
            Role::System if lowered.messages.is_empty() => return lowered.system.extend(content),
            Role::System if self.route.capacity.has_system_turns => {
                return lowered.messages.push(Message::new(Role::System, content));
            }
            Role::System => Some(SYSTEM_LABEL.to_owned()),
            Role::Other if has_words => turn.role_name.map(|name| format!("[Message of {}]", quote(name.text()))),
            Role::Tool if has_words => {
                content = super::native::fenced(Producer::default(), content);
                None
            }
            _ => None,
        };
        if let Some(label) = label {
            self.note(RuleId::InvalidRole, turn.json, "send it in its place as the user's, under a label");
            match content.first_mut().map(|first| &mut first.kind) {
                Some(ContentKind::Text(text)) => *text = format!("{label}\n{text}").into(),
                _ => content.insert(0, Content::text(label)),
            }
        }
        lowered.messages.push(Message::new(Role::User, content));
    }
}

/// Adds an entry for each part of `turn`. A cache point that has become the marker of a piece gets none.
fn spread<'a>(history: &History<'a>, turn: &Turn<'a>, content: Vec<Content<'a>>, pieces: &mut Pieces<'a>) {
    let mut content = content.into_iter().peekable();
    for part in history.parts_of(turn) {
        let is_marker = matches!(part.kind, PartKind::CachePoint);
        pieces.push(content.next_if(|piece| !is_marker || place_of(piece) == Some(part.json)));
    }
}
