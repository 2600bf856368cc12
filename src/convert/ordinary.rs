//! Tells at a glance that a schema needs no rewriting. Without `strict`, most need none.

use crate::json::Json;
use crate::rules::{Need, Needs};
use crate::schema::{Keyword, Keywords, NameSet, Node, Schema, Type, keywords};

const ORDINARY: Keywords =
    keywords!(Type | Title | Description | Default | Enum | Properties | Required | AdditionalProperties | Items);

/// Whether the rewriter would surely change nothing. A debug build runs it all the same, to confirm that.
pub(super) fn is_taken_as_it_is(schema: &Schema, needs: &Needs) -> bool {
    let root = schema.root();
    let is_lenient = !needs.reshapes() && needs.max_depth.is_none() && needs.banned_literals.is_empty();
    let is_allowed = |name: &str| {
        needs.property_names.is_none_or(|(alphabet, max)| name.len() <= max && alphabet.fault(name).is_none())
    };
    is_lenient
        && (ORDINARY - needs.banned).is_superset(schema.keywords)
        && schema.defects.is_empty()
        && root.json.text_of("type") == "object"
        && root.has(Keyword::Properties)
        && !root.has_any(needs.banned_at_root)
        && root.properties().all(|(name, _)| is_allowed(name))
        && schema.nodes.iter().all(|node| is_complete(node, needs))
}

/// Whether a node has one type, and all that goes with it.
fn is_complete(node: &Node, needs: &Needs) -> bool {
    if node.json.bool().is_some() {
        return node.via == Keyword::AdditionalProperties;
    }
    let declares_required = || {
        let declared: NameSet = node.properties().map(|(name, _)| name).collect();
        let is_empty = node.get(Keyword::Required).is_some_and(Json::is_empty);
        node.required().all(|name| declared.contains(name.text())) && !(is_empty && needs.has(Need::NoEmptyRequired))
    };
    node.types.len() == 1
        && (node.types != Type::Array || node.has(Keyword::Items))
        && (!node.has(Keyword::Required) || declares_required())
}
