use crate::model::TurnKind;
use crate::rules::prelude::*;
use crate::text::names::Alphabet;

rule! {
    /// A Responses item has an `id` that this provider would not have issued.
    ///
    /// The id is optional, and is not the `call_id`. An item from another backend is taken once its id is left out.
    "invalid-item-id": InvalidItemId {
        /// Item types, and how their ids start.
        prefixes: Vec<(String, String)>,
        /// If set, an id is also limited to this many letters, digits, `_` and `-`.
        max: Option<usize>,
    }
    fails: [("openai", r#"[{ "type": "function_call", "id": "call_1", "call_id": "call_1", "name": "find_book", "arguments": "{}" },
        { "type": "function_call_output", "call_id": "call_1", "output": "Shelf 4." }]"#)],
    passes: [("openai", r#"[{ "type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "f", "arguments": "{}" }]"#)],
}

impl Rule for InvalidItemId {
    fn trigger(&self) -> Trigger {
        Trigger::on(Has::ItemIds)
    }

    fn check(&self, cx: &mut Context) {
        for (turn, id) in cx.native_history.turns.iter().filter_map(|turn| Some((turn, turn.item_id?))) {
            let Some((_, prefix)) = self.prefixes.iter().find(|(kind, _)| *kind == turn.item_type) else { continue };
            let fault = self
                .max
                .and_then(|_| Alphabet::PLAIN.fault(id.text()))
                .or_else(|| (!id.text().starts_with(prefix)).then(|| format!("does not start with \"{prefix}\"")))
                .or_else(|| {
                    self.max.filter(|&max| id.text().len() > max).map(|max| format!("is longer than {max} characters"))
                });
            if let Some(fault) = fault {
                cx.report(id, format!("the item id {} {fault}", show(id)))
                    .help("leave the id out")
                    .safe_fix("remove the id", (turn.kind != TurnKind::Reasoning).then_some(Edit::Remove(id)));
            }
        }
    }
}
