use crate::rules::prelude::*;

rule! {
    /// A `$ref` leads to a place that the provider does not follow references to.
    ///
    /// `zod-to-json-schema` writes a reused schema as a reference into `properties`.
    "unsupported-ref": UnsupportedRef {
        /// What may come before a definition's name. `#` alone is always taken.
        prefixes: Strings,
        /// Whether a reference may not lead into a definition.
        only_top: bool,
    }
    fails: [
        ("openai strict", r##"{ "type": "object", "required": ["from", "to"], "additionalProperties": false,
            "properties": { "from": { "type": "string" }, "to": { "$ref": "#/properties/from" } } }"##),
        ("moonshot", r##"{ "type": "object", "properties": { "a": { "$ref": "#/definitions/A" } }, "definitions": { "A": {} } }"##),
    ],
    passes: [("openai strict", r##"{ "type": "object", "properties": { "a": { "$ref": "#/definitions/A" } }, "definitions": { "A": {} } }"##)],
}

/// Whether `reference` is the root, or a name after one of `prefixes`.
pub(crate) fn is_supported_reference(reference: &str, prefixes: &Strings) -> bool {
    reference == "#"
        || prefixes.iter().any(|prefix| reference.strip_prefix(prefix).is_some_and(|name| !name.contains('/')))
}

impl Rule for UnsupportedRef {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Ref))
    }

    fn check(&self, cx: &mut Context) {
        // A repair copies its target, so a large one is left to `convert`, which shares it.
        const LARGEST_COPY: u32 = 256;
        const TIED_TO_THEIR_PLACE: Keywords = keywords!(Ref | DynamicRef | RecursiveRef | Id | Anchor | DynamicAnchor);
        cx.each_with(keywords!(Ref), &mut |cx, usage, node| {
            let Some((reference, target)) = node.get(Keyword::Ref).zip(usage.schema.target(node)) else { return };
            let is_inside = || self.prefixes.iter().any(|prefix| reference.text().starts_with(prefix));
            if is_supported_reference(reference.text(), &self.prefixes) || (!self.only_top && is_inside()) {
                return;
            }
            let is_small = target.json.end() - target.json.at <= LARGEST_COPY;
            // A copy would have the same names as its original, and its references could lead elsewhere.
            let is_tied = |value: Json| TIED_TO_THEIR_PLACE.contains(usage.schema.keyword(value.text()));
            let is_plain = is_small && !target.json.descendants().any(is_tied);
            let copy = (is_plain && node.json.count() == 1).then(|| Edit::replace(node.json, target.json));
            cx.report(reference, format!("{} is not a definition at the top of the schema", show(reference)))
                .supersede_others()
                .help(format!("move its target to `{}NAME`, as `convert` does", self.prefixes.to_vec()[0]))
                .safe_fix("copy its target here", copy)
                .or_loosen(usage);
        });
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.reference_prefixes = Some(self.prefixes.clone());
    }

    fn unworkable(&self) -> Option<&'static str> {
        let are_known = self.prefixes.iter().all(|prefix| matches!(prefix, "#/$defs/" | "#/definitions/"));
        (self.prefixes.is_empty() || !are_known)
            .then_some("`prefixes` has to list `#/$defs/`, `#/definitions/` or both")
    }
}
