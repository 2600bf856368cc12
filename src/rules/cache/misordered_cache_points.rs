use super::markers;
use crate::rules::prelude::*;
use crate::wire::lifetime_of;

rule! {
    /// A cache marker with a long lifetime comes after one with a short lifetime.
    ///
    /// Markers are read in the order of tools, system text and messages, and one without a `ttl` is short. This happens
    /// when a proxy and a client each add their own.
    "misordered-cache-points": MisorderedCachePoints {
        /// The `ttl` that has to come first.
        long: String = "1h".into(),
    }
    fails: [("anthropic", r#"{ "max_tokens": 64,
        "system": [{ "type": "text", "text": "Be brief.", "cache_control": { "type": "ephemeral" } }],
        "messages": [{ "role": "user", "content": [
            { "type": "text", "text": "Hi", "cache_control": { "type": "ephemeral", "ttl": "1h" } }] }] }"#)],
    passes: [("anthropic", r#"{ "max_tokens": 64,
        "messages": [{ "role": "user", "content": [{ "type": "text", "text": "Hi", "cache_control": { "type": "ephemeral" } }] }],
        "system": [{ "type": "text", "text": "Be brief.", "cache_control": { "type": "ephemeral", "ttl": "1h" } }] }"#)],
}

impl Rule for MisorderedCachePoints {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::CacheMarkers)
    }

    fn check(&self, cx: &mut Context) {
        let markers = markers(cx);
        let is_short = |marker: &Json| lifetime_of(*marker).is_none_or(|ttl| ttl.text().ends_with('m'));
        let Some(first_short) = markers.iter().position(is_short) else { return };
        let later = markers[first_short..].iter().filter_map(|&marker| lifetime_of(marker));
        for ttl in later.filter(|ttl| ttl.text() == self.long) {
            cx.report(ttl, format!("a cache marker for {} cannot come after a shorter one", show(ttl)))
                .related(markers[first_short], "the shorter marker")
                .help("give the earlier markers the long lifetime too, or this one the short")
                .unsafe_fix("use the short lifetime here", [Edit::Remove(ttl)]);
        }
    }
}
