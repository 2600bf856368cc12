//! Rewrites tools for a target.
//!
//! - `entry` decides what each tool becomes, `alias` what it is called, and `form` how its schema goes out.
//! - `rewriter` rewrites a schema, with a file for each kind of value. Each rewrite leaves a `codec`, with which `coder`
//!   turns values one way or the other.
//! - `write` makes the list, and `gate` checks it and steps back from whatever the target's rules refuse.

mod alias;
mod appearance;
mod array;
mod boxes;
mod change;
mod codec;
#[cfg(feature = "calls")]
mod coder;
mod condition;
mod destination;
mod dialect;
mod entry;
mod form;
mod gate;
mod leaf;
mod map;
mod object;
mod opaque;
mod optional;
mod ordinary;
#[cfg(feature = "calls")]
pub(crate) mod output;
mod prune;
mod reference;
mod refusal;
mod rewriter;
mod root;
mod shape;
mod source;
mod union;
mod write;

use serde::Serialize;
use serde_json::value::RawValue;

#[cfg(feature = "calls")]
pub(crate) use codec::{Codec, Codecs, Fields};
#[cfg(feature = "calls")]
pub(crate) use coder::{Coder, Located};
use destination::Destination;
#[cfg(feature = "calls")]
pub(crate) use dialect::standardize;
pub(crate) use entry::Entry;
#[cfg(feature = "calls")]
pub(crate) use gate::is_refused;
#[cfg(feature = "calls")]
pub(crate) use source::require_readable;

use crate::check::target::{self, Reading};
use crate::json::{Document, Scratch, Value};
use crate::model::{Request, Tool};
use crate::rules::Validator;
use crate::text::quote;
use crate::wire::Schemas;
use crate::{Change, Error, InputKind, Options};

/// The result of [`convert`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Converted {
    /// The value for the request's tool list.
    #[cfg_attr(feature = "generate", ts(type = "unknown[]"))]
    pub tools: Box<RawValue>,
    /// Each change, in words.
    pub changes: Vec<Change>,
    /// With `lossy`, the tools that cannot be sent at all.
    pub skipped: Vec<Skipped>,
}

/// A tool that [`convert`] left out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Skipped {
    /// Its name, or for a built-in tool its type.
    pub tool: String,
    /// A JSON Pointer to it in the caller's input.
    pub pointer: String,
    /// Why it cannot be sent.
    pub reason: String,
}

impl Skipped {
    fn of(tool: &Tool, reason: String) -> Self {
        Self { tool: tool.label().into(), pointer: tool.entry.pointer(), reason }
    }

    /// The message for a caller who has not allowed `tools` to be left out.
    pub(crate) fn refusal(tools: &[Self]) -> String {
        format!("these tools cannot be sent. To go on without them, set `lossy`:{}", Self::list(tools))
    }

    /// A line for each tool, each after a line break.
    fn list(tools: &[Self]) -> String {
        let line = |Self { tool, pointer, reason }: &Self| {
            format!("\n- {}: {reason}", if tool.is_empty() { pointer.clone() } else { quote(tool) })
        };
        tools.iter().map(line).collect()
    }
}

/// Gives the target's tool list for tools in any shape. It changes only what the target needs, and passes `check`.
///
/// ```
/// use toolvet::{Provider, convert};
///
/// let tools = r#"[{ "name": "library.find", "inputSchema": { "type": "object" } }]"#;
/// let converted = convert(tools, &Provider::Anthropic.into())?;
/// assert_eq!(converted.tools.get(), r#"[{"name":"library_find","input_schema":{"type":"object"}}]"#);
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// If the options do not name exactly one provider, the input has no tools in a known shape, or, without
/// [`Options::lossy`], a tool cannot be sent.
pub fn convert(tools: &str, options: &Options) -> Result<Converted, Error> {
    let mut scratch = Scratch::default();
    let document = Document::parse(tools, &mut scratch)?;
    let reading = read(&document, options, Schemas::Walked)?;
    let (converted, _) = plan(&reading, None)?;
    Ok(converted)
}

/// Reads an input that has to hold tools.
pub(crate) fn read<'a, 'o>(
    document: &'a Document<'a>,
    options: &'o Options,
    schemas: Schemas,
) -> Result<Reading<'a, 'o>, Error> {
    target::validate(options)?;
    let mut reading = target::read(document.root(), options, schemas);
    reading.request.require_known()?;
    // The target's API says where the tools are going, but a request keeps them where its own API does.
    if let api @ Some(_) = reading.request.written_for {
        let hint = crate::wire::Hint { api, ..Default::default() };
        reading.request = crate::wire::read(reading.request.root, hint, schemas);
    }
    match reading.request.kind {
        InputKind::Request | InputKind::Tools | InputKind::Tool => Ok(reading),
        InputKind::Schema => {
            Err(Error::Input("this is a bare schema: make it a tool, as in `{ name, parameters }`".into()))
        }
        _ => Err(Error::Input("this is not a tool, a tool list or a request".into())),
    }
}

/// Converts the tools. Also returns what was decided for each whose calls can be read.
///
/// With a `validator`, examples that do not fit their schema are left out.
pub(crate) fn plan<'r, 'a>(
    reading: &'r Reading<'a, '_>,
    validator: Option<&dyn Validator>,
) -> Result<(Converted, Vec<Entry<'r, 'a>>), Error> {
    let to = Destination::of(reading)?;
    let mut entries = entry::entries(&reading.request, &to);
    let has_examples = entries.iter().any(|entry| entry.tool.examples.is_some());
    let tools = gate::settle(&mut entries, &to, if has_examples { validator } else { None });
    conclude(tools, entries, &reading.request, &to)
}

/// The same without the check, for a caller that checks the list as part of a request, and then asks [`is_refused`].
#[cfg(feature = "calls")]
pub(crate) fn plan_unchecked<'r, 'a>(reading: &'r Reading<'a, '_>) -> Result<(Converted, Vec<Entry<'r, 'a>>), Error> {
    let to = Destination::of(reading)?;
    let mut entries = entry::entries(&reading.request, &to);
    let tools = gate::defer(&mut entries, &to);
    conclude(tools, entries, &reading.request, &to)
}

fn conclude<'r, 'a>(
    tools: String,
    mut entries: Vec<Entry<'r, 'a>>,
    request: &Request,
    to: &Destination,
) -> Result<(Converted, Vec<Entry<'r, 'a>>), Error> {
    let mut changes = Vec::new();
    let mut skipped = Vec::new();
    for entry in &mut entries {
        match entry.skipped.take() {
            Some(reason) => skipped.push(Skipped::of(entry.tool, reason)),
            None => changes.extend(entry.take_changes()),
        }
    }
    skipped.extend(source::unread_parts(request));
    if !skipped.is_empty() && !to.target.options.lossy {
        return Err(Error::Input(Skipped::refusal(&skipped)));
    }
    entries.retain(|entry| entry.is_sent && !entry.shadows_alias);
    Ok((Converted { tools: Value::Parsed(tools).to_raw(), changes, skipped }, entries))
}
