use crate::rules::Problem;
use crate::rules::prelude::*;
use crate::schema::{Draft, Flaw, Schema};

rule! {
    /// `items` is a list of schemas, which is how drafts before 2020-12 write a tuple.
    ///
    /// Zod 3 and TypeBox emit tuples this way, and so does Zod 4 through version 1 of the MCP SDK. In Zod, write an
    /// object, or `z.array(…).length(2)`.
    "tuple-items": TupleItems {
        /// Whether a `$schema` that names an older draft makes it right.
        unless_declared: bool,
    }
    judges: Schema,
    fails: [
        ("anthropic", r#"{ "type": "object", "properties": {
            "pages": { "type": "array", "items": [{ "type": "integer" }, { "type": "string" }] } } }"#),
        ("gemini parameters", r#"{ "type": "object", "properties": {
            "at": { "type": "array", "items": [{ "type": "number" }, { "type": "number" }], "maxItems": 2 } } }"#),
    ],
    passes: [("mcp", r#"{ "$schema": "http://json-schema.org/draft-07/schema#", "type": "object",
        "properties": { "at": { "items": [{ "type": "number" }] } } }"#)],
}

impl Rule for TupleItems {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::SchemaDefects)
    }

    fn check(&self, cx: &mut Context) {
        for usage in cx.schemas().filter(|usage| !usage.schema.defects.is_empty()) {
            let schema = &usage.schema;
            if self.unless_declared && schema.draft() < Draft::Of2020 {
                continue;
            }
            let is_openapi = cx.is_openapi(usage);
            let has_old_bounds = schema.defects.iter().any(|defect| defect.flaw == Flaw::BooleanBound);
            let tuples = || schema.defects.iter().filter(|defect| defect.flaw == Flaw::TupleItems);
            // No draft reads both spellings, so one tuple may take the new one only if the others can follow.
            let all_can_follow = !has_old_bounds
                && (tuples().count() == 1 || tuples().all(|tuple| is_plain(schema.node(tuple.node), tuple.value)));
            for defect in tuples() {
                let node = schema.node(defect.node);
                let list = defect.value;
                let problem = cx.report(list, "`items` is a list, but has to be one schema");
                problem
                    .supersede_others()
                    .help("write a tuple with `prefixItems`, or give one schema for all the items");
                offer_one_schema(problem, schema, node, list);
                if is_openapi || list.count() == 0 || node.has(Keyword::PrefixItems) {
                    let any = if list.count() == 0 {
                        object! {}
                    } else {
                        object! { "anyOf" => list }
                    };
                    problem.unsafe_fix("allow any of the schemas at every position", [Edit::Replace(list, any)]);
                } else if schema.draft() == Draft::Of2020 {
                    problem.fix(all_can_follow, "write it with `prefixItems`", with_prefix_items(schema, node, list));
                } else {
                    // Under an older `$schema`, `prefixItems` would mean nothing.
                    let mut edits = with_prefix_items(schema, node, list);
                    edits.extend(schema.root().get(Keyword::Dialect).map(Edit::Remove));
                    let is_safe = schema.means_the_same_in_later_drafts() && all_can_follow;
                    problem.fix(is_safe, "write it with `prefixItems`", edits);
                }
            }
        }
    }

    fn constrain(&self, needs: &mut Needs) {
        needs.flags |= Need::NoTupleItems;
    }
}

/// Whether nothing can keep a tuple from being written with `prefixItems`.
fn is_plain(node: &Node, list: Json) -> bool {
    let has_references = |rest: Json| rest.descendants().any(|value| value.text() == "$ref");
    list.count() > 0
        && !node.has(Keyword::PrefixItems)
        && !node.get(Keyword::AdditionalItems).is_some_and(has_references)
}

/// Offers a plain array, if every position has the same schema and no item may follow them.
fn offer_one_schema<'a>(problem: &mut Problem<'a>, schema: &Schema<'a>, node: &Node<'a>, list: Json<'a>) {
    let Some(first) = list.items().next() else { return };
    let rest = node.get(Keyword::AdditionalItems);
    let is_closed = rest.and_then(Json::bool) == Some(false);
    let is_capped = node.number(Keyword::MaxItems).is_some_and(|max| max <= list.count() as f64);
    let can_go = |part: Json| schema.references_into(part).next().is_none();
    let is_uniform = list.items().skip(1).all(|other| other.same(first) && can_go(other));
    if !(is_capped || is_closed) || !is_uniform || !rest.is_none_or(can_go) || node.has(Keyword::PrefixItems) {
        return;
    }
    let mut edits = vec![Edit::replace(list, first)];
    if !is_capped {
        edits.push(Edit::set(node.json, "maxItems", list.count()));
    }
    edits.extend(rest.map(Edit::Remove));
    problem.safe_fix("give one schema for all the items", edits);
}

fn with_prefix_items<'a>(schema: &Schema<'a>, node: &Node<'a>, list: Json<'a>) -> Vec<Edit<'a>> {
    let mut edits = vec![Edit::Rename(list, "prefixItems".into())];
    if let Some(rest) = node.get(Keyword::AdditionalItems) {
        edits.extend([Edit::Add(node.json, "items".into(), rest.into()), Edit::Remove(rest)]);
    } else if !node.has(Keyword::UnevaluatedItems) && !schema.is_watched_by(Keyword::UnevaluatedItems, node) {
        // Some providers want `items` on every array.
        edits.push(Edit::Add(node.json, "items".into(), object! {}));
    }
    edits
}
