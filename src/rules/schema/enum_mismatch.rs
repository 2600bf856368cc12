use crate::rules::Validator;
use crate::rules::prelude::*;
use crate::schema::{Types, type_names};

rule! {
    /// A value of `enum` or `const` does not fit the `type` or the `pattern` beside it, so it can never be chosen.
    ///
    /// The test of a pattern needs a regex engine, so it is made by the command and by the `check` of `toolvet/calls`.
    /// The plain `check` lists the schema in `unchecked`.
    "enum-mismatch": EnumMismatch
    judges: Schema,
    fails: [
        ("", r#"{ "type": "object", "properties": { "floor": { "type": "string", "enum": [1, 2, 3] } } }"#),
        ("", r#"{ "type": "object", "properties": { "a": { "type": "string", "enum": ["x", null] } } }"#),
    ],
    passes: [("", r#"{ "type": "object", "properties": { "a": { "type": ["number", "null"], "enum": [1, 2.5] } } }"#)],
}

impl Rule for EnumMismatch {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Enum | Const))
    }

    fn check(&self, cx: &mut Context) {
        let mut unvalidated = None;
        cx.each_with(keywords!(Enum | Const), &mut |cx, usage, node| {
            // Gemini's dialect writes every enum value as a string.
            if !usage.schema.openapi {
                check_type(cx, node);
            }
            let Some(pattern) = node.get(Keyword::Pattern).filter(|pattern| pattern.is(Kind::String)) else { return };
            if unvalidated == Some(usage.index) || !node.literals().any(|value| value.is(Kind::String)) {
                return;
            }
            let reason = "the values of `enum` and `const` were not tested against the `pattern` beside them";
            match cx.validator_for(usage.schema.root().json, reason) {
                Some(validator) => check_pattern(cx, node, pattern, validator),
                None => unvalidated = Some(usage.index),
            }
        });
    }
}

fn check_type<'a>(cx: &mut Context<'_, 'a>, node: &Node<'a>) {
    let Some(stray) = node.literals().find(|&value| !node.admits_type_of(value)) else { return };
    let mut types: Types = node.literals().map(Type::of).collect();
    if types.contains(Type::Number) {
        types -= Type::Integer;
    }
    let names = type_names(types);
    let mended = if let [only] = names[..] { only.into() } else { Value::list(names) };
    let written = one_of(&type_names(node.types));
    cx.report(stray, format!("{} is listed, but the type is {written}", show(stray)))
        .supersede_others()
        .help("change the type or the values, so that they agree")
        .unsafe_fix("give it the type of its values", [Edit::set(node.json, "type", mended)]);
}

fn check_pattern<'a>(cx: &mut Context<'_, 'a>, node: &Node<'a>, pattern: Json<'a>, validator: &dyn Validator) {
    let is_match = validator.pattern(pattern.text());
    for value in node.literals().filter(|value| value.is(Kind::String)) {
        match is_match(value.text()) {
            Some(true) => continue,
            None => cx.leave_unchecked(pattern, "the pattern cannot be run, so the values beside it were not tested"),
            Some(false) => {
                let problem = cx.report(value, format!("{} is listed, but does not match the pattern", show(value)));
                problem
                    .supersede_others()
                    .related(pattern, "the pattern")
                    .help("change the pattern or the values, so that they agree")
                    .unsafe_fix("remove the pattern", [Edit::Remove(pattern)]);
                // Engines differ on what `\w` takes beyond ASCII, and on whether `$` passes over a last line break.
                if !value.text().is_ascii() || value.text().ends_with('\n') {
                    problem.at_most_warn();
                }
            }
        }
        return;
    }
}
