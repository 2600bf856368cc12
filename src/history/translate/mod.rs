//! Moves a request to another target: it is read, lowered to what the target can hold, written, repaired and checked.
//!
//! - `route` finds the two ends, and what can pass between them.
//! - `lowering` makes one draft. `tools`, `settings`, `choice` and `output` are its body, and `turns`, `calls`, `piece`,
//!   `media` and `native` its conversation. Each turn depends only on those up to it, so that prompt caches hold.
//! - `review` holds a draft to the target's rules. What they refuse is left out of the next draft, or repaired.

mod calls;
mod choice;
mod loss;
mod lowering;
mod media;
mod native;
mod output;
mod piece;
mod review;
mod route;
mod settings;
mod tools;
mod turns;

use serde::Serialize;

pub use loss::{Loss, LossKind};
use lowering::Draft;
use review::{Refusals, Verdict};
use route::Route;
use tools::Tools;

use crate::check::Inspection;
use crate::check::target::{self, Reading};
use crate::json::{Batch, Document, Edit, Json, Kind, Scratch};
use crate::model::{Origin, Request, Setting, TurnKind};
use crate::text::code;
use crate::wire::Schemas;
use crate::{Change, Error, Fixed, Options, Report};

/// The result of [`translate`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "generate", derive(ts_rs::TS))]
pub struct Translated {
    /// The request for the target as compact JSON, or the input itself if nothing changed.
    #[serde(skip)]
    pub request: String,
    /// What was rewritten beyond its spelling. A repair points into the new request, and the rest into the input.
    pub changes: Vec<Change>,
    /// What the new request does not have.
    pub losses: Vec<Loss>,
    /// The check of the new request.
    pub report: Report,
}

/// Gives the request that says the same to the target `to`.
///
/// `from` says where the request was going, as far as its own shape and model do not.
///
/// ```
/// use toolvet::history::translate;
/// use toolvet::{Options, Provider};
///
/// let request = r#"{ "model": "gpt-5.4", "messages": [{ "role": "user", "content": "Hello" }] }"#;
/// let to = Options { model: Some("gemini-2.5-pro".into()), ..Provider::Gemini.into() };
/// let translated = translate(request, &Options::default(), &to)?;
/// assert!(translated.request.contains(r#""contents":[{"role":"user","parts":[{"text":"Hello"}]}]"#));
/// # Ok::<(), toolvet::Error>(())
/// ```
///
/// # Errors
///
/// If `to` is not exactly one provider, the input is not a whole request, a part of it is stored with its provider,
/// or, without [`Options::lossy`], a tool or something that was said would be lost.
pub fn translate(request: &str, from: &Options, to: &Options) -> Result<Translated, Error> {
    let from = Options { tables: to.tables.clone(), ..from.clone() };
    target::validate(&from)?;
    target::validate(to)?;
    let mut scratch = Scratch::default();
    let document = Document::parse(request, &mut scratch)?;
    let reading = target::read(document.root(), &from, Schemas::Walked);
    let route = Route::find(&reading, &from, to)?;

    if let Some(kept) = keep_format(document.root(), &reading.request, &route)? {
        return Ok(kept);
    }
    if let Some(state) = stored_state(&reading.request, &route) {
        return Err(Error::Input(format!(
            "{state} refers to what the provider has stored, which cannot be moved. Send all of it in the request"
        )));
    }
    let translated = change_format(reading.request, &route)?;
    if to.lossy { Ok(translated) } else { loss::require_none_said(translated) }
}

/// The request as it is, with the target's model and any repairs, if that is enough.
fn keep_format(root: Json, request: &Request, route: &Route) -> Result<Option<Translated>, Error> {
    if !route.is_home && !route.may_be_home {
        return Ok(None);
    }
    let text = match with_model(root, request.root, route) {
        Some(text) => text,
        None => {
            let inspection = Inspection::of(root, &route.options);
            let read = &inspection.reading.request;
            let fits = route.is_home || (read.written_for.is_none() && read.unchecked.len() <= request.unchecked.len());
            let report = inspection.into_report();
            let request = root.document().text.to_owned();
            if fits && report.ok {
                return Ok(Some(Translated { request, changes: Vec::new(), losses: Vec::new(), report }));
            }
            request
        }
    };
    if !route.is_home {
        return Ok(None);
    }
    let Fixed { output, changes, report, .. } = review::repair(&text, &route.options)?;
    if !report.ok && stored_state(request, route).is_none() {
        return Ok(None);
    }
    let turns = request.history.list.map(Json::pointer);
    let is_setting =
        |pointer: &str| !pointer.is_empty() && turns.as_ref().is_none_or(|turns| !pointer.starts_with(turns));
    let losses = changes
        .iter()
        .filter(|change| !change.safe && change.tool.is_none() && is_setting(&change.pointer))
        .map(Loss::of_repair);
    Ok(Some(Translated { request: output, losses: losses.collect(), changes, report }))
}

/// The input with the target's model, if it names another.
fn with_model(root: Json, body: Json, route: &Route) -> Option<String> {
    let named = route.source.turn_keys().paths_of(Setting::Model).find_map(|path| body.path(path))?;
    let model = route.named_model.filter(|&model| model != named.text())?;
    let edits = [Edit::replace(named, model)];
    let mut batch = Batch::new(root);
    batch.try_add(&edits);
    Some(batch.apply())
}

/// The first thing in the request that refers to what the provider has stored, in words.
fn stored_state(request: &Request, route: &Route) -> Option<String> {
    let body = Origin::new(route.source_api, request.root);
    let mut paths = route.source_api.portable().capacity().stored_state.iter();
    if let Some(path) = paths.find(|path| body.find(path).is_some_and(|value| !value.is_empty())) {
        return Some(code(path));
    }
    let reference = request.history.turns.iter().find(|turn| turn.kind == TurnKind::Reference);
    let place = reference.map_or("the request".into(), |turn| format!("the item at {}", turn.json.pointer()));
    request.history.continues.then_some(place)
}

fn change_format(mut request: Request, route: &Route) -> Result<Translated, Error> {
    require_readable(&request, route)?;
    tools::declare_loaded(&mut request);
    let mut reading = Reading { request, model: route.options.model.clone(), targets: vec![route.target()] };
    let mut tools = Tools::unchecked(&reading)?;
    let mut refusals = Refusals::default();
    // Each round that does not return checks the tools or adds a refusal, and there are only so many.
    loop {
        let reviewed = lowering::draft(&reading, route, &tools, &refusals)
            .and_then(|draft| Ok((refusals.review(&draft, &tools, route)?, draft)));
        let (verdict, Draft { text, placed, mut changes, losses }) = match reviewed {
            // The fault may lie with the tools. One whose schema has become too deep makes the draft unreadable.
            Ok((Verdict::Refused, _)) | Err(_) if tools.are_unchecked => {
                tools = Tools::checked(&reading)?;
                continue;
            }
            reviewed => reviewed?,
        };
        match verdict {
            Verdict::Clean(report) => return Ok(Translated { request: text, changes, losses, report }),
            Verdict::Refused => {
                tools.withdraw(&mut reading, &refusals.built_ins)?;
                continue;
            }
            Verdict::Repairable => {}
        }
        let fixed = review::repair(&text, &route.options)?;
        if !refusals.give_up_output(&fixed.report, &placed) {
            changes.extend(fixed.changes);
            return Ok(Translated { request: fixed.output, changes, losses, report: fixed.report });
        }
    }
}

/// Refuses a conversation of which something was not read, and so would be left behind unnoticed.
fn require_readable(request: &Request, route: &Route) -> Result<(), Error> {
    let history = &request.history;
    let turns = route.source.history_key().and_then(|key| request.root.field(key));
    let unread_turns = match history.list {
        Some(list) => list.items().find(|turn| !turn.is(Kind::Object)),
        None => turns.filter(|turns| !turns.is(Kind::String) && history.turns.is_empty()),
    };
    let unread_system = history.system_field.filter(|field| history.system.is_empty() && piece::holds_text(*field));
    let lists = history.turns.iter().flat_map(|turn| turn.content.into_iter().chain(turn.call_list));
    let unread_part = lists.flat_map(Json::items).find(|part| !part.is(Kind::Object));
    let foreign = history.foreign.first().map(|&(json, _)| json);
    match foreign.or(unread_turns).or(unread_system).or(unread_part) {
        Some(place) => Err(Error::Input(format!(
            "the value at {} is not in the shape of {}, so it cannot be read. `check` says more",
            place.pointer(),
            route.source.title()
        ))),
        None => Ok(()),
    }
}
