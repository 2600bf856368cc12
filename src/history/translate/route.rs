//! Where a request comes from and where it goes, and what can pass between the two.

use crate::check::stated::Stated;
use crate::check::target::{Reading, Target};
use crate::model::Vendor;
use crate::tables::Profile;
use crate::wire::Wire;
use crate::wire::portable::{Capacity, Portable};
use crate::{Api, Error, InputKind, Options, Provider};

pub(super) struct Route<'o> {
    pub source_api: Api,
    pub source: &'static dyn Wire,
    pub api: Api,
    pub wire: &'static dyn Wire,
    pub portable: &'static dyn Portable,
    pub capacity: &'static Capacity,
    /// The caller's options, with the provider, the API and the model spelt out.
    pub options: Options,
    /// The model that the caller named, other than by a URL.
    pub named_model: Option<&'o str>,
    profile: &'o Profile,
    /// Who made the target's model.
    pub maker: Option<Provider>,
    /// Whether the request is already in the target's format, for the same provider and maker as far as anything says.
    pub is_home: bool,
    /// Whether that would be so, if its shape also fits the target's format.
    pub may_be_home: bool,
    /// Whether the target knows the files and the settings that the source did.
    pub is_same_provider: bool,
    pub is_same_maker: bool,
}

impl<'o> Route<'o> {
    pub fn find(source: &Reading, from: &Options, to: &'o Options) -> Result<Self, Error> {
        let source_api = api_of(source)?;
        let source_model = source.model.as_deref();
        let stated_source = Stated::by(from);
        let stated_provider = match stated_source.providers[..] {
            [] => None,
            [only] => Some(only),
            _ => return Err(Error::Usage("`from` has to be at most one provider".into())),
        };
        let source_provider = stated_provider.or_else(|| to.tables.implied_by(source_model?));
        let source_maker = to.tables.maker_of(source_model, source_provider);

        let stated = Stated::by(to);
        let model = stated.model.as_deref();
        let profile = profile_of(&stated, to)?;
        let provider = profile.identity.provider;
        let is_served = stated_provider == Some(provider) || profile.apis_for(model).any(|api| api == source_api);
        let stays = is_served && !source_api.is_framework();
        let usual = || profile.apis_for(model).next().unwrap_or(profile.identity.apis[0]);
        let api = stated.api.unwrap_or_else(|| if stays { source_api } else { usual() });
        let wire = api.wire();
        if wire.history_key().is_none() {
            return Err(Error::Usage(format!("a request to the `{api}` API holds no conversation")));
        }

        let maker = to.tables.maker_of(model, Some(provider));
        let is_kin = if model.is_none() || source_model.is_none() {
            source_maker.is_none() || maker.is_none() || source_maker == maker
        } else {
            model == source_model || (source_maker == maker && (maker.is_some() || stated_provider.is_some()))
        };
        let may_stay = is_kin && stated_provider.is_none_or(|stated| stated == provider);
        let is_home = may_stay && api == source_api;
        let is_same_provider = is_home || source_provider == Some(provider);
        let model = if is_same_provider { model.or(source_model) } else { model };
        let options = Options {
            provider: vec![provider],
            api: Some(api),
            model: model.map(str::to_owned),
            lossy: true,
            ..to.clone()
        };
        Ok(Self {
            source_api,
            source: source_api.wire(),
            api,
            wire,
            portable: api.portable(),
            capacity: api.portable().capacity(),
            options,
            named_model: to.model.as_deref(),
            profile,
            maker,
            is_home,
            may_be_home: may_stay
                && !source_api.is_framework()
                && stated_source.api.is_none()
                && wire.history_key() == source_api.wire().history_key(),
            is_same_provider,
            is_same_maker: is_home || (maker.is_some() && maker == source_maker),
        })
    }

    pub fn target(&self) -> Target<'_> {
        Target {
            provider: self.profile.identity.provider,
            api: self.api,
            profile: self.profile,
            plan: self.profile.plan(self.api, self.options.model.as_deref()),
            options: &self.options,
            named_providers: 1,
            names_api: true,
            seeks_only_errors: false,
        }
    }

    /// Whether the target's model has what is optional in its format.
    pub fn has_extras(&self) -> bool {
        self.maker.is_some() && self.maker == self.capacity.maker
    }

    /// Whose signatures those of the source count as at the target, if they are valid there.
    ///
    /// Claude's hold on every platform. Any other is valid only where it was made.
    pub fn signer(&self) -> Option<Vendor> {
        let vendor = self.wire.turn_keys().vendor?;
        let is_claude = |api: Api| api.portable().capacity().maker == Some(Provider::Anthropic);
        let holds_there = if self.maker == Some(Provider::Anthropic) {
            is_claude(self.source_api) && is_claude(self.api)
        } else {
            self.is_same_provider && self.source.turn_keys().vendor == Some(vendor)
        };
        (self.is_same_maker && holds_there).then_some(vendor)
    }
}

fn api_of(source: &Reading) -> Result<Api, Error> {
    let request = &source.request;
    request.require_known()?;
    if let (Some(read), Some(shown)) = (request.api, request.written_for) {
        return Err(Error::Input(format!("this request is in the shape of the `{shown}` API, and not of `{read}`")));
    }
    match (request.kind, request.api) {
        (InputKind::Request, Some(api)) if api.wire().history_key().is_some() => Ok(api),
        // A framework keeps no settings or tools beside its messages, so their list is all that there is.
        (InputKind::History, Some(api)) if api.is_framework() => Ok(api),
        (InputKind::History, _) => {
            Err(Error::Input("this is a list of messages: put it in a request, as in `{ messages }`".into()))
        }
        (InputKind::Tools | InputKind::Tool, _) => {
            Err(Error::Input("these are only tools, which `convert` moves to another provider".into()))
        }
        _ => Err(Error::Input("this is not a request with a conversation".into())),
    }
}

fn profile_of<'o>(stated: &Stated, to: &'o Options) -> Result<&'o Profile, Error> {
    let speaks = |provider: &Provider| stated.api.is_none_or(|api| provider.apis().contains(&api));
    let provider = match stated.providers[..] {
        [only] => Some(only),
        [] => {
            let implied = stated.model.as_deref().and_then(|model| to.tables.implied_by(model));
            let speakers = [Provider::Compatible].into_iter().chain(Provider::ALL.iter().copied());
            implied.filter(speaks).or_else(|| stated.api.and_then(|_| speakers.into_iter().find(speaks)))
        }
        _ => None,
    };
    provider.and_then(|provider| to.tables.profile(provider)).ok_or_else(|| {
        let all: Vec<String> = to.tables.providers().iter().map(ToString::to_string).collect();
        Error::Usage(format!("translating needs exactly one provider, expected one of {}", all.join(", ")))
    })
}
