use crate::rules::{Context, Has, Rule, Trigger};

rule! {
    /// The input is over 128 MiB, is nested more than 256 levels deep, or contains itself.
    ///
    /// These are toolvet's own limits. Nothing else is checked.
    "oversized-input": OversizedInput
    fails: [("", concat!(
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[\n",
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[\n",
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
    ))],
    passes: [("", r#"{ "type": "string", "default": [[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]] }"#)],
}

/// The parser finds this, before any row is looked at.
impl Rule for OversizedInput {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Damage)
    }

    fn check(&self, _: &mut Context) {}
}
