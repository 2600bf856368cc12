//! Generated schemas, converted for every kind of target.

use serde_json::{Value, json};
use toolvet::calls::Toolset;
use toolvet::{Options, check, convert, fix};

use crate::schemas::{arguments_schema, value};
use crate::{errors, for_each_seed, options, patched, pick};

const TARGETS: [&str; 13] = [
    r#"{ "provider": "openai", "api": "responses", "strict": true }"#,
    r#"{ "provider": "openai", "api": "chat" }"#,
    r#"{ "provider": "azure", "strict": true }"#,
    r#"{ "provider": "meta", "strict": true }"#,
    r#"{ "provider": "meta" }"#,
    r#"{ "provider": "anthropic", "strict": true }"#,
    r#"{ "provider": "anthropic" }"#,
    r#"{ "provider": "gemini" }"#,
    r#"{ "provider": "gemini", "geminiField": "parameters" }"#,
    r#"{ "provider": "vertex", "geminiField": "parameters" }"#,
    r#"{ "provider": "bedrock", "model": "us.anthropic.claude-sonnet-4-6", "strict": true }"#,
    r#"{ "provider": "deepseek", "strict": true }"#,
    r#"{ "provider": "moonshot" }"#,
];

fn sent_schema(tools: &Value) -> &Value {
    let places = [
        "/parameters",
        "/function/parameters",
        "/input_schema",
        "/toolSpec/inputSchema/json",
        "/functionDeclarations/0/parametersJsonSchema",
        "/functionDeclarations/0/parameters",
    ];
    places.iter().find_map(|place| tools[0].pointer(place)).unwrap()
}

/// OpenAPI's `nullable`, for a validator that does not know it.
fn with_nulls(schema: &Value) -> Value {
    match schema {
        Value::Object(members) => {
            let copy = Value::Object(members.iter().map(|(key, member)| (key.clone(), with_nulls(member))).collect());
            if schema["nullable"] == true { json!({ "anyOf": [copy, { "type": "null" }] }) } else { copy }
        }
        Value::Array(items) => items.iter().map(with_nulls).collect(),
        other => other.clone(),
    }
}

#[test]
fn converted_tools_pass_check_and_need_no_second_conversion() {
    for_each_seed(1500, |rng| {
        let (tool, target) =
            (json!({ "name": "f", "parameters": arguments_schema(rng) }).to_string(), options(pick(rng, &TARGETS)));
        let converted = convert(&tool, &target).unwrap();
        let context = format!("{target:?}\n{tool}\n{converted:?}");
        assert!(converted.skipped.is_empty(), "{context}");
        let as_written = Options { strict: None, ..target.clone() };
        assert_eq!(errors(&check(converted.tools.get(), &as_written).unwrap()), [""; 0], "{context}");
        let again = convert(converted.tools.get(), &as_written).unwrap();
        assert_eq!(again.tools.get(), converted.tools.get(), "{context}\n{:?}", again.changes);
        // These schemas are small, so only a tool that lists no shape at all has a reason to lose `strict`.
        assert!(
            converted
                .changes
                .iter()
                .all(|change| !change.message.contains("without `strict`") || change.rule == "strict-budget"),
            "{context}"
        );
    });
}

#[test]
fn write_gives_what_the_sent_schema_accepts_and_read_gives_the_value_back() {
    for_each_seed(1000, |rng| {
        let (schema, target) = (arguments_schema(rng), options(pick(rng, &TARGETS)));
        let set = Toolset::new(&json!({ "name": "f", "parameters": schema }).to_string(), Some(&target)).unwrap();
        let tools: Value = serde_json::from_str(set.converted().unwrap().tools.get()).unwrap();
        let original = jsonschema::validator_for(&schema).unwrap();
        let sent = jsonschema::validator_for(&with_nulls(sent_schema(&tools))).unwrap();
        for value in (0..8).map(|_| value(rng, &schema, &schema, 0)).filter(|value| original.is_valid(value)) {
            let call = set.write(&json!({ "name": "f", "value": value }).to_string()).unwrap();
            let wire: Value = serde_json::from_str(call.arguments.get()).unwrap();
            let wire = wire.as_str().map_or(wire.clone(), |text| serde_json::from_str(text).unwrap());
            let context = format!("{target:?}\nschema {schema}\nsent {tools}\nvalue {value}\nwire {wire}");
            assert!(sent.is_valid(&wire), "{context}");
            let back = set.read(&call).unwrap_or_else(|failure| panic!("{failure:?}\n{context}"));
            assert_eq!(serde_json::from_str::<Value>(&back.value).unwrap(), value, "{context}");
        }
    });
}

#[test]
fn schema_repairs_settle_and_safe_ones_keep_every_valid_value() {
    for_each_seed(1000, |rng| {
        let (schema, target) = (arguments_schema(rng), options(pick(rng, &TARGETS)));
        let tool = json!({ "name": "f", "parameters": schema, "strict": target.strict });
        let target = Options { allow_unsafe: rng.bool(), strict: None, ..target };
        let fixed = fix(&tool.to_string(), &target).unwrap();
        let output: Value = serde_json::from_str(&fixed.output).unwrap();
        let context = format!("{target:?}\n{tool}\n{output}");
        assert!(fix(&fixed.output, &target).unwrap().changes.is_empty(), "{context}");
        assert_eq!(patched(tool, &fixed.patch), output);
        if !target.allow_unsafe {
            let (before, after) = (
                jsonschema::validator_for(&schema).unwrap(),
                jsonschema::validator_for(&with_nulls(&output["parameters"])),
            );
            for value in (0..8).map(|_| value(rng, &schema, &schema, 0)).filter(|value| before.is_valid(value)) {
                assert!(after.as_ref().unwrap().is_valid(&value), "{value}\n{context}");
            }
        }
    });
}
