//! Puts results where their calls are answered.

use super::repair::remove;
use crate::json::sort_by_number;
use crate::model::Round;
use crate::rules::prelude::*;
use crate::wire::Wire;

pub(super) const NO_RESULT: &str = "No result was recorded for this tool call.";

/// A result, written or to be moved, and the call that it answers.
pub(super) struct Delivery<'h, 'a> {
    call: &'h ToolCall<'a>,
    result: Value<'a>,
}

/// The result that says that `call` has none, unless its kind of result cannot say that.
pub(super) fn placeholder<'h, 'a>(wire: &dyn Wire, call: &'h ToolCall<'a>) -> Option<Delivery<'h, 'a>> {
    Some(Delivery { call, result: wire.write_notice(call.json, NO_RESULT)? })
}

/// Adds the `new` results and moves the `misplaced` ones. All of them answer calls of one round.
pub(super) fn deliver<'h, 'a>(
    history: &'h History<'a>,
    wire: &dyn Wire,
    new: Vec<Delivery<'h, 'a>>,
    misplaced: &[&ToolResult<'a>],
) -> Vec<Edit<'a>> {
    let moved = misplaced
        .iter()
        .filter_map(|result| Some(Delivery { call: history.call_of(result)?, result: result.json.into() }));
    let mut deliveries: Vec<Delivery> = moved.chain(new).collect();
    sort_by_number(&mut deliveries, |delivery| delivery.call.part);
    let Some(calling_turn) = deliveries.first().map(|delivery| delivery.call.turn) else { return Vec::new() };
    let mut leaving: Vec<&Part> = misplaced.iter().map(|result| &history.parts[result.part]).collect();
    sort_by_number(&mut leaving, |part| part.json.at as usize);

    let answering = history.answering_turns(calling_turn);
    let last_calling = history.turns[answering.start - 1].json;
    let answer_in = |part: &Part<'a>| {
        let call = history.call_of(history.as_result(part)?)?;
        history.same_run(call.turn, calling_turn).then_some((call, part.json))
    };
    let stays = |part: &&Part| leaving.binary_search_by_key(&part.json.at, |part| part.json.at).is_err();
    let receiver = history.turns[answering.clone()].first();
    let receiver = receiver.filter(|turn| history.parts_of(turn).iter().any(|part| answer_in(part).is_some()));

    let mut edits;
    if wire.layout().results_are_turns {
        let last_answer = history.parts_in(answering).iter().filter(stays).rfind(|part| answer_in(part).is_some());
        let anchor = last_answer.map_or(last_calling, |part| part.json);
        edits = deliveries.into_iter().map(|delivery| Edit::after(anchor, delivery.result)).collect();
    } else if let Some(turn) = receiver
        && let Some(list) = turn.content
    {
        let staying = history.parts_of(turn).iter().filter(stays).filter_map(answer_in).collect();
        edits = insert_in_order(list, staying, deliveries);
        // The turn that receives the results stays, even if all that it held is moved.
        edits.extend(leaving.extract_if(.., |part| list.contains(part.json)).map(|part| Edit::Remove(part.json)));
    } else {
        let results = deliveries.into_iter().map(|delivery| delivery.result).collect();
        edits = vec![Edit::after(last_calling, wire.write_results_turn(results))];
    }
    edits.extend(remove(history, &leaving));
    edits
}

/// Keeps the results in the order of their calls, which is all that pairs them where there are no ids.
fn insert_in_order<'h, 'a>(
    list: Json<'a>,
    staying: Vec<(&'h ToolCall<'a>, Json<'a>)>,
    mut new: Vec<Delivery<'h, 'a>>,
) -> Vec<Edit<'a>> {
    // Gemini takes one part in place of a list.
    if !list.is(Kind::Array) {
        new.extend(staying.into_iter().map(|(call, result)| Delivery { call, result: result.into() }));
        sort_by_number(&mut new, |delivery| delivery.call.part);
        return vec![Edit::Replace(list, Value::list(new.into_iter().map(|delivery| delivery.result)))];
    }
    let mut index = staying.first().map_or(0, |(_, result)| result.index());
    let mut staying = staying.iter().peekable();
    let mut edits = Vec::new();
    for Delivery { call, result } in new {
        while let Some((_, earlier)) = staying.next_if(|(its_call, _)| its_call.part < call.part) {
            index = earlier.index() + 1;
        }
        edits.push(Edit::Insert(list, index, result));
    }
    edits
}

/// The results of a round that are not in the turn right after it.
///
/// Where results pair by their order, none can be added or moved without these taking their places too.
pub(super) fn out_of_turn<'h, 'a>(history: &'h History<'a>, round: Round<'h, 'a>) -> Vec<&'h ToolResult<'a>> {
    let results = round.iter().filter_map(|call| history.result_of(call));
    results.filter(|result| result.turn != history.run_end(round[0].turn)).collect()
}
