//! Generates schemas together with values that fit them.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::{for_each_seed, options, pick};

const NAMES: [&str; 9] = ["a", "b", "title", "type", "$ref", "value", "a b[0]", "additional_properties", "__proto__"];

pub struct Generator<'r> {
    rng: &'r mut Rng,
    definitions: Map<String, Value>,
}

/// A schema for a tool's arguments.
pub fn arguments_schema(rng: &mut Rng) -> Value {
    let mut generator = Generator { rng, definitions: Map::new() };
    let mut root = match generator.rng.u8(..10) {
        0 => json!({ "oneOf": [generator.tagged("x", 2), generator.tagged("y", 2)] }),
        1 => json!({ "type": "array", "items": generator.schema(1) }),
        _ => generator.object(3),
    };
    if !generator.definitions.is_empty() {
        root["$defs"] = generator.definitions.into();
    }
    root
}

impl Generator<'_> {
    fn scalar(&mut self) -> Value {
        pick(
            self.rng,
            &[
                json!({ "type": "string" }),
                json!({ "type": "string", "minLength": 1, "pattern": "^(?!z)", "description": "Text." }),
                json!({ "type": "integer", "minimum": 0, "exclusiveMaximum": 10 }),
                json!({ "type": "number" }),
                json!({ "type": "boolean" }),
                json!({ "type": ["string", "null"] }),
                json!({ "type": ["string", "integer"] }),
                json!({ "enum": ["x", "say \"y\"", ""] }),
                json!({ "type": ["integer", "null"], "enum": [1, 2, null] }),
                json!({ "const": "x" }),
                json!({ "type": "object" }),
                json!({ "type": "array" }),
                json!({ "type": ["object", "string", "null"] }),
                json!({}),
                json!(true),
            ],
        )
        .clone()
    }

    fn object(&mut self, depth: u8) -> Value {
        let properties: Map<String, Value> =
            (0..self.rng.usize(1..4)).map(|_| (pick(self.rng, &NAMES).to_string(), self.schema(depth - 1))).collect();
        let required: Vec<&String> = properties.keys().filter(|_| self.rng.bool()).collect();
        let mut object = json!({ "type": "object", "required": required, "properties": properties });
        match self.rng.u8(..8) {
            0 => object["additionalProperties"] = true.into(),
            1 => object["additionalProperties"] = self.schema(depth - 1),
            2 | 3 => object["additionalProperties"] = false.into(),
            _ => {}
        }
        object
    }

    fn tagged(&mut self, tag: &str, depth: u8) -> Value {
        let mut object = self.object(depth);
        object["properties"]["kind"] = json!({ "const": tag });
        object["required"].as_array_mut().unwrap().push("kind".into());
        object
    }

    fn schema(&mut self, depth: u8) -> Value {
        match if depth == 0 { 99 } else { self.rng.u8(..16) } {
            0 | 1 => self.object(depth),
            2 => json!({ "type": "array", "items": self.schema(depth - 1), "maxItems": 5 }),
            3 => json!({ "type": "object", "additionalProperties": self.schema(depth - 1) }),
            4 => {
                json!({ "type": "array", "prefixItems": [self.schema(depth - 1), self.scalar()], "items": false, "minItems": self.rng.u8(..3) })
            }
            5 => json!({ "type": "array", "prefixItems": [self.scalar()], "items": self.schema(depth - 1) }),
            6 | 7 => {
                json!({ "anyOf": [self.schema(depth - 1), self.schema(depth - 1), self.scalar()], "description": "One of several." })
            }
            8 => json!({ "oneOf": [self.tagged("x", depth), self.tagged("y", depth)] }),
            9 => json!({ "allOf": [
                { "type": "object", "properties": { "a": self.schema(depth - 1) }, "required": ["a"] },
                { "properties": { "b": self.schema(depth - 1) } },
            ] }),
            10 | 11 => {
                let mut definition = self.schema(depth - 1);
                let reference = json!({ "$ref": format!("#/$defs/D{}", self.definitions.len()) });
                if self.rng.bool() {
                    definition = json!({ "type": "object", "properties": { "next": reference, "a": definition } });
                }
                self.definitions.insert(format!("D{}", self.definitions.len()), definition);
                if self.rng.bool() { reference } else { json!({ "$ref": reference["$ref"], "description": "Shared." }) }
            }
            _ => self.scalar(),
        }
    }
}

/// A value that probably fits `schema`. It has no key or item that the schema is silent about, as `convert` closes those.
pub fn value(rng: &mut Rng, root: &Value, schema: &Value, depth: u8) -> Value {
    let inner = |rng: &mut Rng, schema: &Value| value(rng, root, schema, depth + 1);
    if let Some(reference) = schema["$ref"].as_str() {
        return inner(rng, root.pointer(&reference[1..]).unwrap());
    } else if let Some(choices) = schema["enum"].as_array() {
        return pick(rng, choices).clone();
    } else if let Some(constant) = schema.get("const") {
        return constant.clone();
    } else if let Some(branches) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        let branch = pick(rng, branches);
        return inner(rng, branch);
    } else if let Some(parts) = schema["allOf"].as_array() {
        return Value::Object(parts.iter().flat_map(|part| inner(rng, part).as_object().unwrap().clone()).collect());
    }
    let kind = schema["type"].as_array().map_or(&schema["type"], |types| pick(rng, types));
    match kind.as_str().or(schema.get("properties").map(|_| "object")) {
        Some("string") => json!(pick(rng, &["x", "null", "{}", "é \"q\""])),
        Some("integer") => json!(rng.u8(..10)),
        Some("number") => json!(1.5),
        Some("boolean") => json!(rng.bool()),
        Some("null") => Value::Null,
        Some("array") => {
            let positions = schema["prefixItems"].as_array().map_or(&[][..], Vec::as_slice);
            let count = rng.usize(
                schema["minItems"].as_u64().unwrap_or(0) as usize
                    ..=positions.len() + if schema["items"] == false { 0 } else { 2 },
            );
            (0..count).map(|i| inner(rng, positions.get(i).unwrap_or(&schema["items"]))).collect()
        }
        Some(_) => {
            let mut object = Map::new();
            for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                if schema["required"].as_array().is_some_and(|required| required.contains(&json!(name)))
                    || (depth < 10 && rng.bool())
                {
                    object.insert(name.clone(), inner(rng, property));
                }
            }
            let others = &schema["additionalProperties"];
            if *others != false && (!others.is_null() || schema.get("properties").is_none()) && rng.bool() {
                object.insert("other key".into(), inner(rng, others));
            }
            object.into()
        }
        None => pick(rng, &[json!(null), json!("x"), json!([]), json!({}), json!({ "value": [1] }), json!(2)]).clone(),
    }
}

/// The walker checks the shapes of keywords itself, so that the checker needs no validator. This holds it to one.
#[test]
fn the_walker_agrees_with_the_meta_schema() {
    const KEYWORDS: &str = "type enum const title description default examples deprecated readOnly multipleOf minimum maximum \
        exclusiveMinimum exclusiveMaximum minLength maxLength format items prefixItems unevaluatedItems contains minContains \
        maxContains minItems maxItems uniqueItems properties patternProperties additionalProperties unevaluatedProperties \
        propertyNames required minProperties maxProperties dependencies dependentRequired dependentSchemas allOf anyOf oneOf \
        not if then else $defs definitions $comment contentEncoding contentMediaType contentSchema";
    let keywords: Vec<&str> = KEYWORDS.split_whitespace().collect();
    let values = json!([null, true, 0, -1, 1.5, 2.0, "string", "x", [], ["a"], ["a", "a"], ["string", "null"], [1], [{}], {}, { "a": {} }, { "a": 1 }, { "a": ["b"] }]);
    let target = options(r#"{ "provider": "anthropic" }"#);
    for_each_seed(4000, |rng| {
        let mut inner = pick(rng, values.as_array().unwrap()).clone();
        for _ in 0..rng.u8(1..3) {
            inner = json!({ *pick(rng, &keywords): inner });
        }
        let schema = json!({ "type": "object", "properties": { "a": inner } });
        let report = toolvet::check(&json!({ "name": "f", "input_schema": schema }).to_string(), &target).unwrap();
        let is_flawed = report
            .findings
            .iter()
            .any(|finding| ["invalid-keyword", "unknown-type", "tuple-items", "boolean-bound"].contains(&finding.rule));
        assert_eq!(is_flawed, !jsonschema::draft202012::meta::is_valid(&schema), "{schema}");
    });
}
