use super::Part;
use crate::json::is_proto_name;
use crate::rules::prelude::*;

rule! {
    /// A field that is not known here, at a provider that refuses unknown fields.
    ///
    /// This only warns, because the provider may have added the field since. For the same reason, only a field that
    /// seems to be misspelt has a fix.
    "unknown-field": UnknownField { part: Part = Part::Body, known: Strings }
    fails: [("anthropic", r#"{ "name": "find_book", "descripton": "Finds a book.", "input_schema": { "type": "object" } }"#)],
    passes: [("gemini", r#"{ "function_declarations": [{ "name": "f", "parameters_json_schema": { "type": "object" } }] }"#)],
}

impl Rule for UnknownField {
    fn trigger(&self) -> Trigger {
        self.part.trigger(NameFilter::ANY)
    }

    fn check(&self, cx: &mut Context) {
        let is_known = |key: &str| self.known.contains(key) || self.known.iter().any(|known| is_proto_name(key, known));
        self.part.each(cx, &mut |cx, object| {
            for (key, value) in object.entries().filter(|(key, _)| !is_known(key)) {
                let likely = nearest(key, &mut self.known.iter()).filter(|likely| object.get(likely).is_none());
                cx.leave_unchecked(value, "this is a field that toolvet does not know");
                cx.report_key(value, format!("{} is not a known field here", quote(key)))
                    .supersede_others()
                    .help("remove it, unless the provider has added it lately")
                    .suggest(likely)
                    .unsafe_fix(
                        "correct the field's name",
                        likely.map(|likely| Edit::Rename(value, likely.to_owned().into())),
                    );
            }
        });
    }
}
