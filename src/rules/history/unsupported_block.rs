use super::repair::assistant_text;
use crate::model::{PartKind, TurnKind};
use crate::rules::Listed;
use crate::rules::prelude::*;
use crate::wire::respell_part;

rule! {
    /// A block or an item has a type that the provider, or the model, does not take.
    ///
    /// It usually comes from another API or another model. The fix rewrites text and media in this API's shape, and keeps
    /// reasoning as plain text. A type that toolvet does not know only warns, unless a row names it.
    "unsupported-block": UnsupportedBlock {
        types: Listed,
        /// The roles in which it counts: `system`, `user`, `assistant` or `tool`. By default, all.
        roles: Option<Strings>,
        /// Whether the types are those of Responses' items, and not of the blocks in a message.
        of_items: bool,
        /// The end of "… is not supported".
        reason: Option<String>,
    }
    fails: [
        ("anthropic", r#"{ "max_tokens": 64, "system": "Be brief.", "messages": [{ "role": "user", "content": [
            { "type": "image_url", "image_url": { "url": "https://example.com/cover.png" } }] }] }"#),
        ("openai chat", r#"{ "messages": [{ "role": "user", "content": [{ "type": "input_text", "text": "Hi" }, { "type": "hologram" }] },
            { "role": "assistant", "content": [{ "type": "thinking", "thinking": "A greeting." }, { "type": "text", "text": "Hello!" }] }] }"#),
    ],
    passes: [("mistral", r#"[{ "role": "user", "content": [{ "type": "document_url", "document_url": "https://example.com/a.pdf" }] }]"#)],
}

impl UnsupportedBlock {
    fn message(&self, what: &str, tag: Json) -> String {
        format!("{what} of the type {} is not supported {}", show(tag), self.reason.as_deref().unwrap_or("here"))
    }

    fn check_block<'a>(&self, cx: &mut Context<'_, 'a>, role: Role, part: &Part<'a>, tag: Json<'a>) {
        let wire = cx.wire();
        let respelled = respell_part(cx.api, role, part.json);
        let problem = cx.report(tag, self.message("a block", tag)).supersede_others();
        if let Listed::Only(allowed) = &self.types {
            problem.help(format!("use {}", one_of(&allowed.to_vec())));
            if part.is_unknown() && respelled.is_none() {
                problem.at_most_warn();
            }
        }
        if let PartKind::Thinking(thinking) = part.kind {
            let words = thinking.paragraphs().collect::<Vec<_>>().join("\n");
            let text = wire.write_text(format!("[Earlier reasoning]\n{words}").into());
            problem.fix(part.signature.is_none(), "keep the thinking as plain text", [Edit::Replace(part.json, text)]);
        } else if let Some(respelled) = respelled
            && part.is_unknown()
        {
            problem.fix(
                respelled.is_whole,
                "write it in this API's shape",
                [Edit::Replace(part.json, respelled.value)],
            );
        } else if matches!(part.kind, PartKind::Media(_)) {
            let note = wire.write_text("[An attachment was left out here.]".into());
            problem.unsafe_fix("put a note in its place", [Edit::Replace(part.json, note)]);
        }
    }

    fn check_items(&self, cx: &mut Context) {
        let history = cx.native_history;
        for turn in history.turns.iter().filter(|turn| turn.kind != TurnKind::Message) {
            let tag = history.parts_of(turn).first().and_then(|part| part.tag);
            let Some(tag) = tag.filter(|tag| !self.types.allows(tag.text())) else { continue };
            let note = assistant_text(cx.wire(), format!("[An item of the type {} was left out here.]", show(tag)));
            cx.report(tag, self.message("an item", tag))
                .supersede_others()
                .unsafe_fix("put a note in its place", note.map(|note| Edit::Replace(turn.json, note)));
        }
    }
}

impl Rule for UnsupportedBlock {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::PartTypes.named(self.types.refused()))
    }

    fn check(&self, cx: &mut Context) {
        if self.of_items {
            return self.check_items(cx);
        }
        let history = cx.native_history;
        let is_refused =
            |part: &Part| part.tag.is_some_and(|tag| tag.is(Kind::String) && !self.types.allows(tag.text()));
        if !history.has_part(is_refused) {
            return;
        }
        for (role, part) in history.every_part().filter(|(_, part)| is_refused(part)) {
            let counts = self.roles.as_ref().is_none_or(|roles| roles.iter().any(|name| Role::parse(name) == role));
            if let Some(tag) = part.tag
                && counts
                && is_block(history, part)
            {
                self.check_block(cx, role, part, tag);
            }
        }
    }
}

/// An item of Responses is a part too, and so is a call in Chat.
fn is_block(history: &History, part: &Part) -> bool {
    let is_outside_content = |turn: &crate::model::Turn| {
        turn.json == part.json || turn.call_list.is_some_and(|calls| calls.contains(part.json))
    };
    !history.turns.get(part.turn).is_some_and(is_outside_content)
}
