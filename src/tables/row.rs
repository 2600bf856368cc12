//! A row turns one rule on, with its settings, its conditions and its evidence.

use std::sync::Arc;

use super::condition::Condition;
use super::layer::{Names, Origin};
use super::{Evidence, Wording};
use crate::json::{Document, Json, Scratch, Value};
use crate::model::Apis;
use crate::rules::setting::{Declared, Fields, Invalid, Setting, choices, one_or_many, text};
use crate::rules::{Class, Classes, Level, Rule, RuleId, Severity};

/// The keys of a row that a later table can change, beside the rule's settings.
pub(super) const CHANGEABLE: [&str; 8] = ["severity", "api", "schemas", "when", "about", "client", "evidence", "says"];

choices! {
    /// The schemas that a row can be narrowed to.
    #[derive(Clone, Copy)]
    pub(crate) enum Schemas {
        /// Tools' arguments.
        Tools = "tools",
        /// Output schemas.
        Outputs = "outputs",
        /// Tools' output schemas.
        Results = "results",
        /// Strict schemas.
        Strict = "strict",
        /// Tools that leave `strict` out.
        StrictUnset = "strict-unset",
        /// OpenAPI schemas.
        OpenApi = "openapi",
        /// JSON Schema fields.
        JsonSchema = "json-schema",
        /// The search's own schema.
        Search = "search",
        /// Tools that code may call.
        Programmatic = "programmatic",
    }
}

impl Schemas {
    fn classes(self) -> Classes {
        let openapi = Class::OpenApiTool | Class::OpenApiOutput;
        match self {
            Self::Tools => Class::LooseTool | Class::DefaultTool | Class::StrictTool | Class::OpenApiTool,
            Self::Outputs => Class::LooseOutput | Class::StrictOutput | Class::OpenApiOutput,
            Self::Results => Class::ToolResult.into(),
            Self::Strict => Class::StrictTool | Class::StrictOutput,
            Self::StrictUnset => Class::DefaultTool.into(),
            Self::OpenApi => openapi,
            Self::JsonSchema => !(openapi | Class::Search | Class::Programmatic),
            Self::Search => Class::Search.into(),
            Self::Programmatic => Class::Programmatic.into(),
        }
    }
}

choices! {
    /// Who it is that refuses.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) enum About {
        /// The provider's own endpoint.
        Endpoint = "endpoint",
        /// The model, whoever serves it and through whichever API.
        Model = "model",
    }
}

/// One rule in force.
#[derive(Clone)]
pub(crate) struct Row {
    /// The name of its table, a slash, and its name there.
    pub id: String,
    pub rule: RuleId,
    /// The rule with this row's settings.
    pub checker: Arc<dyn Rule>,
    /// Those settings, as the text of a JSON object.
    pub settings: String,
    pub severity: Severity,
    pub apis: Apis,
    /// The schemas that it applies to.
    pub classes: Classes,
    /// The same, as the table names them.
    #[cfg(feature = "generate")]
    pub schemas: Vec<String>,
    pub when: Condition,
    pub about: About,
    /// The program that the row is about, if that is not the provider itself.
    pub client: Option<String>,
    pub evidence: Option<Arc<Evidence>>,
    /// How the refusal is worded.
    pub says: Arc<[Wording]>,
    /// Whether every provider has it. Such a row is about a mistake, and not about what one target lacks.
    pub is_common: bool,
    /// Whether its settings come from a table of the caller's.
    pub is_own: bool,
}

impl Row {
    /// Reads an item of `rows`, which gives none if it is switched off.
    pub(super) fn read(json: Json, names: &Names) -> Result<Option<Self>, Invalid> {
        let name = Fields::of(json)?.require("rule")?;
        let rule = RuleId::named(text(name)?).map_err(|message| Invalid::at(name, &message))?;
        let fields = fields_of(json, rule, &[&["id", "rule"], &CHANGEABLE[..]].concat())?;
        fields.require("severity")?;
        Self::new(rule, fields, names)?.with(fields, names)
    }

    /// An error that always holds, with the id and the settings of `fields`.
    pub(super) fn new(rule: RuleId, fields: Fields, names: &Names) -> Result<Self, Invalid> {
        let own_id = fields.find("id").map_or(Ok(rule.name()), text)?;
        Ok(Self {
            id: format!("{}/{own_id}", names.table),
            rule,
            checker: checker(rule, fields)?,
            settings: settings(rule, fields),
            severity: Severity::Error,
            apis: Apis::all(),
            classes: Classes::all(),
            #[cfg(feature = "generate")]
            schemas: Vec::new(),
            when: Condition::ALWAYS,
            about: About::Endpoint,
            client: None,
            evidence: None,
            says: Arc::default(),
            is_common: false,
            is_own: names.origin != Origin::BuiltIn,
        })
    }

    /// The row with each setting and each other key that `change` gives, or none if that switches it off.
    pub(super) fn changed(mut self, change: Fields, names: &Names) -> Result<Option<Self>, Invalid> {
        if gives_settings(self.rule, change) {
            let (earlier, mut scratch) = (std::mem::take(&mut self.settings), Scratch::default());
            let earlier = parse(&earlier, &mut scratch, change)?;
            let fields = change.inheriting(earlier.root());
            self.checker = checker(self.rule, fields)?;
            self.settings = settings(self.rule, fields);
            self.is_own = names.origin != Origin::BuiltIn;
        }
        self.with(change, names)
    }

    /// A copy that holds on no other API than these, unless it then holds on none.
    pub(super) fn only_on(&self, apis: Apis) -> Option<Self> {
        (!self.apis.is_disjoint(apis)).then(|| Self { apis: self.apis & apis, ..self.clone() })
    }

    /// The row, made no graver than `gravest`.
    pub(super) fn at_most(self, gravest: Severity) -> Self {
        Self { severity: self.severity.max(gravest), ..self }
    }

    /// Whether it is about the same thing as `entry`, such as the same `size` or the same `part`.
    pub(super) fn is_selected_by(&self, entry: Fields) -> Result<bool, Invalid> {
        let mut scratch = Scratch::default();
        let own = parse(&self.settings, &mut scratch, entry)?;
        let agrees = |key: String| match (entry.find(&key), own.root().get(&key)) {
            (Some(wanted), Some(own)) => wanted.same(own),
            _ => true,
        };
        Ok(self.rule.declaration().settings.iter().filter(|setting| setting.selects).map(Declared::key).all(agrees))
    }

    /// The row with the keys of `fields` that are not settings.
    pub(super) fn with(mut self, fields: Fields, names: &Names) -> Result<Option<Self>, Invalid> {
        let mut severity = Some(self.severity);
        for (key, value) in fields.object.entries() {
            match key {
                "severity" => severity = Level::read(value)?.severity(),
                "api" => self.apis = Apis::read(value)?,
                "schemas" => self.narrow_to(value)?,
                "when" => self.when = Condition::read(value, &names.conditions)?,
                "about" => self.about = About::read(value)?,
                "client" => self.client = Some(String::read(value)?),
                "evidence" => self.evidence = Some(names.evidence(value)?),
                _ => {}
            }
        }
        // A wording keeps the source that it was found in, whatever a later table cites for the row.
        if let Some(says) = fields.object.get("says") {
            let wordings = one_or_many(says).map(|json| Wording::read(json, self.evidence.clone(), names));
            self.says = wordings.collect::<Result<_, _>>()?;
        }
        Ok(severity.map(|severity| Self { severity, ..self }))
    }

    fn narrow_to(&mut self, schemas: Json) -> Result<(), Invalid> {
        self.classes = Classes::all();
        for name in one_or_many(schemas) {
            self.classes &= Schemas::read(name)?.classes();
        }
        if self.classes.is_empty() {
            return Err(Invalid::at(schemas, "no schema is all of these: write a row for each"));
        }
        #[cfg(feature = "generate")]
        {
            self.schemas = one_or_many(schemas).map(|name| name.text().to_owned()).collect();
        }
        Ok(())
    }
}

/// The members of an object that may have the settings of `rule` and the `other` keys.
pub(super) fn fields_of<'a>(json: Json<'a>, rule: RuleId, other: &[&str]) -> Result<Fields<'a>, Invalid> {
    let settings: Vec<String> = rule.declaration().settings.iter().map(Declared::key).collect();
    let known: Vec<&str> = settings.iter().map(String::as_str).chain(other.iter().copied()).collect();
    Fields::among(json, &known)
}

pub(super) fn gives_settings(rule: RuleId, fields: Fields) -> bool {
    rule.declaration().settings.iter().any(|setting| fields.object.get(&setting.key()).is_some())
}

fn checker(rule: RuleId, fields: Fields) -> Result<Arc<dyn Rule>, Invalid> {
    let checker = (rule.declaration().read)(&fields)?;
    match checker.unworkable() {
        Some(reason) => Err(Invalid::at(fields.object, reason)),
        None => Ok(checker.into()),
    }
}

fn settings(rule: RuleId, fields: Fields) -> String {
    let keys = rule.declaration().settings.iter().map(Declared::key);
    let given = keys.filter_map(|key| fields.find(&key).map(|value| (key.into(), value.into())));
    Value::Object(given.collect()).to_json()
}

fn parse<'a>(settings: &'a str, scratch: &'a mut Scratch, change: Fields) -> Result<Document<'a>, Invalid> {
    Document::parse(settings, scratch).map_err(|reason| Invalid::at(change.object, &reason.to_string()))
}
