//! What is needed of a table to tell whether an input is going there.

use super::model::{Patterns, name_matches, normalize, patterns};
use crate::json::Json;
use crate::model::Apis;
use crate::rules::setting::{Fields, Invalid, Setting, Strings, one_or_many, text};
use crate::{Api, Provider};

/// A provider's names, and the APIs that it speaks.
#[derive(Clone)]
pub(crate) struct Identity {
    pub provider: Provider,
    /// The name in messages.
    pub title: String,
    /// The first is assumed for an input that is not in the shape of another.
    pub apis: Vec<Api>,
    /// Those of its APIs that it translates to another. An input goes there only if the caller or its shape says so.
    pub translated: Apis,
    /// The names of its servers, in which `*` stands for anything but a dot.
    pub hosts: Vec<String>,
    /// What gateways put before a slash to mean this provider.
    gateways: Strings,
    /// Texts that only its own spelling of a model has, such as `anthropic.claude-`.
    spellings: Strings,
    /// The names of its own models. A provider that hosts only others' models has none.
    pub(super) families: Patterns,
}

impl Identity {
    /// A table that changes a provider keeps what it leaves out. One for a new provider inherits only the APIs.
    pub(super) fn read(table: Fields, base: Option<&Self>) -> Result<Self, Invalid> {
        let provider = provider_of(table)?;
        let mut identity = match base {
            Some(base) if base.provider == provider => base.clone(),
            _ => Self {
                provider,
                title: provider.to_string(),
                apis: base.map(|base| base.apis.clone()).unwrap_or_default(),
                translated: base.map(|base| base.translated).unwrap_or_default(),
                hosts: Vec::new(),
                gateways: Strings::default(),
                spellings: Strings::default(),
                families: Patterns::default(),
            },
        };
        for (key, value) in table.object.entries() {
            match key {
                "title" => identity.title = String::read(value)?,
                "apis" => {
                    identity.apis = one_or_many(value).map(Api::read).collect::<Result<_, _>>()?;
                    identity.translated = Apis::empty();
                }
                "hosts" => identity.hosts.extend(one_or_many(value).map(read_host).collect::<Result<Vec<_>, _>>()?),
                "gateways" => identity.gateways = Strings::read(value)?,
                "spellings" => identity.spellings = Strings::read(value)?,
                "families" => identity.families = patterns(&Strings::read(value)?),
                _ => {}
            }
        }
        if identity.apis.is_empty() {
            let message = format!(
                "`{provider}` is not a built-in provider, so its table needs `extends` or `apis`, \
                 or has to come after the table that has them"
            );
            return Err(Invalid::at(table.object, &message));
        }
        if let Some(translated) = table.optional::<Apis>("translates")? {
            identity.translated |= translated;
            identity.apis.extend(translated - identity.spoken());
        }
        Ok(identity)
    }

    pub fn spoken(&self) -> Apis {
        self.apis.iter().copied().collect()
    }

    /// The APIs that it does not translate.
    pub fn native(&self) -> Apis {
        // No gateway takes a variant, so a body in one is for its owner, even if that translates it.
        self.spoken() - self.translated.iter().filter(|api| !api.wire().is_variant()).collect::<Apis>()
    }

    /// Whether the name says that another's model is reached through this provider.
    pub(super) fn serves(&self, model: &ModelName) -> bool {
        let has_prefix =
            self.families.is_empty() && model.first_prefix.is_some_and(|first| self.gateways.contains(first));
        has_prefix || self.spellings.iter().any(|spelling| model.written.contains(spelling))
    }

    /// Whether the model is this provider's own, and nothing in its name says that another serves it.
    pub(super) fn makes(&self, model: &ModelName) -> bool {
        is_of(&self.families, &model.bare)
            && !model.is_tagged()
            && model.last_prefix.is_none_or(|prefix| self.gateways.contains(prefix))
    }
}

fn read_host(host: Json) -> Result<String, Invalid> {
    if !text(host)?.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:*[]".contains(&byte)) {
        return Err(Invalid::expected(host, r#"the name of a host, such as "llm.example.com" or "localhost:8000""#));
    }
    Ok(host.text().to_ascii_lowercase())
}

/// Whether a name in the tables' spelling is of one of these families.
pub(super) fn is_of(families: &Patterns, name: &str) -> bool {
    families.iter().any(|pattern| name_matches(name, pattern))
}

/// A model's name, taken apart.
pub(super) struct ModelName<'n> {
    written: &'n str,
    /// What comes before the first slash.
    first_prefix: Option<&'n str>,
    /// What comes right before the last slash.
    last_prefix: Option<&'n str>,
    /// What comes after it, in the tables' spelling.
    bare: String,
}

impl<'n> ModelName<'n> {
    pub fn new(written: &'n str) -> Self {
        Self {
            written,
            first_prefix: written.split_once('/').map(|(prefix, _)| prefix),
            last_prefix: written.rsplit('/').nth(1),
            bare: normalize(written),
        }
    }

    /// Local servers and routers put a tag after a colon, as in `mistral-small:24b`. Makers do so only for a fine-tune.
    fn is_tagged(&self) -> bool {
        self.bare.contains(':') && !self.bare.starts_with("ft:")
    }
}

pub(super) fn provider_of(table: Fields) -> Result<Provider, Invalid> {
    let name = table.require("provider")?;
    Provider::named(text(name)?).map_err(|_| Invalid::expected(name, "1 to 32 lower-case letters, digits, `-` and `_`"))
}
