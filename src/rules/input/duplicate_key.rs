use crate::rules::prelude::*;

rule! {
    /// An object has the same key twice.
    ///
    /// Most parsers keep the last value and say nothing, and so does toolvet. Some refuse the request.
    "duplicate-key": DuplicateKey
    fails: [("", r#"{ "name": "find_book", "description": "Finds a book.", "name": "find_author" }"#)],
    passes: [("", r#"{ "type": "object", "properties": { "type": { "type": "string" } } }"#)],
}

impl Rule for DuplicateKey {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, cx: &mut Context) {
        for (key, value) in cx.request.root.document().shadowed() {
            // The pointer can only lead to the member that counts, so the position says which is meant.
            let message = format!("the key {} comes again later in this object", quote(key));
            cx.report(value, message).help("only the last value counts, so remove this one or rename it").offset =
                Some(value.key_offset());
        }
    }
}
