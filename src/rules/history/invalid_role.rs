use super::repair::lift_prompt;
use super::retell::{Stray, fence_for, fenced};
use crate::model::{PartKind, Turn};
use crate::rules::Listed;
use crate::rules::prelude::*;
use crate::text::fence::{Fence, Producer};
use crate::wire::Wire;

/// What other APIs call a role, and its other name.
const COUNTERPARTS: [(&str, &str); 3] = [("assistant", "model"), ("model", "assistant"), ("developer", "system")];

rule! {
    /// A message has a role that the provider, or the model, does not have.
    ///
    /// Where a tool's message has to become the user's, the fix marks its content as a tool's output.
    "invalid-role": InvalidRole { roles: Listed }
    fails: [
        ("gemini", r#"[{ "role": "user", "parts": [{ "text": "Hello" }] }, { "role": "assistant", "parts": [{ "text": "Hello!" }] }]"#),
        ("anthropic", r#"{ "model": "claude-haiku-4-5",
            "messages": [{ "role": "system", "content": "Be brief." }, { "role": "user", "content": "Hi" }] }"#),
        ("mistral", r#"[{ "role": "user", "content": "Is it on the shelf?" }, { "role": "function", "name": "find_book", "content": "Shelf 4." }]"#),
        ("gemini", r#"[{ "role": "tool", "parts": [{ "text": "Shelf 4." }, { "inlineData": { "mimeType": "image/png", "data": "AA==" } }] }]"#),
    ],
    passes: [("gemini", r#"[{ "parts": [{ "text": "Hello" }] }]"#)],
}

impl Rule for InvalidRole {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Roles.named(self.roles.refused()))
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        let is_refused = |turn: &Turn| turn.role_name.is_some_and(|role| !self.roles.allows(role.text()));
        if !history.turns.iter().any(is_refused) {
            return;
        }
        let strays = Stray::all(history, |result| {
            result.json == history.turns[result.turn].json && is_refused(&history.turns[result.turn])
        });
        let mut strays = strays.iter().peekable();
        for (index, turn) in history.turns.iter().enumerate().filter(|(_, turn)| is_refused(turn)) {
            let Some(role) = turn.role_name else { continue };
            let retelling = strays.next_if(|stray| stray.result.turn == index).map(|stray| stray.retelling(cx));
            let speaker = Role::parse(role.text());
            let lifted = if index == 0 && speaker == Role::System { lift_prompt(cx) } else { None };
            let counterpart = COUNTERPARTS.iter().find(|(from, to)| *from == role.text() && self.roles.allows(to));

            let problem = cx.report(role, format!("the role {} is not supported", show(role))).supersede_others();
            if let Listed::Only(allowed) = &self.roles {
                problem.help(format!("use {}", one_of(&allowed.to_vec())));
            }
            if let Some(retelling) = retelling {
                retelling.offer(problem);
            } else if let Some(edits) = lifted {
                problem.help("put the system prompt in `system`").safe_fix("move it to `system`", edits);
            } else if let Some(&(_, other)) = counterpart {
                problem.safe_fix(format!("change it to \"{other}\""), [Edit::replace(role, other)]);
            } else if speaker == Role::Tool {
                let Some(fences) = fence_output(history, wire, turn) else { continue };
                let title = if fences.is_empty() {
                    "change it to \"user\""
                } else {
                    "change it to \"user\", and mark the tool's output"
                };
                problem.safe_fix(title, [Edit::replace(role, "user")].into_iter().chain(fences));
            } else {
                problem.unsafe_fix("change it to \"user\"", [Edit::replace(role, "user")]);
            }
        }
    }
}

/// Fences all that a tool says in `turn` outside its results. `None` if some of that cannot be fenced where it stands.
fn fence_output<'a>(history: &History<'a>, wire: &dyn Wire, turn: &Turn<'a>) -> Option<Vec<Edit<'a>>> {
    // Content of the wrong kind has no parts yet, and another repair comes first.
    if turn.parts.is_empty() && !turn.content.is_none_or(Json::is_empty) {
        return None;
    }
    let mut edits = Vec::new();
    for part in
        history.parts_of(turn).iter().filter(|part| !part.is_result() && !matches!(part.kind, PartKind::CachePoint))
    {
        if let Some(text) = part.text() {
            edits.push(Edit::replace(text, Fence::around(Producer::default(), &text.text_or_json())));
        } else if turn.content?.is(Kind::Array) {
            let Fence { opening, closing } = fence_for(Producer::default(), "", &[part.json]);
            edits.push(Edit::before(part.json, wire.write_text(opening.into())));
            edits.push(Edit::after(part.json, wire.write_text(closing.into())));
        } else {
            edits.push(Edit::Replace(part.json, Value::Array(fenced(wire, Producer::default(), &[part.json]))));
        }
    }
    Some(edits)
}
