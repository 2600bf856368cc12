use crate::rules::prelude::*;

rule! {
    /// A description is so long that a client cuts it off, and the model never sees the rest.
    "long-description": LongDescription { max: usize, client: String = "the provider".into() }
    judges: Value,
    fails: [("mcp", concat!(r#"{ "name": "find_book", "description": ""#, eight!(eight!(eight!("and more "))), r#"" }"#))],
    passes: [("mcp", concat!(r#"{ "name": "find_book", "description": ""#, eight!(eight!(eight!("and so, "))), r#"" }"#))],
}

impl Rule for LongDescription {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::Tools)
    }

    fn check(&self, cx: &mut Context) {
        let Self { max, ref client } = *self;
        for description in cx.tools().filter_map(|tool| tool.description) {
            let used = length(description.text());
            if cx.exceeds(description, "characters in a description", used, max) {
                cx.report(
                    description,
                    format!("the description is {used} characters long, and {client} cuts it at {max}"),
                )
                .help("put what matters first, and move details into the parameters' descriptions");
            }
        }
    }
}
