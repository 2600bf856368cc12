//! What a tool's arguments are read by, and what is compiled from that. Tools that agree in it can share both.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use super::packing::Packings;
use super::validator::Validator;
use crate::convert::Codecs;
use crate::json::{Document, Scratch};
use crate::model::Tool;
use crate::schema::Schema;

pub(crate) struct Parameters {
    original: Option<OriginalSchema>,
    /// Whether the tool was converted, and sent with a schema.
    has_sent_schema: bool,
    /// The JSON of that schema, if a union's branch may refer to it.
    sent: Option<String>,
    pub codecs: Codecs,
    /// It lasts as long as one of the tools holds it.
    compiled: Mutex<Weak<Compiled>>,
}

#[derive(PartialEq, Hash)]
struct OriginalSchema {
    json: String,
    /// Whether it is in Gemini's dialect.
    is_openapi: bool,
}

/// Each part is made when it is first needed.
pub(super) struct Compiled {
    validator: OnceLock<Result<Box<Validator>, String>>,
    packings: OnceLock<Packings>,
    /// A validator for each of the codecs' union branches.
    branches: Vec<OnceLock<Option<Box<Validator>>>>,
}

impl Parameters {
    /// `sent` is the JSON of the schema that the model sees, if the tool was converted.
    pub fn new(tool: &Tool, sent: Option<String>, codecs: Codecs) -> Self {
        let has_dialect = tool.shape.is_some_and(|api| api.wire().features().openapi_dialect);
        let original = tool.parameters.map(|schema| OriginalSchema {
            json: schema.source().to_owned(),
            is_openapi: schema.text_of("type") == "OBJECT" || (has_dialect && schema.key() == Some("parameters")),
        });
        let has_sent_schema = sent.is_some();
        let sent = sent.filter(|_| !codecs.branches.is_empty());
        Self { original, has_sent_schema, sent, codecs, compiled: Mutex::default() }
    }

    /// Only a schema that was taken as it is can ask for something other than an object.
    pub fn needs_object(&self) -> bool {
        self.has_sent_schema || self.original.is_none()
    }

    pub(super) fn compiled(&self) -> Arc<Compiled> {
        let mut known = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        known.upgrade().unwrap_or_else(|| {
            let branches = self.codecs.branches.iter().map(|_| OnceLock::new()).collect();
            let compiled = Arc::new(Compiled { validator: OnceLock::new(), packings: OnceLock::new(), branches });
            *known = Arc::downgrade(&compiled);
            compiled
        })
    }

    fn identity(&self) -> impl PartialEq + Hash {
        (&self.original, self.has_sent_schema, &self.sent, &self.codecs)
    }
}

impl PartialEq for Parameters {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Parameters {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl Compiled {
    /// `None` for a tool without a schema, and an error if its schema is broken.
    pub fn validator(&self, parameters: &Parameters) -> Result<Option<&Validator>, &str> {
        let Some(original) = &parameters.original else { return Ok(None) };
        self.validator.get_or_init(|| original.compile().map(Box::new)).as_deref().map(Some).map_err(String::as_str)
    }

    pub fn packings(&self, parameters: &Parameters) -> &Packings {
        self.packings.get_or_init(|| Packings::of(&parameters.codecs))
    }

    pub fn branch_validator(&self, parameters: &Parameters, branch: usize) -> Option<&Validator> {
        let compile = || Validator::of_branch(parameters.sent.as_ref()?, &parameters.codecs.branches[branch]).ok();
        self.branches[branch].get_or_init(|| compile().map(Box::new)).as_deref()
    }
}

impl OriginalSchema {
    fn compile(&self) -> Result<Validator, String> {
        let mut scratch = Scratch::default();
        let document = Document::parse(&self.json, &mut scratch).map_err(|reason| reason.to_string())?;
        Validator::of(&Schema::walk(document.root(), self.is_openapi))
    }
}
