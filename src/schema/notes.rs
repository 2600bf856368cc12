//! Words for the constraints that a provider cannot take as keywords, so that the model still reads them.

use crate::json::Value;

/// One constraint, as it goes into a description.
pub(crate) fn note(key: &str, value: &Value) -> String {
    match value {
        Value::Original(text) if matches!(key, "format" | "pattern") && text.str().is_some() => {
            format!("{key}: {}", text.text())
        }
        _ => format!("{key}: {value}"),
    }
}

/// Whether a key that is no keyword still tells the model something, as `enumDescriptions` does.
pub(crate) fn is_informative(key: &str, value: crate::json::Json) -> bool {
    key.contains("escription") || super::Node::is_stray(key, value)
}

/// `description`, with `notes` after it.
pub(crate) fn with_notes(description: &str, notes: &[String]) -> String {
    let notes = notes.join("; ");
    if description.trim().is_empty() { notes } else { format!("{} ({notes})", description.trim_end()) }
}
