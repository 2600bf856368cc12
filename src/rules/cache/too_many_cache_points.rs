use super::markers;
use crate::rules::prelude::*;

rule! {
    /// Too many tools and blocks have `cache_control`.
    ///
    /// One marker on the last tool caches all the tools before it.
    "too-many-cache-points": TooManyCachePoints { max: usize }
    fails: [("anthropic", r#"{ "model": "claude-haiku-4-5", "messages": [{ "role": "user", "content": [
        { "type": "text", "text": "1", "cache_control": { "type": "ephemeral" } },
        { "type": "text", "text": "2", "cache_control": { "type": "ephemeral" } },
        { "type": "text", "text": "3", "cache_control": { "type": "ephemeral" } },
        { "type": "text", "text": "4", "cache_control": { "type": "ephemeral" } },
        { "type": "text", "text": "5", "cache_control": { "type": "ephemeral" } }] }] }"#)],
    passes: [("anthropic", r#"{ "model": "claude-haiku-4-5", "messages": [{ "role": "user", "content": [
        { "type": "text", "text": "1", "cache_control": { "type": "ephemeral" } }] }] }"#)],
}

impl Rule for TooManyCachePoints {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::CacheMarkers)
    }

    fn check(&self, cx: &mut Context) {
        let points = markers(cx);
        let used = points.len();
        let max = self.max;
        if points.first().is_some_and(|&first| cx.exceeds(first, "cache markers", used, max)) {
            cx.report(points[max], format!("there are {used} cache markers, and the limit is {max}"))
                .help("keep the last ones, since a marker covers all that comes before it")
                .unsafe_fix("remove the earliest markers", points[..used - max].iter().copied().map(Edit::Remove));
        }
    }
}
