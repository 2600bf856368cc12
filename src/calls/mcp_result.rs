//! An MCP server's result, for a framework that writes the provider's result itself.

use serde::Serialize;

use crate::json::{Document, Scratch};
use crate::model::{ContentKind, Source};
use crate::wire::{FAILURE_NOTICE, ToolOutput};
use crate::{Api, Error};

/// A provider's package drops or garbles the other types.
const SENT_TYPES: [&str; 5] = ["image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"];

/// What the model is to be given of a result.
#[derive(Serialize)]
pub(crate) struct McpResult {
    /// All its words as one text, because some packages make a result of each.
    text: String,
    attachments: Vec<Attachment>,
    failed: bool,
}

#[derive(Serialize)]
struct Attachment {
    mime: String,
    data: String,
}

impl McpResult {
    /// `None` if the JSON `output` is no such result. Media that a result of `api` cannot hold is named in the text.
    pub fn read(output: &str, api: Api) -> Result<Option<Self>, Error> {
        let mut scratch = Scratch::default();
        let document = Document::parse(output, &mut scratch)?;
        let Some(ToolOutput { content, failed, .. }) = ToolOutput::of_mcp_result(document.root()) else {
            return Ok(None);
        };
        // Most packages drop the flag.
        let mut lines: Vec<String> = failed.then(|| FAILURE_NOTICE.into()).into_iter().collect();
        let mut attachments = Vec::new();
        for piece in content {
            match piece.kind {
                ContentKind::Text(text) => lines.push(text.into()),
                ContentKind::Json(value) => lines.push(value.to_json()),
                ContentKind::Media(media) => {
                    let mime = media.mime.as_deref().unwrap_or("unknown").to_owned();
                    match media.source {
                        Source::Base64(data) if SENT_TYPES.contains(&&*mime) && api.wire().result_takes(&media) => {
                            attachments.push(Attachment { mime, data: data.into() });
                        }
                        Source::Url(url) => lines.push(format!("[An attachment at {url}]")),
                        _ => lines
                            .push(format!("[An attachment of the type {mime}, which cannot be shown to you here.]")),
                    }
                }
                _ => {}
            }
        }
        lines.retain(|line| !line.trim().is_empty());
        // Several APIs refuse a blank text.
        if lines.is_empty() {
            lines.push(if attachments.is_empty() { "(empty)" } else { "[attached]" }.into());
        }
        Ok(Some(Self { text: lines.join("\n"), attachments, failed }))
    }
}
