use super::repair::{assistant_text, lift_prompt, user_text};
use crate::json::is_same_name;
use crate::model::Turn;
use crate::rules::prelude::*;

rule! {
    /// A role follows one that it may not follow.
    "role-order": RoleOrder {
        /// The roles that may not come before it.
        after: Strings,
        /// Whether it may not open the conversation.
        not_first: bool,
        /// Whether it may not end the conversation.
        not_last: bool,
        role: String,
    }
    fails: [
        ("vllm Qwen/Qwen3.5-27B", r#"[{ "role": "system", "content": "Be brief." }, { "role": "system", "content": "Be kind." },
            { "role": "user", "content": "Renew my loan." }]"#),
        ("mistral", r#"[{ "role": "user", "content": "Hello" }, { "role": "assistant", "content": "Hello!" },
            { "role": "system", "content": "Be brief." }, { "role": "user", "content": "Renew my loan." }]"#),
        ("anthropic messages claude-opus-5", r#"{ "messages": [{ "role": "system", "content": "Be brief." }, { "role": "user", "content": "Hi" }] }"#),
    ],
    passes: [("mistral", r#"[{ "role": "user", "content": "Hello" }, { "role": "system", "content": "Be brief." }]"#)],
}

impl RoleOrder {
    fn refuses(&self, history: &History, index: usize) -> bool {
        // A system message that only sets options may stand anywhere.
        let sets_options = |turn: &Turn| turn.role == Role::System && turn.parts.is_empty();
        let turn = &history.turns[index];
        if !is_same_name(role_of(turn), &self.role) || sets_options(turn) {
            return false;
        }
        let Some(before) = history.turns[..index].last() else { return self.not_first && !history.continues };
        // A hosted tool's result may be followed by a system message, and an unknown block may be such a result.
        let may_end_hosted = history.parts_of(before).last().is_some_and(|part| part.is_hosted() || part.is_unknown());
        // A system prompt that opens the conversation is reported once, for where it is.
        let follows_opening = index == 1 && before.role == Role::System && turn.role == Role::User;
        self.after.contains(role_of(before)) && !may_end_hosted && !sets_options(before) && !follows_opening
    }
}

fn has_calls(history: &History, turn: &Turn) -> bool {
    history.parts_of(turn).iter().any(|part| history.as_call(part).is_some())
}

/// The edits that make one message of two system messages, if they hold nothing but a string each.
fn joined<'a>(first: &Turn<'a>, second: &Turn<'a>) -> Vec<Edit<'a>> {
    let text_of = |turn: &Turn<'a>| {
        let is_plain = turn.role == Role::System && turn.json.count() == 2;
        turn.content.filter(|content| is_plain && content.is(Kind::String))
    };
    let (Some(start), Some(rest)) = (text_of(first), text_of(second)) else { return Vec::new() };
    vec![Edit::replace(start, format!("{}\n\n{}", start.text(), rest.text())), Edit::Remove(second.json)]
}

#[inline(always)]
fn role_of<'a>(turn: &Turn<'a>) -> &'a str {
    turn.role_name.map_or("", Json::text)
}

impl Rule for RoleOrder {
    fn trigger(&self) -> Trigger {
        // A turn without a role counts as one whose role is empty.
        let role = Has::Roles.named(NameFilter::of(&self.role));
        if self.role.is_empty() { Trigger::default() } else { Trigger::on(role) }
    }

    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        let last_role = history.turns.last().and_then(|turn| turn.role_name);
        if let Some(role) = last_role
            && self.not_last
            && role.text() == self.role
            && cx.body().is_some()
        {
            cx.report(role, format!("the role {} cannot come last", show(role)))
                .help("put it before the user's message");
        }
        for (index, turn) in history.turns.iter().enumerate().filter(|&(index, _)| self.refuses(history, index)) {
            let before = history.turns[..index].last();
            let place =
                before.map_or("come first".into(), |before| format!("follow the role {}", quote(role_of(before))));
            let lifted = if index == 0 { lift_prompt(cx) } else { None };
            let filler = match (before.map(|before| before.role), turn.role) {
                (Some(Role::User | Role::Tool), Role::User) => assistant_text(cx.wire(), "[No reply.]"),
                (Some(Role::Assistant), Role::Assistant)
                    if before.is_some_and(|before| !has_calls(history, before)) =>
                {
                    Some(user_text(cx.wire(), "[No reply.]"))
                }
                _ => None,
            };
            let message = format!("the role \"{}\" cannot {place}", self.role);
            let problem = cx.report(turn.role_name.unwrap_or(turn.json), message).supersede_others();
            if let Some(edits) = lifted {
                problem.help("put the system prompt in `system`").safe_fix("move it to `system`", edits);
            }
            problem
                .safe_fix("join the two system messages", before.into_iter().flat_map(|before| joined(before, turn)));
            // Where the order may well be accepted, the model is not made to read more.
            let is_refused = problem.severity == crate::Severity::Error;
            problem.fix(
                is_refused,
                "put an empty turn between them",
                filler.map(|filler| Edit::before(turn.json, filler)),
            );
            let system = [Some(turn), before].into_iter().flatten().find(|turn| turn.role == Role::System);
            problem.unsafe_fix(
                "send the system message as the user's",
                system.and_then(|turn| turn.role_name).map(|role| Edit::replace(role, "user")),
            );
        }
    }
}
