//! Calls to converted tools, written sloppily.

use serde_json::Value;

use crate::partials::{Sample, call};
use crate::schemas::value;
use crate::{for_each_seed, pick};

/// As Python prints a value, with trailing commas.
fn python(value: &Value) -> String {
    let quoted = |text: &str| {
        let json = Value::from(text).to_string();
        format!("'{}'", json[1..json.len() - 1].replace('\'', r"\'"))
    };
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", items.iter().map(|item| python(item) + ", ").collect::<String>()),
        Value::Object(members) => {
            let members: Vec<String> = members.iter().map(|(key, item)| quoted(key) + ": " + &python(item)).collect();
            format!("{{{}}}", members.join(", "))
        }
    }
}

fn pointers(value: &Value, pointer: &str, found: &mut Vec<String>) {
    found.push(pointer.into());
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, &format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), found);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, &format!("{pointer}/{index}"), found);
    }
}

fn repaired(sample: &Sample, text: &str) -> Option<Value> {
    let repaired = sample.set.read_repairing(&call(text)).ok()?;
    assert_eq!(repaired.repairs.is_empty(), sample.read(text).is_some(), "{text}");
    Some(serde_json::from_str(&repaired.success.value).unwrap())
}

#[test]
fn sloppy_syntax_reads_as_the_same_value_and_no_part_of_it_reads_at_all() {
    for_each_seed(1000, |rng| {
        let sample = Sample::new(rng);
        let wire = sample.wire(&value(rng, &sample.schema, &sample.schema, 0));
        let Some(whole) = sample.read(&wire.to_string()) else { return };
        // A key that no schema lists may by chance hold the name of a parameter, which is then taken for misplaced.
        let refusal = sample.set.read_repairing(&call(&wire.to_string())).err();
        if refusal.is_some_and(|it| it.retry.contains("top level")) && whole.to_string().contains("other key") {
            return;
        }
        for text in [python(&wire), format!("```json\n{wire:#}\n```")] {
            assert_eq!(repaired(&sample, &text).as_ref(), Some(&whole), "{}\n{text}", sample.schema);
            let cut: String = text.chars().take(rng.usize(1..text.chars().count())).collect();
            assert_eq!(repaired(&sample, &cut), None, "{cut}");
        }
        if wire.as_object().is_some_and(|members| !members.is_empty()) {
            assert_eq!(repaired(&sample, &format!("{wire}{wire}")), None);
        }
    });
}

#[test]
fn a_part_that_is_written_as_a_string_reads_as_what_was_meant_or_not_at_all() {
    let mended = std::cell::Cell::new(0);
    for_each_seed(1500, |rng| {
        let sample = Sample::new(rng);
        let mut wire = sample.wire(&value(rng, &sample.schema, &sample.schema, 0));
        let Some(whole) = sample.read(&wire.to_string()) else { return };
        let mut places = Vec::new();
        pointers(&wire, "", &mut places);
        let part = wire.pointer_mut(pick::<String>(rng, &places)).unwrap();
        if part.is_string() || part.is_null() {
            return;
        }
        *part = part.to_string().into();
        let text = wire.to_string();
        if let (None, Some(value)) = (sample.read(&text), repaired(&sample, &text)) {
            assert_eq!(value, whole, "{}\n{text}", sample.schema);
            mended.set(mended.get() + 1);
        }
    });
    assert!(mended.get() > 0);
}
