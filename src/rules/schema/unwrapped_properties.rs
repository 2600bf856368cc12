use crate::rules::Problem;
use crate::rules::prelude::*;

rule! {
    /// Parameters stand at the root of a schema, and not under `properties`.
    ///
    /// There they are unknown keywords, so the tool silently has no parameters.
    "unwrapped-properties": UnwrappedProperties
    fails: [
        ("meta", r#"{ "type": "function", "name": "find_book", "parameters": { "isbn": { "type": "string" } } }"#),
        ("openai", r#"{ "type": "object", "isbn": { "type": "string" }, "required": ["isbn"] }"#),
        ("anthropic strict", r#"{ "name": "f", "input_schema": { "isbn": { "type": "string" }, "title": { "type": "string" } } }"#),
    ],
    passes: [("", r#"{ "type": "object", "properties": {}, "x-shelf": { "type": "string" } }"#)],
}

impl Rule for UnwrappedProperties {
    fn trigger(&self) -> Trigger {
        Trigger::on(keywords!(Unknown))
    }

    fn check(&self, cx: &mut Context) {
        for root in cx.schemas().map(|usage| usage.schema.root()) {
            let strays = root.stray_properties();
            let Some(&first) = strays.first() else { continue };
            let names: Vec<&str> = strays.iter().filter_map(|stray| stray.key()).collect();
            let verb = plural(names.len(), "is", "are");
            cx.report_key(
                first,
                format!("{} {verb} not under `properties`, so the model sees no parameters", all_of(&names)),
            )
            .supersede_others()
            .help("write `{ \"type\": \"object\", \"properties\": { … } }`")
            .or_wrap(root, first);
        }
    }
}

impl<'a> Problem<'a> {
    /// Offers to move all of an object's stray properties, if `stray` is the first of them.
    pub(super) fn or_wrap(&mut self, node: &Node<'a>, stray: Json<'a>) -> &mut Self {
        let is_stray = |&(key, value): &(&str, Json)| Node::is_stray(key, value);
        if node.json.entries().find(is_stray).is_none_or(|(_, first)| first != stray)
            || node.properties().next().is_some()
        {
            return self;
        }
        let member = |(key, value): (&'a str, Json<'a>)| (key.into(), value.into());
        let properties = Value::Object(node.json.entries().filter(is_stray).map(member).collect());
        let rest =
            node.json.entries().filter(|entry @ (key, _)| !matches!(*key, "type" | "properties") && !is_stray(entry));
        let mut wrapped = vec![("type".into(), "object".into()), ("properties".into(), properties)];
        wrapped.extend(rest.map(member));
        self.unsafe_fix("move the parameters under `properties`", [Edit::Replace(node.json, Value::Object(wrapped))])
    }
}
