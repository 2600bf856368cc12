use crate::rules::prelude::*;

rule! {
    /// A list of messages or results is empty, or is longer than the provider takes.
    "message-count": MessageCount { max: Option<usize> }
    fails: [("reygrid", r#"{ "message": "Renew my loan", "results": [] }"#), ("anthropic", r#"{ "model": "claude-haiku-4-5", "messages": [] }"#)],
    passes: [("reygrid", r#"{ "message": "Renew my loan", "userId": "reader_7" }"#)],
}

impl Rule for MessageCount {
    fn check(&self, cx: &mut Context) {
        let Some(list) = cx.native_history.list else { return };
        let used = list.count();
        if used == 0 {
            let key = list.key().unwrap_or("messages");
            let is_optional = cx.wire().history_key().is_none();
            cx.report(list, format!("`{key}` is empty, but needs at least one entry"))
                .safe_fix(format!("remove `{key}`"), is_optional.then_some(Edit::Remove(list)));
        } else if let Some(max) = self.max.filter(|&max| cx.exceeds(list, "messages", used, max)) {
            cx.report(list, format!("there are {used} messages, and the limit is {max}"))
                .help("summarise the earlier ones");
        }
    }
}
