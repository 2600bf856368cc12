//! The conditions under which a row holds.

use super::model::{Model, Patterns, patterns};
use crate::Api;
use crate::json::{Json, proto_path};
use crate::model::{Apis, Request, ToolKind};
use crate::rules::setting::{Fields, Invalid, Setting, Strings, choices, one_or_many, text};
use crate::rules::{Has, Trigger};

/// Named conditions can use each other, so a short table could otherwise describe one that takes years to test.
const LARGEST_CONDITION: usize = 256;

pub(crate) const KEYS: [&str; 12] =
    ["api", "models", "family", "has", "is", "thinking", "effort", "uses", "toolType", "path", "not", "any"];

choices! {
    /// Something that a request uses.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) enum Usage {
        /// Functions.
        Functions = "functions",
        /// Tool search.
        Search = "search",
        /// JSON output.
        JsonOutput = "json-output",
        /// An output schema.
        OutputSchema = "output-schema",
    }
}

#[derive(Clone)]
pub(crate) enum Condition {
    Api(Apis),
    /// The model matches one of these. Of a model that the table does not know, this is in doubt.
    Models(Patterns),
    /// The same, but never in doubt: any other name, or none, is not of the family.
    Family(Patterns),
    /// The body has a field at this dotted path.
    Has(String),
    /// The field at `path` is this string or boolean, or is a list that holds it.
    Is {
        path: String,
        text: String,
    },
    /// The type of thinking is this.
    Thinking(String),
    /// The reasoning effort is this.
    Effort(String),
    Uses(Usage),
    /// A tool's type starts with this.
    ToolType(String),
    /// The URL's path ends in one of these ways.
    Path(Strings),
    Not(Box<Condition>),
    Any(Vec<Condition>),
    All(Vec<Condition>),
}

/// Whether a condition holds.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Truth {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// What a condition is tested against.
#[derive(Clone, Copy)]
pub(super) struct Facts<'f, 'a> {
    pub api: Api,
    pub model: &'f Model,
    /// Without one, whatever depends on it is in doubt.
    pub request: Option<&'f Request<'a>>,
}

impl Condition {
    pub(super) const ALWAYS: Self = Self::All(Vec::new());

    /// Reads the name of a condition, an object whose members all have to hold, or a list of those.
    pub(super) fn read(json: Json, named: &[(&str, Self)]) -> Result<Self, Invalid> {
        let mut all = Vec::new();
        let mut size = 0;
        for item in one_or_many(json) {
            let first_new = all.len();
            if let Some(name) = item.str() {
                all.push(super::layer::look_up(named, "condition", name, item)?.clone());
            } else {
                for (key, value) in Fields::among(item, &KEYS)?.object.entries() {
                    all.push(Self::read_member(key, value, named)?);
                }
            }
            size += all[first_new..].iter().map(Self::size).sum::<usize>();
            refuse_oversized(size, json)?;
        }
        Ok(if all.len() == 1 { all.remove(0) } else { Self::All(all) })
    }

    fn read_member(key: &str, value: Json, named: &[(&str, Self)]) -> Result<Self, Invalid> {
        Ok(match key {
            "api" => Self::Api(Apis::read(value)?),
            "models" => Self::Models(patterns(&Strings::read(value)?)),
            "family" => Self::Family(patterns(&Strings::read(value)?)),
            "has" => Self::Has(text(value)?.to_owned()),
            "is" => {
                let equality = |(path, wanted): (&str, Json)| {
                    let text = word(wanted).ok_or_else(|| Invalid::expected(wanted, "a string, true or false"))?;
                    Ok(Self::Is { path: path.to_owned(), text: text.to_owned() })
                };
                Self::All(Fields::of(value)?.object.entries().map(equality).collect::<Result<_, _>>()?)
            }
            "thinking" => Self::Thinking(text(value)?.to_owned()),
            "effort" => Self::Effort(text(value)?.to_owned()),
            "uses" => Self::Uses(Usage::read(value)?),
            "toolType" => Self::ToolType(text(value)?.to_owned()),
            "path" => Self::Path(Strings::read(value)?),
            "not" => Self::Not(Box::new(Self::read(value, named)?)),
            _ => {
                let mut any = Vec::new();
                for option in one_or_many(value) {
                    any.push(Self::read(option, named)?);
                    refuse_oversized(any.iter().map(Self::size).sum(), value)?;
                }
                Self::Any(any)
            }
        })
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::Any(parts) | Self::All(parts) => parts,
            _ => &[],
        }
    }

    fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// Whether the API and the model are not enough to test it.
    pub(super) fn reads_request(&self) -> bool {
        match self {
            Self::Api(_) | Self::Models(_) | Self::Family(_) => false,
            Self::Not(_) | Self::Any(_) | Self::All(_) => self.parts().iter().any(Self::reads_request),
            _ => true,
        }
    }

    /// `trigger`, with what a request has to have for this to hold.
    pub(super) fn narrow(&self, trigger: Trigger) -> Trigger {
        match self {
            Self::Has(path) | Self::Is { path, .. } => trigger.and_body_path(path),
            Self::Uses(Usage::Functions) | Self::ToolType(_) => trigger.and(Has::Tools),
            Self::Uses(Usage::Search) => trigger.and(Has::SpecialTools),
            Self::Uses(Usage::JsonOutput | Usage::OutputSchema) => trigger.and(Has::Output),
            Self::All(parts) => parts.iter().fold(trigger, |trigger, part| part.narrow(trigger)),
            _ => trigger,
        }
    }

    pub(super) fn lists_models(&self) -> bool {
        matches!(self, Self::Models(_)) || self.parts().iter().any(Self::lists_models)
    }

    pub(super) fn and(self, other: &Self) -> Self {
        match (&self, other) {
            (_, Self::All(none)) if none.is_empty() => self,
            (Self::All(none), _) if none.is_empty() => other.clone(),
            _ => Self::All(vec![self, other.clone()]),
        }
    }

    pub(super) fn holds(&self, facts: Facts) -> Truth {
        match self {
            Self::Api(apis) => apis.contains(facts.api).into(),
            Self::Models(_) if !facts.model.is_known => Truth::Maybe,
            Self::Models(patterns) | Self::Family(patterns) => facts.model.matches_any(patterns).into(),
            Self::Not(inner) => match inner.holds(facts) {
                Truth::No => Truth::Yes,
                Truth::Maybe => Truth::Maybe,
                Truth::Yes => Truth::No,
            },
            Self::Any(options) => options.iter().map(|option| option.holds(facts)).fold(Truth::No, Ord::max),
            Self::All(parts) => {
                let mut truth = Truth::Yes;
                for part in parts {
                    truth = truth.min(part.holds(facts));
                    if truth == Truth::No {
                        break;
                    }
                }
                truth
            }
            _ => facts.request.map_or(Truth::Maybe, |request| self.holds_of(request).into()),
        }
    }

    /// Tests a condition that is about the request alone.
    fn holds_of(&self, request: &Request) -> bool {
        match self {
            Self::Has(path) => field(request, path).is_some(),
            Self::Is { path, text } => {
                field(request, path).is_some_and(|value| one_or_many(value).any(|item| word(item) == Some(text)))
            }
            Self::Thinking(kind) => request.thinking.is_some_and(|thinking| thinking.text_of("type") == kind),
            Self::Effort(level) => request.effort.is_some_and(|effort| effort.text() == level),
            Self::Uses(Usage::Functions) => request.declared().any(|tool| tool.kind == ToolKind::Function),
            Self::Uses(Usage::Search) => request.declared().any(|tool| tool.kind == ToolKind::Search),
            Self::Uses(Usage::JsonOutput) => request.output.is_some(),
            Self::Uses(Usage::OutputSchema) => request.output.as_ref().is_some_and(|output| output.has_schema),
            Self::Path(endings) => {
                endings.iter().any(|ending| request.path.as_ref().is_some_and(|path| path.ends_with(ending)))
            }
            Self::ToolType(prefix) => request.declared().any(|tool| tool.type_name.starts_with(prefix)),
            _ => false,
        }
    }
}

fn refuse_oversized(size: usize, place: Json) -> Result<(), Invalid> {
    if size > LARGEST_CONDITION {
        return Err(Invalid::at(place, &format!("this condition has more than {LARGEST_CONDITION} parts")));
    }
    Ok(())
}

fn field<'a>(request: &Request<'a>, path: &str) -> Option<Json<'a>> {
    if !request.is_body() {
        return None;
    }
    proto_path(request.root, path)
}

/// A string, or a boolean as one.
fn word(value: Json<'_>) -> Option<&str> {
    value.str().or_else(|| value.bool().map(|flag| if flag { "true" } else { "false" }))
}
