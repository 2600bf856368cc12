//! What each provider demands, as data: the files of `providers/`, and the tables that users bring.
//!
//! A table is read into a [`Profile`], whose rows are layered: those for every provider, the model maker's, the
//! host's, and the user's. A [`Plan`] is the part of a profile that can hold for one API and one model.

mod built_in;
mod condition;
mod evidence;
mod identity;
mod info;
mod layer;
mod maker;
mod model;
mod plan;
mod profile;
mod registry;
mod route;
mod row;
mod tokens;
mod wording;

#[cfg(feature = "generate")]
pub(crate) use built_in::profile as built_in_profile;
#[cfg(feature = "generate")]
pub(crate) use condition::{Condition, Usage};
pub use evidence::{Evidence, SourceKind};
pub use info::{ApiPath, ProviderInfo};
pub(crate) use plan::{Holding, Plan};
pub(crate) use profile::Profile;
pub use registry::Tables;
pub(crate) use route::Address;
pub use route::Route;
pub(crate) use row::Row;
#[cfg(feature = "generate")]
pub(crate) use row::{About, Schemas};
pub(crate) use wording::Wording;
#[cfg(feature = "generate")]
pub(crate) use {condition::KEYS as CONDITION_KEYS, profile::KEYS as TABLE_KEYS};
