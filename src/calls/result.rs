//! Answers calls. Media goes inside a result where the target takes it there, and otherwise follows the results.

use super::Toolset;
use crate::json::{Document, Json, Kind, Scratch, Value};
use crate::model::{Arguments, CallContent, CallKind, Content, ContentKind, Media, Message, Role, Source};
use crate::rules::RuleId;
use crate::text::fence::{Fence, Producer};
use crate::text::quote;
use crate::wire::{Answer, ToolOutput, Unwritable};
use crate::{Api, Call, Error, Options, Severity};

/// The rules by which a target refuses an attachment.
const MEDIA_RULES: [RuleId; 4] =
    [RuleId::UnsupportedResultPart, RuleId::UnsupportedMedia, RuleId::OversizedMedia, RuleId::UnsupportedBlock];

/// A call, and what came of it.
#[derive(Clone, Copy, Debug)]
pub struct Outcome<'o> {
    /// The call to answer.
    pub call: &'o Call,
    /// The JSON of what its handler returned.
    pub output: &'o str,
    /// Whether the handler failed.
    pub failed: bool,
}

/// The JSON that answers one call.
struct Answered {
    result: String,
    /// The parts for a user turn after the results: the media that this one has no place for, inside a fence.
    following: Vec<String>,
}

impl Toolset {
    /// The JSON of the item that answers `call` with `output`, which is JSON text. `api` overrides the set's own.
    ///
    /// # Errors
    ///
    /// If `output` is not JSON, nothing says which API the answer is for, or a result has no place for the output.
    pub fn result(&self, call: &Call, output: &str, failed: bool, api: Option<Api>) -> Result<String, Error> {
        let api = self.answering_api(api)?;
        let Answered { result, following } = self.answer(Outcome { call, output, failed }, api)?;
        if following.is_empty() {
            return Ok(result);
        }
        Err(Error::Input(format!(
            "the output of {} has media that a result in {} cannot hold for this model: \
             answer the turn's calls with `results`, which sends the media after them",
            quote(&call.name),
            api.wire().title()
        )))
    }

    /// The JSON of the turns that answer all calls of one turn, to add to the conversation.
    ///
    /// Media that the results have no place for follows them in a user turn, marked as the tools' output.
    ///
    /// # Errors
    ///
    /// As [`Toolset::result`], except that media is refused only if the target takes it nowhere. With
    /// [`Options::lossy_media`], the result then says that there was an attachment.
    pub fn results(&self, outcomes: &[Outcome], api: Option<Api>) -> Result<String, Error> {
        let api = self.answering_api(api)?;
        let wire = api.wire();
        let mut results = Vec::new();
        let mut following = Vec::new();
        for &outcome in outcomes {
            let answered = self.answer(outcome, api)?;
            results.push(Value::Parsed(answered.result));
            following.extend(answered.following.into_iter().map(Value::Parsed));
        }
        let mut turns = turns_of(results, api);
        if !following.is_empty() {
            turns.push(wire.write_user_turn(following));
            let calls: Vec<&Call> = outcomes.iter().map(|outcome| outcome.call).collect();
            if self.objection(&calls, &turns, api, &[RuleId::RoleOrder, RuleId::MixedResultTurn])?.is_some() {
                // Some models take nothing from the user until they have had a turn after the results.
                let pause = Message::new(Role::Assistant, vec![Content::text("[Tool results received.]")]);
                let pause = wire.write_message(&pause).map_err(|reason| refusal(calls[0], api, reason))?;
                turns.splice(turns.len() - 1..turns.len() - 1, pause);
            }
        }
        Ok(Value::Array(turns).to_json())
    }

    pub(super) fn answering_api(&self, api: Option<Api>) -> Result<Api, Error> {
        let advice = "these tools are in no API's shape, so give the toolset a target, or `result` an `api`";
        api.or(self.api()).ok_or_else(|| Error::Usage(advice.into()))
    }

    fn answer(&self, Outcome { call, output, failed }: Outcome, api: Api) -> Result<Answered, Error> {
        let mut scratch = Scratch::default();
        let document = Document::parse(output, &mut scratch)?;
        let answer = self.without_refused_media(call, self.answer_of(call, document.root(), failed, api), api)?;
        let wire = api.wire();
        let write = |answer| wire.write_result(answer).map_err(|reason| refusal(call, api, reason));

        let (mut kept, mut moved) = split(answer.clone(), |media| wire.result_takes(media));
        let has_media = kept.content.iter().any(|piece| media_of(piece).is_some());
        if has_media {
            let turns = turns_of(vec![write(kept.clone())?], api);
            // Without a target, nothing says which attachments are taken.
            let rules =
                if self.target_for(api).is_some() { &MEDIA_RULES[..] } else { &[RuleId::UnsupportedResultPart] };
            if self.objection(&[call], &turns, api, rules)?.is_some() {
                (kept, moved) = split(answer, |_| false);
            }
        }
        let producer = Producer { tool: Some(&call.name), call_id: call.id.as_deref(), failed: kept.failed };
        let write_part = |piece: &Content| Ok(wire.write_part(Role::User, piece)?.to_json());
        let following: Result<_, Unwritable> = fenced(moved, producer).iter().map(write_part).collect();
        Ok(Answered { result: write(kept)?.to_json(), following: following.map_err(|why| refusal(call, api, why))? })
    }

    /// Refuses the media that the target takes nowhere, or if it may be lost puts a line in its place, as `translate` does.
    fn without_refused_media<'a>(&self, call: &Call, mut answer: Answer<'a>, api: Api) -> Result<Answer<'a>, Error> {
        let Some(target) = self.target_for(api) else { return Ok(answer) };
        let bare = Answer { content: Vec::new(), ..answer.clone() };
        for piece in std::mem::take(&mut answer.content) {
            match (media_of(&piece), self.obstacle(call, &bare, &piece, api)?) {
                (Some(media), Some(_)) if target.lossy || target.lossy_media => {
                    answer.add_text(media.kind.stand_in());
                    answer.json = None;
                }
                (_, Some(reason)) => {
                    return Err(Error::Input(format!(
                        "the call to {} cannot be answered: {reason}. To go on without the attachment, set `lossyMedia`",
                        quote(&call.name)
                    )));
                }
                (_, None) => answer.content.push(piece),
            }
        }
        Ok(answer)
    }

    /// Why `piece` can go neither into the `bare` result nor after it, if it is media.
    fn obstacle<'a>(
        &self,
        call: &Call,
        bare: &Answer<'a>,
        piece: &Content<'a>,
        api: Api,
    ) -> Result<Option<String>, Error> {
        let Some(media) = media_of(piece) else { return Ok(None) };
        let wire = api.wire();
        let mut objection = None;
        if wire.result_takes(media) {
            let alone = Answer { content: vec![piece.clone()], ..bare.clone() };
            let result = wire.write_result(alone).map_err(|reason| refusal(call, api, reason))?;
            objection = self.objection(&[call], &turns_of(vec![result], api), api, &MEDIA_RULES)?;
            if objection.is_none() {
                return Ok(None);
            }
        }
        match wire.write_part(Role::User, piece) {
            Ok(part) => self.objection(&[call], &[wire.write_user_turn(vec![part])], api, &MEDIA_RULES),
            Err(Unwritable(what)) => Ok(objection.or_else(|| Some(format!("{} cannot hold {what}", wire.title())))),
        }
    }

    /// The set's target, unless the answer is for another API.
    fn target_for(&self, api: Api) -> Option<&Options> {
        self.target().filter(|_| self.api() == Some(api))
    }

    fn answer_of<'a>(&self, call: &'a Call, output: Json<'a>, failed: bool, api: Api) -> Answer<'a> {
        let ToolOutput { mut content, failed: says_failed, .. } = ToolOutput::read(output, api);
        let failed = failed || says_failed;
        // Several APIs refuse a blank text.
        content.retain(|piece| !matches!(&piece.kind, ContentKind::Text(text) if text.trim().is_empty()));
        if content.is_empty() {
            content.push(Content::text(if failed { "The tool failed without a message." } else { output.text() }));
        }
        let is_custom = self.find(call).is_ok_and(|binding| binding.takes_text);
        let custom_type = if is_custom { api.wire().custom_call_type() } else { None };
        Answer {
            call_type: call.kind.as_deref().or(custom_type).unwrap_or_default(),
            json: (!output.is(Kind::String)).then_some(output),
            failed,
            ..Answer::to(call, content)
        }
    }

    /// Why one of `rules` refuses `turns` as the answer to `calls`. That depends on the provider and the model.
    fn objection(&self, calls: &[&Call], turns: &[Value], api: Api, rules: &[RuleId]) -> Result<Option<String>, Error> {
        let as_function = |call: &&Call| {
            let id = call.id.clone().map(Into::into);
            let arguments = Arguments::Text("{}".into());
            ContentKind::Call(CallContent { kind: CallKind::Function, id, name: call.name.clone().into(), arguments })
                .into()
        };
        // Without the calls, only the rules about pairs go unjudged.
        let calling = api.wire().write_message(&Message::new(Role::Assistant, calls.iter().map(as_function).collect()));
        let history = Value::list(calling.into_iter().flatten().chain(turns.iter().cloned())).to_json();

        let own = self.target_for(api).cloned();
        let report = crate::check(&history, &Options { api: Some(api), ..own.unwrap_or_default() })?;
        let mut errors = report.findings.into_iter().filter(|finding| finding.severity == Severity::Error);
        Ok(errors.find(|error| rules.iter().any(|rule| rule.name() == error.rule)).map(|error| error.message))
    }
}

/// The turns that hold the `results` of one round.
fn turns_of(results: Vec<Value>, api: Api) -> Vec<Value> {
    let wire = api.wire();
    let are_blocks = wire.history_key().is_some() && !wire.layout().results_are_turns;
    if are_blocks && !results.is_empty() { vec![wire.write_user_turn(results)] } else { results }
}

fn media_of<'c, 'a>(piece: &'c Content<'a>) -> Option<&'c Media<'a>> {
    if let ContentKind::Media(media) = &piece.kind { Some(media) } else { None }
}

/// Takes the media that does not `stay` out of `answer`, which then says that it follows.
fn split<'a>(mut answer: Answer<'a>, stays: impl Fn(&Media) -> bool) -> (Answer<'a>, Vec<Content<'a>>) {
    let is_moved = |piece: &mut Content| media_of(piece).is_some_and(|media| !stays(media));
    let moved: Vec<Content> = answer.content.extract_if(.., is_moved).collect();
    if !moved.is_empty() {
        answer.add_text("[The tool's attachments follow in the next user turn.]");
    }
    (answer, moved)
}

fn fenced<'a>(media: Vec<Content<'a>>, producer: Producer) -> Vec<Content<'a>> {
    if media.is_empty() {
        return media;
    }
    let source = |media: &Media<'a>| match media.source {
        Source::Base64(text) | Source::Url(text) | Source::Stored(_, text) => text,
    };
    let sources: Vec<&str> = media.iter().filter_map(media_of).map(source).collect();
    let Fence { opening, closing } = Fence::new(producer, &sources);
    [Content::text(opening)].into_iter().chain(media).chain([Content::text(closing)]).collect()
}

fn refusal(call: &Call, api: Api, Unwritable(what): Unwritable) -> Error {
    let advice = if call.id.is_none() && !api.wire().layout().ids_are_optional {
        "This call has no id, so pass it as the model made it"
    } else {
        "Give the output in a form that it takes, or describe it in words"
    };
    let title = api.wire().title();
    Error::Input(format!("the call to {} cannot be answered: {title} cannot hold {what}. {advice}", quote(&call.name)))
}
