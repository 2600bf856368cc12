use crate::rules::prelude::*;

rule! {
    /// An entry of `input_examples` does not fit the tool's schema.
    ///
    /// The full test needs a validator, so it is made by the command and by the `check` of `toolvet/calls`. The plain
    /// `check` only sees whether each entry is an object, and lists the examples in `unchecked`.
    "invalid-example": InvalidExample
    fails: [("anthropic", r#"{ "name": "find_book", "input_examples": ["9780000000002"],
        "input_schema": { "type": "object", "properties": { "isbn": { "type": "string" } } } }"#)],
    passes: [("anthropic", r#"{ "name": "find_book", "input_examples": [{ "isbn": "9780000000002" }],
        "input_schema": { "type": "object", "properties": { "isbn": { "type": "string" } } } }"#)],
}

impl Rule for InvalidExample {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SpecialTools)
    }

    fn check(&self, cx: &mut Context) {
        for tool in cx.native_tools().filter(|tool| tool.kind == ToolKind::Function) {
            let Some(examples) = tool.examples else { continue };
            let validator = cx.validator_for(examples, "the examples were not validated against the tool's schema");
            let schema = tool.schema.map(|index| &cx.request.schemas[index].schema);
            let test = validator.zip(schema).and_then(|(validator, schema)| validator.schema(schema));
            if validator.is_some() && test.is_none() {
                cx.leave_unchecked(examples, "the tool's schema does not compile, so its examples were not validated");
            }
            for example in examples.items() {
                let fault = match example.kind() {
                    Kind::Object => test.as_ref().and_then(|test| test(&example.to_string())),
                    other => Some(format!("it is {}", other.noun())),
                };
                if let Some(fault) = fault {
                    cx.report(example, format!("this example does not fit the schema: {fault}"))
                        .help("correct the example or the schema")
                        .unsafe_fix("remove the example", [Edit::Remove(example)]);
                }
            }
        }
    }
}
