use crate::model::{MediaKind, PartKind};
use crate::rules::prelude::*;

rule! {
    /// A message has a document, and no text to go with it.
    "document-without-text": DocumentWithoutText
    fails: [("bedrock", r#"[{ "role": "user", "content": [{ "document": { "name": "loans", "format": "txt", "source": { "bytes": "AA==" } } }] }]"#)],
    passes: [("bedrock", r#"[{ "role": "user", "content": [{ "text": "Which is due first?" },
        { "document": { "name": "loans", "format": "txt", "source": { "bytes": "AA==" } } }] }]"#)],
}

impl Rule for DocumentWithoutText {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Media)
    }

    fn check(&self, cx: &mut Context) {
        let (history, wire) = (cx.native_history, cx.wire());
        for turn in &history.turns {
            let parts = history.parts_of(turn);
            if let Some(content) = turn.content
                && parts.iter().any(|part| matches!(part.kind, PartKind::Media(MediaKind::Document)))
                && !parts.iter().any(|part| part.text().is_some() || part.is_unknown())
            {
                let text = wire.write_text("[See the document.]".into());
                cx.report(content, "this message has a document, so it needs a text block too")
                    .help("say what the model should do with the document")
                    .safe_fix("add a line of text", [Edit::append(content, text)]);
            }
        }
    }
}
