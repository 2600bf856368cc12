use crate::model::{Content, Message};
use crate::rules::prelude::*;

rule! {
    /// The conversation opens with a turn of the assistant.
    ///
    /// Trimming from the front leaves this.
    "wrong-opening-turn": WrongOpeningTurn {
        /// Whether only a turn that makes a call counts.
        only_with_call: bool,
    }
    fails: [("gemini gemini-2.5-flash", r#"[{ "role": "model", "parts": [{ "functionCall": { "name": "find_book" } }] },
        { "role": "user", "parts": [{ "functionResponse": { "name": "find_book", "response": { "shelf": 4 } } }] }]"#)],
    passes: [("bedrock us.anthropic.claude-sonnet-4-6", r#"[{ "role": "assistant", "content": [{ "text": "Hello!" }] }]"#)],
}

impl Rule for WrongOpeningTurn {
    fn check(&self, cx: &mut Context) {
        let history = cx.native_history;
        // A framework takes the system text out of the list.
        let is_framework = cx.request.api.is_some_and(crate::Api::is_framework);
        let start = history.turns.iter().take_while(|turn| is_framework && turn.role == Role::System).count();
        let Some(first) = history.turns.get(start).filter(|turn| turn.role == Role::Assistant) else { return };
        if history.continues {
            return;
        }
        if !self.only_with_call || history.calls().next().is_some_and(|call| call.turn < history.run_end(start)) {
            let opening = Message::new(Role::User, vec![Content::text("[The conversation starts here.]")]);
            let turns = cx.wire().write_message(&opening).unwrap_or_default();
            cx.report(first.json, "the conversation has to open with a turn of the user")
                .help("trim a conversation just before a user's message")
                .safe_fix("add an opening turn", turns.into_iter().map(|turn| Edit::before(first.json, turn)));
        }
    }
}
