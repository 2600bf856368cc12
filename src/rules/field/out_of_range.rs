use super::{Part, path};
use crate::rules::prelude::*;

rule! {
    /// A number is outside the range that the provider or the model takes.
    ///
    /// Output limits and thinking budgets differ from model to model, and the range of `temperature` from API to API.
    "out-of-range": OutOfRange {
        part: Part = Part::Body,
        path: String,
        min: f64 = 0.0,
        max: Option<f64>,
        /// Whether the number may have a fraction.
        fractional: bool,
        /// Values outside the range that have a meaning of their own, as JSON.
        unless: Strings = Strings::default(),
        /// A field that the number has to stay under.
        below: Option<String>,
    }
    fails: [
        ("", r#"{ "model": "claude-haiku-4-5", "max_tokens": 100000, "messages": [{ "role": "user", "content": "Hi" }] }"#),
        ("meta", r#"{ "input": "Hello", "tools": [{ "type": "web_search" }], "max_tool_calls": 0 }"#),
        ("anthropic", r#"{ "model": "claude-haiku-4-5", "max_tokens": 1024, "messages": [{ "role": "user", "content": "Hi" }],
            "thinking": { "type": "enabled", "budget_tokens": 2048 } }"#),
        ("gemini gemini-2.5-pro", r#"{ "contents": [{ "parts": [{ "text": "Hi" }] }],
            "generation_config": { "thinking_config": { "thinking_budget": 0 } } }"#),
    ],
    passes: [
        ("meta", r#"{ "input": "Hello", "tools": [{ "type": "web_search" }], "max_tool_calls": 1 }"#),
        ("gemini gemini-2.5-pro", r#"{ "contents": [], "generationConfig": { "thinkingConfig": { "thinkingBudget": -1 } } }"#),
    ],
}

impl OutOfRange {
    fn check_value<'a>(&self, cx: &mut Context<'_, 'a>, object: Json<'a>, value: Json<'a>) {
        // Protobuf, and servers that validate laxly, read a number from a string.
        let number = value.number().or_else(|| value.str()?.parse().ok());
        let min = self.min;
        let fitted = number.unwrap_or(min).min(self.max.unwrap_or(f64::MAX)).max(min);
        let fitted = if self.fractional { fitted } else { fitted.floor() };
        if number != Some(fitted) {
            if self.unless.contains(&value.text_or_json()) {
                return;
            }
            let kind = if self.fractional { "a number" } else { "a whole number" };
            let range = self.max.map_or_else(|| format!("of at least {min}"), |max| format!("from {min} to {max}"));
            cx.report(value, format!("{} is {}, but has to be {kind} {range}", path::subject(&self.path), show(value)))
                .unsafe_fix(format!("set it to {fitted}"), [Edit::Replace(value, Value::Parsed(fitted.to_string()))]);
        } else if let Some(key) = &self.below
            && let Some(ceiling) = path::find(object, key)
            && let Some(room) = ceiling.number().filter(|&room| fitted >= room)
        {
            let raised = fitted + room.max(1.0);
            cx.report(value, format!("`{}` is {value}, but has to be less than `{key}`", self.path))
                .related(ceiling, format!("this is {}", show(ceiling)))
                .unsafe_fix(
                    format!("raise `{key}` to {raised}"),
                    [Edit::Replace(ceiling, Value::Parsed(raised.to_string()))],
                );
        }
    }
}

impl Rule for OutOfRange {
    fn trigger(&self) -> Trigger {
        self.part.trigger_at(&self.path)
    }

    fn check(&self, cx: &mut Context) {
        self.part.each(cx, &mut |cx, object| {
            path::each_at(object, &self.path, &mut |value| self.check_value(cx, object, value));
        });
    }

    fn unworkable(&self) -> Option<&'static str> {
        let is_empty = self.max.is_some_and(|max| max < self.min);
        is_empty.then_some("`max` cannot be less than `min`").or(path::fault(&self.path))
    }
}
