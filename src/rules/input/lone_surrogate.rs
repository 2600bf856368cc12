use crate::rules::prelude::*;

rule! {
    /// A string holds half of a surrogate pair.
    ///
    /// This is what cutting a string in the middle of an emoji leaves. It is not valid Unicode, so the provider
    /// refuses the whole body as broken JSON.
    "lone-surrogate": LoneSurrogate
    fails: [("", r#"[{ "role": "user", "content": "Nice \ud83d" }]"#)],
    passes: [("", r#"[{ "role": "user", "content": "Nice \ud83d\ude00" }]"#)],
}

impl Rule for LoneSurrogate {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, cx: &mut Context) {
        let document = cx.request.root.document();
        let mut previous = None;
        for &offset in &document.lone_surrogates {
            let string = document.string_at(offset);
            if previous.replace(string) == Some(string) {
                continue;
            }
            let value = string.key_to_value();
            let is_signed = cx.history.is_signed(string);
            let message =
                format!("this string holds `{}`, half of a surrogate pair", &document.text[offset..offset + 6]);
            let problem = cx.report(value, message).help("cut strings between characters, or call `toWellFormed()`");
            problem.offset = Some(offset);
            if value == string && !is_signed {
                problem.safe_fix("replace the broken character with U+FFFD", [Edit::replace(string, string.text())]);
            }
        }
    }
}
