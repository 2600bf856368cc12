//! Reads the sloppy arguments of small models, where the schema leaves only one reading.

mod doubts;
mod expected;
mod syntax;
mod values;

use serde::Serialize;

use super::binding::Binding;
use super::{Failure, Reason, Success, Toolset};
use crate::Call;
use crate::json::{Document, Scratch, Value};
use crate::text::join;
pub(super) use doubts::refuse_doubtful;
use doubts::refuse_repeated_key;
use expected::Expected;
use syntax::{Mended, Unmendable, mend, slips_in};
use values::Repairer;

/// A slip that can be repaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub enum RepairKind {
    /// A Markdown code fence around the JSON.
    Fence,
    /// `{}` in front of the arguments.
    EmptyObject,
    /// A string in single quotes.
    SingleQuotes,
    /// A key without quotes.
    BareKey,
    /// `True`, `False` or `None`.
    PythonConstant,
    /// A comma before a closing bracket.
    TrailingComma,
    /// A raw line break or tab in a string.
    ControlCharacter,
    /// A backslash that starts no escape.
    Backslash,
    /// A list, an object, a number, a boolean or null, written as a string.
    Quoted,
    /// One item in place of a list.
    LoneItem,
    /// Null for a property that may be left out, and may not be null.
    NullOptional,
}

impl RepairKind {
    /// What the text had, as a noun.
    fn slip(self) -> &'static str {
        match self {
            Self::Fence => "a Markdown code fence",
            Self::EmptyObject => "an empty object in front",
            Self::SingleQuotes => "single quotes in place of double quotes",
            Self::BareKey => "a key without quotes",
            Self::PythonConstant => "Python's True, False or None in place of true, false or null",
            Self::TrailingComma => "a trailing comma",
            Self::ControlCharacter => "a raw line break or control character in a string",
            Self::Backslash => "a backslash that is not escaped",
            Self::Quoted => "JSON inside a string",
            Self::LoneItem => "one item in place of a list",
            Self::NullOptional => "null in place of leaving it out",
        }
    }
}

/// One thing that was repaired in a call's arguments.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Repair {
    /// What sort of slip it was.
    pub kind: RepairKind,
    /// A JSON Pointer into the arguments, as the model wrote them. For a slip of syntax, it is that of the whole text.
    pub pointer: String,
    /// What was there, in words.
    pub message: String,
}

impl Repair {
    fn new(kind: RepairKind, pointer: String) -> Self {
        Self { kind, pointer, message: format!("had {}", kind.slip()) }
    }
}

/// A call that fits its tool, and what it took.
#[derive(Clone, Debug)]
pub struct Repaired {
    /// The call, as from [`Toolset::read`].
    pub success: Success,
    /// Empty if the call was valid as it was.
    pub repairs: Vec<Repair>,
}

impl Toolset {
    /// The same as [`Toolset::read`], but it repairs slips that have only one reading. It never completes a text that is
    /// cut off, chooses between two calls, or changes a value that is valid as it is.
    ///
    /// It also refuses valid arguments of which the handler would miss a part: those with a misspelt or misplaced
    /// key, with a key that has two values, or inside the envelope of a call.
    ///
    /// ```
    /// use toolvet::calls::Toolset;
    /// use toolvet::Call;
    ///
    /// let tool = r#"{ "name": "renew", "parameters": { "properties": { "weeks": { "type": "integer" } } } }"#;
    /// let call = Call::parse(r#"{ "name": "renew", "arguments": "{'weeks': '2'}" }"#)?;
    /// let repaired = Toolset::new(tool, None)?.read_repairing(&call).expect("it has one reading");
    /// assert_eq!(repaired.success.value, r#"{"weeks":2}"#);
    /// # Ok::<(), toolvet::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the call must not be run. It names the faults that are left after the repairs.
    pub fn read_repairing(&self, call: &Call) -> Result<Repaired, Failure> {
        let reading = self.read(call);
        if let Err(failure) = &reading
            && !matches!(failure.reason, Reason::Syntax | Reason::Invalid)
        {
            return Err(failure.clone());
        }
        let binding = self.find(call)?;
        let json = call.arguments.get();
        let text: Option<String> = serde_json::from_str(json).ok();
        let written = text.as_deref().unwrap_or(json);
        if let Err(failure) = &reading {
            match mend(written) {
                Ok(mended) => {
                    // Repairing the values would keep only the last of the two.
                    refuse_repeated_key(binding, &mended.json)?;
                    if let Some((arguments, repairs)) = repair_values(binding, mended) {
                        refuse_doubtful(binding, &arguments)?;
                        let repaired = Call { arguments: Call::raw(&Value::from(arguments)), ..call.clone() };
                        return Ok(Repaired { success: self.read(&repaired)?, repairs });
                    }
                }
                Err(Unmendable::CutOff) if failure.reason == Reason::Syntax => {
                    return Err(Failure::truncated(&call.name));
                }
                Err(_) => {}
            }
        }
        if !binding.takes_text {
            refuse_doubtful(binding, written)?;
        }
        Ok(Repaired { success: reading?, repairs: Vec::new() })
    }
}

/// The repaired JSON and all repairs, if there are any.
fn repair_values(binding: &Binding, mended: Mended) -> Option<(String, Vec<Repair>)> {
    let repairs: Vec<Repair> = mended.slips.iter().map(|&slip| Repair::new(slip, String::new())).collect();
    let mut scratch = Scratch::default();
    let document = Document::parse(&mended.json, &mut scratch).ok()?;
    let mut repairer = Repairer::new(binding, repairs);
    let json = repairer.arguments(document.root(), &Expected::root(binding.demands().ok()?));
    (!repairer.repairs.is_empty()).then_some((json, repairer.repairs))
}

/// Why `text` is not JSON, if that can be said better than a parser says it.
pub(super) fn cause_of(text: &str) -> Option<String> {
    let nouns = |slips: Vec<RepairKind>| {
        let nouns: Vec<&str> = slips.into_iter().map(RepairKind::slip).collect();
        (!nouns.is_empty()).then(|| join(&nouns, "and", str::to_owned))
    };
    let cause = match mend(text) {
        Ok(Mended { slips, .. }) => nouns(slips)?,
        Err(Unmendable::SeveralValues) => "several objects in place of one".into(),
        Err(Unmendable::StrayQuote) => "a quote inside a string that is not escaped".into(),
        Err(Unmendable::UnclearBackslash) => {
            "a backslash that may or may not be meant, so write it twice or leave it out".into()
        }
        _ if text.contains("```") && !text.starts_with('{') => RepairKind::Fence.slip().into(),
        // A parser would blame the first slip, which is not the one that stands in the way.
        Err(_) => format!("{}, and another fault of syntax besides", nouns(slips_in(text))?),
    };
    Some(format!("the text has {cause}"))
}
